//! Who came and went in a run, whose hits were overruled, and whether that was more than a bad connection explains.

use wingmate_sim::{Change, MAX_SEATS, Seat, Seats, TICKS_PER_SECOND, Tick, TickInput, World};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// A seat may come back this often, and once more for each `TICKS_PER_FURTHER_RETURN` of the run.
const FREE_RETURNS: u32 = 2;
const TICKS_PER_FURTHER_RETURN: u32 = 5 * MINUTE;
/// A living ship may sit out this long in all, and a twentieth of the run besides.
const FREE_TICKS_AWAY: u32 = MINUTE;
/// A team that has flown whole for less than this has only changed one ship for another.
const TICKS_TO_BE_A_TEAM: u32 = 5 * TICKS_PER_SECOND;

/// How many of a seat's hits may have been ruled out by `tick`. At 600 ms among teammates at 30, it
/// is under one a minute. A room grants no more.
pub fn most_spares(tick: Tick) -> u32 {
    5 + tick.0 / MINUTE
}

/// The same for hits that are ruled in.
pub fn most_forced_hits(tick: Tick) -> u32 {
    10 + 3 * (tick.0 / MINUTE)
}

#[derive(Clone, Copy, Default)]
struct Record {
    returns: u32,
    /// Ticks that others played while this ship was alive and out of harm's way.
    ticks_away: u32,
    /// Those of them that it has come back from.
    ticks_sat_out: u32,
    spares: u32,
    forced_hits: u32,
}

#[derive(Default)]
pub struct Attendance {
    pub drop_outs: u32,
    records: [Record; MAX_SEATS],
    has_flown: Seats,
    in_play: [bool; MAX_SEATS],
    /// The last ship to join a run under way, and for how long the whole team has flown since.
    latecomer: Option<(Seat, u32)>,
}

impl Attendance {
    /// Call it after each tick, with its input and its result.
    pub fn note(&mut self, input: &TickInput, world: &World) {
        input.changes().iter().for_each(|&change| self.note_change(change, world.tick));
        let mut away = world.players.iter().filter(|player| !player.present).peekable();
        if let (None, Some((_, ticks_together))) = (away.peek(), &mut self.latecomer) {
            *ticks_together = ticks_together.saturating_add(1);
        }
        for player in away.filter(|player| player.can_fly()) {
            let record = &mut self.records[player.seat.index()];
            record.ticks_away = record.ticks_away.saturating_add(1);
        }
    }

    fn note_change(&mut self, change: Change, tick: Tick) {
        let Some(seat) = change.seat() else { return };
        let (record, is_in_play) =
            (&mut self.records[seat.index()], &mut self.in_play[seat.index()]);
        match (change, *is_in_play, self.has_flown.has(seat)) {
            (Change::Leave(_) | Change::Hold(_), true, _) => {
                self.drop_outs = self.drop_outs.saturating_add(1);
                *is_in_play = false;
            }
            (Change::Join(_) | Change::JoinWith(..) | Change::Return(_), false, true) => {
                record.returns = record.returns.saturating_add(1);
                record.ticks_sat_out = record.ticks_away;
                *is_in_play = true;
            }
            (Change::Join(_) | Change::JoinWith(..), false, false) => {
                self.has_flown.add(seat);
                self.latecomer = (tick > Tick(1)).then_some((seat, 0));
                *is_in_play = true;
            }
            (Change::Spare(_), ..) => record.spares = record.spares.saturating_add(1),
            (Change::Hit(..), ..) => {
                record.forced_hits = record.forced_hits.saturating_add(1);
            }
            _ => {}
        }
    }

    /// Each way in which the run has gained by its connections.
    pub fn gains(&self, world: &World) -> Vec<String> {
        let most_returns = FREE_RETURNS + world.tick.0 / TICKS_PER_FURTHER_RETURN;
        let most_ticks = FREE_TICKS_AWAY + world.tick.0 / 20;
        let mut gains = Vec::new();
        for (number, record) in (1..).zip(self.records) {
            let Record { returns, ticks_sat_out, spares, forced_hits, .. } = record;
            for (count, most, how) in [
                (spares, most_spares(world.tick), "out"),
                (forced_hits, most_forced_hits(world.tick), "in"),
            ] {
                if count > most {
                    gains.push(format!(
                        "seat {number} had {count} hits ruled {how}, where {most} are allowed"
                    ));
                }
            }
            if returns > most_returns {
                gains.push(format!(
                    "seat {number} dropped out and came back {returns} times, where {most_returns} are allowed"
                ));
            }
            if ticks_sat_out > most_ticks {
                let [sat_out, most] = [ticks_sat_out, most_ticks].map(|it| it / TICKS_PER_SECOND);
                gains.push(format!(
                    "seat {number} sat out {sat_out} s and came back, where {most} s are allowed"
                ));
            }
        }
        if let Some((seat, ..TICKS_TO_BE_A_TEAM)) = self.latecomer
            && world.players.iter().any(|player| !player.present && player.seat != seat)
        {
            let number = seat.index() + 1;
            gains.push(format!(
                "a ship that dropped out was replaced by a fresh one in seat {number}"
            ));
        }
        gains
    }
}
