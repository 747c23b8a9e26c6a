//! Along the top of the field: each boss's health, its phases left, its attack and the time.

use super::announcements::CARD_TICKS;
use super::{MOST, attack_name, clean_seats};
use crate::paint::{Area, Colour, Face, Mesh, MeshTexture, Painter, Shape, TextStyle};
use crate::scene::field::Field;
use crate::scene::look_colours::colour_of_boss;
use crate::ui::{draw_bar, text_format, theme};
use glam::{Vec2, vec2};
use wingmate_sim::{Actor, Fight, Rules, TICKS_PER_SECOND};
use wingmate_store::{AttackHistory, Tally};

/// In units.
const ROW_HEIGHT: f32 = 66.0;
const CLOCK_WIDTH: f32 = 52.0;
const MAX_MARKS: usize = 12;

/// A boss's phases are numbered in a row, and only its last has no rest after it.
fn phases_after(fight: Fight, rules: &Rules) -> usize {
    let from_this_on = rules.phases.as_slice().iter().skip(fight.phase.index());
    from_this_on.take_while(|phase| phase.rest > 0).count()
}

impl Field<'_> {
    pub(in crate::scene) fn draw_boss_bars(
        &self,
        painter: &mut Painter,
        history: Option<&AttackHistory>,
    ) {
        let (field, unit) = (self.layout.field, self.layout.unit);
        let fights = self.view.world.actors.iter().filter_map(|actor| Some((actor, actor.fight?)));
        for (row, (boss, fight)) in fights.take(MOST).enumerate() {
            let corner = field.corner + vec2(16.0, 12.0 + ROW_HEIGHT * row as f32) * unit;
            let size = vec2(field.size.x - (32.0 + CLOCK_WIDTH) * unit, 7.0 * unit);
            self.draw_boss_bar(painter, Area { corner, size }, boss, fight, history);
        }
    }

    fn draw_boss_bar(
        &self,
        painter: &mut Painter,
        bar: Area,
        boss: &Actor,
        fight: Fight,
        history: Option<&AttackHistory>,
    ) {
        let (unit, age, kind) =
            (self.layout.unit, self.age_of(fight), &self.rules.actors[boss.kind]);
        let style = self.art.presentation.boss(&kind.name);
        let colour =
            style.map_or(theme::DANGER, |it| colour_of_boss(kind, it, self.rules, self.art));
        let share = (boss.health as f32 / boss.full_health.max(1) as f32).min(age / 30.0);
        let fill = if boss.is_shielded() { self.skin.dim_ink } else { colour };
        painter.panel(bar.grown(2.0 * unit), bar.size.y, Colour::BLACK.faded(0.6));
        draw_bar(painter, bar, share, fill);
        let shine =
            (bar.size * vec2(share.max(0.0), 0.3) - Vec2::X * 6.0 * unit).max(Vec2::ZERO).round();
        let corner = (bar.corner + vec2(3.0, 1.0) * unit).round();
        painter.fill(Area { corner, size: shine }, Colour::WHITE.faded(0.45));

        let left =
            fight.time_limit(self.rules).saturating_sub(self.view.world.clock.since(fight.began));
        let seconds = left.div_ceil(TICKS_PER_SECOND);
        let ink = if seconds <= 5 { theme::DANGER } else { self.skin.ink };
        let clock = TextStyle::new(Face::Display, 32.0 * unit, ink).right();
        let end = bar.at(1.0, 1.0) + vec2(CLOCK_WIDTH, 5.0) * unit;
        painter.shadowed_text(&seconds.to_string(), end, (CLOCK_WIDTH - 6.0) * unit, clock);

        let mut pen = bar.corner + Vec2::Y * 24.0 * unit;
        if let Some(style) = style {
            let pale = colour.toward(Colour::WHITE, 0.55);
            let title = TextStyle::new(Face::Display, 18.0 * unit, pale);
            painter.shadowed_text(&style.title.to_uppercase(), pen, 0.42 * bar.size.x, title);
            pen.y += 20.0 * unit;
        }
        for _ in 0..phases_after(fight, self.rules).min(MAX_MARKS) {
            let at = pen + Vec2::X * 7.0 * unit;
            painter.icon(Shape::Diamond, at, 17.0 * unit, Colour::BLACK.faded(0.7));
            painter.icon(Shape::Diamond, at, 12.0 * unit, colour);
            pen.x += 15.0 * unit;
        }
        if boss.is_shielded() {
            let label = TextStyle::new(Face::Bold, 14.0 * unit, self.skin.ink);
            painter.shadowed_text("SHIELDED", pen + Vec2::X * 4.0 * unit, 0.3 * bar.size.x, label);
        }

        // It takes over from the card, as that leaves.
        let arrived = style.map_or(1.0, |_| ((age - CARD_TICKS + 24.0) / 16.0).clamp(0.0, 1.0));
        let right = bar.at(1.0, 0.0) + vec2(60.0 * (1.0 - arrived).powi(2), 26.0) * unit;
        let name = self.rules.phases[fight.phase].name.to_uppercase();
        self.draw_attack_name(painter, &name, right, 0.54 * bar.size.x, colour.faded(arrived));
        let attack =
            attack_name(boss, fight, self.view.world, self.rules).filter(|_| style.is_some());
        let tally = history.zip(attack).map(|(history, attack)| history.of(&attack));
        self.draw_bonus_and_tally(
            painter,
            fight,
            tally,
            bar.at(1.0, 0.0) + Vec2::Y * 49.0 * unit,
            0.6 * bar.size.x,
        );
    }

    /// On a ribbon that ends at `right`.
    fn draw_attack_name(
        &self,
        painter: &mut Painter,
        name: &str,
        right: Vec2,
        most: f32,
        colour: Colour,
    ) {
        let (unit, opacity) = (self.layout.unit, f32::from(colour.channels()[3]) / 255.0);
        if name.is_empty() || opacity == 0.0 {
            return;
        }
        let style =
            TextStyle::new(Face::Display, 20.0 * unit, self.skin.ink.faded(opacity)).right();
        let length = painter.text_width(name, style).min(most) + 90.0 * unit;
        let (dark, mut mesh) = (colour.times(Colour::rgba([100, 100, 100, 220])), Mesh::default());
        for (top, bottom, colour) in [(-12.0, 11.0, dark), (11.0, 12.5, colour)] {
            let at = |left: f32, down: f32| right + vec2(-left - 0.3 * down * unit, down * unit);
            let clear = colour.faded(0.0);
            mesh.add_shaded_quad([
                (at(length, top), clear),
                (at(0.0, top), colour),
                (at(0.0, bottom), colour),
                (at(length, bottom), clear),
            ]);
        }
        painter.draw_mesh(&mesh, MeshTexture::None);
        painter.shadowed_text(name, right - Vec2::X * 12.0 * unit, most, style);
    }

    /// The bonus, while it can still be earned, and how this attack has gone before.
    fn draw_bonus_and_tally(
        &self,
        painter: &mut Painter,
        fight: Fight,
        tally: Option<Tally>,
        mut right: Vec2,
        most: f32,
    ) {
        let (unit, bonus) = (self.layout.unit, self.rules.phases[fight.phase].bonus);
        let is_clean = clean_seats(self.view.world, fight).any(|seat| self.view.is_ours(seat));
        let history =
            tally.map(|it| (format!("CLEAN {} OF {}", it.clean, it.tries), self.skin.ink));
        let bonus = (bonus > 0).then(|| match is_clean {
            true => (format!("BONUS {}", text_format::grouped(bonus)), theme::GOLD),
            false => ("BONUS LOST".into(), self.skin.dim_ink),
        });
        for (text, colour) in history.into_iter().chain(bonus) {
            let style = TextStyle::new(Face::Bold, 14.0 * unit, colour).right();
            painter.shadowed_text(&text, right, most / 2.0, style);
            right.x -= painter.text_width(&text, style).min(most / 2.0) + 16.0 * unit;
        }
    }
}
