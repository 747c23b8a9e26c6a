//! Who is in a room, and which seats they have.

mod holding;
mod input_queue;
pub mod member;
mod pausing;
pub mod presence;
mod screen_reports;
pub mod snapshot_stream;
pub mod waiting;

use crate::seats::member::{Member, PilotKind, TakenSeat};
use crate::seats::presence::Presence;
use crate::{Arrival, ClientId, Dismissal, Effect};
use wingmate_protocol::{Kick, MAX_SPECTATOR_NAMES, Party, SeatStatus, Secret, Time, tidy_name};
use wingmate_replay::Pilot;
use wingmate_sim::{MAX_SEATS, Rules, Seat, Tick, World};

/// Who has flown which seat in a run.
#[derive(Clone, Copy)]
pub struct SeatUse<'a> {
    pub names: &'a [Option<String>; MAX_SEATS],
    pub world: &'a World,
}

#[derive(Default)]
pub struct Members {
    /// In the order in which they came.
    all: Vec<Member>,
    bots: Vec<TakenSeat>,
    bots_wanted: usize,
    /// Of a replay that is taken over. They are given out first, and are never left empty.
    first_seats: Vec<Seat>,
    max_spectators: usize,
}

impl Members {
    pub fn new(first_seats: Vec<Seat>, max_spectators: usize, bots_wanted: usize) -> Members {
        Members { first_seats, max_spectators, bots_wanted, ..Members::default() }
    }

    fn priority_of(&self, seat: Seat) -> usize {
        self.first_seats.iter().position(|&first| first == seat).unwrap_or(MAX_SEATS)
    }

    /// Returns the party's seats, or why it can't have any. `run` is the one under way.
    pub fn admit(
        &mut self,
        client: ClientId,
        arrival: Arrival,
        run: Option<SeatUse>,
        effects: &mut Vec<Effect>,
    ) -> Result<Vec<Seat>, String> {
        let Arrival { party, origin, .. } = arrival;
        let known = self.all.iter().position(|member| member.token == party.token);
        let is_watcher = |index: usize| self.all[index].seats.is_empty();
        if party.names.is_empty()
            && !known.is_some_and(is_watcher)
            && self.spectators() >= self.max_spectators
        {
            return Err(format!("the room is at its limit of {} spectators", self.max_spectators));
        }
        // After a crash the same token may come with more players at its screen, or fewer.
        let kept = known.map_or(0, |index| self.all[index].seats.len().min(party.names.len()));
        let new_seats = self.seats_for(&party.names[kept..], run)?;
        let index = known.unwrap_or_else(|| {
            self.all.push(Member::new(party.token, origin));
            self.all.len() - 1
        });
        let member = &mut self.all[index];
        member.seats.truncate(kept);
        if kept == 0 {
            // Having been heard as a spectator mustn't put a ship in play before its first input.
            member.presence = Presence::default();
        }
        member.seats.extend(new_seats);
        member.seats.iter_mut().zip(&party.ships).for_each(|(taken, it)| taken.ask_for_ship(it));
        if let Some(earlier) = member.connect(client, origin, &party) {
            effects.push(Effect::Close(
                earlier,
                Dismissal::Done("you have connected again elsewhere"),
            ));
        }
        for taken in &member.seats {
            tracing::info!(name = ?taken.name, seat = taken.seat.index() + 1, "a player has joined");
        }
        let seats = member.seats.iter().map(|taken| taken.seat).collect();
        self.want_bots(self.bots_wanted);
        Ok(seats)
    }

    fn seats_for(&self, names: &[String], run: Option<SeatUse>) -> Result<Vec<TakenSeat>, String> {
        let mut free: Vec<Seat> =
            Seat::all().filter(|&seat| self.holder_of(seat).is_none()).collect();
        if names.len() > free.len() {
            let taken = MAX_SEATS - free.len();
            return Err(format!(
                "the room is full ({taken} of {MAX_SEATS} seats are taken); you can still join to watch"
            ));
        }
        let seats = names.iter().map(|name| {
            // A seat that someone has left comes with their score and their damage. It goes before
            // an unused one, or leaving and coming back under another name would give a fresh ship.
            free.sort_by_key(|&seat| {
                let last_name = run.and_then(|run| run.names[seat.index()].as_ref());
                let is_strange = last_name != Some(&tidy_name(name, seat));
                let is_unused = run.is_none_or(|run| run.world.player(seat).is_none());
                (self.priority_of(seat), self.is_bot_seat(seat), is_strange, is_unused, seat)
            });
            TakenSeat::new(free.remove(0), name)
        });
        Ok(seats.collect())
    }

    /// Bots take up to this many of the seats that nobody holds.
    pub fn want_bots(&mut self, count: usize) {
        let mut bots = std::mem::take(&mut self.bots);
        bots.retain(|bot| self.holder_of(bot.seat).is_none());
        let is_free = |&seat: &Seat| {
            self.holder_of(seat).is_none() && bots.iter().all(|bot| bot.seat != seat)
        };
        let free: Vec<Seat> = Seat::all().filter(is_free).collect();
        bots.extend(free.into_iter().map(|seat| TakenSeat::new(seat, &Pilot::bot(seat).name)));
        bots.sort_by_key(|bot| self.priority_of(bot.seat));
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
                    .extract_if(later, |member| member.seats.iter().any(|taken| taken.seat == seat))
                    .collect()
            }
        };
        self.want_bots(self.bots_wanted);
        removed
    }

    /// The run goes on from `tick`.
    pub fn begin_run(&mut self, now: Time, tick: Tick) {
        self.want_bots(self.bots_wanted);
        self.bots.iter_mut().for_each(|bot| bot.is_recorded = false);
        for member in &mut self.all {
            let is_here = member.loaded && member.client.is_some();
            member.begin_run(if is_here {
                Presence::assumed(now, tick)
            } else {
                Presence::default()
            });
        }
    }

    pub fn find(&mut self, client: ClientId) -> Option<&mut Member> {
        self.all.iter_mut().find(|member| member.client == Some(client))
    }

    pub fn connected(&self) -> impl Iterator<Item = &Member> + Clone {
        self.all.iter().filter(|member| member.client.is_some())
    }

    /// Those who have seats.
    pub fn players(&self) -> impl Iterator<Item = &Member> + Clone {
        self.all.iter().filter(|member| !member.seats.is_empty())
    }

    pub fn players_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.all.iter_mut().filter(|member| !member.seats.is_empty())
    }

    pub fn connected_mut(&mut self) -> impl Iterator<Item = (ClientId, &mut Member)> {
        self.all.iter_mut().filter_map(|member| Some((member.client?, member)))
    }

    /// Those who can be sent snapshots.
    pub fn listeners(&mut self) -> impl Iterator<Item = (ClientId, &mut Member)> {
        self.connected_mut().filter(|(_, member)| member.loaded)
    }

    pub fn has(&self, token: Secret) -> bool {
        self.all.iter().any(|member| member.token == token)
    }

    /// Whether it is a member, and not a spectator who now asks for seats.
    pub fn has_place_for(&self, party: &Party) -> bool {
        let member = self.all.iter().find(|member| member.token == party.token);
        member.is_some_and(|member| !member.seats.is_empty() || party.names.is_empty())
    }

    pub fn spectators(&self) -> usize {
        self.all.iter().filter(|member| member.seats.is_empty()).count()
    }

    pub fn spectator_names(&self) -> Vec<String> {
        let spectators = self.connected().filter(|member| member.seats.is_empty());
        spectators.filter_map(|member| member.name.clone()).take(MAX_SPECTATOR_NAMES).collect()
    }

    /// Nobody is here, and no seat is held.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// No seat is taken, or held.
    pub fn is_deserted(&self) -> bool {
        self.players().next().is_none()
    }

    pub fn holder_of(&self, seat: Seat) -> Option<&Member> {
        self.all.iter().find(|member| member.seats.iter().any(|taken| taken.seat == seat))
    }

    /// The seat, if its ship is to be in play at this tick.
    pub fn pilot_of(
        &mut self,
        seat: Seat,
        now: Time,
        tick: Tick,
    ) -> Option<(&mut TakenSeat, PilotKind)> {
        let playing = self.all.iter_mut().filter(|member| member.presence.is_in_play(now, tick));
        let taken = playing.flat_map(|member| {
            let kind = if member.is_bot { PilotKind::ClientsBot } else { PilotKind::Person };
            member.seats.iter_mut().map(move |taken| (taken, kind))
        });
        taken
            .chain(self.bots.iter_mut().map(|bot| (bot, PilotKind::RoomsBot)))
            .find(|(taken, _)| taken.seat == seat)
    }

    pub fn seat_statuses(&self, rules: &Rules) -> Vec<SeatStatus> {
        let ship = |taken: &TakenSeat, kind| {
            Some(rules.ship_choices.get(usize::from(taken.ship(kind, rules)))?.name.clone())
        };
        let of_bot = |taken: &TakenSeat| SeatStatus {
            seat: taken.seat,
            name: taken.name.clone(),
            key: taken.key,
            ship: ship(taken, PilotKind::RoomsBot),
            ready: true,
            asks_for_pause: false,
            connected: true,
            bot: true,
            owner: false,
            ping_millis: 0,
            is_relayed: false,
        };
        let taken = self.all.iter().flat_map(|member| {
            member.seats.iter().map(move |taken| SeatStatus {
                ship: ship(taken, PilotKind::Person),
                ready: member.ready,
                asks_for_pause: member.asks_for_pause && member.client.is_some(),
                connected: member.client.is_some(),
                bot: false,
                owner: member.client.is_some() && member.client == self.owner(),
                ping_millis: member.ping_millis,
                is_relayed: member.is_relayed,
                ..of_bot(taken)
            })
        });
        let mut statuses: Vec<SeatStatus> = taken.chain(self.bots.iter().map(of_bot)).collect();
        statuses.sort_by_key(|status| status.seat);
        statuses
    }
}
