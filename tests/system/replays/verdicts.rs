//! What a verdict says, and what it takes to reach one.

use super::{recording, rewritten, tiny_recording, with_pilots};
use crate::support::*;
use std::cell::Cell;
use wingmate_content::Pack;
use wingmate_replay::*;
use wingmate_sim::*;

/// Ana and Ben join at once, and each of `changes` comes at its tick.
pub fn played(pack: &Pack, ticks: u32, changes: &[(u32, Change)]) -> Vec<u8> {
    let setup = Setup::seeded(5);
    let (mut world, mut events) = (World::new(&pack.rules, setup), Events::default());
    let mut recorder = Recorder::new(Header::new(&pack.files, setup));
    for (seat, name) in Seat::all().zip(["Ana", "Ben"]) {
        recorder.pilot(Pilot { seat, name: name.into(), bot: false });
    }
    let changes = [&[(0, Change::Join(ANA)), (0, Change::Join(BEN))], changes].concat();
    for tick in 0..ticks {
        let input = changes.iter().filter(|due| due.0 == tick).map(|due| due.1).collect();
        step(&mut world, &pack.rules, &input, &mut events);
        recorder.tick(&input, &world, world.hash());
    }
    recorder.finish(&world);
    recorder.take_bytes()
}

fn with_header(replay: &[u8], edit: impl Fn(&mut Header)) -> Vec<u8> {
    rewritten(replay, |chunk| {
        if let Chunk::Header(header) = chunk {
            edit(header);
        }
    })
}

#[test]
fn a_verdict_names_the_run_and_counts_its_drop_outs() {
    let pack = builtin("barrage");
    let changes = [
        (9, Change::Hold(BEN)),
        (20, Change::Return(BEN)),
        (119, Change::Latency(12)),
        (239, Change::Latency(3)),
        (270, Change::Leave(ANA)),
    ];
    let report = verify(&played(&pack, 300, &changes)[..]).ranked();
    assert_eq!((report.verdict, report.drop_outs, report.bots), (Verdict::Verified, 2, 0));
    assert_eq!((report.game.as_deref(), report.seed), (Some("barrage"), Some(5)));
    assert_eq!(report.most_latency, 12);
    assert_eq!(report.players, ["Ana", "Ben"]);
    assert_eq!(report.rules_hash, Some(pack.files.rules_only().hash().to_string()));
}

#[test]
fn a_copy_has_the_same_inputs_hash_even_when_renamed_or_padded() {
    let pack = builtin("barrage");
    let hash = |replay: &[u8]| verify(replay).inputs_hash.unwrap();
    let fire_at = |tick| (tick, Change::Controls(ANA, FIRE));
    let original = played(&pack, 100, &[fire_at(30)]);
    let renamed = with_pilots(&original, |pilot| pilot.name = "Thief".into());
    assert_eq!(hash(&renamed), hash(&original));
    assert_eq!(hash(&played(&pack, 100, &[fire_at(30), fire_at(50)])), hash(&original));
    assert_ne!(hash(&played(&pack, 100, &[fire_at(31)])), hash(&original));
}

#[test]
fn ranking_gives_its_reason_for_each_refusal() {
    let pack = builtin("barrage");
    let fair = played(&pack, 100, &[]);
    let mut tuned = pack.files.clone();
    tuned.set("more.toml", "bullets.extra.damage = 1").unwrap();

    let practice = record_bots(&pack, Setup { harmless: true, ..Setup::seeded(1) }, 1, 9).0;
    for (replay, reason) in [
        (played(&Pack::compile(tuned).unwrap(), 100, &[]), "no release shipped its rules"),
        (recording(100), "a bot played"),
        // Ben then takes the seat from the bot, which must not hide it.
        (with_pilots(&fair, |it| (it.bot, it.seat) = (it.seat == ANA, BEN)), "a bot played"),
        (with_pilots(&fair, |it| it.seat = ANA), "a seat has no named pilot"),
        (with_pilots(&fair, |it| it.name = " ".into()), "a seat has no named pilot"),
        (record_bots(&pack, Setup::seeded(1), 0, 9).0, "nobody played"),
        (practice, "it is practice"),
        (with_header(&fair, |it| it.taken_over_at = Some(Tick(60))), "another replay at tick 60"),
    ] {
        let report = verify(&replay[..]);
        assert_eq!(report.verdict, Verdict::Verified);
        assert_has(&report.refusals.join("; "), reason);
        assert_eq!(report.ranked().verdict, Verdict::NotRanked);
    }
    for revision in [0, STATE_REVISION + 1] {
        let report = verify(&with_header(&fair, |it| it.state_revision = revision)[..]);
        assert_eq!(
            report.refusals,
            [format!("this Wingmate doesn't know its state revision, {revision}")]
        );
    }
}

#[test]
fn the_rules_in_a_header_are_held_to_a_pack_s_limits() {
    let greedy = format!("{HEAD}limits.actors = 4000000\nstages.test.steps = {{ wait = 1 }}");
    let huge = vec![("pack.toml", " ".repeat(5 << 20))];
    for (bundle, cause) in [
        (files(&[("pack.toml", &greedy)]).to_bundle(), "out of range"),
        (files(&[("pack.toml", "format = 3")]).to_bundle(), "this pack has format 3"),
        (codec::pack(&huge), "rules are larger than 4 MiB"),
        (codec::pack(&vec![("../pack.toml", "")]), "can't be the name of a file"),
    ] {
        let replay = with_header(&tiny_recording(), |header| header.rules = bundle.clone().into());
        let report = verify(&replay[..]);
        assert_eq!(report.verdict, Verdict::Unreadable);
        assert_has(&report.error.unwrap(), cause);
    }
}

#[test]
fn time_runs_out_among_ticks_and_among_chunks_that_hold_none() {
    let verify_briefly = |replay: &[u8]| {
        let asked = Cell::new(0);
        verify_while(replay, || asked.replace(asked.get() + 1) < 200)
    };
    let report = verify_briefly(&recording(600));
    assert!(report.verdict == Verdict::OverTime && (1..200).contains(&report.ticks.0));

    let mut padded = Writer::default();
    padded.write(&Chunk::Header(Header::new(&builtin("swarm").files, Setup::seeded(1))));
    (0..1000).for_each(|_| padded.write_frame(b'x', &[]));
    assert_eq!(verify_briefly(&padded.take_bytes()).verdict, Verdict::OverTime);
}

#[test]
fn verifying_an_hour_takes_no_more_memory_than_a_minute() {
    let manifest = format!("{HEAD}stages.test.steps = {{ wait = 216000 }}");
    let pack = pack_of(&manifest);
    let [minute, hour] = [3600, 216_000].map(|ticks| {
        let replay = played(&pack, ticks, &[]);
        let verifies = || assert_eq!(verify(&replay[..]).ticks, Tick(ticks));
        allocation_counter::measure(verifies).bytes_max
    });
    assert!(hour <= minute && minute > 0, "{hour} bytes against {minute}");
}
