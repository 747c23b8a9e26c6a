//! What a pack's scripts hold and wait for, shown over its game for its author.

use crate::paint::{Area, Colour, Face, Painter, TextStyle};
use crate::ui::{Layout, theme};
use glam::{Vec2, vec2};
use std::collections::BTreeMap;
use wingmate_sim::rules::{Holder, in_figures};
use wingmate_sim::{Actor, Row, Rules, ScriptStatus, Wait, World};

/// In units.
const WIDTH: f32 = 560.0;
const LINE_HEIGHT: f32 = 19.0;
const PADDING: f32 = 12.0;
const MARGIN: f32 = 22.0;
/// No window has room for more, so no more are worked out.
const MAX_ITEMS: usize = 200;

struct Section {
    heading: &'static str,
    lines: Vec<String>,
    /// How many of them there is room for.
    shown: usize,
}

pub fn draw_author_overlay(painter: &mut Painter, layout: &Layout, world: &World, rules: &Rules) {
    let unit = layout.unit;
    let room = painter.size() - 2.0 * (MARGIN + PADDING) * unit;
    let (width, style) =
        (room.x.min(WIDTH * unit), TextStyle::new(Face::Plain, 16.0 * unit, theme::INK));
    let listed = |lists: Vec<(String, Vec<String>)>| {
        lists.iter().flat_map(|(label, items)| flow(painter, label, items, width, style)).collect()
    };
    let mut sections = [
        ("VARIABLES", listed(variables(world, rules))),
        ("FLAGS THAT ARE SET", listed(vec![(String::new(), flags(world, rules))])),
        ("SCRIPTS", scripts(world, rules)),
    ]
    .map(|(heading, lines): (_, Vec<String>)| Section { heading, lines, shown: 0 });
    share_out(&mut sections, (room.y / (LINE_HEIGHT * unit)) as usize);

    let mut lines = Vec::new();
    for Section { heading, lines: all, shown } in sections {
        let note = match all.len() - shown {
            _ if all.is_empty() => ": NONE".into(),
            0 => String::new(),
            hidden => format!("  ({hidden} more lines)"),
        };
        lines.push((
            format!("{heading}{note}"),
            TextStyle::new(Face::Bold, 13.0 * unit, theme::ACCENT),
        ));
        lines.extend(all.into_iter().take(shown).map(|line| (line, style)));
    }
    let widest = lines.iter().map(|(line, style)| painter.text_width(line, *style));
    // In steps, so that it holds still while figures change.
    let widest = (widest.fold(0.0, f32::max) / (80.0 * unit)).ceil() * 80.0 * unit;
    let size = vec2(widest.min(width), lines.len() as f32 * LINE_HEIGHT * unit);
    let area = Area { corner: Vec2::splat((MARGIN + PADDING) * unit), size };
    painter.panel(area.grown(PADDING * unit), 10.0 * unit, Colour::BLACK.faded(0.75));
    for (row, (line, style)) in lines.iter().enumerate() {
        let at = area.corner + Vec2::Y * (row as f32 + 0.5) * LINE_HEIGHT * unit;
        painter.text_within(line, at, width, *style);
    }
}

/// A row to each in turn, so that a long section can't crowd out a short one.
fn share_out(sections: &mut [Section], rows: usize) {
    for _ in sections.len()..rows {
        let unfinished = sections.iter_mut().filter(|it| it.shown < it.lines.len());
        unfinished.min_by_key(|it| it.shown).into_iter().for_each(|it| it.shown += 1);
    }
}

/// Lines that hold `items` after a `label`, and break only between them.
fn flow(
    painter: &Painter,
    label: &str,
    items: &[String],
    width: f32,
    style: TextStyle,
) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for item in items {
        match lines.last_mut() {
            None => lines.push(format!("{label}{item}")),
            Some(line) if painter.text_width(&format!("{line},  {item}"), style) <= width => {
                *line += &format!(",  {item}");
            }
            Some(_) => lines.push(format!("    {item}")),
        }
    }
    lines
}

fn name_of<'r>(actor: &Actor, rules: &'r Rules) -> &'r str {
    let kind = &rules.actors[actor.kind];
    kind.label.map_or(&kind.name, |label| &rules.labels[label].0)
}

/// Of the party, each player, and each actor that has a name.
fn variables(world: &World, rules: &Rules) -> Vec<(String, Vec<String>)> {
    let Some(extras) = &world.extras else { return Vec::new() };
    let players = world.players.iter().map(|player| {
        (format!("player {}", player.seat.index() + 1), Holder::Player, Row::Player(player.seat))
    });
    let named = world.actors.iter().filter(|actor| rules.actors[actor.kind].label.is_some());
    let named = named.map(|it| (name_of(it, rules).into(), Holder::Actor, Row::Actor(it.id)));
    let rows =
        [("party".into(), Holder::Party, Row::Party)].into_iter().chain(players).chain(named);
    let mut left = MAX_ITEMS;
    rows.map(|(whose, holder, row): (String, _, _)| {
        let held = rules.variables.as_slice().iter().filter(|it| it.holder == holder).take(left);
        let items: Vec<String> = held
            .map(|it| format!("{} = {}", it.name, in_figures(extras.variables.get(it, row))))
            .collect();
        left -= items.len();
        (format!("{whose}:  "), items)
    })
    .collect()
}

/// Those that the engine keeps for itself have no names.
fn flags(world: &World, rules: &Rules) -> Vec<String> {
    let set = rules.flags.iter().filter(|&(id, flag)| world.flags.has(id) && !flag.0.is_empty());
    set.map(|(_, flag)| flag.0.clone()).take(MAX_ITEMS).collect()
}

/// Oldest first. Those of one kind of owner at one place share a line, which has the shortest wait.
fn scripts(world: &World, rules: &Rules) -> Vec<String> {
    let mut groups: BTreeMap<_, (usize, usize, ScriptStatus)> = BTreeMap::new();
    for (order, script) in world.scripts(rules).enumerate() {
        let key = (script.command.0, owner_of(&script, world, rules));
        let (_, count, first) = groups.entry(key).or_insert((order, 0, script));
        *count += 1;
        if matches!((script.wait, first.wait), (Wait::Ticks(own), Wait::Ticks(other)) if own < other)
        {
            *first = script;
        }
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|&(_, (order, ..))| order);
    let lines = groups.into_iter().take(MAX_ITEMS).map(|((_, owner), (_, count, script))| {
        let place = rules.place_of(script.command).unwrap_or_else(|| "built in".into());
        let times = if count > 1 { format!(" ×{count}") } else { String::new() };
        let paused = if script.is_paused { " (paused)" } else { "" };
        format!("{place}  ·  {owner}{times}  ·  waits for {}{paused}", script.wait)
    });
    lines.collect()
}

fn owner_of(script: &ScriptStatus, world: &World, rules: &Rules) -> String {
    let find = |id| world.actors.binary_search_by_key(&id, |actor| actor.id).ok();
    match (script.actor.map(find), script.player) {
        _ if script.is_game => "the game".into(),
        (Some(Some(index)), _) => name_of(&world.actors[index], rules).into(),
        (Some(None), _) => "a gone actor".into(),
        (None, Some(seat)) => format!("player {}", seat.index() + 1),
        (None, None) => "the stage".into(),
    }
}
