use crate::support::*;
use wingmate_determinism::{Check, Harness};

fn stack(step: fn(&mut Vec<u8>, &u8)) -> Harness<'static, Vec<u8>, u8> {
    Harness::new(|_| Vec::new(), step).random_inputs(500, |bits| (bits % 10) as u8)
}

#[test]
fn a_broken_rule_is_shrunk() {
    let harness = stack(|stack, &card| stack.extend((card == 7).then_some(card)))
        .inputs([1, 7, 2, 3, 7, 4, 7, 5])
        .rule(|stack| (stack.len() > 2).then(|| format!("it holds {} cards", stack.len())));
    let found = diverged(harness.run());
    assert_eq!(
        found.to_string(),
        "with seed 1, a rule was broken at tick 3 (at 7 before shrinking): it holds 3 cards"
    );
    assert_eq!((found.check, found.inputs), (Check::Invariant, vec![7; 3]));
}

#[test]
fn a_panic_in_the_first_run_is_shrunk() {
    let harness = stack(|stack, &card| {
        assert!(!(card == 3 && stack.contains(&9)), "a 3 after a 9, at {}", stack.len());
        stack.push(card);
    });
    let found = diverged(harness.run());
    assert_eq!(found.detail, "it panicked: a 3 after a 9, at 1");
    assert_eq!((found.check, found.inputs), (Check::FirstRun, vec![9, 3]));
}

#[test]
fn a_panic_that_takes_a_wrong_guess_is_shrunk() {
    let harness = stack(|stack, &card| {
        assert!(card == 0 || !stack.contains(&card), "a card came twice");
        stack.push(card);
    });
    let found = diverged(harness.inputs(1..=200).run());
    assert_eq!(found.check, Check::RolledBack);
    assert!(found.inputs.len() * 4 < found.found_at, "{found}");
}

#[test]
fn shrinking_keeps_to_the_panic_that_was_found() {
    let harness = stack(|stack, &card| match card {
        0 => {}
        1 => stack.push(card),
        _ => panic!("{}", if stack.is_empty() { "it is empty" } else { "it is jammed" }),
    });
    let found = diverged(harness.inputs([1, 1, 0, 1, 2]).run());
    assert_eq!((&*found.detail, found.inputs), ("it panicked: it is jammed", vec![1, 2]));
}
