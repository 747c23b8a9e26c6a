//! A run's replay is of that run, verifies, is truly signed, and is ranked as the manual says.

use super::run::Run;
use crate::outcome::{Check, Outcome, Seen};
use wingmate_protocol::Fingerprint;
use wingmate_replay::{Chunk, Reader, Report, Signing, Verdict, verify};
use wingmate_room::RunSummary;
use wingmate_sim::{TICKS_PER_SECOND, Tick};

/// In a run of under five minutes, as all of these are.
const FREE_RETURNS: u32 = 2;
const TICKS_TO_BE_A_TEAM: u32 = 5 * TICKS_PER_SECOND;
/// A room has no way to earn these.
const FORGERIES: [&str; 4] =
    ["no room writes", "no named pilot", "ruled out", "slower than the clock"];

/// For a run that has just ended, in a room that signs as `server`.
pub fn check(run: &Run, summary: &RunSummary, server: Option<Fingerprint>, outcome: &mut Outcome) {
    let report = verify(&run.replay[..]);
    let end = (run.world.tick, run.hashes.last().copied());
    if report.verdict != Verdict::Verified {
        outcome.fail(Check::BadReplay, format!("it is {}: {:?}", report.verdict, report.error));
    } else if (report.ticks, report.final_hash) != end
        || (summary.final_tick, Some(summary.final_hash)) != end
        || !has_the_runs_hashes(run)
    {
        outcome.fail(Check::BadReplay, "it isn't of the run that was played".into());
    }
    check_signature(run, &report.signature, server, outcome);
    check_ranking(run, &report, outcome);
}

fn has_the_runs_hashes(run: &Run) -> bool {
    let Ok(mut reader) = Reader::new(&run.replay[..]) else { return false };
    let mut recorded = Vec::new();
    while let Ok(Some(chunk)) = reader.next_chunk() {
        if let Chunk::Second(second) = chunk {
            recorded.extend(second.tick_hashes);
        }
    }
    run.hashes[1..].iter().map(|hash| (hash.0 as u16).to_le_bytes()).eq(recorded)
}

fn check_signature(
    run: &Run,
    signing: &Signing,
    server: Option<Fingerprint>,
    outcome: &mut Outcome,
) {
    let millis = (outcome.now - run.began).as_millis() as u64;
    let holds = match signing {
        Signing::Unsigned => server.is_none(),
        Signing::Broken => false,
        Signing::Signed(signed) => {
            outcome.see(Seen::Signature);
            let timing = signed.statement.timing;
            Some(signed.server) == server && timing.millis == millis && timing.pauses >= run.stops
        }
    };
    if !holds {
        let detail = format!("a run of {millis} ms and {} stops has {signing:?}", run.stops);
        outcome.fail(Check::BadReplay, detail);
    }
}

fn check_ranking(run: &Run, report: &Report, outcome: &mut Outcome) {
    let refusals = report.refusals.join("; ");
    outcome.see_if(report.bots > 0, Seen::Bot);
    if FORGERIES.iter().any(|it| refusals.contains(it)) {
        outcome.fail(Check::BadReplay, format!("ranking takes it for a forgery: {refusals}"));
    }
    let gains = [
        (
            run.ships.iter().any(|it| it.returns > FREE_RETURNS),
            Seen::TooManyReturns,
            "dropped out and came back",
        ),
        (has_replaced_ship(run), Seen::ReplacedShip, "replaced by a fresh one"),
    ];
    for (_, seen, reason) in gains.into_iter().filter(|(has_gained, ..)| *has_gained) {
        outcome.see(seen);
        if !refusals.contains(reason) {
            outcome.fail(Check::Ranking, format!("{seen:?}, but it says only: {refusals}"));
        }
    }
}

/// A fresh ship joined, and an older one went for good before they had flown together for long.
fn has_replaced_ship(run: &Run) -> bool {
    let ships = || run.ships.iter().filter_map(|it| Some((it.joined_at?, it.away_since)));
    ships().filter(|&(joined, _)| joined > Tick(0)).any(|(fresh, _)| {
        ships().any(|(joined, away_since)| {
            joined < fresh && away_since.is_some_and(|it| it.since(fresh) < TICKS_TO_BE_A_TEAM)
        })
    })
}
