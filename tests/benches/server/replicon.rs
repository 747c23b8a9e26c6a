//! One room of four players among 1,000 bullets, beside bevy_replicon replicating the same scene.

use crate::process::{Process, Served};
use crate::{PLAYERS, mashers, number};
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;
use wingmate_content::disk::write_folder;
use wingmate_tests::{Goal, Verdicts, build_peer, bullet_field, metric};

const WARM_UP_SECONDS: u64 = 10;
const SECONDS: u64 = 20;
const IP_AND_UDP_BYTES: f64 = 28.0;
const GOAL: Goal = Goal::AtMost(0.1);

/// All three servers run at the same time.
pub fn run(verdicts: &mut Verdicts) {
    let program = build_peer("replicon", env!("CARGO_TARGET_TMPDIR"));
    let packs = tempfile::tempdir().expect("a folder");
    write_folder(&packs.path().join("field"), &bullet_field(1000).files).expect("it is written");
    let ours = Served::start(&format!("--packs {}", packs.path().display()));
    let mut load = mashers::Load::new(ours.invite(), "field");
    load.grow_to(1);
    let mut peers = ["positions", "spawns"].map(|way| {
        let mut server = Process::start(Command::new(&program).args(["server", way]));
        let port = server.next_line();
        (way, server, Process::start(Command::new(&program).args(["clients", way, &port])))
    });
    sleep(Duration::from_secs(WARM_UP_SECONDS));

    let peers_before = peers.each_ref().map(|(_, server, _)| server.cpu_seconds());
    let [before, after] = ours.over(SECONDS);
    let peers_after = peers.each_ref().map(|(_, server, _)| server.cpu_seconds());
    assert_eq!(metric(&after.metrics, "players"), f64::from(PLAYERS));
    let a_player = |seconds: f64| seconds * 1e6 / SECONDS as f64 / f64::from(PLAYERS);
    let each_way = ["sent", "received"].map(|way| {
        let rate =
            |series| after.rate_of(&before, &format!("{series}_total{{direction=\"{way}\"}}"));
        rate("packet_bytes") + IP_AND_UDP_BYTES * rate("packets")
    });
    let (cpu, bytes) =
        (a_player(after.cpu - before.cpu), each_way.iter().sum::<f64>() / f64::from(PLAYERS));
    for (index, (way, server, _)) in peers.iter_mut().enumerate() {
        let line =
            (0..WARM_UP_SECONDS + SECONDS).map(|_| server.next_line()).last().expect("a line");
        let [players, bullets, their_bytes] = line.split(' ').map(number).collect::<Vec<f64>>()[..]
        else {
            panic!("it printed {line}")
        };
        assert!(players == f64::from(PLAYERS) && (900.0..1100.0).contains(&bullets), "{line}");
        let their_cpu = a_player(peers_after[index] - peers_before[index]);
        println!(
            "beside bevy_replicon sending {way}: {cpu:.0} us/s a player for {their_cpu:.0}: {:.3} times (goal {}); \
             {:.1} kB/s both ways for {:.1}: {:.3} times (goal {})",
            cpu / their_cpu,
            verdicts.judge(cpu / their_cpu, GOAL),
            bytes / 1e3,
            their_bytes / 1e3,
            bytes / their_bytes,
            verdicts.judge(bytes / their_bytes, GOAL),
        );
    }
}
