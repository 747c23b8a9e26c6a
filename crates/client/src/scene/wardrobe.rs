//! A game's looks, rasterised for the window's present size.

use super::outfit::{Outfit, Picture, Wireframe};
use super::point;
use crate::paint::{Colour, Painter, Shape, Sprite};
use crate::ui::{Layout, theme};
use glam::{UVec2, Vec2, vec2};
use std::borrow::Cow;
use wingmate_content::art::Art;
use wingmate_sim::math;
use wingmate_sim::rules::LookId;
use wingmate_sim::{Rules, Seat};

pub struct Wardrobe {
    pub edition: u32,
    pub zoom: f32,
    /// By look, in each of its colours. Empty where the art has no picture.
    looks: Vec<Vec<Outfit>>,
    /// Ships, sidearms and shots, in each seat's colour.
    liveries: Vec<(Seat, LookId, Outfit)>,
    /// By kind of bullet, so that drawing one takes no search.
    pub bullets: Vec<Outfit>,
    pub hit: Option<Outfit>,
    pub death: Option<Outfit>,
    plain_hull: Sprite,
}

/// Never empty.
fn colours_of(name: &str, art: &Art) -> Vec<Colour> {
    let pictured = art.look(name).into_iter().flat_map(|style| style.colours.iter().copied());
    let colours: Vec<Colour> = art
        .wire(name)
        .and_then(|wire| wire.colour)
        .into_iter()
        .chain(pictured)
        .map(Colour::rgb)
        .collect();
    if colours.is_empty() { vec![theme::DANGER] } else { colours }
}

/// Scattered, so that those spawned in a row don't go through the colours in order.
fn pick<T>(options: &[T], seed: u32) -> Option<&T> {
    options.get((seed.wrapping_mul(0x9E37_79B9) >> 16) as usize % options.len().max(1))
}

/// The colour of a look's fragments.
pub fn colour_of(look: Option<LookId>, seed: u32, rules: &Rules, art: &Art) -> Colour {
    let colours = colours_of(look.map_or("", |look| &rules.looks[look].0), art);
    pick(&colours, seed).copied().unwrap_or(theme::DANGER)
}

fn tailor(
    painter: &mut Painter,
    name: &str,
    colour: Colour,
    art: &Art,
    layout: &Layout,
) -> Option<Outfit> {
    if let Some(model) = art.wire(name) {
        let strokes = [(Shape::Glow, 11.0), (Shape::Dot, 1.9)].map(|(shape, width)| {
            let width = (width * layout.ink()).max(1.8);
            let sprite = painter.shape(shape, 2.0 * width, Colour::WHITE);
            (sprite.part(vec2(0.0, 0.47), vec2(1.0, 0.53)), width)
        });
        return Some(Outfit::Wire(Wireframe {
            model: model.clone(),
            colour,
            zoom: layout.zoom,
            strokes,
        }));
    }
    let style = art.look(name)?;
    let grid = UVec2::from(style.frames.grid()).as_vec2();
    let size = (Vec2::from(style.size()) / grid * layout.zoom).round();
    let sprite = painter.image(&style.image, size * grid, colour)?;
    Some(Outfit::Picture(Picture {
        sprite,
        size,
        turns: style.turns,
        flips: style.flips,
        spin: style.spin.to_radians(),
        frames: style.frames,
    }))
}

impl Wardrobe {
    /// Everything is rasterised at once, so that nothing's first appearance costs a frame.
    pub fn new(painter: &mut Painter, rules: &Rules, art: &Art, layout: &Layout) -> Wardrobe {
        painter.forget_sprites();
        let plain_hull = painter.shape(Shape::Hull, 64.0 * layout.ink(), theme::INK);
        let plain_orb = painter.shape(Shape::Orb, 16.0 * layout.ink(), theme::DANGER);
        let mut outfit = |name: &str, colour| tailor(painter, name, colour, art, layout);

        let sidearms =
            rules.powers.iter().filter_map(|(_, power)| Some(power.sidearms.as_ref()?.look));
        let mut own_looks: Vec<LookId> = rules
            .weapons
            .iter()
            .map(|(_, weapon)| weapon.look)
            .chain(sidearms)
            .chain([rules.ship.look])
            .collect();
        own_looks.sort_by_key(|look| look.0);
        own_looks.dedup();
        let every_pair =
            Seat::all().flat_map(|seat| own_looks.iter().map(move |&look| (seat, look)));
        let liveries = every_pair
            .filter_map(|(seat, look)| {
                // A PNG can't be recoloured, so a pack may draw one for each seat.
                let (name, colour) = (&rules.looks[look].0, theme::seat_colour(seat));
                Some((
                    seat,
                    look,
                    outfit(&format!("{name}_{}", seat.index() + 1), colour)
                        .or_else(|| outfit(name, colour))?,
                ))
            })
            .collect();
        let mut in_each_colour = |name: &str| -> Vec<Outfit> {
            colours_of(name, art).into_iter().filter_map(|colour| outfit(name, colour)).collect()
        };
        let looks = rules.looks.iter().map(|(_, look)| in_each_colour(&look.0)).collect();
        let [hit, death] = [&art.scenery.hit_look, &art.scenery.death_look]
            .map(|name| in_each_colour(name.as_ref()?).pop());

        let (edition, zoom) = (painter.atlas_edition(), layout.zoom);
        let mut wardrobe = Wardrobe {
            edition,
            zoom,
            looks,
            liveries,
            bullets: Vec::new(),
            hit,
            death,
            plain_hull,
        };
        let bullet = |kind: &wingmate_sim::rules::BulletKind| {
            wardrobe
                .look(kind.look, 0)
                .cloned()
                .unwrap_or(wardrobe.plain(plain_orb, point(kind.shape.extent()) * 1.6))
        };
        wardrobe.bullets = rules.bullets.as_slice().iter().map(bullet).collect();
        wardrobe
    }

    /// `seed` picks one of its colours.
    pub fn look(&self, look: LookId, seed: u32) -> Option<&Outfit> {
        pick(self.looks.get(look.index())?, seed)
    }

    /// A look that is missing is drawn from its hit shape.
    pub fn craft(&self, look: LookId, seed: u32, shape: math::Shape) -> Cow<'_, Outfit> {
        self.look(look, seed).map_or_else(
            || Cow::Owned(self.plain(self.plain_hull, point(shape.extent()))),
            Cow::Borrowed,
        )
    }

    /// Also returns the tint that makes it this seat's.
    pub fn livery(
        &self,
        seat: Seat,
        look: LookId,
        shape: math::Shape,
    ) -> (Cow<'_, Outfit>, Colour) {
        match self.liveries.iter().find(|&&(of, worn, _)| (of, worn) == (seat, look)) {
            Some((.., outfit)) => (Cow::Borrowed(outfit), Colour::WHITE),
            None => (
                Cow::Owned(self.plain(self.plain_hull, point(shape.extent()))),
                theme::seat_colour(seat),
            ),
        }
    }

    fn plain(&self, sprite: Sprite, extent: Vec2) -> Outfit {
        Outfit::Picture(Picture::still(sprite, (2.0 * extent * self.zoom).max(Vec2::splat(5.0))))
    }
}
