//! One run, played again from the room's inputs as they are written, to check each tick.

use super::claims::Claims;
use super::outages;
use super::returns::{self, PlayedTick, ShipHistory};
use crate::outcome::{Outcome, Seen};
use wingmate_protocol::{Status, Time};
use wingmate_replay::{Chunk, Reader};
use wingmate_sim::{
    Change, Event, MAX_SEATS, Rules, Seat, StateHash, Stepper, Tick, TickInput, World,
};

pub struct Run {
    pub world: World,
    /// By tick.
    pub hashes: Vec<StateHash>,
    /// All that the room has given to be recorded.
    pub replay: Vec<u8>,
    pub ships: [ShipHistory; MAX_SEATS],
    pub began: Time,
    pub has_ended: bool,
    /// How often its players were told that it stood still.
    pub stops: u32,
    is_stopped: bool,
    stepper: Stepper,
}

impl Run {
    /// From the first bytes of its replay.
    pub fn new(replay: &[u8], rules: &Rules, began: Time) -> Run {
        let Ok(Some(Chunk::Header(header))) =
            Reader::new(replay).and_then(|mut it| it.next_chunk())
        else {
            panic!("a run's replay doesn't begin with a header")
        };
        let world = World::new(rules, header.setup);
        Run {
            hashes: vec![world.hash()],
            world,
            replay: replay.to_vec(),
            ships: Default::default(),
            began,
            has_ended: false,
            stops: 0,
            is_stopped: false,
            stepper: Stepper::default(),
        }
    }

    pub fn note_status(&mut self, is_stopped: bool, status: &Status, outcome: &mut Outcome) {
        if !std::mem::replace(&mut self.is_stopped, is_stopped) && is_stopped {
            self.stops += 1;
            let is_agreed = status.pilots.iter().any(|pilot| pilot.asks_for_pause);
            outcome.see_if(is_agreed && status.wait.is_none(), Seen::Pause);
            outcome.see_if(status.wait.is_some(), Seen::Wait);
            let has_wreck = self.world.present().any(|player| !player.can_fly());
            outcome.see_if(status.wait.is_some() && has_wreck, Seen::WaitForLastShip);
        }
    }

    pub fn step(
        &mut self,
        input: &TickInput,
        rules: &Rules,
        claims: &mut Claims,
        outcome: &mut Outcome,
    ) {
        let (tick, clock) = (self.world.tick, self.world.clock);
        let was_defeated = self.world.lost_in.is_some();
        let before = Seat::ALL.map(|seat| self.world.player(seat).copied());
        self.stepper.step(&mut self.world, rules, input);
        self.hashes.push(self.world.hash());
        let events = self.stepper.events().as_slice();
        let played = PlayedTick { tick, clock, input, events };
        count(&played, outcome);
        for player in &self.world.players {
            let seat = player.seat;
            if let Some(claim) = claims.on_mut(seat).filter(|_| tick == Tick(0)) {
                claim.start_run(outcome.now);
            }
            let ship = &mut self.ships[seat.index()];
            ship.check(before[seat.index()].as_ref(), player, &played, outcome);
        }
        for event in events {
            if let Event::Revived { seat, .. } = *event
                && before[seat.index()].map(|it| it.spare_lives())
                    == self.world.player(seat).map(|it| it.spare_lives())
            {
                returns::check_rescue(seat, &self.world, &self.ships, &played, outcome);
            }
        }
        outages::check_ships(tick, &self.world, claims, outcome);
        if !was_defeated && self.world.lost_in.is_some() {
            outages::check_defeat(&self.world, claims, outcome);
        }
    }
}

fn count(&PlayedTick { tick, input, events, .. }: &PlayedTick, outcome: &mut Outcome) {
    outcome.see(Seen::Tick);
    for change in input.changes() {
        match change {
            Change::Join(_) => outcome.see_if(tick > Tick(0), Seen::LateJoin),
            Change::Hold(_) => outcome.see(Seen::Hold),
            Change::Spare(_) | Change::Hit(..) => outcome.see(Seen::Ruling),
            _ => {}
        }
    }
    for event in events {
        match event {
            Event::ShipFired { .. } => outcome.see(Seen::Shot),
            Event::Bombed { .. } => outcome.see(Seen::Bomb),
            Event::Collected { .. } => outcome.see(Seen::Pickup),
            Event::Continued => outcome.see(Seen::Continue),
            _ => {}
        }
    }
}
