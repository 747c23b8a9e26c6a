//! What keeps a run off a leaderboard, however well it verifies.

use crate::attendance::Attendance;
use crate::demands::{AcceptedRules, Demands};
use crate::input_check::InputCheck;
use crate::playback::Playback;
use crate::signed_run::{BROKEN_SIGNATURE, Signing};
use std::io::Read;
use wingmate_content::PackHash;
use wingmate_sim::{STATE_REVISION, Setup};

const SHIPPED_RULES: &str = include_str!("../shipped-rules.txt");

fn was_shipped(rules: PackHash) -> bool {
    let wanted = rules.to_string();
    SHIPPED_RULES.lines().any(|line| line.split_whitespace().nth(2) == Some(&wanted))
}

/// Every reason, as far as the replay has been played.
pub fn refusals<R: Read>(
    playback: &Playback<R>,
    inputs: &InputCheck,
    attendance: &Attendance,
    demands: &Demands,
) -> Vec<String> {
    let Playback { header, roster, world, .. } = playback;
    let mut reasons = Vec::new();
    if matches!(demands.rules, AcceptedRules::Shipped) && !was_shipped(playback.rules_hash) {
        reasons.push("no release shipped its rules".into());
    }
    // Otherwise, naming a revision that there has never been would turn off the check of hashes.
    if !(1..=STATE_REVISION).contains(&header.state_revision) {
        let revision = header.state_revision;
        reasons.push(format!("this Wingmate doesn't know its state revision, {revision}"));
    }
    if world.players.is_empty() {
        reasons.push("nobody played".into());
    }
    if roster.bots() > 0 {
        reasons.push("a bot played".into());
    }
    if world.players.iter().any(|player| !roster.has_named(player.seat)) {
        reasons.push("a seat has no named pilot, so a bot may have played".into());
    }
    let start = if demands.from.is_some() { Default::default() } else { header.setup.start };
    if (Setup { start, ..header.setup }).is_practice() {
        reasons.push("it is practice".into());
    }
    if header.setup.mode.is_some_and(|mode| mode.index() == 0 || !playback.rules.modes.has(mode)) {
        reasons.push("no room writes its mode".into());
    }
    if let Some(tick) = header.taken_over_at {
        reasons.push(format!("it was taken over from another replay at tick {tick}"));
    }
    if let Some((tick, fault)) = inputs.first_fault {
        reasons.push(format!("no room writes its inputs: at tick {tick}, {fault}"));
    }
    reasons.extend(attendance.gains(world));
    match playback.signing() {
        Signing::Unsigned => {}
        Signing::Broken => reasons.push(BROKEN_SIGNATURE.into()),
        Signing::Signed(run) => reasons.extend(run.statement.slowings(world.tick)),
    }
    reasons
}
