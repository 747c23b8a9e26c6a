//! Who is in a room, and which seats they hold.

use super::feed::Feed;
use super::input_queue::InputQueue;
use super::run::Run;
use super::tapes::Cursor;
use super::{Arrival, ClientId, Effect, Farewell};
use crate::allowance::Allowance;
use std::net::IpAddr;
use wingmate_protocol::{Inputs, Kick, MAX_LEAD_TICKS, SeatStatus, Secret, Time, tidy_name};
use wingmate_sim::{Change, MAX_SEATS, Seat, Tick};

const SEAT_HELD_FOR: Time = Time::millis(60_000);

pub struct HeldSeat {
    pub seat: Seat,
    pub name: String,
    pub inputs: InputQueue,
    /// The run's replay has this pilot's name.
    pub is_recorded: bool,
}

impl HeldSeat {
    fn new(seat: Seat, name: &str) -> HeldSeat {
        HeldSeat {
            seat,
            name: tidy_name(name, seat),
            inputs: InputQueue::default(),
            is_recorded: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Flyer {
    Person,
    ClientsBot,
    RoomsBot,
}

/// One screen's worth of people.
pub struct Member {
    pub token: Secret,
    pub address: IpAddr,
    pub client: Option<ClientId>,
    dropped_at: Option<Time>,
    pub seats: Vec<HeldSeat>,
    pub is_bot: bool,
    pub loaded: bool,
    pub ready: bool,
    /// The first and the last run that it was sent any of.
    pub first_run: u32,
    pub last_run: u32,
    pub replay_cursor: Option<Cursor>,
    pub ping_millis: u16,
    pub chat: Allowance,
    /// It has been told that it chats too fast.
    pub is_hushed: bool,
    /// It has been sent a run's end, and hasn't yet said that it has it.
    pub awaits_end: bool,
    pub feed: Feed,
}

impl Member {
    fn is_playing(&self, now: Time) -> bool {
        self.client.is_some() && self.loaded && !self.seats.is_empty() && self.feed.is_in_touch(now)
    }

    pub fn see_run(&mut self, run: u32) {
        (self.first_run, self.last_run) = (self.first_run.min(run), run);
    }

    pub fn take_inputs(&mut self, now: Time, inputs: &Inputs, run: &mut Run) {
        let tick = run.world.tick;
        let known_through = self.feed.feedback.through;
        if inputs.confirmed > tick
            || inputs.through > tick.plus(2 * MAX_LEAD_TICKS)
            || !self.feed.hear(now, inputs, run)
        {
            return;
        }
        for &(age, change) in &inputs.changes {
            let meant_for = Tick(inputs.through.0.saturating_sub(age.into()));
            if let Change::Controls(seat, controls) = change
                && let Some(held) = self.seats.iter_mut().find(|held| held.seat == seat)
                && (known_through..inputs.through).contains(&meant_for)
            {
                held.inputs.push(meant_for, controls);
                self.feed.feedback.late =
                    self.feed.feedback.late.saturating_add(u32::from(meant_for < tick));
                run.counts.inputs += 1;
                run.counts.late_inputs += u64::from(meant_for < tick);
                run.counts.ticks_early +=
                    run.clock(now).map_or(0.0, |clock| f64::from(meant_for.0) - clock.as_ticks());
            }
        }
    }

    fn reset_traffic(&mut self) {
        self.feed = Feed::default();
        self.seats.iter_mut().for_each(|held| held.inputs = InputQueue::default());
    }
}

#[derive(Default)]
pub struct Members {
    /// In the order in which they came.
    all: Vec<Member>,
    bots: Vec<HeldSeat>,
    bots_wanted: usize,
    /// Of a replay that is taken over. They are given out first, and are never left empty.
    first_seats: Vec<Seat>,
    max_spectators: usize,
}

impl Members {
    pub fn new(first_seats: Vec<Seat>, max_spectators: usize) -> Members {
        Members { first_seats, max_spectators, ..Members::default() }
    }

    fn turn_of(&self, seat: Seat) -> usize {
        self.first_seats.iter().position(|&first| first == seat).unwrap_or(MAX_SEATS)
    }

    /// Returns the party's seats, or why it can't have any. `run` is the one under way.
    pub fn admit(
        &mut self,
        client: ClientId,
        arrival: Arrival,
        run: Option<&Run>,
        effects: &mut Vec<Effect>,
    ) -> Result<Vec<Seat>, String> {
        let address = arrival.address;
        let index = match self.all.iter().position(|member| member.token == arrival.party.token) {
            Some(index) => index,
            None => self.add(arrival, run)?,
        };
        let member = &mut self.all[index];
        if let Some(earlier) = member.client.replace(client) {
            effects
                .push(Effect::Close(earlier, Farewell::Done("you have connected again elsewhere")));
        }
        (member.dropped_at, member.loaded, member.replay_cursor) = (None, false, None);
        member.address = address;
        member.reset_traffic();
        for held in &member.seats {
            tracing::info!(name = ?held.name, seat = held.seat.index() + 1, "a player has joined");
        }
        Ok(member.seats.iter().map(|held| held.seat).collect())
    }

    fn add(
        &mut self,
        Arrival { party, address, .. }: Arrival,
        run: Option<&Run>,
    ) -> Result<usize, String> {
        let mut free: Vec<Seat> =
            Seat::all().filter(|&seat| self.holder_of(seat).is_none()).collect();
        if party.names.len() > free.len() {
            let taken = MAX_SEATS - free.len();
            return Err(format!(
                "the room is full ({taken} of {MAX_SEATS} seats are taken); you can still join to watch"
            ));
        } else if party.names.is_empty() && self.spectators() >= self.max_spectators {
            return Err(format!("the room is at its limit of {} spectators", self.max_spectators));
        }
        let seats = party.names.iter().map(|name| {
            // A seat that someone has left comes with their score and their damage.
            free.sort_by_key(|&seat| {
                let last_name = run.and_then(|run| run.names[seat.index()].as_ref());
                let is_strange = last_name != Some(&tidy_name(name, seat));
                let is_used = run.is_some_and(|run| run.world.player(seat).is_some());
                (self.turn_of(seat), self.is_bot_seat(seat), is_strange, is_used, seat)
            });
            HeldSeat::new(free.remove(0), name)
        });
        let seats = seats.collect();
        self.all.push(Member {
            token: party.token,
            address,
            client: None,
            dropped_at: None,
            seats,
            is_bot: party.bot,
            loaded: false,
            ready: false,
            first_run: u32::MAX,
            last_run: 0,
            replay_cursor: None,
            ping_millis: 0,
            chat: Allowance::default(),
            is_hushed: false,
            awaits_end: false,
            feed: Feed::default(),
        });
        self.want_bots(self.bots_wanted);
        Ok(self.all.len() - 1)
    }

    /// Bots take up to this many of the seats that nobody holds.
    pub fn want_bots(&mut self, count: usize) {
        let mut bots = std::mem::take(&mut self.bots);
        bots.retain(|bot| self.holder_of(bot.seat).is_none());
        let is_free = |&seat: &Seat| {
            self.holder_of(seat).is_none() && bots.iter().all(|bot| bot.seat != seat)
        };
        let free: Vec<Seat> = Seat::all().filter(is_free).collect();
        bots.extend(
            free.into_iter().map(|seat| HeldSeat::new(seat, &format!("Bot {}", seat.index() + 1))),
        );
        bots.sort_by_key(|bot| self.turn_of(bot.seat));
        let needed = bots.iter().filter(|bot| self.first_seats.contains(&bot.seat)).count();
        bots.truncate(count.max(needed));
        (self.bots, self.bots_wanted) = (bots, count);
    }

    pub fn is_bot_seat(&self, seat: Seat) -> bool {
        self.bots.iter().any(|bot| bot.seat == seat)
    }

    pub fn owner(&self) -> Option<ClientId> {
        self.connected().find(|member| !member.seats.is_empty())?.client
    }

    /// For when the owner has changed what is to be played.
    pub fn unready(&mut self) {
        self.all.iter_mut().for_each(|member| member.ready = false);
    }

    pub fn unload(&mut self) {
        self.all.iter_mut().for_each(|member| member.loaded = false);
    }

    /// With `held_from`, the seats wait for their holder to come back.
    pub fn leave(&mut self, client: ClientId, held_from: Option<Time>) {
        let Some(member) = self.find(client) else { return };

        for held in &member.seats {
            let what = if held_from.is_some() { "dropped out" } else { "left" };
            tracing::info!(name = ?held.name, "a player has {what}");
        }
        member.client = None;
        member.dropped_at = held_from;
        self.all.retain(|member| member.client.is_some() || member.dropped_at.is_some());
    }

    /// Someone who stands in for an owner who has dropped out can't remove them.
    pub fn remove(&mut self, owner: ClientId, whom: Kick) -> Vec<Member> {
        let owner = self
            .all
            .iter()
            .position(|member| member.client == Some(owner))
            .unwrap_or(self.all.len());
        let removed = match whom {
            Kick::Spectators => self.all.extract_if(.., |member| member.seats.is_empty()).collect(),
            Kick::Seat(seat) => {
                let later = (owner + 1).min(self.all.len())..;
                self.all
                    .extract_if(later, |member| member.seats.iter().any(|held| held.seat == seat))
                    .collect()
            }
        };
        self.want_bots(self.bots_wanted);
        removed
    }

    pub fn next_release(&self) -> Option<Time> {
        self.all.iter().filter_map(|member| Some(member.dropped_at? + SEAT_HELD_FOR)).min()
    }

    /// Returns whether there were any.
    pub fn release_old_seats(&mut self, now: Time) -> bool {
        let is_old =
            |member: &mut Member| member.dropped_at.is_some_and(|at| now - at >= SEAT_HELD_FOR);
        self.all.extract_if(.., is_old).count() > 0
    }

    pub fn begin_run(&mut self, now: Time) {
        self.want_bots(self.bots_wanted);
        self.bots.iter_mut().for_each(|bot| bot.is_recorded = false);
        for member in &mut self.all {
            (member.ready, member.awaits_end) = (false, false);
            member.reset_traffic();
            if member.loaded {
                member.feed.count_as_heard(now);
            }
            member.seats.iter_mut().for_each(|held| held.is_recorded = false);
        }
    }

    pub fn find(&mut self, client: ClientId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.client == Some(client))
    }

    pub fn connected(&self) -> impl Iterator<Item = &Member> + Clone {
        self.all.iter().filter(|member| member.client.is_some())
    }

    /// Those who have seats, and are there to fly them.
    pub fn playing(&self, now: Time) -> impl Iterator<Item = &Member> {
        self.all.iter().filter(move |member| member.is_playing(now))
    }

    pub fn at_hand(&mut self) -> impl Iterator<Item = (ClientId, &mut Member)> {
        self.all.iter_mut().filter_map(|member| Some((member.client?, member)))
    }

    /// Those who can be sent snapshots.
    pub fn listeners(&mut self) -> impl Iterator<Item = (ClientId, &mut Member)> {
        self.at_hand().filter(|(_, member)| member.loaded)
    }

    pub fn has(&self, token: Secret) -> bool {
        self.all.iter().any(|member| member.token == token)
    }

    pub fn spectators(&self) -> usize {
        self.all.iter().filter(|member| member.seats.is_empty()).count()
    }

    /// Nobody is here, and no seat is held.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// No seat is taken, or held.
    pub fn is_deserted(&self) -> bool {
        self.all.iter().all(|member| member.seats.is_empty())
    }

    pub fn holder_of(&self, seat: Seat) -> Option<&Member> {
        self.all.iter().find(|member| member.seats.iter().any(|held| held.seat == seat))
    }

    /// The seat, if anyone is there to fly it.
    pub fn pilot_of(&mut self, seat: Seat, now: Time) -> Option<(&mut HeldSeat, Flyer)> {
        let held = self.all.iter_mut().filter(|member| member.is_playing(now)).flat_map(|member| {
            let flyer = if member.is_bot { Flyer::ClientsBot } else { Flyer::Person };
            member.seats.iter_mut().map(move |held| (held, flyer))
        });
        held.chain(self.bots.iter_mut().map(|bot| (bot, Flyer::RoomsBot)))
            .find(|(held, _)| held.seat == seat)
    }

    pub fn seat_statuses(&self) -> Vec<SeatStatus> {
        let of_bot = |held: &HeldSeat| SeatStatus {
            seat: held.seat,
            name: held.name.clone(),
            ready: true,
            connected: true,
            bot: true,
            owner: false,
            ping_millis: 0,
        };
        let held = self.all.iter().flat_map(|member| {
            member.seats.iter().map(move |held| SeatStatus {
                ready: member.ready,
                connected: member.client.is_some(),
                bot: false,
                owner: member.client.is_some() && member.client == self.owner(),
                ping_millis: member.ping_millis,
                ..of_bot(held)
            })
        });
        let mut statuses: Vec<SeatStatus> = held.chain(self.bots.iter().map(of_bot)).collect();
        statuses.sort_by_key(|status| status.seat);
        statuses
    }
}
