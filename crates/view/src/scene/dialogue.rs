//! The box in which a cutscene's lines are shown.

use super::WorldView;
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use wingmate_sim::Rules;
use wingmate_sim::rules::fill_in;

pub const BLUE: Colour = Colour::rgb([24, 44, 140]);
const LINE_HEIGHT: f32 = 30.0;
const PADDING: f32 = 22.0;
/// Quick enough that nobody waits for it.
const LETTERS_A_TICK: f32 = 4.0;

pub fn draw_box(painter: &mut Painter, area: Area, edge: Colour, unit: f32) {
    let outer = area.grown(4.0 * unit);
    let shadow = Area { corner: area.corner, ..outer };
    painter.panel(shadow, 12.0 * unit, Colour::BLACK.faded(0.4));
    painter.panel(outer, 12.0 * unit, edge);
    painter.panel(area, 8.0 * unit, BLUE);
}

pub fn draw(painter: &mut Painter, layout: &Layout, view: WorldView, rules: &Rules) {
    let Some((scene, speech)) =
        view.world.cutscene.and_then(|scene| Some((scene, &rules.speeches[scene.speech?])))
    else {
        return;
    };
    let (unit, field) = (layout.unit, layout.field);
    let body = TextStyle::new(Face::Plain, 23.0 * unit, Colour::WHITE);
    let name = TextStyle::new(Face::Bold, 19.0 * unit, theme::GOLD);
    let room = (field.size.x - 4.0 * PADDING * unit).min(680.0 * unit);
    let mut values = view.world.extras.iter().flat_map(|extras| &extras.variables.in_speech);
    let lines = speech.lines.iter().map(|line| fill_in(line, &mut values));
    let lines: Vec<String> = lines.flat_map(|line| painter.wrap(&line, room, body)).collect();
    let widths = lines.iter().map(|line| painter.text_width(line.trim_end(), body));
    let width = widths
        .chain(speech.speaker.iter().map(|speaker| painter.text_width(speaker, name)))
        .fold(90.0 * unit, f32::max)
        .min(room);
    let rows = lines.len() + usize::from(speech.speaker.is_some());
    let size =
        vec2(width, rows as f32 * LINE_HEIGHT * unit) + vec2(2.0 * PADDING, 1.7 * PADDING) * unit;

    // At the bottom, unless it would hide a player there.
    let low = field.at(0.5, 1.0) - Vec2::Y * (size.y / 2.0 + 20.0 * unit);
    let hides = |player: &wingmate_sim::Player| {
        layout.to_window(super::point(player.position)).y > low.y - size.y / 2.0
    };
    let centre = if view.world.map.is_some() && view.world.present().any(hides) {
        field.at(0.5, 0.0) + Vec2::Y * (size.y / 2.0 + 20.0 * unit)
    } else if view.world.map.is_some() {
        low
    } else {
        field.at(0.5, 0.56)
    };
    let area = Area::around(centre, size);
    draw_box(painter, area, Colour::WHITE, unit);

    let mut pen = area.corner + vec2(PADDING, 0.7 * PADDING + LINE_HEIGHT / 2.0) * unit;
    if let Some(speaker) = &speech.speaker {
        painter.text_within(speaker, pen, width, name);
        pen.y += LINE_HEIGHT * unit;
    }
    let mut letters = ((view.time() - scene.began.0 as f32 + 1.0) * LETTERS_A_TICK) as usize;
    for line in &lines {
        painter.text(&line.chars().take(letters).collect::<String>(), pen, body);
        letters = letters.saturating_sub(line.chars().count());
        pen.y += LINE_HEIGHT * unit;
    }

    // An arrow asks for a press; beside it are the marks of those who have given theirs.
    let corner = area.at(1.0, 1.0) - vec2(18.0, 14.0) * unit;
    let arrow = painter.shape(Shape::Triangle, 13.0 * unit, Colour::WHITE);
    painter.sprite_rotated(
        arrow,
        corner + Vec2::Y * 2.0 * unit * (view.time() * 0.12).sin(),
        Vec2::splat(13.0 * unit),
        Vec2::Y,
        Colour::WHITE,
    );
    for (index, player) in
        view.world.present().filter(|player| scene.pressed.has(player.seat)).enumerate()
    {
        let at = corner - Vec2::X * 20.0 * unit * (index + 1) as f32;
        painter.icon(
            theme::seat_mark(player.seat),
            at,
            12.0 * unit,
            theme::seat_colour(player.seat),
        );
    }
}
