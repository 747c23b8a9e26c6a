//! One screen's worth of people in a room, and the inputs that they send.

use crate::rate_limit::RateLimiter;
use crate::replay_buffer::Cursor;
use crate::seats::input_queue::InputQueue;
use crate::seats::presence::Presence;
use crate::seats::screen_reports::ScreenReports;
use crate::seats::snapshot_stream::SnapshotStream;
use crate::{ClientId, InputCounts};
use wingmate_content::find_ship;
use wingmate_protocol::{
    Fingerprint, Inputs, MAX_CHAT_CHARS, MAX_LEAD_TICKS, Origin, Party, Secret, Time, tidy_name,
    tidy_spectator_name, tidy_text,
};
use wingmate_sim::{Change, Rules, Seat, Tick};

pub struct TakenSeat {
    pub seat: Seat,
    pub name: String,
    /// Of the key that its player has proved.
    pub key: Option<Fingerprint>,
    /// The name that its player has asked for. It is kept while the room plays games that lack it.
    ship: String,
    pub inputs: InputQueue,
    /// The run's replay has this pilot's name.
    pub is_recorded: bool,
}

impl TakenSeat {
    pub fn new(seat: Seat, name: &str) -> TakenSeat {
        TakenSeat {
            seat,
            name: tidy_name(name, seat),
            key: None,
            ship: String::new(),
            inputs: InputQueue::default(),
            is_recorded: false,
        }
    }

    pub fn ask_for_ship(&mut self, name: &str) {
        self.ship = tidy_text(name, MAX_CHAT_CHARS);
    }

    /// Its place among the ships on offer.
    pub fn ship(&self, kind: PilotKind, rules: &Rules) -> u8 {
        match kind {
            PilotKind::RoomsBot => (self.seat.index() % rules.ship_choices.len().max(1)) as u8,
            _ => find_ship(rules, &self.ship).unwrap_or(0),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum PilotKind {
    Person,
    ClientsBot,
    RoomsBot,
}

pub struct Member {
    pub token: Secret,
    pub origin: Origin,
    pub client: Option<ClientId>,
    /// When its connection was cut, while its seats are held.
    pub dropped_at: Option<Time>,
    pub presence: Presence,
    pub seats: Vec<TakenSeat>,
    pub is_bot: bool,
    pub loaded: bool,
    pub ready: bool,
    pub asks_for_pause: bool,
    /// Of a spectator who has given one.
    pub name: Option<String>,
    /// The first and the last run that it was sent any of.
    pub first_run: u32,
    pub last_run: u32,
    pub replay_cursor: Option<Cursor>,
    /// The last run whose replay this connection has asked for.
    pub last_wanted: Option<u32>,
    pub ping_millis: u16,
    pub is_relayed: bool,
    /// Of its lines, signals and new names together.
    pub chat: RateLimiter,
    /// It has been told that it chats too fast.
    pub was_told_of_chat_limit: bool,
    /// It has been sent a run's end, and hasn't yet said that it has it.
    pub awaits_end: bool,
    pub snapshots: SnapshotStream,
    pub screen: ScreenReports,
    /// Of the beats for which the run has waited for it, and of its hits that have been reviewed.
    pub waits: RateLimiter,
    pub reviews: RateLimiter,
}

impl Member {
    pub fn new(token: Secret, origin: Origin) -> Member {
        Member {
            token,
            origin,
            client: None,
            dropped_at: None,
            presence: Presence::default(),
            seats: Vec::new(),
            is_bot: false,
            loaded: false,
            ready: false,
            asks_for_pause: false,
            name: None,
            first_run: u32::MAX,
            last_run: 0,
            replay_cursor: None,
            last_wanted: None,
            ping_millis: 0,
            is_relayed: false,
            chat: RateLimiter::default(),
            was_told_of_chat_limit: false,
            awaits_end: false,
            snapshots: SnapshotStream::default(),
            screen: ScreenReports::default(),
            waits: RateLimiter::default(),
            reviews: RateLimiter::default(),
        }
    }

    /// Returns the connection that this one replaces. Its presence is left as it is, so that
    /// connecting again takes no ship out of harm's way.
    pub fn connect(&mut self, client: ClientId, origin: Origin, party: &Party) -> Option<ClientId> {
        let (is_bot, key) = (party.bot, party.proof.map(|proof| proof.key.fingerprint()));
        (self.dropped_at, self.loaded) = (None, false);
        (self.replay_cursor, self.last_wanted) = (None, None);
        for taken in &mut self.seats {
            taken.inputs.forget_waiting();
            taken.is_recorded &= (is_bot, key) == (self.is_bot, taken.key);
            taken.key = key;
        }
        (self.origin, self.is_bot, self.asks_for_pause) = (origin, is_bot, false);
        (self.snapshots, self.screen) = Default::default();
        self.client.replace(client)
    }

    pub fn begin_run(&mut self, presence: Presence) {
        (self.ready, self.awaits_end, self.asks_for_pause) = (false, false, false);
        self.presence = presence;
        (self.snapshots, self.screen) = Default::default();
        for taken in &mut self.seats {
            (taken.inputs, taken.is_recorded) = (InputQueue::default(), false);
        }
    }

    /// A run's replay takes the new name too.
    pub fn rename(&mut self, player: usize, name: &str) {
        match self.seats.get_mut(player) {
            Some(taken) => {
                let old = std::mem::replace(&mut taken.name, tidy_name(name, taken.seat));
                taken.is_recorded &= old == taken.name;
            }
            None => self.name = Some(tidy_spectator_name(name)),
        }
    }

    pub fn see_run(&mut self, run: u32) {
        (self.first_run, self.last_run) = (self.first_run.min(run), run);
    }

    /// Returns whether anyone has touched their controls. `tick` and `clock` are the run's.
    pub fn take_inputs(
        &mut self,
        now: Time,
        inputs: &Inputs,
        tick: Tick,
        clock: Option<Time>,
        counts: &mut InputCounts,
    ) -> bool {
        let known_through = self.snapshots.feedback.through;
        if inputs.confirmed > tick
            || inputs.through > tick.plus(2 * MAX_LEAD_TICKS)
            || !self.snapshots.hear(now, inputs, clock)
        {
            return false;
        }
        self.presence.hear(now, tick, inputs);
        self.screen.hear(inputs, tick);
        let mut is_active = false;
        for &(age, change) in &inputs.changes {
            let meant_for = Tick(inputs.through.0.saturating_sub(age.into()));
            if let Change::Controls(seat, controls) = change
                && let Some(taken) = self.seats.iter_mut().find(|taken| taken.seat == seat)
                && (known_through..inputs.through).contains(&meant_for)
            {
                is_active |= taken.inputs.push(meant_for, controls);
                self.snapshots.feedback.late =
                    self.snapshots.feedback.late.saturating_add(u32::from(meant_for < tick));
                counts.inputs += 1;
                counts.late_inputs += u64::from(meant_for < tick);
                counts.ticks_early +=
                    clock.map_or(0.0, |clock| f64::from(meant_for.0) - clock.as_ticks());
            }
        }
        is_active
    }
}
