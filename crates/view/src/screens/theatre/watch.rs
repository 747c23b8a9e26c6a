//! Watching a replay: what each action does.

use super::buttons::{Action, Item, Page};
use super::control_bar::{ControlBar, Focus};
use super::playback_state::{FIRST_TICK, PlaybackState};
use super::{take_over, timeline};
use crate::frame::{Context, Frame};
use crate::input::Command;
use crate::paint::{Area, Painter};
use crate::platform::{Channel, ExportFormat, ExportNews, ExportRequest, Pending, Request};
use crate::replay::{LoadedReplay, ReplayEnd, ReplayPlayer};
use crate::screens::{Next, Play, Screen};
use anyhow::{Result, bail};
use std::ops::Range;
use std::path::PathBuf;
use wingmate_room::RoomConfig;
use wingmate_sim::{Seat, TICKS_PER_SECOND, Tick};

/// How long a stretch is until both its ends are marked.
const USUAL_STRETCH: u32 = 10 * TICKS_PER_SECOND;

pub struct Watch {
    pub(super) replay: LoadedReplay,
    pub(super) playback: PlaybackState,
    pub(super) control_bar: ControlBar,
    pub(super) page: Page,
    pub(super) shows_inputs: bool,
    pub(super) shows_overlay: bool,
    /// Empty until the export row has been opened.
    pub(super) stretch: Range<Tick>,
    pub(super) export: Option<Export>,
    chosen_seat: Option<Seat>,
    /// Only a screenshot is wanted, and the controls would be in its way.
    pub(super) is_bare: bool,
    /// How it ends, once it has been watched up to there.
    pub(super) end_seen: Option<ReplayEnd>,
    pub(super) is_in_browser: bool,
    pub(super) toast_area: Option<Area>,
    /// The toast about this replay, which would mislead on another screen.
    told: Option<String>,
}

/// Dropping it cancels the export.
pub(super) struct Export {
    news: Channel<(), ExportNews>,
    /// From 0 to 1.
    pub progress: f32,
}

impl Watch {
    pub(in crate::screens) fn open(path: PathBuf, context: &Context) -> Next {
        Watch::once_open(context.platform.open_replay(path))
    }

    pub(in crate::screens) fn once_open(replay: Pending<Result<LoadedReplay>>) -> Next {
        Next::after(replay, |replay, frame| {
            Next::open_or_explain(
                replay.map(|replay| Watch::new(replay, frame.context)),
                "Can't watch",
            )
        })
    }

    pub fn new(replay: LoadedReplay, context: &Context) -> Watch {
        Watch {
            playback: PlaybackState::new(ReplayPlayer::new(&replay)),
            replay,
            control_bar: ControlBar::default(),
            page: Page::Main,
            shows_inputs: false,
            shows_overlay: false,
            stretch: Tick(0)..Tick(0),
            export: None,
            chosen_seat: None,
            is_bare: context.skips_to_last_tick,
            end_seen: None,
            is_in_browser: context.is_in_browser,
            toast_area: None,
            told: None,
        }
    }

    /// It waits there, once it has loaded that far.
    pub fn paused_at(mut self, tick: Tick) -> Watch {
        self.playback.is_paused = true;
        self.playback.destination = Some(tick.max(FIRST_TICK));
        self
    }

    /// A fault is told as soon as it is found, which is long before it is reached.
    fn tell_fault_or_signing(&mut self, frame: &mut Frame) {
        if self.is_bare || self.told.is_some() {
            return;
        }
        let fault = match &self.replay.loaded().end {
            Some(ReplayEnd::Fault(fault)) => Some(format!("This replay is not verified: {fault}.")),
            _ => None,
        };
        self.told = fault.or_else(|| self.replay.signing_in_words());
        self.told.iter().for_each(|text| frame.toasts.tell(text));
    }

    /// `None` where there is nothing left to take over.
    pub(super) fn default_seat(&self) -> Option<Seat> {
        let world = self.playback.player.world();
        let living = world.present().find(|player| player.is_alive());
        living.filter(|_| world.ending.is_none()).map(|player| player.seat)
    }

    /// The one to take over.
    pub(super) fn seat(&self) -> Option<Seat> {
        let world = self.playback.player.world();
        let is_flown = |seat: &Seat| world.present().any(|player| player.seat == *seat);
        self.default_seat().map(|usual| self.chosen_seat.filter(is_flown).unwrap_or(usual))
    }

    fn current_row(&self) -> Vec<Item> {
        let sidebar = self.playback.player.sidebar(&self.replay.loaded().index);
        self.row(&sidebar.names)
    }

    fn perform(&mut self, action: Action, frame: &mut Frame) -> Result<Next> {
        match action {
            Action::Back if self.page == Page::Main && self.export.is_some() => {
                self.open_page(Page::Export);
                bail!("an export is under way; let it finish, or cancel it")
            }
            Action::Back if self.page == Page::Main => return Ok(Next::Close),
            Action::Back => self.open_page(Page::Main),
            Action::Open(Page::TakeOver) if self.seat().is_none() => {
                bail!("nobody is flying at this moment; go back to where someone is")
            }
            Action::Open(Page::Export) if self.is_in_browser => {
                frame.context.platform.send(Request::DownloadReplay(self.replay.path.clone()));
            }
            Action::MarkStart | Action::MarkEnd if self.is_in_browser => {}
            Action::Open(page) => self.open_page(page),
            Action::Slower => self.playback.change_speed(-1),
            Action::Faster => self.playback.change_speed(1),
            Action::ToggleHitShapes => self.playback.player.scene.shows_hit_shapes ^= true,
            Action::ToggleInputs => self.shows_inputs ^= true,
            Action::MarkStart | Action::MarkEnd => self.mark(action),
            Action::Export(format) => self.start_export(format, frame.context),
            Action::CancelExport => self.export = None,
            Action::ChooseSeat(seat) => self.chosen_seat = Some(seat),
            Action::FlyAlone => {
                return self
                    .take_over(|room, frame| Next::open(Play::room_here(room, frame)), frame);
            }
            Action::FlyWithFriends => return self.take_over(Play::host_room_here, frame),
            Action::Race => {
                let path = self.replay.path.clone();
                self.playback.is_paused = true;
                return Ok(Play::race_once_open(frame.context.platform.open_replay(path)));
            }
            movement => self.travel(movement),
        }
        Ok(Next::Stay)
    }

    fn travel(&mut self, action: Action) {
        let (playback, loaded) = (&mut self.playback, &self.replay.loaded());
        match action {
            Action::PlayOrPause if loaded.end_at(playback.place()).is_some() => {
                playback.is_paused = false;
                playback.go_to(FIRST_TICK, loaded);
            }
            Action::PlayOrPause => playback.is_paused ^= true,
            Action::StepBack => playback.step_back(loaded),
            Action::StepForward => playback.step_forward(),
            Action::SeekBy(ticks) => playback.go_by(ticks, loaded),
            Action::ToStart => playback.go_to(FIRST_TICK, loaded),
            Action::ToEnd => playback.go_to(loaded.length(), loaded),
            Action::PreviousMark => playback.go_to_previous_mark(loaded),
            Action::NextMark => playback.go_to_next_mark(loaded),
            _ => {}
        }
    }

    fn open_page(&mut self, page: Page) {
        let left = std::mem::replace(&mut self.page, page);
        self.playback.is_paused |= page != Page::Main;
        self.control_bar.focus = Focus::Button(match page {
            Page::Main => Action::Open(left),
            Page::Export if self.export.is_some() => Action::CancelExport,
            Page::Export => Action::Export(ExportFormat::Gif),
            Page::TakeOver => Action::FlyAlone,
        });
        if page == Page::Export && self.stretch.is_empty() {
            self.mark(Action::MarkStart);
        }
    }

    fn mark(&mut self, which: Action) {
        let (here, length) = (self.playback.place(), self.replay.loaded().length());
        let Range { start, end } = self.stretch;
        let before = Tick(here.0.saturating_sub(USUAL_STRETCH));
        self.stretch = match which {
            Action::MarkStart if here < end => here..end,
            Action::MarkStart if here < length => here..here.plus(USUAL_STRETCH).min(length),
            _ if start < here && start < end => start..here,
            _ => before..here,
        };
        self.page = Page::Export;
    }

    fn start_export(&mut self, format: ExportFormat, context: &Context) {
        let request = ExportRequest {
            replay: self.replay.path.clone(),
            stretch: self.stretch.clone(),
            format,
        };
        let news = context.platform.open(|news| Request::Export(request, news));
        self.export = Some(Export { news, progress: 0.0 });
        self.control_bar.focus = Focus::Button(Action::Back); // Not Cancel, which a second press would hit.
    }

    fn follow_export(&mut self, frame: &mut Frame) {
        while let Some(export) = &mut self.export
            && let Ok(Some(news)) = export.news.try_receive()
        {
            match news {
                ExportNews::Progress(share) => export.progress = share,
                ExportNews::Ended(outcome) => {
                    self.export = None;
                    match outcome {
                        Ok(path) => frame.toasts.tell(format!("Saved {}", path.display())),
                        Err(error) => frame.toasts.warn(format!("{error:#}")),
                    }
                }
            }
        }
    }

    fn take_over(
        &mut self,
        start: fn(RoomConfig, &mut Frame) -> Next,
        frame: &mut Frame,
    ) -> Result<Next> {
        let Some(seat) = self.seat() else { return Ok(Next::Stay) };
        let room = take_over::room(&self.replay, self.playback.player.world(), seat)?;
        self.playback.is_paused = true;
        Ok(start(room, frame))
    }

    /// Carries out what the player has asked for in this frame.
    fn listen(&mut self, frame: &mut Frame) -> Next {
        // The pointer has the last turn.
        for command in frame.commands.iter().map(Some).chain([None]) {
            let (row, focus) = (self.current_row(), self.control_bar.focus);
            let action = match command {
                Some(Command::Quit) => return Next::Close,
                Some(&command) => self.control_bar.obey(command, &row),
                None => self.control_bar.follow(&frame.pointer, &row),
            };
            if self.control_bar.focus != focus {
                frame.speaker.play("menu_move", 0.0);
            }
            match action.map(|action| self.perform(action, frame)) {
                None | Some(Ok(Next::Stay)) => {}
                Some(Ok(next)) => return next,
                Some(Err(error)) => frame.toasts.warn(format!("{error:#}")),
            }
        }
        Next::Stay
    }

    /// Returns whether it has come to the tick that the command line said to stop at.
    fn move_on(&mut self, frame: &mut Frame) -> bool {
        let (playback, loaded) = (&mut self.playback, self.replay.loaded());
        if let Some(share) = self.control_bar.pointed_share.filter(|_| self.control_bar.is_dragging)
        {
            playback.go_to(timeline::tick_at(share, loaded.length()), &loaded);
        }
        let last_tick = frame.context.last_tick;
        match last_tick.filter(|_| self.is_bare) {
            Some(last) if loaded.is_ready_for(last) => {
                playback.player.run_up_to(&loaded.index, last)
            }
            Some(_) => return false,
            None => playback.run(frame, &loaded, self.control_bar.is_dragging),
        }
        let tick = playback.player.tick();
        if last_tick.is_some_and(|last| tick >= last) {
            return true;
        }
        let Some(end) = loaded.end_at(tick) else { return false };
        (self.end_seen, playback.is_paused) = (Some(end.clone()), !self.is_bare);
        last_tick.is_some()
    }
}

impl Screen for Watch {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        self.shows_overlay ^= frame.commands.contains(&Command::Overlay);
        let next = self.listen(frame);
        if !matches!(next, Next::Stay) {
            self.told.iter().for_each(|text| frame.toasts.withdraw(text));
            return Ok(next);
        }
        self.follow_export(frame);
        self.tell_fault_or_signing(frame);
        Ok(if self.move_on(frame) { Next::Close } else { Next::Stay })
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.show(painter);
    }

    fn toast_area(&self) -> Option<Area> {
        self.toast_area
    }

    fn title(&self) -> String {
        // A page has no exit code to give it in.
        if self.is_in_browser {
            format!("Theatre ({})", self.replay.verdict())
        } else {
            "Theatre".into()
        }
    }

    fn finish(&mut self) -> Result<()> {
        match &self.end_seen {
            Some(ReplayEnd::Fault(fault)) => {
                bail!("the replay can't be played to its end: {fault}")
            }
            _ => Ok(()),
        }
    }
}
