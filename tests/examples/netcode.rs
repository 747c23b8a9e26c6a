//! Measures the netcode on the simulated network. `fairness` tries four kinds of link, and the rest
//! have four players at 150 ms, ±20 ms and 5% loss.
//!
//! `cargo run --release -p wingmate-tests --example netcode -- soak|fairness|traffic|joins [MINUTES] [GAME]`
//!
//! It exits 1 if a goal is missed. The goals are those that the tests hold shorter runs to.

use std::process::ExitCode;
use std::sync::Arc;
use wingmate_content::{Pack, builtin_game, builtin_names};
use wingmate_protocol::Stats;
use wingmate_sim::rules::{ArenaKind, Id};
use wingmate_tests::trials::*;
use wingmate_tests::{Conditions, Goal, Outcome, Pilot, Rig, Verdicts, bullet_field, room};

const SEEDS: u64 = 40;
const NONE: Goal = Goal::AtMost(0.0);
const LATE_PERCENT: Goal = Goal::AtMost(MOST_LATE_PERCENT);
const TICKS_EARLY: Goal = Goal::AtMost(4.0);
const HITS_AN_HOUR: f64 = 1000.0;
/// A prime, so that few games have starts that it never lands on.
const STARTS_A_STRIDE: usize = 47;
const SITTING_SECONDS: u32 = 180;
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
        Some("fairness") => packs.for_each(|pack| fairness(&pack, minutes, verdicts)),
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
    let Outcome { runs, desyncs, reconnects, inputs, late_inputs, mean_ticks_early } =
        rig.run_for(60.0 * minutes).finish();
    println!(
        "{:>9}: {} runs, {desyncs} desyncs, {reconnects} reconnects; {:.3}% of {inputs} inputs late, {mean_ticks_early:.2} ticks early",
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

/// Three minutes from each of the game's starts in turn, until it `is_enough`.
fn trial(pack: &Arc<Pack>, mut trial: Trial, is_enough: impl Fn(&Trial) -> bool) -> Trial {
    // In strides, so that even a short trial sees each stage.
    for start in (0..).step_by(STARTS_A_STRIDE) {
        trial.play(pack, start, SITTING_SECONDS);
        if is_enough(&trial) {
            break;
        }
    }
    trial
}

fn fairness(pack: &Arc<Pack>, minutes: f64, verdicts: &mut Verdicts) {
    let lasts = |minutes: f64| move |it: &Trial| it.seconds >= 60.0 * minutes;
    let has_hits = |it: &Trial| f64::from(it.total(|it| it.hits)) >= HITS_AN_HOUR * minutes / 60.0;
    for links in [Links::Bad, Links::Wifi, Links::Phone, Links::OneFarOff] {
        let it =
            trial(pack, Trial::new(links, Measures::All), |it| lasts(minutes)(it) && has_hits(it));
        let (late, unfair, hits) = (it.late_percent(), it.unfair_percent(), it.total(|it| it.hits));
        println!(
            "{}, {links:?}, {:.0} minutes: {late:.3}% late{}; of {hits} hits {} a surprise and {} taken back, {unfair:.2}%{}",
            pack.rules.name,
            it.seconds / 60.0,
            judged(late, Some(LATE_PERCENT), verdicts),
            it.total(|it| it.surprise_hits),
            it.total(|it| it.hits_taken_back),
            judged(unfair, Some(Goal::AtMost(MOST_UNFAIR_PERCENT)), verdicts),
        );
        println!(
            "    ruled as shown: {} out, {} in; a player a minute: {:.2} enemies revived, {:.2} hazards dropped; corrections {:.1} px/s; latency {:.1} ticks",
            it.hits_spared,
            it.hits_upheld,
            it.a_minute(|it| it.revived_enemies),
            it.a_minute(|it| it.dropped_hazards),
            it.corrections(),
            it.mean_latency(),
        );
        if links == Links::OneFarOff {
            let far = |of: fn(&Stats) -> u32| it.far_off.iter().map(of).sum::<u32>();
            println!(
                "    the fourth: {:.2}% late; {} of {} hits a surprise or taken back",
                percent(far(|it| it.late_inputs), far(|it| it.inputs)),
                far(|it| it.surprise_hits + it.hits_taken_back),
                far(|it| it.hits),
            );
            let alone = trial(pack, Trial::new(Links::ThreeGood, Measures::All), lasts(minutes));
            let ratio = it.corrections() / alone.corrections();
            println!(
                "    without the fourth: latency {:.1} ticks; corrections {:.1} px/s, so {ratio:.2} times{}",
                alone.mean_latency(),
                alone.corrections(),
                judged(ratio, Some(Goal::AtMost(MOST_CORRECTIONS)), verdicts),
            );
        }
        // A control must miss. It stops once it has too many for the whole trial to have made up for.
        let allowed = f64::from(hits) * MOST_UNFAIR_PERCENT / 100.0;
        let has_missed = |it: &Trial| {
            f64::from(it.total(|it| it.surprise_hits + it.hits_taken_back)) > 3.0 * allowed.max(1.0)
        };
        let off = trial(pack, Trial::new(links, Measures::NoFairHits), |off| {
            has_missed(off) || off.seconds >= it.seconds
        });
        let unfair = off.unfair_percent();
        let goal = judged(unfair, Some(Goal::AtLeast(MOST_UNFAIR_PERCENT)), verdicts);
        println!(
            "    control, no fair hits: {unfair:.2}% of {} hits{goal}",
            off.total(|it| it.hits)
        );
        if matches!(links, Links::Wifi | Links::Phone) {
            let late = trial(pack, Trial::new(links, Measures::NoWaiting), |_| true).late_percent();
            let goal = judged(late, Some(Goal::AtLeast(MOST_LATE_PERCENT)), verdicts);
            println!("    control, no waiting: {late:.2}% late{goal}");
        }
    }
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
