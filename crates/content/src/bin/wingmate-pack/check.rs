//! `check`: every problem at once, and then what bots find by playing.

use crate::tally::tally;
use crate::trials::{self, Played, clock};
use crate::{format_notes, map_notes};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use wingmate_content::bot_playtest::{self, Trial};
use wingmate_content::disk::{self, Library, LooseMap, LoosePattern, StoredPack};
use wingmate_content::{Pack, Problem, Problems, Severity, builtin_game};
use wingmate_sim::{Ending, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A pack's folder or file, a built-in game, a BulletML file, or a Tiled map
    path: PathBuf,
    /// Let the bots play only from this stage, or this boss phase
    #[arg(long, value_name = "STAGE[:PHASE]")]
    from: Option<String>,
    /// Also fail on a warning, and on a game that bots can't finish
    #[arg(long)]
    strict: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Findings {
    /// With the warnings.
    problems: Vec<Problem>,
    /// Only for a whole pack of format 2 or later: Wingmate 0.1.0 failed any other on a warning.
    forgives_warnings: bool,
    /// These never fail a check.
    notes: Vec<String>,
    played: Vec<Played>,
    /// The files of its folder that the game doesn't use.
    left_out: Vec<String>,
    /// Pictures that are drawn with fewer pixels than they have, and with how many.
    coarse: Vec<(String, [u32; 2])>,
}

impl Findings {
    fn is_ok(&self) -> bool {
        self.problems.iter().all(|it| self.forgives_warnings && it.severity == Severity::Warning)
    }
}

/// Exits 2 if there are problems. A cap is only reported: a game plays on at one.
pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    let Args { path, from, json: as_json, .. } = args;
    let is_one_file = LooseMap::is_one(path) || LoosePattern::is_one(path);
    ensure!(from.is_none() || !is_one_file, "--from is for a pack, not for one pattern or map");
    if LooseMap::is_one(path) {
        return crate::check_map::run(path, *as_json);
    }
    let findings = match load_and_play(args, library) {
        Ok(found) => found,
        Err(error) => Findings { problems: error.downcast::<Problems>()?.0, ..Findings::default() },
    };
    let text = if *as_json { json_report(&findings) } else { text_report(&findings) };
    writeln!(std::io::stdout(), "{text}")?;
    Ok(if findings.is_ok() { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

/// Any other file of a pack than a pattern stands for the whole pack.
fn load_and_play(args: &Args, library: &Library) -> Result<Findings> {
    let path: &Path = &args.path;
    if LoosePattern::is_one(path) {
        let (Pack { rules, warnings, .. }, setup) = LoosePattern::find(path)?.load()?;
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        let played = trials::play_pattern(&rules, setup.start, &name);
        return Ok(Findings { problems: warnings, played, ..Findings::default() });
    }
    let game = match path.is_file() && !StoredPack::is_one_file(path) {
        false => path.into(),
        true => disk::enclosing_pack(&disk::real_path(path)?).with_context(|| {
            format!("{} is not a pattern, a map, or a file in a pack's folder", path.display())
        })?,
    };
    let (pack, left_out) = library.open(&game)?.compile()?;
    let is_of_format_1 = pack.files.format() == 1;
    let mut notes = if is_of_format_1 { format_notes::notes(&pack) } else { Vec::new() };
    let name = &pack.rules.name;
    if builtin_game(name).is_some_and(|builtin| builtin.hash() != pack.files.hash()) {
        notes.push(format!(
            "`{name}` is a built-in game; to install this, change `name` in pack.toml"
        ));
    }
    notes.extend(map_notes::notes(&pack, &left_out));
    let Pack { rules, art, sounds, warnings: mut problems, .. } = pack;
    let undecoded = sounds.try_decoding(&rules);
    if is_of_format_1 {
        // As a warning, it would fail a pack that passed in 0.1.0.
        notes.extend(undecoded.iter().map(|it| format!("{}:{}: {}", it.file, it.line, it.cause)));
    } else {
        problems.extend(undecoded);
    }
    let (coarse, undrawn) = art.try_drawing(&rules);
    let coarse = coarse.into_iter().map(|(path, size)| (path.into(), size)).collect();
    problems.extend(undrawn);
    let mut played = trials::play_games(&rules, args.from.as_deref(), args.strict)?;
    if args.strict {
        let mut faults: Vec<_> = played.iter_mut().filter_map(|it| it.unfinished.take()).collect();
        faults.dedup_by(|a, b| (&a.file, a.line) == (&b.file, b.line));
        problems.extend(faults);
    }
    let forgives_warnings = !args.strict && !is_of_format_1;
    Ok(Findings { problems, forgives_warnings, notes, played, left_out, coarse })
}

fn text_report(Findings { problems, notes, played, left_out, coarse, .. }: &Findings) -> String {
    let mut lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    for game @ Played { from, mode, trial, .. } in played {
        let Trial { ticks, hits, peak_bullets, peak_actors, .. } = trial;
        let verb = match (trial.ending, trial.wave) {
            (Some(Ending::Won), _) => "reached the end in".into(),
            (Some(_), _) => "lost after".into(),
            (None, 0) => "played, with no end, for".into(),
            (None, wave) => format!("came to wave {wave}, with no end, in"),
        };
        let mode = mode.as_ref().map(|mode| format!(", in the mode `{mode}`")).unwrap_or_default();
        lines.push(format!(
            "{from}{mode}: {} {verb} {}; hits taken: {hits}, peak bullets: {peak_bullets}, peak actors: {peak_actors}",
            game.team(),
            clock(*ticks)
        ));
        lines.extend(
            game.unfinished.iter().map(|it| format!("  {}:{}: {}", it.file, it.line, it.cause)),
        );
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
    lines.extend(notes.iter().map(|note| format!("note: {note}")));
    lines.push(tally(problems));
    lines.join("\n")
}

fn json_report(findings: &Findings) -> String {
    let Findings { problems, notes, played, left_out, coarse, .. } = findings;
    let trials = || played.iter().map(|played| &played.trial);
    let caps: std::collections::BTreeSet<&str> = trials()
        .flat_map(|trial| trial.caps.keys())
        .map(|&cap| bot_playtest::explain(cap).0)
        .collect();
    let each = played.iter().map(|Played { from, mode, difficulty, players, trial, is_endless, .. }| {
        json!({
            "from": from, "difficulty": difficulty, "players": players, "ticks": trial.ticks, "ending": trial.ending,
            "score": trial.score, "wave": trial.wave, "hits": trial.hits, "mode": mode, "endless": is_endless,
        })
    });
    let report = json!({
        "ok": findings.is_ok(),
        "problems": problems,
        "notes": notes,
        "peak_bullets": trials().map(|trial| trial.peak_bullets).max(),
        "peak_actors": trials().map(|trial| trial.peak_actors).max(),
        "caps": caps,
        "left_out": left_out,
        "coarse": coarse.iter().map(|(path, _)| path).collect::<Vec<_>>(),
        "trials": each.collect::<Vec<_>>(),
    });
    report.to_string()
}
