//! A boss's entrance, the card that opens each named attack, and how that attack ended. They lie
//! beneath the actors, so that they hide no danger.

use super::{FADE_TICKS, Presented, VERDICT_TICKS};
use crate::paint::{Area, Colour, Face, Mesh, MeshTexture, Painter, Shape, TextStyle};
use crate::scene::drawable::DrawParams;
use crate::scene::field::Field;
use crate::scene::presentation_sprites::PORTRAIT_SIDE;
use crate::ui::{text_format, theme};
use glam::{Vec2, vec2};

/// For which an attack's card crosses the field.
pub(super) const CARD_TICKS: f32 = 110.0;
/// Of a card: how far it rises for each pixel across.
const SLOPE: f32 = 0.11;
/// In units.
const STRIPE_PITCH: f32 = 44.0;

/// From 0 to 1 and back, for something of this `age` that lasts so many `ticks`.
fn opened(age: f32, ticks: f32) -> f32 {
    let share = (age.min(ticks - age) / (FADE_TICKS / 2.0)).clamp(0.0, 1.0);
    share * (2.0 - share)
}

/// From -1 to 1: quickly in, slowly through the middle, and quickly out.
fn sweep(age: f32, ticks: f32) -> f32 {
    let along = 2.0 * age / ticks - 1.0;
    0.08 * along + 0.92 * along.powi(9)
}

impl Field<'_> {
    pub(in crate::scene) fn draw_announcements(&self, painter: &mut Painter) {
        let mut entering = self.presented().filter(|it| it.boss.age < it.style.entrance_ticks);
        entering.next().into_iter().for_each(|it| self.draw_entrance(painter, &it));
        let opening = self.presented().find_map(|it| {
            let fight = it.actor.fight.filter(|_| self.view.world.cutscene.is_none())?;
            let (name, age) = (&self.rules.phases[fight.phase].name, self.age_of(fight));
            (age < CARD_TICKS && !name.is_empty()).then_some((it, name, age))
        });
        match opening {
            Some((it, name, age)) => self.draw_card(painter, &it, name, age),
            None => self.draw_verdict(painter),
        }
    }

    /// A unit that shrinks with a field that is narrow.
    fn announcement_unit(&self) -> f32 {
        self.layout.unit.min(self.layout.field.size.x / 760.0)
    }

    /// Across the field, between two heights at its middle. It has a colour at each end.
    fn add_band(
        &self,
        mesh: &mut Mesh,
        [top, bottom]: [f32; 2],
        slope: f32,
        [left, right]: [Colour; 2],
    ) {
        let field = self.layout.field;
        let at =
            |side: f32, y: f32| vec2(field.at(0.5 + side, 0.0).x, y - side * slope * field.size.x);
        mesh.add_shaded_quad([
            (at(-0.5, top), left),
            (at(0.5, top), right),
            (at(0.5, bottom), right),
            (at(-0.5, bottom), left),
        ]);
    }

    fn draw_entrance(&self, painter: &mut Painter, it: &Presented) {
        let (field, unit, age) = (self.layout.field, self.announcement_unit(), it.boss.age);
        let (opened, centre) = (opened(age, it.style.entrance_ticks), field.at(0.5, 0.58));
        let half = 78.0 * unit * opened;
        let dark = Colour::BLACK.toward(it.colour, 0.1).faded(0.72 * opened);
        painter.fill(Area::around(centre, vec2(field.size.x, 2.0 * half + 36.0 * unit)), dark);
        let mut mesh = Mesh::default();
        for side in [-1.0_f32, 1.0] {
            let [near, far] = [0.0, 12.0].map(|out| centre.y + side * (half + out * unit));
            let (pitch, colour) = (STRIPE_PITCH * unit, it.colour.faded(0.8 * opened));
            let first = field.corner.x + (side * 1.2 * age * unit).rem_euclid(pitch) - 2.0 * pitch;
            for stripe in 0..(field.size.x / pitch) as u32 + 3 {
                let left = first + stripe as f32 * pitch;
                let corners = [(0.0, near), (0.55, near), (0.85, far), (0.3, far)];
                mesh.add_shaded_quad(corners.map(|(x, y)| (vec2(left + x * pitch, y), colour)));
            }
            let line = far + side * 5.0 * unit;
            self.add_band(&mut mesh, [line - unit, line + unit], 0.0, [colour; 2]);
        }
        painter.draw_mesh(&mesh, MeshTexture::None);

        let slide = Vec2::X * sweep(age, it.style.entrance_ticks) * 160.0 * unit;
        let pale = it.colour.toward(Colour::WHITE, 0.55);
        let lines = [
            ("W A R N I N G", -52.0, Face::Bold, 19.0, it.colour, 1.0),
            (&it.style.title.to_uppercase(), -2.0, Face::Display, 62.0, self.skin.ink, -1.0),
            (&it.style.subtitle, 48.0, Face::Plain, 24.0, pale, 1.0),
        ];
        for (text, down, face, height, colour, way) in lines {
            let style =
                TextStyle::new(face, height * unit, colour.faded(opened * opened)).centred();
            let at = centre + Vec2::Y * down * unit + slide * way;
            painter.shadowed_text(text, at, 0.9 * field.size.x, style);
        }
    }

    fn draw_card(&self, painter: &mut Painter, it: &Presented, name: &str, age: f32) {
        let (field, unit) = (self.layout.field, self.announcement_unit());
        let (opened, centre) = (opened(age, CARD_TICKS), field.at(0.5, 0.6));
        let (half, mut mesh) = (84.0 * unit * opened, Mesh::default());
        let ends =
            [0.12, 0.5].map(|share| Colour::BLACK.toward(it.colour, share).faded(0.7 * opened));
        self.add_band(&mut mesh, [centre.y - half, centre.y + half], SLOPE, ends);
        for edge in [centre.y - half, centre.y + half] {
            let ends = [0.2, 1.0].map(|opacity| it.colour.faded(opacity * opened));
            self.add_band(&mut mesh, [edge - 1.5 * unit, edge + 1.5 * unit], SLOPE, ends);
        }
        painter.draw_mesh(&mesh, MeshTexture::None);
        let along = |x: f32| centre + vec2(1.0, -SLOPE) * x * field.size.x;
        painter.additive(|painter| {
            let (glow, mut random) =
                (painter.shape(Shape::Glow, 32.0, Colour::WHITE), fastrand::Rng::with_seed(2));
            for _ in 0..painter.quality.pick([0, 8, 18]) {
                let x = 0.7 - 1.4 * (random.f32() + age * (0.015 + 0.02 * random.f32())).fract();
                let at = along(x) + Vec2::Y * half * (1.8 * random.f32() - 0.9);
                let (size, up) = (vec2(5.0, 320.0) * unit, vec2(1.0, -SLOPE).normalize());
                painter.sprite_rotated(glow, at, size, up, it.colour.faded(0.7 * opened));
            }
        });

        let sweep = sweep(age, CARD_TICKS);
        if let Some(portrait) = self.sprites.portrait(&it.style.title) {
            let at = along(0.5 - 0.56 * PORTRAIT_SIDE * unit / field.size.x - 0.3 * sweep);
            let params = DrawParams {
                up: Some(Vec2::NEG_Y),
                scale: Vec2::splat(unit / self.layout.unit),
                tint: Colour::WHITE.faded(0.9 * opened),
                ..DrawParams::at(at, Vec2::ZERO, self.view.time())
            };
            portrait.draw(painter, params);
        }
        let (left, width) =
            (along(-0.2 + 0.2 * sweep) - Vec2::X * 0.25 * field.size.x, 0.56 * field.size.x);
        let pale = it.colour.toward(Colour::WHITE, 0.55);
        let lines = [
            (&*it.style.title, -30.0, Face::Bold, 20.0, pale),
            (name, 12.0, Face::Display, 50.0, self.skin.ink),
        ];
        for (text, down, face, height, colour) in lines {
            let style = TextStyle::new(face, height * unit, colour.faded(opened * opened));
            painter.shadowed_text(&text.to_uppercase(), left + Vec2::Y * down * unit, width, style);
        }
    }

    fn draw_verdict(&self, painter: &mut Painter) {
        let Some(verdict) = &self.bosses.verdict else { return };
        let (field, unit) = (self.layout.field, self.announcement_unit());
        let phase = &self.rules.phases[verdict.phase];
        let is_clean = verdict.clean.iter().any(|&seat| self.view.is_ours(seat));
        let (heading, colour) = match (is_clean, verdict.is_beaten) {
            (true, _) => ("CLEAN CLEAR", theme::GOLD),
            (_, true) => ("CLEAR", self.skin.ink),
            _ => ("TIME UP", self.skin.dim_ink),
        };
        let note = match phase.bonus {
            0 => phase.name.clone(),
            bonus if is_clean => {
                format!("{}  ·  bonus {}", phase.name, text_format::grouped(bonus))
            }
            _ => format!("{}  ·  no bonus", phase.name),
        };
        let opened = opened(verdict.age, VERDICT_TICKS);
        let centre = field.at(0.5, 0.52) - Vec2::Y * 0.12 * verdict.age * unit;
        for (text, down, face, height) in
            [(heading, 0.0, Face::Display, 44.0), (&note, 38.0, Face::Bold, 20.0)]
        {
            let style = TextStyle::new(face, height * unit, colour.faded(opened)).centred();
            painter.shadowed_text(text, centre + Vec2::Y * down * unit, 0.9 * field.size.x, style);
        }
    }
}
