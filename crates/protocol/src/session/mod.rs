//! A client's side of a room: getting the game, following each run, and sending inputs.

mod desync;
mod error;
mod fresh_events;
mod hit_audit;
mod outgoing;
mod pacer;
mod pack_download;
mod replay_download;
mod requests;
mod rollback_changes;
mod run;
mod smoothing;
mod stats;
mod status;
mod timeline;

pub use desync::Desync;
pub use error::SessionError;
pub use replay_download::ReplayBytes;
pub use smoothing::Corrections;
pub use stats::Stats;

use crate::message::{
    ChatLine, Full, Game, MAX_LEAD_TICKS, Phase, Signal, Status, ToClient, ToServer, Wait, Welcome,
};
use crate::secret::Secret;
use crate::site::Site;
use crate::text::{MAX_CHAT_CHARS, MAX_NAME_CHARS, tidy_text};
use crate::time::Time;
use pack_download::PackDownload;
use replay_download::ReplayDownload;
use run::Run;
use std::sync::Arc;
use wingmate_sim::{Controls, Event, MAX_SEATS, Rules, Seat, Tick, World};

/// Of chat lines and signals that nobody has taken.
const MAX_LISTED: usize = 256;

#[derive(Default)]
pub struct Session {
    /// Neither world is stepped past this tick.
    stop_at: Option<Tick>,
    welcome: Option<Welcome>,
    room_secret: Option<Secret>,
    status: Status,
    download: Option<PackDownload>,
    rules: Option<Arc<Rules>>,
    run: Option<Run>,
    /// The last run whose end we have told the server that we have.
    settled: u32,
    /// A snapshot that came before we had its rules.
    early_full: Option<Full>,
    replays: Option<ReplayDownload>,
    chat: Vec<ChatLine>,
    signals: Vec<(Seat, Signal)>,
    /// Those chosen since the party set out, by seat. A new connection begins without them.
    ships: [Option<String>; MAX_SEATS],
    /// Likewise, by place in the party.
    names: [Option<String>; MAX_SEATS],
    outbox: Vec<ToServer>,
    stats: Stats,
}

impl Session {
    pub fn new(stop_at: Option<Tick>) -> Session {
        Session { stop_at, ..Session::default() }
    }

    pub fn receive(&mut self, now: Time, message: ToClient) -> Result<(), SessionError> {
        if let Some(full) = self.early_full.take_if(|_| self.rules.is_some()) {
            self.take_full(now, full)?;
        }
        match message {
            ToClient::Welcome(welcome) => self.take_welcome(*welcome)?,
            ToClient::Status(status) => self.take_status(*status),
            ToClient::Secret(secret) => self.room_secret = Some(secret),
            ToClient::Traffic(_) => {}
            ToClient::Rooms(_) | ToClient::Boards(_) => {
                return Err(SessionError::Protocol("a list that wasn't asked for"));
            }
            ToClient::Game(game) => {
                self.welcome.iter_mut().for_each(|welcome| welcome.game = game.clone());
                (self.rules, self.run, self.download, self.early_full) = (None, None, None, None);
            }
            ToClient::Chat(ChatLine { seat, name, text }) => {
                let line = ChatLine {
                    seat,
                    name: tidy_text(&name, MAX_NAME_CHARS),
                    text: tidy_text(&text, MAX_CHAT_CHARS),
                };
                self.chat.extend((self.chat.len() < MAX_LISTED).then_some(line));
            }
            ToClient::Signal(seat, signal) => {
                self.signals.extend((self.signals.len() < MAX_LISTED).then_some((seat, signal)));
            }
            ToClient::ReplayPart(part) => {
                if let Some(replays) = &mut self.replays {
                    replays.take_part(part, &mut self.outbox);
                }
            }
            ToClient::PackPart(start, part) => {
                // The parts of a game that the room has changed from may still be arriving.
                if let Some(download) = &mut self.download {
                    download.take_part(start, &part, &mut self.outbox)?;
                }
            }
            ToClient::Full(full) => self.take_full(now, full)?,
            ToClient::Delta(delta) => {
                if let Some(run) = self.run.as_mut().filter(|run| run.number == delta.run) {
                    self.stats.delta_snapshots += 1;
                    run.take_delta(now, &delta, &mut self.stats, &mut self.outbox)?;
                }
            }
        }
        Ok(())
    }

    fn take_full(&mut self, now: Time, full: Full) -> Result<(), SessionError> {
        let (Some(rules), Some(welcome)) = (&self.rules, &self.welcome) else {
            self.early_full = Some(full);
            return Ok(());
        };
        if self.run.as_ref().map_or(full.run <= self.settled, |run| run.number > full.run) {
            return Ok(());
        }
        self.stats.full_snapshots += 1;
        let world = World::restore(&full.world, rules)?;
        if world.tick != full.tick {
            return Err(SessionError::Protocol("a snapshot of another tick than it names"));
        }
        if let Some(run) = self.run.as_mut().filter(|run| run.number == full.run) {
            run.take_full(now, world, full.feedback, &mut self.stats);
        } else {
            self.replays.iter_mut().for_each(|replays| replays.add_run(full.run, &mut self.outbox));
            self.run = Some(Run::new(full.run, world, rules.clone(), &welcome.seats, self.stop_at));
        }
        Ok(())
    }

    fn take_welcome(&mut self, welcome: Welcome) -> Result<(), SessionError> {
        if welcome.seats.len() > MAX_SEATS {
            return Err(SessionError::Protocol("too many seats"));
        }
        if let Some(earlier) = &self.welcome {
            self.stats.reconnects += 1;
            if earlier.game != welcome.game {
                (self.rules, self.run, self.download) = (None, None, None);
                // It is of the old game, unless it has overtaken this welcome.
                self.outbox.extend(self.early_full.take().map(|_| ToServer::WantFull));
            }
            // A room that has been opened anew counts its runs from 1 again.
            if earlier.room != welcome.room {
                (self.run, self.settled, self.early_full) = (None, 0, None);
                self.replays.iter_mut().for_each(ReplayDownload::give_up);
            }
        }
        if let Some(run) = &mut self.run {
            run.rejoin(&welcome.seats);
        }
        let chosen = |&seat: &Seat| Some(ToServer::Ship(seat, self.ships[seat.index()].clone()?));
        self.outbox.extend(welcome.seats.iter().filter_map(chosen));
        let names = (0..).zip(&self.names);
        self.outbox
            .extend(names.filter_map(|(place, it)| Some(ToServer::Name(place, it.clone()?))));
        self.outbox.extend(self.rules.is_some().then_some(ToServer::Loaded(welcome.game.hash)));
        self.replays.iter_mut().for_each(|replays| replays.ask(&mut self.outbox));
        self.download.iter_mut().for_each(|download| download.resume(&mut self.outbox));
        self.welcome = Some(welcome);
        Ok(())
    }

    fn take_status(&mut self, status: Status) {
        self.status = status::tidied(status);
        // A short pause may be over again before the next frame.
        if self.is_paused() {
            self.run.iter_mut().for_each(|run| run.pacer.forget());
        }
    }

    /// Predicts up to the present, asking `pilot` for each of our seats' controls on each new tick.
    pub fn advance(&mut self, now: Time, pilot: impl FnMut(Seat, &World, &Rules) -> Controls) {
        if let Some(run) = &mut self.run {
            run.advance(now, self.status.phase, pilot, &mut self.stats, &mut self.outbox);
        }
        if let Some(run) = self.run_number().filter(|&run| run > self.settled && self.is_settled())
        {
            self.settled = run;
            self.outbox.push(ToServer::Finished);
        }
    }

    /// The server's game, while it is still to be found, or fetched, and given to `set_rules`.
    pub fn game_needed(&self) -> Option<&Game> {
        self.welcome
            .as_ref()
            .filter(|_| self.rules.is_none() && self.download.is_none())
            .map(|w| &w.game)
    }

    /// Where the server says that browsers can play, if that is fit to show.
    pub fn site(&self) -> Option<&Site> {
        self.welcome.as_ref()?.site.as_ref().filter(|site| Site::can_be_at(&site.url))
    }

    /// Asks the server for its pack, unless that is larger than `max_bytes`.
    pub fn fetch_pack(&mut self, max_bytes: usize) -> Result<(), SessionError> {
        if let Some(Welcome { game, .. }) = &self.welcome {
            self.download = Some(PackDownload::begin(game, max_bytes, &mut self.outbox)?);
        }
        Ok(())
    }

    /// Bytes received, and bytes in all.
    pub fn fetch_progress(&self) -> Option<(usize, usize)> {
        self.download.as_ref().map(PackDownload::progress)
    }

    /// The pack's bundle, once it is all here. Check it against the game's hash.
    pub fn take_fetched_pack(&mut self) -> Option<(Game, Vec<u8>)> {
        let bundle = self.download.take_if(|download| download.is_complete())?.into_bytes();
        Some((self.welcome.as_ref()?.game.clone(), bundle))
    }

    pub fn set_rules(&mut self, rules: Arc<Rules>) {
        self.rules = Some(rules);
        self.outbox
            .extend(self.welcome.as_ref().map(|welcome| ToServer::Loaded(welcome.game.hash)));
    }

    /// From now on the replay of each run is fetched, for `take_replay_bytes` to hand over.
    pub fn keep_replays(&mut self) {
        self.replays.get_or_insert_default();
    }

    pub fn take_replay_bytes(&mut self) -> Vec<ReplayBytes> {
        self.replays.as_mut().map(ReplayDownload::take_replay_bytes).unwrap_or_default()
    }

    /// The evidence of a desync, once it has been recovered from.
    pub fn take_desync(&mut self) -> Option<Desync> {
        self.run.as_mut()?.desync.take()
    }

    pub fn take_chat(&mut self) -> Vec<ChatLine> {
        std::mem::take(&mut self.chat)
    }

    pub fn take_signals(&mut self) -> Vec<(Seat, Signal)> {
        std::mem::take(&mut self.signals)
    }

    /// What makes the invite for this room alone. A spectator isn't told it.
    pub fn room_secret(&self) -> Option<Secret> {
        self.room_secret
    }

    /// Only the owner's `set_bots`, `choose`, `kick`, `answer`, `lock` and `end_run` are heeded.
    pub fn is_owner(&self) -> bool {
        self.status.pilots.iter().any(|pilot| pilot.owner && self.seats().contains(&pilot.seat))
    }

    pub fn take_outbox(&mut self) -> Vec<ToServer> {
        std::mem::take(&mut self.outbox)
    }

    /// What has happened since the last call. Each event comes once, however often it is re-run.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.run.as_mut().map(|run| run.timeline.take_events()).unwrap_or_default()
    }

    /// The last that was given to `rename`.
    pub fn given_name(&self, player: usize) -> Option<&str> {
        self.names[player].as_deref()
    }

    pub fn seats(&self) -> &[Seat] {
        self.welcome.as_ref().map_or(&[], |welcome| &welcome.seats)
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Counts the runs of a room from 1.
    pub fn run_number(&self) -> Option<u32> {
        self.run.as_ref().map(|run| run.number)
    }

    /// The last world that the server has vouched for.
    pub fn confirmed(&self) -> Option<&World> {
        self.run.as_ref().map(|run| run.timeline.confirmed())
    }

    /// For tests of recovery, which spoil it.
    #[cfg(feature = "test-hooks")]
    pub fn confirmed_mut(&mut self) -> Option<&mut World> {
        self.run.as_mut().map(|run| run.timeline.confirmed_mut())
    }

    /// The world to draw, and how much of its last tick's motion to show, from 0 to 1.
    pub fn view(&self) -> Option<(&World, f32)> {
        self.run.as_ref().map(Run::view)
    }

    /// Whether the run has ended, or reached `stop_at`, and we have its last world.
    pub fn is_finished(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.finished)
    }

    /// Finished, and with nothing more to come: a run that has ended has its whole replay here.
    pub fn is_settled(&self) -> bool {
        let has_ended = matches!(self.status.phase, Phase::Ended { .. });
        let is_short_of_the_end =
            self.confirmed().is_some_and(|world| world.ending.is_none()) && !has_ended;
        self.is_finished()
            && (is_short_of_the_end || self.replays.as_ref().is_none_or(ReplayDownload::is_idle))
    }

    pub fn corrections(&self) -> Corrections {
        self.run
            .as_ref()
            .filter(|run| !run.finished)
            .map(|run| run.timeline.corrections)
            .unwrap_or_default()
    }

    /// How many ticks the screen is ahead of what the server has confirmed.
    pub fn lead(&self) -> u32 {
        self.view()
            .zip(self.confirmed())
            .map_or(0, |((shown, _), confirmed)| shown.tick.since(confirmed.tick))
    }

    /// Nothing has been confirmed for so long that the screen has stopped too, or the run waits for us.
    pub fn is_cut_off(&self) -> bool {
        let awaits_us = |wait: Wait| self.seats().iter().any(|&seat| wait.seats.has(seat));
        self.lead() >= MAX_LEAD_TICKS || self.status.wait.is_some_and(awaits_us)
    }

    /// Whole seconds until the screen moves again, or 0. After an outage it may be ahead of the run.
    pub fn countdown(&self) -> u8 {
        let ours = self.run.as_ref().filter(|run| !run.finished);
        ours.map_or(0, |run| run.pacer.countdown()).max(self.status.countdown)
    }

    pub fn is_paused(&self) -> bool {
        self.status.phase == Phase::Playing { paused: true }
    }
}
