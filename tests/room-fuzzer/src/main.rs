//! Plays a range of seeds, and stops at the first that fails.

use clap::Parser;
use std::process::{ExitCode, exit};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use wingmate_room_fuzzer::{Check, Outcome, Schedule, Seen, Tally, play, shrink};

/// Thousands of times what a seed takes.
const LONGEST_SEED: Duration = Duration::from_secs(60);

static SEED_IN_PLAY: AtomicU64 = AtomicU64::new(0);

#[derive(Parser)]
#[command(about)]
struct Options {
    /// The first seed.
    #[arg(long, value_name = "SEED", default_value_t = 0)]
    from: u64,
    /// How many seeds to play.
    #[arg(long, value_name = "COUNT", default_value_t = 1000)]
    seeds: u64,
    /// Pass over failures of any other check.
    #[arg(long, value_name = "CHECK", value_parser = check_named)]
    only: Option<Check>,
}

fn main() -> ExitCode {
    let Options { from, seeds, only } = Options::parse();
    std::thread::spawn(watch_for_an_endless_loop);
    let (began, mut tally, mut millis) = (Instant::now(), Tally::default(), 0);
    for seed in (0..seeds).map(|count| from.wrapping_add(count)) {
        SEED_IN_PLAY.store(seed, Ordering::Relaxed);
        let outcome = play(&Schedule::from_seed(seed));
        if let Some(&check) = outcome.failures.keys().find(|&&it| only.unwrap_or(it) == it) {
            println!("seed {seed} fails, found after {:.2?}", began.elapsed());
            explain(seed, check, &outcome);
            return ExitCode::FAILURE;
        }
        tally.add(&outcome.tally);
        millis += outcome.now.as_millis();
    }
    Seen::ALL.iter().for_each(|&seen| println!("{:>12} {seen:?}", tally.of(seen)));
    let (seconds, took) = (millis / 1000, began.elapsed());
    let checks = only.map_or("every check".into(), |check| format!("{check:?}"));
    println!("{seeds} seeds from {from} pass {checks}: {seconds} s of virtual time in {took:.1?}");
    ExitCode::SUCCESS
}

fn explain(seed: u64, check: Check, outcome: &Outcome) {
    outcome.failures.values().for_each(|failure| println!("  {failure}"));
    println!("repeat it with: --from {seed} --seeds 1");
    // A panic has been printed once, and shrinking would repeat it for each step.
    std::panic::set_hook(Box::new(|_| {}));
    let shrunk = shrink(Schedule::from_seed(seed), |it| play(it).failures.contains_key(&check));
    println!("\nshrunk to: {shrunk}  {}", play(&shrunk).failures[&check]);
}

/// Virtual time can't notice a call that never returns.
fn watch_for_an_endless_loop() {
    loop {
        let seed = SEED_IN_PLAY.load(Ordering::Relaxed);
        std::thread::sleep(LONGEST_SEED);
        if SEED_IN_PLAY.load(Ordering::Relaxed) == seed {
            println!("seed {seed} fails: it is still running after {LONGEST_SEED:?}");
            exit(1);
        }
    }
}

fn check_named(name: &str) -> Result<Check, String> {
    let named = Check::ALL.iter().find(|check| format!("{check:?}") == name);
    named.copied().ok_or_else(|| format!("give one of {:?}", Check::ALL))
}
