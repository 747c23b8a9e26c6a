//! `check`: every problem at once, and then what bots find by playing.

use anyhow::{Context, Error, Result, ensure};
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use wingmate_content::bot_playtest::{self, Trial};
use wingmate_content::disk::{self, Library, LooseMap, LoosePattern, StoredPack};
use wingmate_content::{Pack, Problem, Problems, Severity, find_start};
use wingmate_sim::rules::{Command, Id, Start};
use wingmate_sim::{Difficulty, Ending, Rules, Setup, TICKS_PER_SECOND, printable};

const GAME_TICKS: u32 = 15 * 60 * TICKS_PER_SECOND;
const PATTERN_TICKS: u32 = 30 * TICKS_PER_SECOND;
const MAX_GAMES: usize = 8;
/// The gentlest case and the fiercest.
const TEAMS: [(Difficulty, usize); 2] = [(Difficulty::Easy, 1), (Difficulty::Hard, 4)];

struct Played {
    /// The stage that it began at, or the pattern.
    from: String,
    difficulty: Difficulty,
    players: usize,
    trial: Trial,
}

#[derive(Default)]
struct Findings {
    /// With the warnings.
    problems: Vec<Problem>,
    played: Vec<Played>,
    /// The files of its folder that the game doesn't use.
    left_out: Vec<String>,
    /// Pictures that are drawn with fewer pixels than they have, and with how many.
    coarse: Vec<(String, [u32; 2])>,
}

/// Exits 2 if there are problems. A cap is only reported: a game plays on at one.
pub fn run(path: &Path, from: Option<&str>, as_json: bool, library: &Library) -> Result<ExitCode> {
    let is_one_file = LooseMap::is_one(path) || LoosePattern::is_one(path);
    ensure!(from.is_none() || !is_one_file, "--from is for a pack, not for one pattern or map");
    if LooseMap::is_one(path) {
        return crate::check_map::run(path, as_json);
    }
    let findings = match load_and_play(path, from, library) {
        Ok(found) => found,
        Err(error) => Findings { problems: error.downcast::<Problems>()?.0, ..Findings::default() },
    };
    let text = if as_json { json_report(&findings) } else { text_report(&findings) };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(if findings.problems.is_empty() { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

/// Any other file of a pack than a pattern stands for the whole pack.
fn load_and_play(path: &Path, from: Option<&str>, library: &Library) -> Result<Findings> {
    if LoosePattern::is_one(path) {
        let (Pack { rules, warnings, .. }, setup) = LoosePattern::find(path)?.load()?;
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let played = play(&rules, setup.start, &name, PATTERN_TICKS).into();
        return Ok(Findings { problems: warnings, played, ..Findings::default() });
    }
    let game = match path.is_file() && !StoredPack::is_one_file(path) {
        false => path.into(),
        true => disk::enclosing_pack(&path.canonicalize()?).with_context(|| {
            format!("{} is not a pattern, a map, or a file in a pack's folder", path.display())
        })?,
    };
    let (Pack { rules, art, mut warnings, .. }, left_out) = library.open(&game)?.compile()?;
    let (coarse, undrawn) = art.try_drawing(&rules);
    let coarse = coarse.into_iter().map(|(path, size)| (path.into(), size)).collect();
    warnings.extend(undrawn);
    let starts = match from {
        Some(from) => vec![find_start(&rules, from).map_err(Error::msg)?],
        None => separate_games(&rules),
    };
    let stage = |start: Id<Start>| &rules.stages[rules.starts[start].stage].name;
    let played = starts.into_iter().flat_map(|start| play(&rules, start, stage(start), GAME_TICKS));
    Ok(Findings { problems: warnings, played: played.collect(), left_out, coarse })
}

fn play(rules: &Rules, start: Id<Start>, from: &str, max_ticks: u32) -> [Played; 2] {
    TEAMS.map(|(difficulty, players)| {
        // Harmless hits let the bots see the whole game, however hard it is.
        let setup = Setup { start, difficulty, harmless: true, ..Setup::seeded(1) };
        let trial = bot_playtest::play(rules, setup, players, max_ticks);
        Played { from: from.into(), difficulty, players, trial }
    })
}

/// The game itself, and the first few stages that `play` doesn't list.
fn separate_games(rules: &Rules) -> Vec<Id<Start>> {
    let follows_an_end = |start: &Start| {
        matches!(rules.commands.get(Id::new(start.command.0.wrapping_sub(1))), Some(Command::Win))
    };
    let starts = rules
        .starts
        .iter()
        .filter(|(id, start)| id.0 == 0 || (start.phase.is_none() && follows_an_end(start)));
    starts.map(|(id, _)| id).take(MAX_GAMES).collect()
}

fn text_report(Findings { problems, played, left_out, coarse }: &Findings) -> String {
    let mut lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    for Played { from, difficulty, players, trial } in played {
        let Trial { ticks, hits, peak_bullets, peak_actors, .. } = trial;
        let team = if *players == 1 { "1 bot".into() } else { format!("{players} bots") };
        let verb = match trial.wave {
            _ if trial.ending == Some(Ending::Won) => "reached the end in".into(),
            0 => "played, with no end, for".into(),
            wave => format!("came to wave {wave}, with no end, in"),
        };
        let seconds = ticks.0 / TICKS_PER_SECOND;
        lines.push(format!(
            "{from}: {team} on {difficulty} {verb} {}:{:02}; hits taken: {hits}, peak bullets: {peak_bullets}, peak actors: {peak_actors}",
            seconds / 60,
            seconds % 60
        ));
        for (&cap, tick) in &trial.caps {
            let (name, mend) = bot_playtest::explain(cap);
            lines.push(format!(
                "  the cap on `{name}` was reached at tick {tick}\n    mend: {mend}"
            ));
        }
    }
    lines.extend(coarse.iter().map(|(path, [width, height])| {
        format!("{path} is slow to draw, so it gets only {width} by {height} pixels")
    }));
    if !left_out.is_empty() {
        lines.push("The game doesn't use these, so they are never sent or installed:".into());
        lines.extend(left_out.iter().map(|path| format!("  {}", printable(path))));
    }
    lines.push(tally(problems));
    lines.join("\n")
}

pub fn tally(problems: &[Problem]) -> String {
    let counted =
        |(severity, noun)| match problems.iter().filter(|it| it.severity == severity).count() {
            0 => None,
            1 => Some(format!("1 {noun}")),
            count => Some(format!("{count} {noun}s")),
        };
    let counts = [(Severity::Error, "problem"), (Severity::Warning, "warning")];
    let counts: Vec<String> = counts.into_iter().filter_map(counted).collect();
    if counts.is_empty() { "No problems.".into() } else { counts.join(", and ") + "." }
}

fn json_report(Findings { problems, played, left_out, coarse }: &Findings) -> String {
    let trials = || played.iter().map(|played| &played.trial);
    let caps: std::collections::BTreeSet<&str> = trials()
        .flat_map(|trial| trial.caps.keys())
        .map(|&cap| bot_playtest::explain(cap).0)
        .collect();
    let each = played.iter().map(|Played { from, difficulty, players, trial }| {
        json!({
            "from": from, "difficulty": difficulty, "players": players, "ticks": trial.ticks, "ending": trial.ending,
            "score": trial.score, "wave": trial.wave, "hits": trial.hits,
        })
    });
    let report = json!({
        "ok": problems.is_empty(),
        "problems": problems,
        "peak_bullets": trials().map(|trial| trial.peak_bullets).max(),
        "peak_actors": trials().map(|trial| trial.peak_actors).max(),
        "caps": caps,
        "left_out": left_out,
        "coarse": coarse.iter().map(|(path, _)| path).collect::<Vec<_>>(),
        "trials": each.collect::<Vec<_>>(),
    });
    report.to_string()
}
