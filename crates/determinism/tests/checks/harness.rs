use crate::support::*;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use wingmate_determinism::{Check, Harness};

/// A jump is forgotten if the game is saved in the one tick between the crouch and the leap.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Jumper {
    jumps: u32,
    #[serde(skip)]
    is_crouched: bool,
}

fn jumper() -> Harness<'static, Jumper, bool> {
    let step = |jumper: &mut Jumper, &jump: &bool| {
        jumper.jumps += u32::from(std::mem::replace(&mut jumper.is_crouched, jump));
    };
    Harness::new(|_| Jumper::default(), step).inputs((0..50).map(|tick| tick == 20))
}

#[test]
#[should_panic = "a saved and restored run diverged at tick 2 (at 22 before shrinking): \
                  jumps is 0, not 1\ninputs: [true, false]"]
fn a_failure_names_the_tick_the_field_and_the_shortest_inputs() {
    jumper().saves().assert();
}

#[test]
#[should_panic = "look for: a field that isn't saved"]
fn a_failure_names_the_usual_cause() {
    jumper().saves().assert();
}

#[test]
#[should_panic = "look for: `Some(None)` or `Some(())` in that field"]
fn a_value_that_the_format_loses_is_not_blamed_on_the_simulation() {
    let step = |order: &mut Option<Option<u8>>, _: &()| *order = Some(None);
    Harness::new(|_| None, step).inputs([()]).saves().assert();
}

#[test]
fn a_check_that_was_not_made_is_not_listed() {
    let checks = jumper().run().unwrap().checks;
    assert_eq!(checks, [Check::SecondRun, Check::RolledBack, Check::AfterOtherRuns]);
}

#[test]
fn saves_may_have_a_format_of_their_own() {
    let harness = Harness::new(|_| 0.0, |range: &mut f32, by: &f32| *range = 1.0 / by);
    let json =
        harness.inputs([1.0, 0.0]).saves_with(serde_json::to_vec, |it| serde_json::from_slice(it));
    let found = diverged(json.run());
    assert_eq!(found.inputs, [0.0]);
    assert!(found.detail.starts_with("its save couldn't be restored: invalid type: null"));
}

#[test]
fn a_test_that_could_find_nothing_fails() {
    assert_unchecked(jumper().inputs([]).run(), "no ticks to play");

    let busy = RefCell::new(0);
    let _borrowed = busy.borrow_mut();
    let harness = Harness::new(|_| &busy, |_, _: &()| {}).inputs([()]);
    assert_unchecked(harness.run(), "the state couldn't be serialised: already mutably borrowed");
}

#[test]
fn a_first_run_that_never_repeats_still_has_its_field_named() {
    let gift = std::cell::Cell::new(5);
    let step = |jumper: &mut Jumper, _: &()| jumper.jumps += gift.take();
    let found = diverged(Harness::new(|_| Jumper::default(), step).inputs([()]).run());
    assert_eq!((found.check, &*found.detail), (Check::SecondRun, "jumps is 0 here and 5 there"));
}
