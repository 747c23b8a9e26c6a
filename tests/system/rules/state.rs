//! Saving, restoring, hashing and copying a world.

use crate::support::*;
use std::sync::Arc;
use wingmate_bot::Team;
use wingmate_content::builtin_names;
use wingmate_replay::Playback;
use wingmate_sim::math::{Fx, Random};
use wingmate_sim::*;

/// Worlds from all through each built-in game, with four bots in them.
fn busy_worlds() -> impl Iterator<Item = (Arc<Rules>, World)> {
    builtin_names().map(builtin).flat_map(|pack| {
        let starts: Vec<_> = pack.rules.starts.iter().map(|(start, _)| start).step_by(3).collect();
        starts.into_iter().map(move |start| {
            let mut world =
                World::new(&pack.rules, Setup { start, harmless: true, ..Setup::seeded(5) });
            let (mut team, mut stepper) = (Team::of(4), Stepper::default());
            for _ in 0..420 {
                let input = team.input(&world, &pack.rules);
                stepper.step(&mut world, &pack.rules, &input);
            }
            (pack.rules.clone(), world)
        })
    })
}

/// In a rollback to `start` and 600 ticks with their hashes, once all that has been done before.
fn warm_allocations(rules: &Rules, start: &World) -> u64 {
    assert!(
        allocation_counter::measure(|| drop(start.clone())).count_total > 0,
        "the counter works"
    );
    let (mut world, mut stepper) = (start.clone(), Stepper::default());
    let mut play = || {
        world.clone_from(start);
        for _ in 0..600 {
            stepper.step(&mut world, rules, &TickInput::default());
            std::hint::black_box(world.hash());
        }
    };
    play();
    allocation_counter::measure(play).count_total
}

/// Every built-in game has such parts, so these are the games of 0.1.0.
#[test]
fn a_warm_tick_its_hash_and_a_rollback_allocate_nothing_without_the_parts_of_format_2() {
    for game in ["asteroids", "barrage", "outpost", "sortie", "swarm"] {
        let path = repository().join(format!("tests/releases/0.1.0/{game}.wmr"));
        let replay = std::fs::read(path).unwrap();
        let mut playback = Playback::open(&replay[..]).unwrap();
        for _ in 0..3 {
            (0..900).for_each(|_| assert!(playback.advance().is_ok()));
            let Playback { rules, world, .. } = &playback;
            assert_eq!(warm_allocations(rules, world), 0, "{game}, from tick {}", world.tick);
        }
    }
}

/// Parameters, lasers' trails and parts that have formulas do allocate.
#[test]
fn with_those_parts_a_tick_allocates_at_most_sixty_times() {
    for (rules, start) in busy_worlds() {
        let count = warm_allocations(&rules, &start);
        assert!(count <= 600 * 60, "{}: {count}", rules.name);
    }
}

#[test]
fn a_difference_names_its_field_and_changes_the_hash() {
    let (_, world) = busy_worlds().next().unwrap();
    let mut other = world.clone();
    assert_eq!(world.first_difference(&other), None);
    other.players[2].position.y = other.players[2].position.y + Fx(1);
    assert_eq!(world.first_difference(&other).unwrap().field, "players[2].position.y");
    assert_ne!(world.hash(), other.hash());
}

#[test]
fn a_damaged_snapshot_is_an_error_or_a_world_that_steps_but_never_a_panic() {
    let mut random = Random::seeded(9);
    let (mut refused, mut stepped) = (0, 0);
    for (rules, world) in busy_worlds() {
        let saved = world.save();
        assert_same_world(&World::restore(&saved, &rules).unwrap(), &world);
        assert!(World::restore(&saved[..saved.len() - 1], &rules).is_err());
        let plain = codec::encode(&world);
        for _ in 0..400 {
            let mut bytes = plain.clone();
            for _ in 0..=random.below(3) {
                // Bullets are most of the bytes, so favour both ends, where everything else is.
                let depth = (random.below(bytes.len() as u32) >> random.below(7)) as usize;
                let index = if random.below(2) == 0 { depth } else { bytes.len() - 1 - depth };
                bytes[index] = [0, 1, 250, 255, random.next_u32() as u8][random.below(5) as usize];
            }
            let restored = codec::decode::<World, { 1 << 24 }>(&bytes)
                .ok()
                .and_then(|world| World::restore(&world.save(), &rules).ok());
            let Some(mut damaged) = restored else {
                refused += 1;
                continue;
            };
            let (mut team, mut stepper) = (Team::of(2), Stepper::default());
            for _ in 0..10 {
                let input = team.input(&damaged, &rules);
                stepper.step(&mut damaged, &rules, &input);
            }
            stepped += 1;
        }
    }
    assert!(refused > 100 && stepped > 100, "{refused} refused, {stepped} stepped");
}

#[test]
fn a_snapshot_whose_next_actor_would_take_a_living_one_s_id_is_refused() {
    let (rules, mut world) = busy_worlds().find(|(_, world)| !world.actors.is_empty()).unwrap();
    world.actors.last_mut().unwrap().id = ActorId(1_000_000);
    assert_eq!(World::restore(&world.save(), &rules), Err(RestoreError::Invalid("actors")));
}

#[test]
fn a_predicted_run_ends_only_as_the_server_says() {
    let mut game = Game::of("", "{ wait = 5 }, { win = true }");
    let (mut predicted, mut stepper, rules) =
        (game.world.clone(), Stepper::default(), game.rules.clone());
    let mut predict = |ending| {
        let prediction = Prediction { ending, ..Prediction::default() };
        stepper.predict(&mut predicted, &rules, &TickInput::default(), prediction);
        predicted.ending
    };
    assert!((0..10).all(|_| predict(None).is_none()));
    assert_eq!(game.run(10).world.ending, Some(Ending::Won));
    assert_eq!(predict(Some(Ending::Lost)), Some(Ending::Lost));
}

#[test]
fn a_snapshot_on_a_map_that_the_game_lacks_is_refused() {
    let (rules, mut world) = busy_worlds().next().unwrap();
    world.map = Some(rules.maps.next_id());
    assert_eq!(World::restore(&world.save(), &rules), Err(RestoreError::Invalid("maps")));
}
