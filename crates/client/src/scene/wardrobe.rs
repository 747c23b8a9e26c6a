//! A game's looks, rasterised for the window's present size.

use super::theme;
use crate::paint::{Colour, Painter, Shape, Sprite};
use glam::Vec2;
use wingmate_content::art::Art;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::LookId;
use wingmate_sim::{Rules, Seat};

#[derive(Clone, Copy)]
pub struct Outfit {
    pub sprite: Sprite,
    /// In window pixels.
    pub size: Vec2,
    turns: bool,
    /// Radians a tick.
    spin: f32,
}

impl Outfit {
    pub fn draw(&self, painter: &mut Painter, at: Vec2, velocity: Vec2, time: f32, tint: Colour) {
        let up = match (self.turns, self.spin) {
            (true, _) => velocity.normalize_or(Vec2::Y),
            (false, 0.0) => Vec2::NEG_Y,
            (false, spin) => Vec2::from_angle(spin * time),
        };
        painter.stamp_turned(self.sprite, at, self.size, up, tint);
    }
}

pub struct Wardrobe {
    pub edition: u32,
    /// By look. `None` where the art has no picture.
    looks: Vec<Option<Outfit>>,
    /// The ship and its shots, in each seat's colour.
    liveries: Vec<(Seat, LookId, Outfit)>,
    /// By kind of bullet, so that drawing one takes no search.
    pub bullets: Vec<Outfit>,
    plain_hull: Sprite,
    pub zoom: f32,
}

/// The colour of a look's fragments.
pub fn colour_of(look: LookId, rules: &Rules, art: &Art) -> Colour {
    art.look(&rules.looks[look].0).and_then(|style| style.colour).map_or(theme::DANGER, Colour::rgb)
}

impl Wardrobe {
    /// Everything is rasterised at once, so that nothing's first appearance costs a frame.
    pub fn new(painter: &mut Painter, rules: &Rules, art: &Art, zoom: f32) -> Wardrobe {
        painter.forget_sprites();
        let plain_hull = painter.shape(Shape::Hull, 64.0 * zoom, theme::INK);
        let plain_orb = painter.shape(Shape::Orb, 16.0 * zoom, theme::DANGER);
        let mut outfit = |look: LookId, colour: Colour| {
            let style = art.look(&rules.looks[look].0)?;
            let size = (Vec2::from(style.size()) * zoom).round();
            let sprite = painter.image(&style.image, size, colour)?;
            Some(Outfit { sprite, size, turns: style.turns, spin: style.spin.to_radians() })
        };
        let weapons = [&rules.ship.weapon, &rules.ship.focus_weapon].into_iter().flatten();
        let own_looks: Vec<LookId> =
            weapons.map(|weapon| weapon.look).chain([rules.ship.look]).collect();
        let every_pair =
            Seat::all().flat_map(|seat| own_looks.iter().map(move |&look| (seat, look)));
        let liveries = every_pair
            .filter_map(|(seat, look)| Some((seat, look, outfit(look, theme::seat_colour(seat))?)))
            .collect();
        let looks =
            rules.looks.iter().map(|(look, _)| outfit(look, colour_of(look, rules, art))).collect();

        let edition = painter.atlas_edition();
        let mut wardrobe =
            Wardrobe { edition, looks, liveries, bullets: Vec::new(), plain_hull, zoom };
        let bullet = |kind: &wingmate_sim::rules::BulletKind| {
            wardrobe
                .look(kind.look)
                .unwrap_or(wardrobe.plain(plain_orb, kind.radius.to_f32() * 1.6))
        };
        wardrobe.bullets = rules.bullets.as_slice().iter().map(bullet).collect();
        wardrobe
    }

    pub fn look(&self, look: LookId) -> Option<Outfit> {
        *self.looks.get(look.index())?
    }

    /// A look that is missing is drawn from its hit shape.
    pub fn craft(&self, look: LookId, radius: Fx) -> Outfit {
        self.look(look).unwrap_or(self.plain(self.plain_hull, radius.to_f32()))
    }

    /// Also returns the tint that makes it this seat's.
    pub fn livery(&self, seat: Seat, look: LookId, radius: Fx) -> (Outfit, Colour) {
        match self.liveries.iter().find(|&&(of, worn, _)| (of, worn) == (seat, look)) {
            Some(&(.., outfit)) => (outfit, Colour::WHITE),
            None => (self.plain(self.plain_hull, radius.to_f32()), theme::seat_colour(seat)),
        }
    }

    fn plain(&self, sprite: Sprite, radius: f32) -> Outfit {
        Outfit {
            sprite,
            size: Vec2::splat(2.0 * radius.max(2.0) * self.zoom),
            turns: false,
            spin: 0.0,
        }
    }
}
