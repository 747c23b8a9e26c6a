//! Moving about in a replay.

use crate::support::*;
use wingmate_replay::seek::*;
use wingmate_replay::*;
use wingmate_sim::*;

const HALF_AN_HOUR: u32 = 30 * 60 * TICKS_PER_SECOND;

/// The index, and each tick's hash in a straight run.
fn loaded(replay: &[u8], keyframe_bytes: usize) -> (SeekIndex, Vec<StateHash>) {
    let mut playback = Playback::open(replay).unwrap();
    let (mut index, mut hashes) =
        (SeekIndex::new(&playback, keyframe_bytes), vec![playback.world.hash()]);
    while playback.advance().is_ok() {
        assert!(index.add_tick(&playback));
        assert!(index.keyframe_bytes() <= keyframe_bytes);
        hashes.push(playback.world.hash());
    }
    (index, hashes)
}

/// Seeks to each target in turn, checks where it lands, and returns the most ticks that one took.
fn dearest_seek(
    index: &SeekIndex,
    hashes: &[StateHash],
    targets: impl Iterator<Item = u32>,
) -> u64 {
    let mut playhead = Playhead::new(index);
    let costs = targets.map(|target| {
        let before = playhead.ticks_simulated;
        playhead.seek(index, Tick(target));
        assert_eq!(playhead.world.hash(), hashes[target as usize], "at tick {target}");
        playhead.ticks_simulated - before
    });
    costs.max().unwrap()
}

/// Back and forth all over a replay, and to both its ends.
fn scattered(length: u32, count: u32) -> impl Iterator<Item = u32> {
    (1..count).map(move |n| n.wrapping_mul(0x9E37_79B9) % length).chain([length, 0, length - 1])
}

#[test]
fn seeking_anywhere_in_half_an_hour_costs_at_most_300_ticks_and_hashes_like_a_straight_run() {
    let pack = builtin("asteroids");
    let setup = in_classic(&pack.rules, Setup { harmless: true, ..Setup::seeded(5) });
    let replay = record_bots(&pack, setup, 2, HALF_AN_HOUR).0;
    let (index, hashes) = loaded(&replay, KEYFRAME_BYTES);
    assert_eq!(index.end(), Tick(HALF_AN_HOUR));
    let stepping_back = (HALF_AN_HOUR - 400..HALF_AN_HOUR).rev();
    let dearest = dearest_seek(&index, &hashes, scattered(HALF_AN_HOUR, 2000).chain(stepping_back));
    println!("{dearest} ticks at most, with {} bytes of keyframes", index.keyframe_bytes());
    assert!(dearest <= 300, "{dearest}");
}

#[test]
fn every_game_seeks_truly_when_keyframes_are_thinned_to_fit_their_memory() {
    for game in wingmate_content::builtin_names() {
        let replay = record_bots(&builtin(game), Setup::seeded(2), 2, 2400).0;
        let roomy = loaded(&replay, KEYFRAME_BYTES).0.keyframe_bytes();
        for room in [roomy / 3, 0] {
            let (index, hashes) = loaded(&replay, room);
            assert!(dearest_seek(&index, &hashes, scattered(index.end().0, 12)) > 75, "{game}");
        }
    }
}

#[test]
fn a_boss_is_marked_once_for_all_its_phases_and_a_death_with_its_seat() {
    let manifest = format!(
        "{HEAD}bullets.doom = {{ radius = 256, damage = 1000 }}
        guns.doom = {{ form = 'ring', bullet = 'doom', count = 16, speed = 8, every = 1 }}
        actors.killer = {{ health = 'none', guns = 'doom' }}
        actors.boss.phases = [{{ name = 'One', health = 9999, time = 100 }}, {{ name = 'Two', health = 9999, time = 100 }}]
        stages.test.steps = [
            {{ wait = 100 }}, {{ spawn = 'boss', y = 0.1 }}, {{ wait = 'clear' }}, {{ wait = 200 }},
            {{ spawn = 'killer', y = 0.1 }}, {{ wait = 900 }},
        ]"
    );
    let pack = pack_of(&manifest);
    let (index, _) = loaded(&record_bots(&pack, Setup::seeded(1), 1, 2000).0, KEYFRAME_BYTES);
    let &[Mark { tick: began, kind: MarkKind::Boss { until } }, death] = index.marks() else {
        panic!("{:?}", index.marks())
    };
    assert!(began.0 >= 100 && until.since(began) >= 199, "{began} to {until}");
    assert_eq!(death.kind, MarkKind::Death(Seat::FIRST));

    let mut playhead = Playhead::new(&index);
    for (tick, is_down) in [(death.tick.0, true), (death.tick.0 - 1, false)] {
        playhead.seek(&index, Tick(tick));
        assert_eq!(playhead.world.players[0].is_down(), is_down);
    }
}
