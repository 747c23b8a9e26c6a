//! Finds inputs that no room writes. They play like any others, but only an edited file has them.

use crate::framing::FORMAT_WITH_HOLDS;
use wingmate_sim::{
    Change, Controls, LATENCY_WINDOW_TICKS, MAX_SEATS, Player, Seat, Tick, TickInput, World,
};

/// A room takes the latency back to 0 after two whole windows without company.
const LONGEST_LONE_LATENCY: u32 = 3 * LATENCY_WINDOW_TICKS;

#[derive(Clone, Copy, Default, PartialEq)]
enum Ship {
    #[default]
    Unused,
    InPlay(Controls),
    Held,
    Left,
}

impl Ship {
    fn of(player: &Player) -> Ship {
        match (player.present, player.is_held()) {
            (true, _) => Ship::InPlay(player.controls),
            (false, true) => Ship::Held,
            (false, false) => Ship::Left,
        }
    }
}

/// All of it but `first_fault` is as of the start of the next tick.
#[derive(Default)]
pub struct InputCheck {
    pub first_fault: Option<(Tick, &'static str)>,
    has_holds: bool,
    tick: Tick,
    ships: [Ship; MAX_SEATS],
    has_ended: bool,
    latency: u8,
    latency_set_at: Option<Tick>,
    /// The last tick that began with two ships or more in play.
    had_company_at: Option<Tick>,
}

impl InputCheck {
    pub fn for_format(format: u16) -> InputCheck {
        InputCheck { has_holds: format >= FORMAT_WITH_HOLDS, ..InputCheck::default() }
    }

    /// Call it after each tick, with its input and its result.
    pub fn note(&mut self, input: &TickInput, world: &World) {
        if self.ships.iter().filter(|ship| matches!(ship, Ship::InPlay(_))).count() > 1 {
            self.had_company_at = Some(self.tick);
        }
        if let Err(fault) = self.check(input.changes()).and(check_ships(input, world)) {
            self.first_fault.get_or_insert((self.tick, fault));
        }
        if !input.changes().is_empty() {
            world.players.iter().for_each(|it| self.ships[it.seat.index()] = Ship::of(it));
        }
        (self.tick, self.latency) = (world.tick, world.latency);
        self.has_ended = world.ending.is_some();
    }

    fn check(&mut self, changes: &[Change]) -> Result<(), &'static str> {
        if self.has_ended {
            return Err("it goes on after its end");
        } else if self.latency > 0 && !self.had_company_within(LONGEST_LONE_LATENCY) {
            return Err("a lone player keeps an allowance for latency");
        }
        // By seat, each one's coming or going before its controls; then the latency; then rulings.
        let is_ruling = |change: &Change| matches!(change, Change::Spare(_) | Change::Hit(..));
        let rulings = changes.iter().rev().take_while(|change| is_ruling(change)).count();
        let order = |change: &Change| {
            (change.seat().map_or(MAX_SEATS, Seat::index), matches!(change, Change::Controls(..)))
        };
        if !changes[..changes.len() - rulings].is_sorted_by(|a, b| order(a) < order(b)) {
            return Err("a seat comes and goes in one tick, or changes are out of order");
        }
        changes.iter().try_for_each(|&change| self.check_change(change))
    }

    fn check_change(&mut self, change: Change) -> Result<(), &'static str> {
        let seat = match change {
            Change::Latency(ticks) => return self.check_latency(ticks),
            _ => change.seat().map_or(0, Seat::index),
        };
        let fresh = Ship::InPlay(Controls::default());
        self.ships[seat] = match (change, self.ships[seat]) {
            (Change::Controls(_, new), Ship::InPlay(old)) if new != old => Ship::InPlay(new),
            (Change::Controls(..), _) => return Err("controls are given that change nothing"),
            (Change::Join(_) | Change::JoinWith(..), Ship::Unused) => fresh,
            (Change::Return(_), Ship::Held | Ship::Left) => fresh,
            (Change::Join(_), Ship::Left) if !self.has_holds => fresh,
            (Change::Spare(_) | Change::Hit(..), _)
                if !self.had_company_within(LATENCY_WINDOW_TICKS) =>
            {
                return Err("a lone player's screen is said to have differed");
            }
            (Change::Spare(_) | Change::Hit(..), ship @ Ship::InPlay(_)) => ship,
            (Change::Hold(_), Ship::InPlay(_)) => Ship::Held,
            (Change::Leave(_), Ship::InPlay(_) | Ship::Held) => Ship::Left,
            _ => return Err("a seat comes or goes in a way that it can't"),
        };
        Ok(())
    }

    fn check_latency(&mut self, ticks: u8) -> Result<(), &'static str> {
        let last = self.latency_set_at.replace(self.tick);
        if ticks > self.latency && !self.had_company_within(LATENCY_WINDOW_TICKS) {
            Err("a lone player claims latency")
        } else if ticks == self.latency
            || self.tick.next().since(last.map_or(Tick(0), Tick::next)) < LATENCY_WINDOW_TICKS
        {
            Err("the latency is set sooner than a room can measure it, or to what it is")
        } else {
            Ok(())
        }
    }

    fn had_company_within(&self, ticks: u32) -> bool {
        self.had_company_at.is_some_and(|at| self.tick.since(at) < ticks)
    }
}

/// A world gives its first ship to someone who asks for one that it lacks. `world` is the result.
fn check_ships(input: &TickInput, world: &World) -> Result<(), &'static str> {
    let flown = |seat| Some(world.player(seat)?.loadout?.choice);
    let is_lacking =
        |it: &Change| matches!(*it, Change::JoinWith(seat, ship) if flown(seat) != Some(ship));
    match input.changes().iter().any(is_lacking) {
        true => Err("a seat joins in a ship that is not on offer"),
        false => Ok(()),
    }
}
