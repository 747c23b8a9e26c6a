//! The replay format, the verifier and the fuzzer, as a library.

mod exploring;
mod fuzzer;
mod parts;
mod pitfalls;
mod planted_faults;
mod ranking;
mod releases;
mod seeking;
mod taking_over;
mod verdicts;

use crate::support::*;
use wingmate_replay::*;
use wingmate_sim::*;

pub fn recording(ticks: u32) -> Vec<u8> {
    record_bots(&builtin("barrage"), Setup::seeded(3), 2, ticks).0
}

/// Passes each chunk through `edit`, and makes the checksums good.
pub fn rewritten(replay: &[u8], mut edit: impl FnMut(&mut Chunk)) -> Vec<u8> {
    let mut reader = Reader::new(replay).unwrap();
    let mut writer = Writer::of_format(reader.format());
    while let Some(mut chunk) = reader.next_chunk().unwrap() {
        edit(&mut chunk);
        writer.write(&chunk);
    }
    writer.take_bytes()
}

pub fn with_pilots(replay: &[u8], edit: impl Fn(&mut Pilot)) -> Vec<u8> {
    rewritten(replay, |chunk| {
        if let Chunk::Pilot(pilot) = chunk {
            edit(pilot);
        }
    })
}

/// The same chunks, with whatever `ending` writes before the footer.
pub fn with_ending(replay: &[u8], ending: impl Fn(&mut Writer)) -> Vec<u8> {
    let (mut reader, mut writer) = (Reader::new(replay).unwrap(), Writer::default());
    while let Some(chunk) = reader.next_chunk().unwrap() {
        if matches!(chunk, Chunk::Footer(_)) {
            ending(&mut writer);
        }
        writer.write(&chunk);
    }
    writer.take_bytes()
}

/// Alters the first input at or after `from`. Returns the replay, and the tick that input leads to.
pub fn with_one_input_altered(replay: &[u8], from: u32) -> (Vec<u8>, u32) {
    let (mut tick, mut altered_at) = (0, None);
    let forged = rewritten(replay, |chunk| {
        let Chunk::Second(second) = chunk else { return };
        for input in std::mem::take(&mut second.inputs).iter() {
            tick += 1;
            let changes = input.changes().iter().map(|&change| match change {
                Change::Controls(seat, controls) if tick > from && altered_at.is_none() => {
                    altered_at = Some(tick);
                    Change::Controls(seat, Controls { stick: Stick::new(3, 2), ..controls })
                }
                other => other,
            });
            second.inputs.push(&changes.collect());
        }
    });
    (forged, altered_at.unwrap())
}

fn tiny_recording() -> Vec<u8> {
    let manifest = format!("{HEAD}stages.test.steps = {{ wait = 150 }}");
    record_bots(&pack_of(&manifest), Setup::seeded(1), 1, 200).0
}

#[test]
fn a_replay_carries_its_rules_but_not_the_art() {
    let (replay, world) = record_bots(&builtin("barrage"), Setup::seeded(3), 2, 1000);
    let report = verify(&replay[..]);
    assert_eq!(
        (report.verdict, report.ticks, report.final_hash),
        (Verdict::Verified, Tick(1000), Some(world.hash()))
    );
    assert_eq!((report.score, report.bots), (Some(world.team_score()), 2));
    let carried = Playback::open(&replay[..]).unwrap().header.rule_files().unwrap();
    assert!(
        carried.get("patterns/swoop.xml").is_some()
            && carried.iter().all(|(path, _)| !path.starts_with("art/"))
    );
}

#[test]
fn a_cut_replay_is_unfinished_and_plays_to_its_last_whole_second() {
    let replay = tiny_recording();
    let mut seen = Vec::new();
    for length in 0..replay.len() {
        let report = verify(&replay[..length]);
        seen.push((report.verdict, report.ticks.0));
    }
    seen.dedup();
    let unfinished = [0, 60, 120, 151].map(|ticks| (Verdict::Unfinished, ticks));
    assert_eq!(
        seen,
        [&[(Verdict::Unreadable, 0), (Verdict::Damaged, 0)][..], &unfinished].concat()
    );
}

#[test]
fn any_flipped_bit_or_added_byte_makes_a_replay_damaged() {
    let replay = tiny_recording();
    for bit in 0..replay.len() * 8 {
        let mut flipped = replay.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert!(
            matches!(verify(&flipped[..]).verdict, Verdict::Damaged | Verdict::Unreadable),
            "bit {bit}"
        );
    }
    assert_eq!(verify(&[&replay[..], &[0]].concat()[..]).verdict, Verdict::Damaged);
}

#[test]
fn another_state_revision_is_checked_by_its_outcomes_and_never_called_verified() {
    let other_revision = |replay: &[u8]| {
        rewritten(replay, |chunk| match chunk {
            Chunk::Header(header) => header.state_revision += 1,
            Chunk::Second(second) => second.tick_hashes.fill([0; 2]),
            _ => {}
        })
    };
    let replay = recording(900);
    assert_eq!(verify(&other_revision(&replay)[..]).verdict, Verdict::VerifiedOutcomes);
    assert_eq!(
        verify(&other_revision(&with_one_input_altered(&replay, 300).0)[..]).verdict,
        Verdict::Diverged
    );
}

#[test]
fn a_newer_format_is_refused_by_name_and_left_untouched() {
    let (sandbox, mut replay) = (Sandbox::new(), tiny_recording());
    replay[6] += 1;
    sandbox.write("newer.wmr", &replay);
    for command in ["verify", "info", "dump", "diff newer.wmr"]
        .map(|command| format!("wingmate-replay {command} newer.wmr"))
        .into_iter()
        .chain(["wingmate watch newer.wmr --ticks 1".into()])
    {
        let refusal = sandbox.run(&command).exits(2);
        let said = refusal.stdout + &refusal.stderr;
        assert_has(
            &said,
            "it has format 3, and this Wingmate reads up to format 2; update Wingmate",
        );
        assert!(std::fs::read(sandbox.path("newer.wmr")).unwrap() == replay, "{command}");
    }
}

#[test]
fn chunks_that_are_out_of_place_are_damage_whether_or_not_the_replay_is_played() {
    let replay = tiny_recording();
    let mut reader = Reader::new(&replay[..]).unwrap();
    let chunks: Vec<_> = std::iter::from_fn(|| reader.next_chunk().unwrap()).collect();
    let [header, pilot, first, second, last, footer] = &chunks[..] else { panic!("{chunks:?}") };
    let Chunk::Second(whole) = first.clone() else { panic!("{first:?}") };
    let unhashed = &Chunk::Second(Second { tick_hashes: Vec::new(), ..whole });
    for (chunks, cause) in [
        (&[pilot, header][..], "it has no whole header"),
        (&[header, first, header], "there is a second header"),
        (&[header, unhashed], "inputs and hashes don't fit together"),
        (&[header, first, footer], "the footer counts other ticks"),
        (&[header, first, second, last, footer, pilot], "there is more after the footer"),
    ] {
        let mut writer = Writer::default();
        chunks.iter().for_each(|chunk| writer.write(chunk));
        let replay = writer.take_bytes();
        let report = verify(&replay[..]);
        assert_eq!(report.verdict, Verdict::Damaged, "{cause}");
        assert_has(&report.error.unwrap(), cause);
        assert_has(&Summary::read(&replay[..]).unwrap_err().to_string(), cause);
    }
}

#[test]
fn the_framing_has_these_bytes() {
    let mut writer = Writer::default();
    writer.write(&Chunk::Footer(Footer { ticks: Tick(300) }));
    let bytes = writer.take_bytes();
    assert_eq!(bytes[..17], *b"\x89WMR\r\n\x02\x00F\x03\x00\x00\x00\xE0\xFB\x2C\x01");
    assert_eq!(bytes.len(), 17 + 8);
}

#[test]
fn a_chunk_of_an_unknown_kind_is_skipped_only_if_it_is_optional() {
    for (tag, verdict) in [(b'x', Verdict::Verified), (b'X', Verdict::Damaged)] {
        let replay =
            with_ending(&tiny_recording(), |it| it.write_frame(tag, b"from a later Wingmate"));
        assert_eq!(verify(&replay[..]).verdict, verdict);
    }
}

#[test]
fn the_example_in_the_format_s_page_is_what_is_written() {
    let mut writer = Writer::default();
    let (seat, mut inputs) = (Seat::FIRST, InputLog::default());
    let controls = Controls { stick: Stick::toward(1, 0), buttons: Buttons::FIRE };
    inputs.push(&TickInput::from_iter([Change::Join(seat)]));
    inputs.push(&TickInput::from_iter([Change::Controls(seat, controls)]));
    for chunk in [
        Chunk::Header(Header {
            build: "0.2.0".into(),
            state_revision: 1,
            setup: Setup::seeded(300),
            taken_over_at: None,
            pack: wingmate_content::PackHash([0xAA; 32]),
            rules: vec![0xBB; 3].into(),
        }),
        Chunk::Pilot(Pilot { seat, name: "Ana".into(), bot: false }),
        Chunk::Second(Second {
            inputs,
            tick_hashes: vec![[0x11, 0x22], [0x01, 0x02]],
            last_hash: StateHash(0x0807_0605_0403_0201),
            outcome: [0xCC; 4],
        }),
        Chunk::Footer(Footer { ticks: Tick(2) }),
    ] {
        writer.write(&chunk);
    }
    let page =
        std::fs::read_to_string(repository().join("docs/developers/replay-format.md")).unwrap();
    let listing = page.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let digits =
        listing.lines().flat_map(|line| line.split('#').next().unwrap().split_whitespace());
    let documented: Vec<u8> = digits.map(|byte| u8::from_str_radix(byte, 16).unwrap()).collect();
    assert_eq!(writer.take_bytes(), documented);
}

#[test]
fn four_busy_players_take_at_most_16_kb_a_minute() {
    let pack = builtin("barrage");
    let setup = Setup { harmless: true, ..Setup::seeded(1) };
    let (mut world, mut events) = (World::new(&pack.rules, setup), Events::default());
    let mut recorder = Recorder::new(Header::new(&pack.files, setup));
    let header = recorder.take_bytes();
    let mut random = math::Random::seeded(1);
    for seat in Seat::all() {
        recorder.pilot(Pilot { seat, name: format!("Player {}", seat.index() + 1), bot: false });
    }
    for tick in 0..60 * TICKS_PER_SECOND as usize {
        let joins = Seat::all().filter(|_| tick == 0).map(Change::Join);
        let keys = Seat::all().filter(|seat| tick % 10 == 2 * seat.index()).map(|seat| {
            let [direction, buttons, ..] = random.next_u32().to_le_bytes();
            let stick = Stick::new(direction, Stick::FULL);
            Change::Controls(seat, Controls { stick, buttons: Buttons(buttons % 4) })
        });
        let input = joins.chain(keys).collect();
        step(&mut world, &pack.rules, &input, &mut events);
        recorder.tick(&input, &world, world.hash());
    }
    recorder.finish(&world);
    let minute = recorder.take_bytes();
    println!("{} bytes a minute, after a header of {}", minute.len(), header.len());
    assert!(minute.len() <= 16_000);
    assert_eq!(verify(&[header, minute].concat()[..]).verdict, Verdict::Verified);
}
