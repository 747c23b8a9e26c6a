//! `check`: every problem at once, and then what bots find by playing.

use anyhow::Result;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use wingmate_content::store::{Library, LooseMap, LoosePattern};
use wingmate_content::trial::{self, Trial};
use wingmate_content::{Pack, Problem, Problems};
use wingmate_sim::{Difficulty, Ending, Setup, TICKS_PER_SECOND};

const GAME_TICKS: u32 = 15 * 60 * TICKS_PER_SECOND;
const PATTERN_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The gentlest case and the fiercest.
const TEAMS: [(Difficulty, usize); 2] = [(Difficulty::Easy, 1), (Difficulty::Hard, 4)];

type Played = (Difficulty, usize, Trial);

/// Exits 2 if there are problems. A cap is only reported: a game plays on at one.
pub fn run(path: &Path, as_json: bool, library: &Library) -> Result<ExitCode> {
    if LooseMap::is_one(path) {
        return crate::check_map::run(path, as_json);
    }
    let is_manifest = path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("pack.toml"));
    let (loaded, max_ticks) = if path.is_file() && !is_manifest {
        (LoosePattern::find(path)?.load(), PATTERN_TICKS)
    } else {
        let game = if is_manifest { path.with_file_name(".") } else { path.into() };
        // Harmless hits let the bots see the whole game, however hard it is.
        (
            library.load(&game).map(|pack| (pack, Setup { harmless: true, ..Setup::seeded(1) })),
            GAME_TICKS,
        )
    };
    let (problems, played): (Vec<Problem>, Vec<Played>) = match loaded {
        Ok((Pack { rules, missing_looks, .. }, setup)) => {
            let play = |(difficulty, players)| {
                (
                    difficulty,
                    players,
                    trial::play(&rules, Setup { difficulty, ..setup }, players, max_ticks),
                )
            };
            (missing_looks, TEAMS.map(play).into())
        }
        Err(error) => (error.downcast::<Problems>()?.0, Vec::new()),
    };
    let text =
        if as_json { json_report(&problems, &played) } else { text_report(&problems, &played) };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(if problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

fn text_report(problems: &[Problem], played: &[Played]) -> String {
    let mut lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    for (difficulty, players, trial) in played {
        let Trial { ticks, hits, peak_bullets, peak_actors, .. } = trial;
        let team = if *players == 1 { "1 bot".into() } else { format!("{players} bots") };
        let verb = if trial.ending == Some(Ending::Won) { "reached the end in" } else { "played" };
        let seconds = ticks.0 / TICKS_PER_SECOND;
        lines.push(format!(
            "{team} on {difficulty} {verb} {}:{:02}; hits taken: {hits}, peak bullets: {peak_bullets}, peak actors: {peak_actors}",
            seconds / 60,
            seconds % 60
        ));
        for (&cap, tick) in &trial.caps {
            let (name, mend) = trial::explain(cap);
            lines.push(format!(
                "  the cap on `{name}` was reached at tick {tick}\n    mend: {mend}"
            ));
        }
    }
    lines.push(tally(problems));
    lines.join("\n")
}

pub fn tally(problems: &[Problem]) -> String {
    match problems.len() {
        0 => "No problems.".into(),
        1 => "1 problem.".into(),
        count => format!("{count} problems."),
    }
}

fn json_report(problems: &[Problem], played: &[Played]) -> String {
    let trials = || played.iter().map(|(_, _, trial)| trial);
    let caps: std::collections::BTreeSet<&str> =
        trials().flat_map(|trial| trial.caps.keys()).map(|&cap| trial::explain(cap).0).collect();
    let each = played.iter().map(|(difficulty, players, trial)| {
        json!({
            "difficulty": difficulty, "players": players, "ticks": trial.ticks, "ending": trial.ending,
            "score": trial.score, "wave": trial.wave, "hits": trial.hits,
        })
    });
    let report = json!({
        "ok": problems.is_empty(),
        "problems": problems,
        "peak_bullets": trials().map(|trial| trial.peak_bullets).max(),
        "peak_actors": trials().map(|trial| trial.peak_actors).max(),
        "caps": caps,
        "trials": each.collect::<Vec<_>>(),
    });
    report.to_string()
}
