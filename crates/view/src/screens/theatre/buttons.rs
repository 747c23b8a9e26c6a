//! What can be done to a replay, and the rows of buttons that do it.

use super::watch::Watch;
use crate::input::Command;
use crate::paint::{Colour, Shape};
use crate::platform::ExportFormat;
use crate::scene::Names;
use crate::ui::{text_format, theme};
use wingmate_protocol::tidy_name;
use wingmate_sim::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// To the main row, or from there out of the theatre.
    Back,
    PlayOrPause,
    StepBack,
    StepForward,
    SeekBy(i32),
    ToStart,
    ToEnd,
    PreviousMark,
    NextMark,
    Slower,
    Faster,
    ToggleHitShapes,
    ToggleInputs,
    Open(Page),
    MarkStart,
    MarkEnd,
    Export(ExportFormat),
    CancelExport,
    ChooseSeat(Seat),
    FlyAlone,
    FlyWithFriends,
    Race,
}

/// Which row of buttons is showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Main,
    Export,
    TakeOver,
}

const SHORTCUTS: [(Command, Action); 16] = [
    (Command::Back, Action::Back),
    (Command::Pause, Action::PlayOrPause),
    (Command::StepBack, Action::StepBack),
    (Command::Step, Action::StepForward),
    (Command::First, Action::ToStart),
    (Command::Last, Action::ToEnd),
    (Command::PageUp, Action::PreviousMark),
    (Command::PageDown, Action::NextMark),
    (Command::Less, Action::Slower),
    (Command::More, Action::Faster),
    (Command::HitShapes, Action::ToggleHitShapes),
    (Command::Inputs, Action::ToggleInputs),
    (Command::MarkStart, Action::MarkStart),
    (Command::MarkEnd, Action::MarkEnd),
    (Command::Export, Action::Open(Page::Export)),
    (Command::TakeOver, Action::Open(Page::TakeOver)),
];

impl Action {
    pub fn of(command: Command) -> Option<Action> {
        SHORTCUTS.iter().find(|&&(known, _)| known == command).map(|&(_, action)| action)
    }

    pub fn shortcut(self) -> Option<Command> {
        SHORTCUTS.iter().find(|&&(_, known)| known == self).map(|&(command, _)| command)
    }
}

#[derive(Clone, Copy)]
pub struct Icon {
    pub shape: Shape,
    pub is_reversed: bool,
    pub colour: Option<Colour>,
}

pub struct Button {
    pub action: Action,
    pub icon: Option<Icon>,
    pub label: String,
    /// What it does, for the line beneath the row.
    pub caption: &'static str,
    pub is_lit: bool,
    pub is_enabled: bool,
}

pub enum Item {
    Button(Button),
    /// Words, in a space so many units wide.
    Words(String, f32),
    /// From 0 to 1.
    Progress(f32),
    Gap,
}

impl Button {
    pub fn worded(action: Action, label: &str, caption: &'static str) -> Button {
        Button { action, icon: None, label: label.into(), caption, is_lit: false, is_enabled: true }
    }

    fn pictured(action: Action, shape: Shape, is_reversed: bool, caption: &'static str) -> Button {
        let icon = Some(Icon { shape, is_reversed, colour: None });
        Button { icon, ..Button::worded(action, "", caption) }
    }

    fn lit(self, is_lit: bool) -> Button {
        Button { is_lit, ..self }
    }

    pub fn enabled(self, is_enabled: bool) -> Button {
        Button { is_enabled, ..self }
    }
}

impl From<Button> for Item {
    fn from(button: Button) -> Item {
        Item::Button(button)
    }
}

impl Watch {
    pub(super) fn row(&self, names: &Names) -> Vec<Item> {
        let caption = if self.page == Page::Main { "leave the replay" } else { "go back" };
        let mut row = vec![Button::worded(Action::Back, "Back", caption).into(), Item::Gap];
        row.extend(match self.page {
            Page::Main => self.main_row(),
            Page::Export => self.export_row(),
            Page::TakeOver => self.take_over_row(names),
        });
        row
    }

    fn play_button(&self) -> Item {
        let (shape, caption) =
            if self.playback.is_paused { (Shape::Play, "play") } else { (Shape::Pause, "pause") };
        Button::pictured(Action::PlayOrPause, shape, false, caption).into()
    }

    fn main_row(&self) -> Vec<Item> {
        use Action::*;
        let (playback, worded, pictured) = (&self.playback, Button::worded, Button::pictured);
        let (export, export_caption) = match self.is_in_browser {
            true => ("Download", "save the replay as a file"),
            false => ("Export", "save a stretch as a GIF or a video"),
        };
        vec![
            pictured(PreviousMark, Shape::Skip, true, "the last boss or death").into(),
            pictured(StepBack, Shape::Step, true, "one tick back").into(),
            self.play_button(),
            pictured(StepForward, Shape::Step, false, "one tick on").into(),
            pictured(NextMark, Shape::Skip, false, "the next boss or death").into(),
            Item::Gap,
            worded(Slower, "−", "slower").enabled(playback.can_change_speed(-1)).into(),
            Item::Words(format!("{}×", playback.speed()), 54.0),
            worded(Faster, "+", "faster").enabled(playback.can_change_speed(1)).into(),
            Item::Gap,
            worded(ToggleHitShapes, "Hit shapes", "show or hide what can hit and be hit")
                .lit(playback.player.scene.shows_hit_shapes)
                .into(),
            worded(ToggleInputs, "Inputs", "show or hide each pilot's controls")
                .lit(self.shows_inputs)
                .into(),
            Item::Gap,
            worded(Open(Page::Export), export, export_caption).lit(self.export.is_some()).into(),
            worded(Open(Page::TakeOver), "Take over", "fly on from this moment")
                .enabled(self.default_seat().is_some())
                .into(),
        ]
    }

    fn export_row(&self) -> Vec<Item> {
        use Action::*;
        if let Some(export) = &self.export {
            return vec![
                Item::Words(format!("Exporting  {:.0}%", 100.0 * export.progress), 150.0),
                Item::Progress(export.progress),
                Item::Gap,
                Button::worded(CancelExport, "Cancel", "stop, and save nothing").into(),
            ];
        }
        let [from, to] = [self.stretch.start, self.stretch.end].map(text_format::clock);
        vec![
            self.play_button(),
            Item::Gap,
            Button::worded(MarkStart, "Start here", "the stretch starts at this moment").into(),
            Item::Words(format!("{from} to {to}"), 150.0),
            Button::worded(MarkEnd, "End here", "the stretch ends at this moment").into(),
            Item::Gap,
            Button::worded(Export(ExportFormat::Gif), "Save GIF", "small and silent, for sharing")
                .into(),
            Button::worded(Export(ExportFormat::Video), "Save video", "MP4 with sound, by ffmpeg")
                .into(),
        ]
    }

    fn take_over_row(&self, names: &Names) -> Vec<Item> {
        let seats = self.playback.player.world().present().map(|player| {
            let (seat, name) = (player.seat, tidy_name(&names[player.seat.index()], player.seat));
            let (shape, caption) = match player.is_down() {
                true => (Shape::Skull, "this pilot is down"),
                false => (theme::seat_mark(seat), "take this seat"),
            };
            let icon = Icon { shape, is_reversed: false, colour: Some(theme::seat_colour(seat)) };
            let button = Button::worded(Action::ChooseSeat(seat), &name, caption);
            Button { icon: Some(icon), ..button }.lit(self.seat() == Some(seat)).into()
        });
        let starts = [
            (Action::FlyAlone, "Alone", "practise from here; it stays off the high scores"),
            (Action::FlyWithFriends, "With friends", "host from here, and invite friends"),
        ];
        let starts = starts.into_iter().take(if self.is_in_browser { 1 } else { 2 }).map(
            |(action, label, caption)| {
                Button::worded(action, label, caption).enabled(self.seat().is_some()).into()
            },
        );
        let race =
            Button::worded(Action::Race, "Race", "fly from the start, beside this run's ghost");
        let heading = Item::Words("Fly as".into(), 56.0);
        [heading]
            .into_iter()
            .chain(seats)
            .chain([Item::Gap])
            .chain(starts)
            .chain([race.into()])
            .collect()
    }
}
