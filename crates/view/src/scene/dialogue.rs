//! The box in which a cutscene's lines are shown.

use super::WorldView;
use super::drawable::DrawParams;
use super::presentation_sprites::PORTRAIT_SIDE;
use super::skin::Skin;
use super::sprite_cache::SpriteCache;
use crate::paint::{Area, Colour, Face, Painter, Shape, TextStyle};
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use wingmate_sim::Rules;
use wingmate_sim::rules::fill_in;

const PORTRAIT: f32 = 150.0;
const LINE_HEIGHT: f32 = 30.0;
const PADDING: f32 = 22.0;
/// Quick enough that nobody waits for it.
const LETTERS_A_TICK: f32 = 4.0;

pub fn draw(
    painter: &mut Painter,
    layout: &Layout,
    view: WorldView,
    rules: &Rules,
    sprites: &SpriteCache,
    skin: &Skin,
) {
    let Some((scene, speech)) =
        view.world.cutscene.and_then(|scene| Some((scene, &rules.speeches[scene.speech?])))
    else {
        return;
    };
    let (unit, field) = (layout.unit, layout.field);
    let body = TextStyle::new(Face::Plain, 23.0 * unit, Colour::WHITE);
    let name = TextStyle::new(Face::Bold, 19.0 * unit, theme::GOLD);
    let portrait = speech.speaker.as_ref().and_then(|speaker| sprites.portrait(speaker));
    let inset = portrait.map_or(0.0, |_| (PORTRAIT * unit).min(0.24 * field.size.x).round());
    let room = (field.size.x - 4.0 * PADDING * unit).min(680.0 * unit) - inset;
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
    let size = vec2(size.x + inset, size.y.max(inset));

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
    skin.draw_box(painter, area, skin.speech_edge, unit);
    if let Some(portrait) = portrait {
        let plate = Area { size: vec2(inset, size.y), ..area }.grown(-5.0 * unit);
        painter.panel(plate, 5.0 * unit, Colour::BLACK.faded(0.45));
        let scale = Vec2::splat(plate.size.x / (PORTRAIT_SIDE * unit));
        let params = DrawParams::at(plate.at(0.5, 0.5), Vec2::ZERO, view.time());
        portrait.draw(painter, DrawParams { scale, up: Some(Vec2::NEG_Y), ..params });
    }

    let mut pen = area.corner + vec2(PADDING, 0.7 * PADDING + LINE_HEIGHT / 2.0) * unit;
    pen.x += inset;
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
