//! Who is in a room, and which seats they hold.

use super::feed::Feed;
use super::input_queue::InputQueue;
use super::run::Run;
use super::{ClientId, Effect, Farewell};
use wingmate_protocol::{Inputs, MAX_LEAD_TICKS, Party, SeatStatus, Secret, Time, tidy_name};
use wingmate_sim::{Change, MAX_SEATS, Seat, World};

const MAX_SPECTATORS: usize = 16;
const SEAT_HELD_FOR: Time = Time::millis(60_000);

pub struct HeldSeat {
    pub seat: Seat,
    pub name: String,
    pub inputs: InputQueue,
    /// The run's replay has this pilot's name.
    pub is_recorded: bool,
}

/// One screen's worth of people.
pub struct Member {
    token: Secret,
    pub client: Option<ClientId>,
    dropped_at: Option<Time>,
    pub seats: Vec<HeldSeat>,
    pub is_bot: bool,
    pub pack_parts_sent: usize,
    pub loaded: bool,
    pub ready: bool,
    /// The last run that it was sent any of.
    pub last_run: u32,
    /// It has been sent a run's end, and hasn't yet said that it has it.
    pub awaits_end: bool,
    pub feed: Feed,
}

impl Member {
    pub fn is_playing(&self) -> bool {
        self.client.is_some() && self.loaded
    }

    pub fn take_inputs(&mut self, now: Time, inputs: &Inputs, run: &Run) {
        let tick = run.world.tick;
        let known_through = self.feed.feedback.through;
        if inputs.confirmed > tick
            || inputs.through > tick.plus(2 * MAX_LEAD_TICKS)
            || !self.feed.hear(now, inputs, run)
        {
            return;
        }
        for &(age, change) in &inputs.changes {
            let meant_for = wingmate_sim::Tick(inputs.through.0.saturating_sub(age.into()));
            if let Change::Controls(seat, controls) = change
                && let Some(held) = self.seats.iter_mut().find(|held| held.seat == seat)
                && (known_through..inputs.through).contains(&meant_for)
            {
                held.inputs.push(meant_for, controls);
                self.feed.feedback.late =
                    self.feed.feedback.late.saturating_add(u32::from(meant_for < tick));
            }
        }
    }

    fn reset_traffic(&mut self) {
        self.feed = Feed::default();
        self.seats.iter_mut().for_each(|held| held.inputs = InputQueue::default());
    }
}

#[derive(Default)]
pub struct Members(Vec<Member>);

impl Members {
    /// Returns the party's seats, or why it can't have any. `world` is that of the run under way.
    pub fn admit(
        &mut self,
        client: ClientId,
        party: Party,
        world: Option<&World>,
        first_seats: &[Seat],
        effects: &mut Vec<Effect>,
    ) -> Result<Vec<Seat>, String> {
        let index = match self.0.iter().position(|member| member.token == party.token) {
            Some(index) => index,
            None => self.add(party, world, first_seats)?,
        };
        let member = &mut self.0[index];
        if let Some(earlier) = member.client.replace(client) {
            effects
                .push(Effect::Close(earlier, Farewell::Done("you have connected again elsewhere")));
        }
        (member.dropped_at, member.loaded, member.pack_parts_sent) = (None, false, 0);
        member.reset_traffic();
        for held in &member.seats {
            tracing::info!("{:?} has seat {}", held.name, held.seat.index() + 1);
        }
        Ok(member.seats.iter().map(|held| held.seat).collect())
    }

    fn add(
        &mut self,
        party: Party,
        world: Option<&World>,
        first_seats: &[Seat],
    ) -> Result<usize, String> {
        let mut free: Vec<Seat> =
            Seat::all().filter(|&seat| self.holder_of(seat).is_none()).collect();
        // A seat that someone has left comes with their score and their damage.
        free.sort_by_key(|&seat| world.is_some_and(|world| world.player(seat).is_some()));
        free.sort_by_key(|seat| first_seats.iter().position(|it| it == seat).unwrap_or(MAX_SEATS));
        let spectators = self.0.iter().filter(|member| member.seats.is_empty()).count();
        if party.names.len() > free.len() {
            let taken = MAX_SEATS - free.len();
            return Err(format!(
                "the room is full ({taken} of {MAX_SEATS} seats are taken); you can watch with --spectate"
            ));
        } else if party.names.is_empty() && spectators >= MAX_SPECTATORS {
            return Err(format!("the room already has {MAX_SPECTATORS} spectators"));
        }
        let seats = free.into_iter().zip(&party.names).map(|(seat, name)| HeldSeat {
            seat,
            name: tidy_name(name, seat),
            inputs: InputQueue::default(),
            is_recorded: false,
        });
        self.0.push(Member {
            token: party.token,
            client: None,
            dropped_at: None,
            seats: seats.collect(),
            is_bot: party.bot,
            pack_parts_sent: 0,
            loaded: false,
            ready: false,
            last_run: 0,
            awaits_end: false,
            feed: Feed::default(),
        });
        Ok(self.0.len() - 1)
    }

    /// With `held_from`, the seats wait for their holder to come back.
    pub fn leave(&mut self, client: ClientId, held_from: Option<Time>) {
        let Some(member) = self.find(client) else { return };
        for held in &member.seats {
            tracing::info!(
                "{:?} has {}",
                held.name,
                if held_from.is_some() { "dropped out" } else { "left" }
            );
        }
        member.client = None;
        member.dropped_at = held_from.filter(|_| !member.seats.is_empty());
        self.0.retain(|member| member.client.is_some() || member.dropped_at.is_some());
    }

    pub fn release_old_seats(&mut self, now: Time) {
        self.0.retain(|member| member.dropped_at.is_none_or(|at| now - at < SEAT_HELD_FOR));
    }

    pub fn begin_run(&mut self) {
        for member in &mut self.0 {
            (member.ready, member.awaits_end) = (false, false);
            member.reset_traffic();
            member.seats.iter_mut().for_each(|held| held.is_recorded = false);
        }
    }

    pub fn find(&mut self, client: ClientId) -> Option<&mut Member> {
        self.0.iter_mut().find(|member| member.client == Some(client))
    }

    pub fn connected(&self) -> impl Iterator<Item = &Member> + Clone {
        self.0.iter().filter(|member| member.client.is_some())
    }

    /// Those who can be sent snapshots.
    pub fn listeners(&mut self) -> impl Iterator<Item = (ClientId, &mut Member)> {
        self.0
            .iter_mut()
            .filter(|member| member.loaded)
            .filter_map(|member| Some((member.client?, member)))
    }

    /// No seat is taken, or held.
    pub fn is_deserted(&self) -> bool {
        self.0.iter().all(|member| member.seats.is_empty())
    }

    pub fn holder_of(&self, seat: Seat) -> Option<&Member> {
        self.0.iter().find(|member| member.seats.iter().any(|held| held.seat == seat))
    }

    /// The seat, if its holder is there to fly it, and whether that is a bot.
    pub fn pilot_of(&mut self, seat: Seat) -> Option<(&mut HeldSeat, bool)> {
        self.0.iter_mut().filter(|member| member.is_playing()).find_map(|member| {
            Some((member.seats.iter_mut().find(|held| held.seat == seat)?, member.is_bot))
        })
    }

    pub fn seat_statuses(&self) -> Vec<SeatStatus> {
        let status = |seat| {
            let member = self.holder_of(seat)?;
            let name = member.seats.iter().find(|held| held.seat == seat)?.name.clone();
            Some(SeatStatus { seat, name, ready: member.ready, connected: member.client.is_some() })
        };
        Seat::all().filter_map(status).collect()
    }
}
