//! Each kind of nondeterminism is caught, and its field is named.

mod kinds;

use kinds::*;
use wingmate_determinism::{Check, Failure};

macro_rules! tests {
    ($($name:ident: $kind:ty => $field:literal,)*) => {$(
        #[test]
        fn $name() {
            assert_caught::<$kind>($field);
        }
    )*};
}

within_one_build!(tests);

#[track_caller]
fn assert_caught<K: Kind>(field: &str) {
    match harness::<K>().run() {
        Err(Failure::Diverged(found)) => assert!(names(&found.detail, field), "{found}"),
        other => panic!("{other:?}"),
    }
}

#[test]
fn scratch_memory_that_all_runs_share_is_shrunk_too() {
    let failure = harness::<leftovers::ThreadLocalScratch>().run().unwrap_err();
    assert!(matches!(&failure, Failure::Diverged(found) if found.inputs.len() <= 3), "{failure}");
}

#[test]
fn the_control_passes_every_check() {
    use Check::*;
    let checks = harness::<control::Control>().run().unwrap().checks;
    assert_eq!(checks, [SecondRun, Restored, RolledBack, AfterOtherRuns, FreshProcess]);
}

#[test]
fn what_differs_between_builds_passes_within_one() {
    harness::<builds::DebugAssertion>().assert();
    harness::<builds::OptimisedFloats>().assert();
}
