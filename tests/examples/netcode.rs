//! Measures the netcode on the simulated network: four players, 150 ms, ±20 ms and 5% loss.
//!
//! `cargo run --release -p wingmate-tests --example netcode -- soak|fairness|traffic|joins [MINUTES] [GAME]`
//!
//! It exits 1 if a goal is missed. The goals are those that the tests hold shorter runs to.

use std::process::ExitCode;
use std::sync::Arc;
use wingmate_content::{Pack, builtin_game, builtin_names};
use wingmate_sim::rules::{ArenaKind, Id};
use wingmate_tests::{Conditions, Goal, Outcome, Pilot, Rig, Verdicts, bullet_field, room};

const SEEDS: u64 = 40;
const NONE: Goal = Goal::AtMost(0.0);
const LATE_PERCENT: Goal = Goal::AtMost(0.5);
const TICKS_EARLY: Goal = Goal::AtMost(4.0);
const SURPRISE_PERCENT: Goal = Goal::AtMost(1.0);
const KILOBYTES_WITH_KEYS: Goal = Goal::AtMost(5.0);
const SECONDS_TO_JOIN: Goal = Goal::AtMost(2.0);
const SECONDS_TO_RESUME: Goal = Goal::AtMost(1.0);

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let minutes: f64 =
        args.get(1).map_or(60.0, |minutes| minutes.parse().expect("a number of minutes"));
    let games = args.get(2).map_or(builtin_names().collect(), |game| vec![game.as_str()]);
    let compile = |game| Pack::compile(builtin_game(game).expect("a built-in game")).unwrap();
    let (packs, verdicts) =
        (games.into_iter().map(compile).map(Arc::new), &mut Verdicts::default());
    match args.first().map(String::as_str) {
        Some("soak") => packs.for_each(|pack| soak(&pack, minutes, verdicts)),
        Some("fairness") => packs.for_each(|pack| {
            [true, false].into_iter().for_each(|is_on| fairness(&pack, is_on, minutes, verdicts))
        }),
        Some("traffic") => traffic(packs, minutes, verdicts),
        Some("joins") => joins(verdicts),
        _ => {
            eprintln!("say soak, fairness, traffic or joins");
            return ExitCode::from(2);
        }
    }
    verdicts.exit_code()
}

fn percent(part: impl Into<u64>, whole: impl Into<u64>) -> f64 {
    100.0 * part.into() as f64 / whole.into().max(1) as f64
}

fn judged(figure: f64, goal: Option<Goal>, verdicts: &mut Verdicts) -> String {
    goal.map(|goal| format!(" (goal {})", verdicts.judge(figure, goal))).unwrap_or_default()
}

/// One connection each for the whole time, through as many runs as that takes.
fn soak(pack: &Arc<Pack>, minutes: f64, verdicts: &mut Verdicts) {
    let mut config = room(pack.clone());
    // Pilots this clumsy would spend an adventure's whole hour on its first errand.
    if pack.rules.arena.kind == ArenaKind::Maps {
        config.setup.start = Id::new(1);
    }
    let mut rig = Rig::with_four(config, Pilot::Human, Conditions::bad(), 1);
    let Outcome {
        runs,
        desyncs,
        reconnects,
        hits,
        surprise_hits,
        inputs,
        late_inputs,
        mean_ticks_early,
    } = rig.run_for(60.0 * minutes).finish();
    println!(
        "{:>9}: {} runs, {desyncs} desyncs, {reconnects} reconnects; {surprise_hits} of {hits} hits a surprise; {:.3}% of {inputs} inputs late, {mean_ticks_early:.2} ticks early",
        pack.rules.name,
        runs.len(),
        percent(late_inputs, inputs)
    );
    println!(
        "{:>9}: desyncs {}, reconnects {}, % late {}, ticks early {}",
        "goals",
        verdicts.judge(desyncs.into(), NONE),
        verdicts.judge(reconnects.into(), NONE),
        verdicts.judge(percent(late_inputs, inputs), LATE_PERCENT),
        verdicts.judge(mean_ticks_early, TICKS_EARLY),
    );
}

/// Three minutes from each of the game's starts in turn, until the time is up.
fn fairness(pack: &Arc<Pack>, fair_hits: bool, minutes: f64, verdicts: &mut Verdicts) {
    let (mut hits, mut surprises) = (0, 0);
    for (seed, (start, _)) in
        (0..(minutes / 3.0).ceil() as u64).zip(pack.rules.starts.iter().cycle())
    {
        let mut config = room(pack.clone());
        (config.fair_hits, config.setup.start) = (fair_hits, start);
        let outcome =
            Rig::with_four(config, Pilot::Human, Conditions::bad(), seed).run_for(180.0).finish();
        (hits, surprises) = (hits + outcome.hits, surprises + outcome.surprise_hits);
    }
    let setting = if fair_hits { "on" } else { "off" };
    let share = percent(surprises, hits);
    let goal = judged(share, fair_hits.then_some(SURPRISE_PERCENT), verdicts);
    println!(
        "{:>9}, fair hits {setting:>3}: {surprises} of {hits} hits a surprise, {share:.2}%{goal}",
        pack.rules.name,
    );
}

fn traffic(packs: impl Iterator<Item = Arc<Pack>>, minutes: f64, verdicts: &mut Verdicts) {
    let fields = [100, 50_000].map(|bullets| (format!("{bullets} bullets"), bullet_field(bullets)));
    for (name, pack) in packs.map(|pack| (pack.rules.name.clone(), pack)).chain(fields) {
        let [keys, sticks] = [Pilot::Keys, Pilot::Stick].map(|pilot| {
            let mut config = room(pack.clone());
            config.setup.harmless = true;
            let mut rig = Rig::with_four(config, pilot, Conditions::bad(), 1);
            let [up, down] = rig.traffic_over(60.0 * minutes).map(|bytes| bytes / 1000.0);
            let outcome = rig.finish();
            let goal = matches!(pilot, Pilot::Keys).then_some(KILOBYTES_WITH_KEYS);
            let goal = judged(up.max(down), goal, verdicts);
            format!(
                "{up:.2} up, {down:.2} down{goal}, {:.2}% late, {:.2} early",
                percent(outcome.late_inputs, outcome.inputs),
                outcome.mean_ticks_early
            )
        });
        println!("{name:>13}, kB/s: keys {keys}; sticks {sticks}");
    }
}

fn joins(verdicts: &mut Verdicts) {
    let times = (0..SEEDS).map(|seed| {
        let mut rig = Rig::new(room(bullet_field(10_000)), seed);
        rig.join(Some(Pilot::Keys), Conditions::bad());
        let late = rig.run_for(8.0).join(Some(Pilot::Keys), Conditions::bad());
        let welcomed = rig.run_until(30.0, |rig| !rig.clients[late].session.seats().is_empty());
        let shown =
            welcomed + rig.run_until(30.0, |rig| rig.clients[late].session.view().is_some());
        let joining = shown + rig.time_until_in_play(late);
        rig.run_for(3.0).set_outage(late, true).run_for(5.0).set_outage(late, false);
        [welcomed, shown, joining, rig.time_until_in_play(late)]
    });
    let times: Vec<[f64; 4]> = times.collect();
    let columns = [
        ("given a seat", None),
        ("shown 10,000 bullets", None),
        ("in play", Some(SECONDS_TO_JOIN)),
        ("resuming after a 5 s outage", Some(SECONDS_TO_RESUME)),
    ];
    for (column, (what, goal)) in columns.into_iter().enumerate() {
        let mut seconds: Vec<f64> = times.iter().map(|pair| pair[column]).collect();
        seconds.sort_by(f64::total_cmp);
        let [median, ninth, worst] =
            [5, 9, 10].map(|tenths| seconds[(seconds.len() * tenths / 10).min(seconds.len() - 1)]);
        println!(
            "{what}: median {median:.2} s, nine in ten within {ninth:.2} s, worst of {SEEDS} {worst:.2} s{}",
            judged(worst, goal, verdicts)
        );
    }
}
