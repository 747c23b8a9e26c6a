//! Watching a replay: what each action does.

use super::buttons::{Action, Item, Page};
use super::deck::{Deck, Focus};
use super::transport::{FIRST_TICK, Transport};
use super::{take_over, timeline};
use crate::app::{Context, Frame};
use crate::export::{Format, Job};
use crate::film::{End, Film, Projector};
use crate::input::Command;
use crate::paint::Painter;
use crate::screens::{Next, Play, Screen};
use anyhow::{Context as _, Result, bail};
use std::ops::Range;
use std::path::Path;
use wingmate_room::RoomConfig;
use wingmate_sim::{Seat, TICKS_PER_SECOND, Tick};

/// How long a stretch is until both its ends are marked.
const USUAL_STRETCH: u32 = 10 * TICKS_PER_SECOND;

pub struct Watch {
    pub(super) film: Film,
    pub(super) transport: Transport,
    pub(super) deck: Deck,
    pub(super) page: Page,
    pub(super) shows_inputs: bool,
    /// Empty until the export row has been opened.
    pub(super) stretch: Range<Tick>,
    pub(super) export: Option<Job>,
    chosen_seat: Option<Seat>,
    /// Only a screenshot is wanted, and the controls would be in its way.
    pub(super) is_bare: bool,
    /// How it ends, once it has been watched up to there.
    pub(super) end_seen: Option<End>,
}

impl Watch {
    pub fn open(path: &Path, context: &Context) -> Result<Watch> {
        let film = Film::open(path, &context.library)
            .with_context(|| format!("can't watch {}", path.display()))?;
        Ok(Watch {
            transport: Transport::new(Projector::new(&film)),
            film,
            deck: Deck::default(),
            page: Page::Main,
            shows_inputs: false,
            stretch: Tick(0)..Tick(0),
            export: None,
            chosen_seat: None,
            is_bare: context.skips_to_last_tick,
            end_seen: None,
        })
    }

    /// `None` where there is nothing left to take over.
    pub(super) fn default_seat(&self) -> Option<Seat> {
        let world = self.transport.projector.world();
        let living = world.present().find(|player| player.is_alive());
        living.filter(|_| world.ending.is_none()).map(|player| player.seat)
    }

    /// The one to take over.
    pub(super) fn seat(&self) -> Option<Seat> {
        let world = self.transport.projector.world();
        let is_flown = |seat: &Seat| world.present().any(|player| player.seat == *seat);
        self.default_seat().map(|usual| self.chosen_seat.filter(is_flown).unwrap_or(usual))
    }

    fn current_row(&self) -> Vec<Item> {
        let sidebar = self.transport.projector.sidebar(&self.film.footage().reel);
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
            Action::Open(page) => self.open_page(page),
            Action::Slower => self.transport.change_speed(-1),
            Action::Faster => self.transport.change_speed(1),
            Action::ToggleHitShapes => self.transport.projector.scene.shows_hit_shapes ^= true,
            Action::ToggleInputs => self.shows_inputs ^= true,
            Action::MarkStart | Action::MarkEnd => self.mark(action),
            Action::Export(format) => self.start_export(format, frame.context)?,
            Action::CancelExport => self.export = None,
            Action::ChooseSeat(seat) => self.chosen_seat = Some(seat),
            Action::FlyAlone => return self.take_over(Play::room_here, frame),
            Action::FlyWithFriends => return self.take_over(Play::host_room_here, frame),
            movement => self.travel(movement),
        }
        Ok(Next::Stay)
    }

    fn travel(&mut self, action: Action) {
        let (transport, footage) = (&mut self.transport, &self.film.footage());
        match action {
            Action::PlayOrPause if footage.end_at(transport.place()).is_some() => {
                transport.is_paused = false;
                transport.go_to(FIRST_TICK, footage);
            }
            Action::PlayOrPause => transport.is_paused ^= true,
            Action::StepBack => transport.step_back(footage),
            Action::StepForward => transport.step_forward(),
            Action::SeekBy(ticks) => transport.go_by(ticks, footage),
            Action::ToStart => transport.go_to(FIRST_TICK, footage),
            Action::ToEnd => transport.go_to(footage.length(), footage),
            Action::PreviousMark => transport.go_to_previous_mark(footage),
            Action::NextMark => transport.go_to_next_mark(footage),
            _ => {}
        }
    }

    fn open_page(&mut self, page: Page) {
        let left = std::mem::replace(&mut self.page, page);
        self.transport.is_paused |= page != Page::Main;
        self.deck.focus = Focus::Button(match page {
            Page::Main => Action::Open(left),
            Page::Export if self.export.is_some() => Action::CancelExport,
            Page::Export => Action::Export(Format::Gif),
            Page::TakeOver => Action::FlyAlone,
        });
        if page == Page::Export && self.stretch.is_empty() {
            self.mark(Action::MarkStart);
        }
    }

    fn mark(&mut self, which: Action) {
        let (here, length) = (self.transport.place(), self.film.footage().length());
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

    fn start_export(&mut self, format: Format, context: &Context) -> Result<()> {
        let job = Job::start(&self.film.path, self.stretch.clone(), format, &context.library.0)?;
        self.export = Some(job);
        self.deck.focus = Focus::Button(Action::Back); // Not Cancel, which a second press would hit.
        Ok(())
    }

    fn take_over(
        &mut self,
        start: fn(RoomConfig, &mut Frame) -> Result<Play>,
        frame: &mut Frame,
    ) -> Result<Next> {
        let Some(seat) = self.seat() else { return Ok(Next::Stay) };
        let room = take_over::room(&self.film, self.transport.projector.world(), seat)?;
        self.transport.is_paused = true;
        Ok(Next::open(start(room, frame)?))
    }

    /// Carries out what the player has asked for in this frame.
    fn listen(&mut self, frame: &mut Frame) -> Next {
        // The pointer has the last turn.
        for command in frame.commands.iter().map(Some).chain([None]) {
            let (row, focus) = (self.current_row(), self.deck.focus);
            let action = match command {
                Some(Command::Quit) => return Next::Close,
                Some(&command) => self.deck.obey(command, &row),
                None => self.deck.follow(&frame.pointer, &row),
            };
            if self.deck.focus != focus {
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
        let (transport, footage) = (&mut self.transport, self.film.footage());
        if let Some(share) = self.deck.pointed_share.filter(|_| self.deck.is_dragging) {
            transport.go_to(timeline::tick_at(share, footage.length()), &footage);
        }
        let last_tick = frame.context.last_tick;
        match last_tick.filter(|_| self.is_bare) {
            Some(last) if footage.is_ready_for(last) => {
                transport.projector.run_up_to(&footage.reel, last)
            }
            Some(_) => return false,
            None => transport.run(frame, &footage, self.deck.is_dragging),
        }
        let tick = transport.projector.tick();
        if last_tick.is_some_and(|last| tick >= last) {
            return true;
        }
        let Some(end) = footage.end_at(tick) else { return false };
        (self.end_seen, transport.is_paused) = (Some(end.clone()), !self.is_bare);
        last_tick.is_some()
    }
}

impl Screen for Watch {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let next = self.listen(frame);
        if !matches!(next, Next::Stay) {
            return Ok(next);
        }
        if let Some(outcome) = self.export.as_mut().and_then(Job::outcome) {
            self.export = None;
            match outcome {
                Ok(path) => frame.toasts.tell(format!("Saved {}", path.display())),
                Err(error) => frame.toasts.warn(format!("{error:#}")),
            }
        }
        Ok(if self.move_on(frame) { Next::Close } else { Next::Stay })
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.show(painter);
    }

    fn title(&self) -> String {
        "Theatre".into()
    }

    fn finish(&mut self) -> Result<()> {
        match &self.end_seen {
            Some(End::Fault(fault)) => bail!("the replay can't be played to its end: {fault}"),
            _ => Ok(()),
        }
    }
}
