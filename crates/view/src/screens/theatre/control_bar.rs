//! The controls beneath a replay: a timeline, a row of buttons, and a line that explains them.
//! Up and down move between the first two, so four directions and a button work everything.

use super::buttons::{Action, Button, Item};
use super::timeline::Timeline;
use crate::input::{Command, Pointer, Targets};
use crate::paint::{Area, Colour, Face, Form, Painter, TextStyle};
use crate::screens::hint;
use crate::ui::{self, Layout, draw_bar, theme};
use glam::{Vec2, vec2};
use wingmate_sim::TICKS_PER_SECOND;

/// In units, as are the rest. One for each form: a tall window has three lines of buttons.
const HEIGHTS: [f32; 3] = [116.0, 94.0, 94.0 + 2.0 * LINE_PITCH];
const LINE_PITCH: f32 = 42.0;
const WIDEST: f32 = 1240.0;
const BUTTON_HEIGHT: f32 = 34.0;
const WIDEST_LABEL: f32 = 104.0;
const ICON_SIDE: f32 = 17.0;
const SPACING: f32 = 6.0;
const SECOND: i32 = TICKS_PER_SECOND.cast_signed();
const SEEK_STRIDE: i32 = 5 * SECOND;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Timeline,
    Button(Action),
}

#[derive(Default)]
pub struct ControlBar {
    pub focus: Focus,
    /// The button to come back to from the timeline.
    last_button: Option<Action>,
    targets: Targets<Focus>,
    /// How far along the timeline the pointer is, while it is over it or dragging.
    pub pointed_share: Option<f32>,
    pub is_dragging: bool,
}

fn buttons(row: &[Item]) -> impl Iterator<Item = &Button> {
    row.iter().filter_map(|item| if let Item::Button(button) = item { Some(button) } else { None })
}

fn pressed(row: &[Item], action: Action) -> Option<Action> {
    buttons(row).any(|button| button.action == action && button.is_enabled).then_some(action)
}

impl ControlBar {
    /// Where it goes in a window, and its pixels to a unit.
    pub fn place_in(painter: &Painter) -> (Area, f32) {
        let (window, unit) = (painter.size(), Layout::unit_for(painter));
        let height = painter.display.form.pick(HEIGHTS);
        let size = vec2((window.x - 20.0 * unit).min(WIDEST * unit), height * unit);
        (
            Area { corner: vec2((window.x - size.x) / 2.0, window.y - size.y - 8.0 * unit), size },
            unit,
        )
    }

    pub fn obey(&mut self, command: Command, row: &[Item]) -> Option<Action> {
        let actions: Vec<Action> = buttons(row).map(|button| button.action).collect();
        let index_of = |action| actions.iter().position(|&known| Some(known) == action);
        self.pointed_share.take_if(|_| !self.is_dragging);
        match (self.focus, command) {
            (Focus::Timeline, Command::Left) => return Some(Action::SeekBy(-SEEK_STRIDE)),
            (Focus::Timeline, Command::Right) => return Some(Action::SeekBy(SEEK_STRIDE)),
            (Focus::Timeline, Command::Confirm) => return Some(Action::PlayOrPause),
            (Focus::Timeline, Command::Down) => {
                let index = index_of(self.last_button).or(index_of(Some(Action::PlayOrPause)));
                self.focus = Focus::Button(actions[index.unwrap_or(actions.len() - 1)]);
            }
            (Focus::Button(action), Command::Confirm) => return pressed(row, action),
            (Focus::Button(action), Command::Up) => {
                (self.focus, self.last_button) = (Focus::Timeline, Some(action));
            }
            (Focus::Button(action), Command::Left | Command::Right) => {
                let steps = if command == Command::Right { 1 } else { actions.len() - 1 };
                let index = index_of(Some(action)).map_or(0, |index| index + steps);
                self.focus = Focus::Button(actions[index % actions.len()]);
            }
            _ => return Action::of(command),
        }
        None
    }

    pub fn follow(&mut self, pointer: &Pointer, row: &[Item]) -> Option<Action> {
        let (hovered, clicked) = (self.targets.hovered(pointer), self.targets.clicked(pointer));
        let was_dragging = self.is_dragging;
        self.is_dragging =
            clicked == Some(Focus::Timeline) || (self.is_dragging && pointer.is_held);
        if was_dragging || self.is_dragging || pointer.has_moved {
            self.pointed_share = (self.targets.place_in(Focus::Timeline, pointer))
                .filter(|_| self.is_dragging || hovered == Some(Focus::Timeline))
                .map(|place| place.x.clamp(0.0, 1.0));
        }
        let pointed = if self.is_dragging { Some(Focus::Timeline) } else { clicked.or(hovered) };
        self.focus = pointed.unwrap_or(self.focus);
        match clicked {
            Some(Focus::Button(action)) if !pointer.is_sliding => pressed(row, action),
            _ if pointer.wheel != 0 => Some(Action::SeekBy(pointer.wheel.saturating_mul(-SECOND))),
            _ => None,
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, timeline: &Timeline, row: &[Item]) {
        let (area, unit) = ControlBar::place_in(painter);
        // The focused button may have gone, as Cancel does when an export ends.
        let focused = buttons(row).find(|button| self.focus == Focus::Button(button.action));
        self.focus = focused.map_or(Focus::Timeline, |button| Focus::Button(button.action));
        self.targets.clear();
        painter.panel(area, 14.0 * unit, theme::EDGE.faded(0.6));
        painter.panel(area.grown(-unit.round().max(1.0)), 13.0 * unit, theme::PANEL);

        let line = |down: f32| area.at(0.5, 0.0) + Vec2::Y * down * unit;
        let track = Area::around(line(32.0), vec2(area.size.x - 170.0 * unit, 8.0 * unit));
        timeline.draw(painter, track, unit, focused.is_none(), self.pointed_share);
        let reach = Area::around(line(24.0), vec2(track.size.x, 46.0 * unit));
        self.targets.add(painter, Focus::Timeline, reach);

        let (form, room) = (painter.display.form, area.size.x - 16.0 * unit);
        let lines = if form == Form::Tall { wrapped(painter, row, room, unit) } else { vec![row] };
        for (index, items) in lines.into_iter().enumerate() {
            let fitting_unit = unit * (room / width_of_all(painter, items, unit)).min(1.0);
            self.draw_row(painter, items, line(68.0 + LINE_PITCH * index as f32), fitting_unit);
        }
        if form != Form::Wide {
            return;
        }
        let keys = match focused {
            Some(button) => vec![
                hint(button.action.shortcut().unwrap_or(Command::Confirm), button.caption),
                ("↑".into(), "timeline"),
            ],
            None => vec![
                ("← →".into(), "seek"),
                hint(Command::Confirm, "play or pause"),
                ("↓".into(), "buttons"),
            ],
        };
        ui::draw_keys(painter, &keys, line(101.0), 0.85 * unit);
    }

    fn draw_row(&mut self, painter: &mut Painter, row: &[Item], centre: Vec2, unit: f32) {
        let widths: Vec<f32> = row.iter().map(|item| width_of(painter, item, unit)).collect();
        let mut left = centre.x - width_of_all(painter, row, unit) / 2.0;
        for (item, width) in row.iter().zip(widths) {
            let middle = vec2(left + width / 2.0, centre.y);
            let area = Area::around(middle, vec2(width, BUTTON_HEIGHT * unit));
            match item {
                Item::Button(button) => {
                    let focus = Focus::Button(button.action);
                    draw_button(painter, button, area, unit, self.focus == focus);
                    self.targets.add(painter, focus, area);
                }
                Item::Words(words, _) => {
                    painter.text_within(words, middle, width, lettering(unit, theme::INK));
                }
                Item::Progress(share) => {
                    let bar = Area::around(middle, vec2(width, 10.0 * unit));
                    draw_bar(painter, bar, *share, theme::GOLD);
                }
                Item::Gap => {}
            }
            left += width + SPACING * unit;
        }
    }
}

fn lettering(unit: f32, colour: Colour) -> TextStyle {
    TextStyle::new(Face::Bold, 18.0 * unit, colour).centred()
}

/// The widths of a button's icon, with the space after it, and of its label.
fn contents(painter: &Painter, button: &Button, unit: f32) -> [f32; 2] {
    let label = painter.text_width(&button.label, lettering(unit, theme::INK));
    let icon = button.icon.map_or(0.0, |_| ICON_SIDE + if label > 0.0 { SPACING } else { 0.0 });
    [icon * unit, label.min(WIDEST_LABEL * unit)]
}

fn width_of(painter: &Painter, item: &Item, unit: f32) -> f32 {
    match item {
        Item::Button(button) => contents(painter, button, unit).iter().sum::<f32>() + 28.0 * unit,
        Item::Words(_, width) => width * unit,
        Item::Progress(_) => 360.0 * unit,
        Item::Gap => 14.0 * unit,
    }
}

fn width_of_all(painter: &Painter, items: &[Item], unit: f32) -> f32 {
    items.iter().map(|item| width_of(painter, item, unit) + SPACING * unit).sum::<f32>()
        - SPACING * unit
}

/// In three lines at most, broken at gaps.
fn wrapped<'a>(painter: &Painter, mut row: &'a [Item], room: f32, unit: f32) -> Vec<&'a [Item]> {
    let mut lines = Vec::new();
    while lines.len() < 2 && width_of_all(painter, row, unit) > room {
        let gaps = (0..row.len()).filter(|&index| matches!(row[index], Item::Gap));
        let fits = |&end: &usize| width_of_all(painter, &row[..end], unit) <= room;
        let Some(end) = gaps.clone().rfind(fits).or(gaps.min()) else { break };
        lines.push(&row[..end]);
        row = &row[end + 1..];
    }
    lines.push(row);
    lines
}

fn draw_button(painter: &mut Painter, button: &Button, area: Area, unit: f32, is_focused: bool) {
    let (fill, ink) = match (is_focused, button.is_lit) {
        (true, _) => (theme::ACCENT, theme::PANEL),
        (false, true) => (theme::PANEL.toward(theme::GOLD, 0.25), theme::GOLD),
        (false, false) => (theme::EDGE.faded(0.75), theme::INK),
    };
    let opacity = if button.is_enabled { 1.0 } else { 0.4 };
    let ink = ink.faded(opacity);
    painter.panel(area, 9.0 * unit, fill.faded(opacity));
    if button.is_lit {
        let lamp = Area::around(area.at(0.5, 0.88), vec2(area.size.x * 0.5, 2.5 * unit));
        painter.panel(lamp, unit, ink);
    }
    let [icon_width, label_width] = contents(painter, button, unit);
    let left = area.at(0.5, 0.5) - Vec2::X * (icon_width + label_width) / 2.0;
    if let Some(icon) = button.icon {
        let side = (ICON_SIDE * unit).ceil();
        let sprite = painter.shape(icon.shape, side, Colour::WHITE);
        let sprite = if icon.is_reversed { sprite.part(Vec2::X, Vec2::Y) } else { sprite };
        let centre = (left - Vec2::Y * side / 2.0).round() + side / 2.0;
        let tint = icon.colour.filter(|_| !is_focused).unwrap_or(ink);
        painter.sprite(sprite, centre, Vec2::splat(side), tint);
    }
    let middle = left + Vec2::X * (icon_width + label_width / 2.0);
    painter.text_within(&button.label, middle, label_width + 1.0, lettering(unit, ink));
}

#[cfg(test)]
mod tests {
    use super::*;
    use Command::{Confirm, Down, Left, Right, Up};

    #[test]
    fn four_directions_and_a_button_reach_the_timeline_and_every_button() {
        let actions = [Action::Back, Action::PlayOrPause, Action::Faster, Action::ToggleInputs];
        let button = |action| Button::worded(action, "", "").enabled(action != Action::Faster);
        let (row, mut control_bar) =
            (actions.map(|action| button(action).into()), ControlBar::default());
        let mut press = |commands: &[Command]| -> Vec<Action> {
            commands.iter().filter_map(|&command| control_bar.obey(command, &row)).collect()
        };
        assert_eq!(press(&[Left, Right]), [Action::SeekBy(-300), Action::SeekBy(300)]);
        assert_eq!(press(&[Down, Confirm]), [Action::PlayOrPause]);
        assert_eq!(press(&[Right, Confirm]), [], "it is disabled");
        assert_eq!(press(&[Right, Up, Down, Confirm]), [Action::ToggleInputs]);
        assert_eq!(press(&[Right, Confirm]), [Action::Back], "the row wraps round");
    }
}
