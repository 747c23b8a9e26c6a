//! Measures the netcode on the simulated network: four players, 150 ms, ±20 ms and 5% loss.
//!
//! `cargo run --release -p wingmate-tests --example netcode -- soak|fairness|traffic|joins [MINUTES] [GAME]`

use std::sync::Arc;
use wingmate_content::{Pack, builtin_game, builtin_names};
use wingmate_tests::{Conditions, Outcome, Pilot, Rig, bullet_field, room};

const SEEDS: u64 = 40;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let minutes: f64 =
        args.get(1).map_or(60.0, |minutes| minutes.parse().expect("a number of minutes"));
    let games = builtin_names().filter(|name| args.get(2).is_none_or(|wanted| wanted == name));
    let packs = games.map(|name| Arc::new(Pack::compile(builtin_game(name).unwrap()).unwrap()));
    match args.first().map(String::as_str) {
        Some("soak") => packs.for_each(|pack| soak(&pack, minutes)),
        Some("fairness") => packs.for_each(|pack| {
            [true, false].into_iter().for_each(|is_on| fairness(&pack, is_on, minutes))
        }),
        Some("traffic") => traffic(packs, minutes),
        Some("joins") => joins(),
        _ => eprintln!("say soak, fairness, traffic or joins"),
    }
}

fn percent(part: impl Into<u64>, whole: impl Into<u64>) -> f64 {
    100.0 * part.into() as f64 / whole.into().max(1) as f64
}

/// One connection each for the whole time, through as many runs as that takes.
fn soak(pack: &Arc<Pack>, minutes: f64) {
    let mut rig = Rig::with_four(room(pack.clone()), Pilot::Human, Conditions::bad(), 1);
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
}

/// Three minutes from each of the game's starts in turn, until the time is up.
fn fairness(pack: &Arc<Pack>, fair_hits: bool, minutes: f64) {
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
    println!(
        "{:>9}, fair hits {setting:>3}: {surprises} of {hits} hits a surprise ({:.2}%)",
        pack.rules.name,
        percent(surprises, hits)
    );
}

fn traffic(packs: impl Iterator<Item = Arc<Pack>>, minutes: f64) {
    let fields = [100, 50_000].map(|bullets| (format!("{bullets} bullets"), bullet_field(bullets)));
    for (name, pack) in packs.map(|pack| (pack.rules.name.clone(), pack)).chain(fields) {
        let [keys, sticks] = [Pilot::Keys, Pilot::Stick].map(|pilot| {
            let mut config = room(pack.clone());
            config.setup.harmless = true;
            let mut rig = Rig::with_four(config, pilot, Conditions::bad(), 1);
            let [up, down] = rig.traffic_over(60.0 * minutes).map(|bytes| bytes / 1000.0);
            let outcome = rig.finish();
            format!(
                "{up:.2} up, {down:.2} down, {:.2}% late, {:.2} early",
                percent(outcome.late_inputs, outcome.inputs),
                outcome.mean_ticks_early
            )
        });
        println!("{name:>13}, kB/s: keys {keys}; sticks {sticks}");
    }
}

fn joins() {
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
    for (column, what) in
        ["given a seat", "shown 10,000 bullets", "in play", "resuming after a 5 s outage"]
            .into_iter()
            .enumerate()
    {
        let mut seconds: Vec<f64> = times.iter().map(|pair| pair[column]).collect();
        seconds.sort_by(f64::total_cmp);
        let [median, ninth, worst] =
            [5, 9, 10].map(|tenths| seconds[(seconds.len() * tenths / 10).min(seconds.len() - 1)]);
        println!(
            "{what}: median {median:.2} s, nine in ten within {ninth:.2} s, worst of {SEEDS} {worst:.2} s"
        );
    }
}
