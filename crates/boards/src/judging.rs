//! Whether a replay may go on a board.

use wingmate_protocol::{Fingerprint, Secret};
use wingmate_replay::{
    AcceptedRules, Day, Demands, SeedSource, Statement, Verdict, verify_against,
};
use wingmate_room::daily_seed;
use wingmate_sim::{Difficulty, Ending, StateHash, Tick, printable};

#[derive(Clone, Debug)]
pub struct RankedRun {
    pub game: String,
    pub rules_hash: String,
    pub mode: Option<String>,
    pub difficulty: Difficulty,
    pub ships: u8,
    /// If it is a daily run.
    pub day: Option<Day>,
    pub score: u64,
    pub ticks: Tick,
    pub is_won: bool,
    /// In milliseconds since 1970.
    pub began: i64,
    pub players: Vec<(String, Fingerprint)>,
    pub signed_by: Fingerprint,
    pub replay_hash: [u8; 32],
    pub seed: u64,
    pub inputs_hash: StateHash,
}

pub fn day_secret(daily_secret: Secret, day: Day) -> Secret {
    daily_secret.derive(&day.to_string())
}

/// Plays it through. `server` is the trusted one that has handed it in. Fails with why it isn't ranked.
pub fn judge(
    replay: &[u8],
    server: Fingerprint,
    daily_secret: Secret,
) -> Result<RankedRun, String> {
    let demands = Demands {
        is_ranked: true,
        rules: AcceptedRules::Any,
        signers: vec![server],
        ..Demands::default()
    };
    let report = verify_against(replay, &demands, || true);
    let (Verdict::Verified, Some(signed)) = (report.verdict, report.signature.run()) else {
        return Err(match report.verdict {
            Verdict::NotRanked => report.refusals.join("; "),
            verdict => format!("its replay is {verdict}"),
        });
    };
    let Statement { began, seed_source, pilots, .. } = &signed.statement;
    let (game, seed) = (report.game.unwrap_or_default(), report.seed.unwrap_or_default());
    let day = match *seed_source {
        SeedSource::Given => return Err("its seed was not of the server's choosing".into()),
        SeedSource::Drawn => None,
        SeedSource::Daily(day) if seed == daily_seed(day_secret(daily_secret, day), &game) => {
            Some(day)
        }
        SeedSource::Daily(_) => return Err("its seed is not that day's".into()),
    };
    if pilots.len() >= Statement::MAX_PILOTS {
        return Err("too many people took turns in it".into());
    }
    let players = pilots.iter().map(|pilot| Some((printable(&pilot.name), pilot.key?)));
    Ok(RankedRun {
        game,
        rules_hash: report.rules_hash.unwrap_or_default(),
        mode: report.mode,
        difficulty: report.difficulty.unwrap_or_default(),
        ships: report.ships as u8,
        day,
        score: report.score.unwrap_or_default(),
        ticks: report.ticks,
        is_won: report.ending == Some(Ending::Won),
        began: *began,
        players: players.collect::<Option<_>>().ok_or("someone played without a key")?,
        signed_by: signed.server,
        replay_hash: signed.replay_hash,
        seed,
        inputs_hash: report.inputs_hash.unwrap_or(StateHash(0)),
    })
}
