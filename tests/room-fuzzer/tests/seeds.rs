//! A short hunt, and that its seeds and its shrinking can be relied on.

use wingmate_room_fuzzer::{Action, Schedule, Seen, Tally, play, shrink};

#[test]
fn the_first_seeds_break_no_promise_though_every_kind_of_thing_happens() {
    let mut tally = Tally::default();
    for seed in 0..500 {
        let outcome = play(&Schedule::from_seed(seed));
        assert!(outcome.failures.is_empty(), "seed {seed}: {:#?}", outcome.failures);
        tally.add(&outcome.tally);
    }
    let unseen: Vec<_> = Seen::ALL.iter().filter(|&&seen| tally.of(seen) == 0).collect();
    assert!(unseen.is_empty(), "these never happened: {unseen:?}");
}

#[test]
fn a_seed_repeats_even_when_a_kick_draws_a_secret_from_the_system() {
    let played = (0..200).map(Schedule::from_seed).map(|schedule| (play(&schedule), schedule));
    let with_kicks = played.filter(|(outcome, _)| outcome.tally.of(Seen::Kick) > 0).take(3);
    let repeats: Vec<bool> = with_kicks.map(|(first, schedule)| play(&schedule) == first).collect();
    assert_eq!(repeats, [true; 3]);
}

#[test]
fn shrinking_leaves_only_the_steps_that_are_needed() {
    let has_crash = |schedule: &Schedule| play(schedule).tally.of(Seen::Crash) > 0;
    let whole = (0..100).map(Schedule::from_seed).find(has_crash).unwrap();
    let shrunk = shrink(whole, has_crash);
    let actions: Vec<Action> = shrunk.steps.iter().map(|step| step.action).collect();
    assert!(matches!(actions[..], [Action::Join { .. }, Action::Crash { .. }]), "{shrunk}");
}
