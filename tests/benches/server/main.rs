//! The real `wingmate-server` under load, on loopback. It needs Linux, for `/proc`.
//!
//! - With no argument: its CPU a player beside bare quinn's, and its memory a player.
//! - `replicon`: one room's CPU and bytes beside bevy_replicon's.
//! - `soak [MINUTES]`: 64 rooms of four bots, with a rude client in the second half.
//! - `heavy`: what a room with two million bullets does to sixteen others, all on one thread.
//! - `capacity`: the most rooms that one core holds. It is a search, with no goal.
//!
//! It exits 1 if any goal is missed.

mod bare;
mod mashers;
mod process;
mod replicon;

use process::{Process, Sample, Served};
use std::process::ExitCode;
use std::thread::sleep;
use std::time::{Duration, Instant};
use wingmate_content::disk::write_folder;
use wingmate_tests::rude::{Misbehaviour, misbehave};
use wingmate_tests::{Goal, Verdicts, bullet_field, metric};

const PLAYERS: u32 = 4;
/// Rooms hold if this share of their ticks are less than a tick late.
const ON_TIME: f64 = 0.99;
const A_TICK: &str = "0.016";

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let verdicts = &mut Verdicts::default();
    match &words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["bare", threads, payload] => bare::serve(number(threads), number(payload)),
        ["soak"] => soak(10, verdicts),
        ["soak", minutes] => soak(number(minutes), verdicts),
        ["replicon"] => replicon::run(verdicts),
        ["heavy"] => heavy(verdicts),
        ["capacity"] => capacity(),
        [] => {
            for scene in [("first", 1, 2), ("third", 3, 2), ("first", 1, 1)] {
                beside_bare_quinn(scene, verdicts);
            }
        }
        _ => panic!("give nothing, `replicon`, `soak [MINUTES]`, `heavy` or `capacity`"),
    }
    verdicts.exit_code()
}

fn number<T: std::str::FromStr>(word: &str) -> T {
    word.parse().unwrap_or_else(|_| panic!("{word} is not a number"))
}

/// Both servers run at the same time, so that they share whatever else the machine is doing.
fn beside_bare_quinn((name, stage, threads): (&str, u32, u32), verdicts: &mut Verdicts) {
    const ROOMS: u32 = 64;
    const STRETCHES: u32 = 15;
    let players = f64::from(ROOMS * PLAYERS);
    let ours = Served::start(&format!("--threads {threads} --from {stage}"));
    let idle = ours.sample();
    let _bots = ours.bots(ROOMS, 600);
    sleep(Duration::from_secs(4));
    let flow = |[before, after]: &[Sample; 2], way: &str| {
        let each = |series: &str| {
            after.rate_of(before, &format!("{series}_total{{direction=\"{way}\"}}")) / players
        };
        bare::Flow::carrying(each("datagrams"), each("packet_bytes"))
    };
    let first = ours.over(4);
    let (set_up, up) = tokio::sync::watch::channel(flow(&first, "received"));
    let (peer, _clients) = bare::start(threads, ROOMS, &up, flow(&first, "sent"));
    set_up.send_replace(flow(&ours.over(2), "received"));

    // The bots send more in a busy scene, so the bare clients follow their rate.
    let (peers_before, before, mut peers_rate) = (peer.cpu_seconds(), ours.sample(), 0.0);
    for _ in 0..STRETCHES {
        peers_rate +=
            set_up.send_replace(flow(&ours.over(2), "received")).a_second / f64::from(STRETCHES);
    }
    let after = ours.sample();
    let a_player = |seconds: f64| seconds * 1e6 / (after.at - before.at).as_secs_f64() / players;
    let (cpu, peers) =
        (a_player(after.cpu - before.cpu), a_player(peer.cpu_seconds() - peers_before));
    assert_eq!(metric(&after.metrics, "players"), players);
    let ratio = cpu / peers;
    let datagrams = after.rate_of(&before, "datagrams_total{direction=\"received\"}") / players;
    println!(
        "server, Barrage's {name} stage, {threads} threads: {cpu:.0} us/s a player, bare quinn {peers:.0}: {ratio:.3} times (goal {}); \
         {:.0} KiB a player, {:.0} with the idle server's share (goal {}); {datagrams:.1} datagrams a second from each, bare {:.1}",
        verdicts.judge(ratio, Goal::AtMost(0.6)),
        (after.kib - idle.kib) / players,
        after.kib / players,
        verdicts.judge(after.kib / players, Goal::AtMost(200.0)),
        peers_rate,
    );
}

fn judge_ticks(before: &Sample, after: &Sample, verdicts: &mut Verdicts) {
    let share = after.share_within(before, A_TICK);
    let goal = verdicts.judge(share, Goal::AtLeast(ON_TIME));
    println!("the share of ticks less than a tick late: {share:.4} (goal {goal})");
}

fn judge_bots(bots: Process, rooms: u32, verdicts: &mut Verdicts) {
    let totals: serde_json::Value = serde_json::from_str(&bots.finish()).expect("their totals");
    let (everyone, none) = (Goal::AtLeast((rooms * PLAYERS).into()), Goal::AtMost(0.0));
    let goals =
        [("connected", everyone), ("desyncs", none), ("disconnects", none)].map(|(key, goal)| {
            format!("{key} {}", verdicts.judge(totals[key].as_f64().expect("a count"), goal))
        });
    println!("bots: {totals} (goals {})", goals.join(", "));
}

fn soak(minutes: u32, verdicts: &mut Verdicts) {
    const ROOMS: u32 = 64;
    let ours = Served::start("");
    let (bots, runtime) =
        (ours.bots(ROOMS, minutes * 60), tokio::runtime::Runtime::new().expect("a runtime"));
    sleep(Duration::from_secs(3));
    let first = ours.sample();
    let mut last = first.clone();
    for minute in 1..=minutes {
        let end = first.at
            + Duration::from_secs(u64::from(minute) * 60 - if minute == minutes { 5 } else { 0 });
        let is_rude = minute > minutes / 2;
        while is_rude && Instant::now() + Duration::from_secs(5) < end {
            for misbehaviour in Misbehaviour::ALL {
                runtime.block_on(misbehave(&ours.invite(), misbehaviour, Duration::from_secs(1)));
            }
        }
        sleep(end.saturating_duration_since(Instant::now()));
        let now = ours.sample();
        let (rooms, company) =
            (metric(&now.metrics, "rooms"), if is_rude { ", with a rude client" } else { "" });
        println!(
            "minute {minute}: {rooms} rooms, {:.1} MiB, {}{company}",
            now.kib / 1024.0,
            now.describe_since(&last)
        );
        last = now;
    }
    println!("in all: {}", last.describe_since(&first));
    judge_ticks(&first, &last, verdicts);
    judge_bots(bots, ROOMS, verdicts);
    let replays = ours.stop_and_verify();
    let verified = replays.get("verified").copied().unwrap_or_default();
    let share = verified as f64 / replays.values().sum::<usize>() as f64;
    let goal = verdicts.judge(share, Goal::AtLeast(1.0));
    println!("replays: {replays:?}; the share that verify: {share:.4} (goal {goal})");
}

fn heavy(verdicts: &mut Verdicts) {
    const ROOMS: u32 = 16;
    let packs = tempfile::tempdir().expect("a folder");
    write_folder(&packs.path().join("field"), &bullet_field(2_000_000).files)
        .expect("it is written");
    let ours = Served::start(&format!("--threads 1 --packs {}", packs.path().display()));
    let (bots, mut load) = (ours.bots(ROOMS, 36), mashers::Load::new(ours.invite(), "field"));
    sleep(Duration::from_secs(2));
    for rooms in [0, 1] {
        load.grow_to(rooms);
        let [before, after] = ours.over(15);
        println!(
            "{} heavy rooms: {}",
            metric(&after.metrics, "heavy_rooms"),
            after.describe_since(&before)
        );
        judge_ticks(&before, &after, verdicts);
    }
    judge_bots(bots, ROOMS, verdicts);
}

/// The server has one core, and the load the other.
fn capacity() {
    let ours = Served::start("--threads 1 --max-rooms 999 --max-connections 9999");
    ours.process.pin_to(0);
    let mut load = mashers::Load::new(ours.invite(), "barrage");
    for rooms in (64..=512).step_by(32) {
        load.grow_to(rooms);
        Process::pin(std::process::id(), 1);
        sleep(Duration::from_secs(3));
        let [before, after]: [Sample; 2] = ours.over(8);
        let players = metric(&after.metrics, "players");
        let inputs = after.rate_of(&before, "datagrams_total{direction=\"received\"}") / players;
        println!(
            "{rooms} rooms, {players} players, {inputs:.0} datagrams a second from each: {}",
            after.describe_since(&before)
        );
        if after.share_within(&before, A_TICK) < ON_TIME || players < f64::from(rooms * PLAYERS) {
            return println!(
                "that is too many: a room holds if 99% of its ticks are less than a tick late"
            );
        }
    }
}
