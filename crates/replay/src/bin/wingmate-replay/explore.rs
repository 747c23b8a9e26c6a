//! `explore`: searches for a win, or for a way through an attack.

use crate::team_args::TeamArgs;
use crate::{output, progress};
use anyhow::{Result, anyhow};
use clap::value_parser;
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use wingmate_cli::RunArgs;
use wingmate_content::RunOptions;
use wingmate_content::disk::Library;
use wingmate_replay::fuzz::Game;
use wingmate_replay::fuzz::explore::{Explorer, Goal};
use wingmate_sim::{Rules, World, printable};

#[derive(clap::Args)]
pub struct Args {
    /// A built-in or installed game, or a pack's folder
    game: PathBuf,
    /// How long to search
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// Allow no hit and no bomb. From a boss phase, it need last only until that phase ends
    #[arg(long)]
    no_hits: bool,
    #[command(flatten)]
    team: TeamArgs,
    #[command(flatten)]
    run: RunArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The replay to write. It replaces nothing but a replay of bots alone
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, library: &Library) -> Result<ExitCode> {
    let pack = library.load(&args.game)?;
    args.output.as_deref().map(output::check_may_replace).transpose()?;
    let (rules, setup) = (&*pack.rules, RunOptions::from(&args.run).setup(&pack.rules)?);
    let (goal, sought) = match setup.first_start(rules).and_then(|start| start.phase) {
        _ if !args.no_hits => (Goal::Win, "win"),
        None => (Goal::WinUnhit, "win with no hit"),
        Some(_) => (Goal::DodgeAttack, "way through with no hit"),
    };
    let mut explorer = Explorer::new(rules, goal, setup, args.team.ships(rules)?);
    let (started, limit) = (Instant::now(), Duration::from_secs(args.seconds.into()));
    let bar = progress::bar(limit.as_millis() as u64);
    let found = loop {
        explorer.round().map_err(|failure| anyhow!("{}", failure.divergence))?;
        bar.set_position(started.elapsed().as_millis() as u64);
        match explorer.reached() {
            None if started.elapsed() < limit => {}
            found => break found,
        }
    };
    bar.finish_and_clear();
    let game = Game::new(rules).with_source(&pack.files);
    if let Some((path, run)) = args.output.as_ref().zip(found.as_ref()) {
        output::write(path, &game.record_from(run.setup, &run.inputs).unwrap_or_default())?;
    }
    let (seconds, seed, tried, ticks) = (
        started.elapsed().as_secs_f64(),
        setup.seed,
        explorer.ticks(),
        found.map(|it| it.inputs.len()),
    );
    let furthest =
        explorer.furthest().filter(|_| ticks.is_none()).map(|world| whereabouts(&world, rules));
    let effort = format!("on seed {seed}, in {seconds:.1} s and {tried} ticks");
    let line = match (ticks, &furthest) {
        _ if args.json => {
            json!({ "found": ticks.is_some(), "seed": seed, "ticks": ticks, "furthest": furthest, "seconds": seconds, "ticks_tried": tried }).to_string()
        }
        (Some(ticks), _) => format!("found a {sought} {effort}; it lasts {ticks} ticks"),
        (None, furthest) => format!("found no {sought} {effort}; it got {}", furthest.as_deref().unwrap_or("nowhere")),
    };
    progress::print(&bar, printable(&line))?;
    Ok(ExitCode::from(u8::from(ticks.is_none())))
}

fn whereabouts(world: &World, rules: &Rules) -> String {
    let mut words = format!("to tick {}", world.tick);
    words.extend(rules.stages.get(world.stage).map(|stage| format!(", in {}", stage.name)));
    words.extend(world.map(rules).map(|map| format!(", on {}", map.path)));
    words.extend((world.wave > 0).then(|| format!(", in wave {}", world.wave)));
    let fight = world.actors.iter().find_map(|actor| actor.fight);
    words.extend(fight.map(|fight| format!(", in the phase {}", rules.phases[fight.phase].name)));
    let script = world.scripts(rules).find(|script| script.is_game);
    let waiting = script.and_then(|script| Some((rules.place_of(script.command)?, script.wait)));
    words.extend(waiting.map(|(place, wait)| format!(", where {place} waits for {wait}")));
    words
}
