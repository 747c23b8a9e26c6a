//! The replay format, the verifier and the fuzzer, as a library.

mod seeking;
mod taking_over;

use crate::support::*;
use wingmate_content::builtin_names;
use wingmate_replay::*;
use wingmate_sim::math::Fx;
use wingmate_sim::*;

pub fn recording(ticks: u32) -> Vec<u8> {
    record_bots(&builtin("barrage"), Setup::seeded(3), 2, ticks).0
}

/// Passes each chunk through `edit`, and makes the checksums good.
pub fn rewritten(replay: &[u8], mut edit: impl FnMut(&mut Chunk)) -> Vec<u8> {
    let (mut reader, mut writer) = (Reader::new(replay).unwrap(), Writer::default());
    while let Some(mut chunk) = reader.next_chunk().unwrap() {
        edit(&mut chunk);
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
    record_bots(
        &wingmate_content::Pack::compile(files(&[("pack.toml", &manifest)])).unwrap(),
        Setup::seeded(1),
        1,
        200,
    )
    .0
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
    let carried = wingmate_content::PackFiles::from_bundle(
        &Playback::open(&replay[..]).unwrap().header.rules,
    )
    .unwrap();
    assert!(
        carried.get("patterns/corona.xml").is_some()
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
fn a_newer_format_is_refused_by_name() {
    let mut replay = tiny_recording();
    replay[6] += 1;
    assert_has(
        &verify(&replay[..]).error.unwrap(),
        "it has format 2, and this Wingmate reads format 1",
    );
}

#[test]
fn the_framing_has_these_bytes() {
    let mut writer = Writer::default();
    writer.write(&Chunk::Footer(Footer { ticks: Tick(300) }));
    let bytes = writer.take_bytes();
    assert_eq!(bytes[..17], *b"\x89WMR\r\n\x01\x00F\x03\x00\x00\x00\xE0\xFB\x2C\x01");
    assert_eq!(bytes.len(), 17 + 8);
}

#[test]
fn the_fuzzer_finds_nothing_in_the_built_in_games() {
    for pack in builtin_names().map(builtin) {
        let ticks: u32 = (0..12).map(|seed| fuzz::run_case(&pack.rules, seed).unwrap()).sum();
        assert!(ticks > 5000, "{} played only {ticks} ticks", pack.rules.name);
    }
}

#[test]
fn the_fuzzer_catches_state_that_is_kept_outside_the_world() {
    let mut steps_in_this_process = 0;
    let mut leaky = |world: &mut World, rules: &Rules, input: &TickInput, events: &mut Events| {
        step(world, rules, input, events);
        steps_in_this_process += 1;
        if let (1900, Some(player)) = (steps_in_this_process, world.players.first_mut()) {
            player.position.x = player.position.x + Fx(1);
        }
    };
    let rules = builtin("barrage").rules.clone();
    let divergence =
        (0..4).find_map(|seed| fuzz::run_case_with(&rules, seed, &mut leaky).err()).unwrap();
    assert_has(&divergence.to_string(), "players[0].position.x");
    assert_has(&divergence.to_string(), &format!("--seed {}", divergence.seed));
}
