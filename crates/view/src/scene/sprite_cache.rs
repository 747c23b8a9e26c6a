//! A game's looks, rasterised for the window's present size.

use super::drawable::{Drawable, Picture};
use super::look_colours::{colour_of, colours_of, pick};
use super::point;
use super::presentation_sprites::PresentationSprites;
use super::raster_queue::RasterQueue;
use super::sprite_slots::Slots;
use crate::paint::{Colour, Painter, Shape, Sprite};
use crate::ui::{Layout, theme};
use glam::Vec2;
use std::borrow::Cow;
use wingmate_content::art::{Art, players_looks, seat_look};
use wingmate_sim::math;
use wingmate_sim::rules::{BulletKind, LookId};
use wingmate_sim::{Rules, Seat};

pub struct SpriteCache {
    pub edition: u32,
    pub zoom: f32,
    /// The lists below hold places in this one.
    slots: Slots,
    queue: RasterQueue,
    longest_side: u32,
    /// By look, in each of its colours. Empty where the art has no picture.
    looks: Vec<Vec<usize>>,
    /// Ships, sidearms and shots, in each seat's colour.
    seat_looks: Vec<(Seat, LookId, usize)>,
    /// By kind of bullet, so that drawing one takes no search.
    pub bullets: Vec<Drawable>,
    /// Likewise, for lasers.
    pub bullet_colours: Vec<Colour>,
    hit: Option<usize>,
    death: Option<usize>,
    pub presentation: PresentationSprites,
    plain_hull: Sprite,
    plain_orb: Sprite,
}

impl SpriteCache {
    /// It has only stand-ins until it is `refine`d.
    pub fn new(painter: &mut Painter, rules: &Rules, art: &Art, layout: &Layout) -> SpriteCache {
        painter.clear_atlas();
        let mut slots = Slots::default();
        let mut slot = |name: &str, colour| slots.add(name, colour, layout.zoom, art);

        let own_looks = players_looks(rules);
        let every_pair =
            Seat::all().flat_map(|seat| own_looks.iter().map(move |&look| (seat, look)));
        let seat_looks = every_pair
            .filter_map(|(seat, look)| {
                let (name, colour) = (&rules.looks[look].0, theme::seat_colour(seat));
                let own = slot(&seat_look(name, seat), colour);
                Some((seat, look, own.or_else(|| slot(name, colour))?))
            })
            .collect();
        let mut in_each_colour = |name: &str| -> Vec<usize> {
            colours_of(name, art).into_iter().filter_map(|colour| slot(name, colour)).collect()
        };
        let looks = rules.looks.iter().map(|(_, look)| in_each_colour(&look.0)).collect();
        let [hit, death] = [&art.scenery.hit_look, &art.scenery.death_look]
            .map(|name| in_each_colour(name.as_ref()?).pop());

        let presentation = PresentationSprites::new(&mut slots, rules, art, layout, painter.size());
        SpriteCache {
            edition: painter.atlas_edition(),
            zoom: layout.zoom,
            queue: RasterQueue::of(slots.count()),
            longest_side: slots.longest_side(art),
            presentation,
            slots,
            looks,
            seat_looks,
            bullets: Vec::new(),
            bullet_colours: rules
                .bullets
                .iter()
                .map(|(_, it)| colour_of(Some(it.look), 0, rules, art))
                .collect(),
            hit,
            death,
            plain_hull: painter.shape(Shape::Hull, 64.0 * layout.effect_zoom(), theme::INK),
            plain_orb: painter.shape(Shape::Orb, 16.0 * layout.effect_zoom(), theme::DANGER),
        }
    }

    /// Call it on each frame. Looks are rasterised before they are needed, so that nothing's first
    /// appearance costs a frame.
    pub fn refine(&mut self, painter: &mut Painter, rules: &Rules, art: &Art, layout: &Layout) {
        let mut has_changed = self.bullets.len() != rules.bullets.as_slice().len();
        self.queue.advance(painter.raster_work, |number, limit| {
            has_changed = true;
            self.slots.rasterise(number, painter, art, layout, self.longest_side, limit)
        });
        if has_changed
            && self.queue.is_done()
            && let Some(name) = self.slots.first_missing()
        {
            tracing::warn!(
                "the look `{name}` can't be drawn; try `wingmate-pack check` on its pack"
            );
        }
        if has_changed {
            self.slots.join_layers(art);
            let bullet = |kind: &BulletKind| {
                let plain = self.plain(self.plain_orb, point(kind.shape.extent()) * 1.6);
                self.look(kind.look, 0).cloned().unwrap_or(plain)
            };
            self.bullets = rules.bullets.as_slice().iter().map(bullet).collect();
        }
    }

    #[cfg(any(test, feature = "test-support"))]
    pub fn is_refined(&self) -> bool {
        self.queue.is_done()
    }

    /// `seed` picks one of its colours.
    pub fn look(&self, look: LookId, seed: u32) -> Option<&Drawable> {
        self.drawable(*pick(self.looks.get(look.index())?, seed)?)
    }

    pub fn hit(&self) -> Option<&Drawable> {
        self.drawable(self.hit?)
    }

    pub fn death(&self) -> Option<&Drawable> {
        self.drawable(self.death?)
    }

    pub fn drawable(&self, slot: usize) -> Option<&Drawable> {
        self.slots.drawable(slot)
    }

    /// A look that is missing is drawn from its hit shape.
    pub fn craft(&self, look: LookId, seed: u32, shape: math::Shape) -> Cow<'_, Drawable> {
        self.look(look, seed).map_or_else(
            || Cow::Owned(self.plain(self.plain_hull, point(shape.extent()))),
            Cow::Borrowed,
        )
    }

    /// Also returns the tint that makes it this seat's.
    pub fn for_seat(
        &self,
        seat: Seat,
        look: LookId,
        shape: math::Shape,
    ) -> (Cow<'_, Drawable>, Colour) {
        let for_seat =
            self.seat_looks.iter().find(|&&(of, its_look, _)| (of, its_look) == (seat, look));
        match for_seat.and_then(|&(.., slot)| self.drawable(slot)) {
            Some(drawable) => (Cow::Borrowed(drawable), Colour::WHITE),
            None => (
                Cow::Owned(self.plain(self.plain_hull, point(shape.extent()))),
                theme::seat_colour(seat),
            ),
        }
    }

    fn plain(&self, sprite: Sprite, extent: Vec2) -> Drawable {
        Drawable::Picture(Picture::still(sprite, (2.0 * extent * self.zoom).max(Vec2::splat(5.0))))
    }
}
