use crate::support::*;
use std::{env, process, thread};
use wingmate_determinism::{Check, check_processes};

const SOUND: Build = Build { bonus: 0, cars: 2 };

#[test]
fn each_call_in_a_test_gets_processes_of_its_own() {
    check_processes(&SOUND, 1, &[1; 5]).unwrap();
    let bonus = process::id();
    let found = diverged(check_processes(&Build { bonus, cars: 2 }, 1, &[1; 5]));
    assert_eq!((found.check, found.inputs.len()), (Check::FreshProcess, 3));
    assert!(found.detail.starts_with(&format!("places[1] is {} here and ", bonus + 3)));
}

#[test]
fn inputs_that_differ_are_not_blamed_on_the_simulation() {
    let harness = SOUND.harness().inputs(process::id().to_le_bytes());
    assert_unchecked(harness.processes().run(), "another seed or other inputs");
}

#[test]
fn a_process_that_never_reaches_the_check_is_no_pass() {
    if env::var_os("WINGMATE_DETERMINISM_CALL").is_some() {
        return eprintln!("it left early");
    }
    assert_unchecked(check_processes(&SOUND, 1, &[1]), "it left early");
}

#[test]
fn a_thread_that_is_no_test_is_refused() {
    let result = thread::spawn(|| check_processes(&SOUND, 1, &[1])).join().unwrap();
    assert_unchecked(result, "only from a test's own thread");
}
