//! The link between wingmates: two strands of light, twisted together.

use super::field::Field;
use super::point;
use crate::paint::{Colour, Painter, Quality, Shape, StripPath};
use crate::ui::theme;
use glam::Vec2;
use std::f32::consts::{PI, TAU};
use wingmate_sim::{Link, Wingmate};

const POINTS: u32 = 24;
/// In an effect's pixels: how far a slack strand swings out, and the length of one twist.
const SWING: f32 = 7.0;
const TWIST: f32 = 56.0;
/// A link breaks at this share of the reach that made it.
const BREAKING: f32 = 1.25;

impl Field<'_> {
    /// It has no dark rim and no round part, so it can't be taken for a hazard.
    pub(super) fn draw_tether(&self, painter: &mut Painter, link: Link) {
        let world = self.view.world;
        let Some(first) = world.player(link.from) else { return };
        let (other, colour) = match link.to {
            Wingmate::Ship(seat) => (world.player(seat), theme::seat_colour(seat)),
            Wingmate::Actor(_) => (None, theme::INK),
        };
        // On a torus it may go by way of an edge.
        let span = world.field(self.rules).offset(first.position, link.ends[1]);
        let from = self.beside(first, first.position);
        let to = match other {
            Some(other) => self.beside(other, first.position + span),
            None => self.place(first.position + span, self.velocity_of(link.to)),
        };
        let reaches = [Some(first), other].map(|it| it.and_then(|it| it.loadout).map(|it| it.link));
        let reach = reaches.into_iter().flatten().max().unwrap_or_default().to_f32().max(1.0);
        // It is drawn tight, and fades, as it is about to break.
        let slack = ((BREAKING - point(span).length() / reach) / 0.5).clamp(0.0, 1.0);
        let colours = [theme::seat_colour(link.from), colour];
        self.draw_strands(
            painter,
            [from, to],
            colours.map(|it| it.faded(0.3 + 0.35 * slack)),
            slack,
        );
    }

    fn velocity_of(&self, wingmate: Wingmate) -> wingmate_sim::math::Vec2 {
        let actor = self.view.world.actors.iter().find(|it| Wingmate::Actor(it.id) == wingmate);
        actor.map(|actor| actor.velocity).unwrap_or_default()
    }

    fn draw_strands(
        &self,
        painter: &mut Painter,
        [from, to]: [Vec2; 2],
        colours: [Colour; 2],
        slack: f32,
    ) {
        let (zoom, (way, length)) = (self.layout.effect_zoom(), (to - from).normalize_and_length());
        if painter.quality > Quality::Low {
            let glow = colours[0].toward(colours[1], 0.5).faded(0.3);
            painter.strip(&StripPath::through([from, to]), Shape::Glow, |_| 15.0 * zoom, glow);
        }
        let twists = (length / (TWIST * zoom)).min(4.0);
        for (colour, side) in colours.into_iter().zip([1.0, -1.0]) {
            let path = StripPath::through((0..=POINTS).map(|index| {
                let along = index as f32 / POINTS as f32;
                let swing = (TAU * twists * (along - 0.5) - 0.12 * self.view.time()).sin();
                let out = side * swing * (PI * along).sin() * SWING * zoom * slack;
                from.lerp(to, along) + way.perp() * out
            }));
            painter.strip(&path, Shape::Glow, |_| 4.5 * zoom, colour);
            let core = colour.times(Colour::rgba([255, 255, 255, 200]));
            painter.strip(&path, Shape::Dot, |_| (1.1 * zoom).max(1.2), core);
        }
    }
}
