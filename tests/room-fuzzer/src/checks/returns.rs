//! Going away and coming back gains nothing but a short shield, under which a ship can do nothing.

use super::claims::Claims;
use crate::outcome::{Check, Outcome, Seen};
use wingmate_sim::{Change, Event, Player, Seat, Tick, TickInput, World};

const LONGEST_SHIELD_TICKS: u32 = 120;
const TICKS_BETWEEN_SHIELDS: u32 = 600;
/// What a ruling for a screen gives. Ranking bounds how many there are.
const SPARED_TICKS: u32 = 30;

/// One step of a run, with the tick and the clock of play that it began at.
pub struct PlayedTick<'a> {
    pub tick: Tick,
    pub clock: Tick,
    pub input: &'a TickInput,
    pub events: &'a [Event],
}

/// What one seat's ship has been through in a run.
#[derive(Default)]
pub struct ShipHistory {
    pub joined_at: Option<Tick>,
    pub returns: u32,
    /// While it is out of play, the tick from which it has been.
    pub away_since: Option<Tick>,
    /// These two go by the world's clock of play.
    last_return: Option<Tick>,
    shielded_until: Tick,
}

impl ShipHistory {
    /// For a step that made `before` into `after`.
    pub fn check(
        &mut self,
        before: Option<&Player>,
        after: &Player,
        &PlayedTick { tick, clock, input, events }: &PlayedTick,
        outcome: &mut Outcome,
    ) {
        self.away_since = (!after.present).then(|| self.away_since.unwrap_or(tick));
        let Some(before) = before else { return self.joined_at = Some(tick) };
        let (seat, has_returned) = (after.seat, after.present && !before.present);
        self.returns += u32::from(has_returned);
        if events.contains(&Event::Continued) {
            // Every ship, and the clock, are as they were at the checkpoint.
            return (self.last_return, self.shielded_until) = Default::default();
        }
        // In the tick of its return, play may already have changed it.
        let is_touched = after.present && events.iter().any(|it| changes_ship(it, seat));
        if has_returned && before.health > 0 {
            let is_recent = self
                .last_return
                .replace(clock)
                .is_some_and(|last| clock.since(last) < TICKS_BETWEEN_SHIELDS);
            if !is_touched {
                let is_spared = input.changes().contains(&Change::Spare(seat));
                let due = clock.plus(if is_spared { SPARED_TICKS } else { 0 });
                let gained = after.safe_until > before.safe_until.max(due);
                self.check_shield(gained.then_some(after.safe_until), is_recent, clock, outcome);
            }
        }
        let was_away = !before.present || !after.present;
        if was_away && !is_touched && stock(before) != stock(after) {
            let (was, is) = (stock(before), stock(after));
            let detail = format!("{seat:?} went from {was:?} to {is:?} while away, at tick {tick}");
            outcome.fail(Check::FreshShip, detail);
        }
        if clock < self.shielded_until
            && let Some(deed) = events.iter().find(|it| is_deed_of(it, seat))
        {
            let detail = format!("{deed:?} at tick {tick}, while it is safe for having come back");
            outcome.fail(Check::SafeReturn, detail);
        }
    }

    fn check_shield(
        &mut self,
        until: Option<Tick>,
        is_recent: bool,
        clock: Tick,
        outcome: &mut Outcome,
    ) {
        let Some(until) = until else { return outcome.see(Seen::UnshieldedReturn) };
        outcome.see(Seen::ShieldedReturn);
        self.shielded_until = until;
        let ticks = until.since(clock);
        if is_recent || ticks > LONGEST_SHIELD_TICKS {
            let which = if is_recent { "a second return within 10 s" } else { "a return" };
            outcome.fail(Check::SafeReturn, format!("{which} is safe for {ticks} ticks"));
        }
    }
}

/// Health, bombs, spare lives and hits taken.
fn stock(ship: &Player) -> [u32; 4] {
    [ship.health, ship.bombs, ship.spare_lives(), ship.hits]
}

fn is_deed_of(event: &Event, ship: Seat) -> bool {
    matches!(*event, Event::ShipFired { seat } | Event::Bombed { seat, .. } | Event::Collected { seat, .. } if seat == ship)
}

fn changes_ship(event: &Event, ship: Seat) -> bool {
    match *event {
        Event::ShipHit { seat, .. }
        | Event::Revived { seat, .. }
        | Event::Bombed { seat, .. }
        | Event::Collected { seat, .. } => seat == ship,
        _ => false,
    }
}

/// For a wreck that was revived at no cost of a life. In these games only a teammate does that.
pub fn check_rescue(
    wreck: Seat,
    world: &World,
    ships: &[ShipHistory],
    step: &PlayedTick,
    outcome: &mut Outcome,
) {
    outcome.see(Seen::Rescue);
    let is_able =
        |it: &Player| it.is_alive() && ships[it.seat.index()].shielded_until <= step.clock;
    if !world.players.iter().any(|it| it.seat != wreck && is_able(it)) {
        let detail = format!("a shielded ship rescued {wreck:?} at tick {}", step.tick);
        outcome.fail(Check::SafeReturn, detail);
    }
}

/// Nobody gets an unused seat while a ship that has been left has no holder. `claims` include theirs.
pub fn check_new_seats(seats: &[Seat], world: &World, claims: &Claims, outcome: &mut Outcome) {
    let left = world.players.iter().find(|ship| claims.on(ship.seat).is_none());
    for &seat in seats {
        match (world.player(seat), left) {
            (Some(_), _) => outcome.see(Seen::InheritedShip),
            (None, Some(left)) => {
                let detail = format!("a newcomer got {seat:?}, though {:?} was left", left.seat);
                outcome.fail(Check::FreshShip, detail);
            }
            (None, None) => {}
        }
    }
}
