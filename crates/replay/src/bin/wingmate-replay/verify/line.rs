//! A report as one line of text.

use crate::wording::{describe_signature, outcome};
use wingmate_replay::{Report, Verdict};

pub fn describe(report: &Report) -> String {
    let ticks = report.ticks;
    let unfit = format!("not fit for ranking: {}", report.refusals.join("; "));
    // A score under made-up rules, or in practice, must not pass for a real one at a glance.
    let figures = figures(report).unwrap_or_default();
    let figures = if report.refusals.is_empty() { figures } else { format!("{figures}; {unfit}") };
    let error = report.error.iter().flat_map(|error| error.lines()).next().unwrap_or_default();
    match report.verdict {
        Verdict::Verified => format!("verified: {figures}"),
        Verdict::VerifiedOutcomes => format!("verified by its outcomes: {figures}"),
        Verdict::Unfinished => format!("unfinished, but intact: {figures}"),
        Verdict::NotRanked => format!("{unfit} ({})", outcome(report.ending)),
        Verdict::OverTime => format!("over --max-seconds: given up at tick {ticks}"),
        Verdict::Diverged => {
            format!("diverged at tick {ticks}: its inputs don't give the recorded state")
        }
        Verdict::Damaged => format!("damaged: {error}"),
        Verdict::Unreadable => format!("unreadable: {error}"),
    }
}

fn figures(report: &Report) -> Option<String> {
    let Report { ticks, bots, drop_outs, .. } = report;
    let (hash, score, inputs) = (report.final_hash?, report.score?, report.inputs_hash?);
    let (game, rules) = (report.game.as_ref()?, report.rules_hash.as_ref()?);
    let (difficulty, seed, players) = (report.difficulty?, report.seed?, report.players.join(", "));
    let outcome = outcome(report.ending);
    let mode = report.mode.as_ref().map(|mode| format!(", {mode}")).unwrap_or_default();
    let signed =
        report.signature.run().map(|run| format!("; signed by {}", describe_signature(run)));
    let signed = signed.unwrap_or_default();
    Some(format!(
        "{ticks} ticks, final hash {hash}, score {score}, {outcome}; {game} (rules {rules:.12}){mode}, {difficulty}, \
         seed {seed}; players [{players}], bots {bots}, drop-outs {drop_outs}; inputs {inputs}{signed}"
    ))
}
