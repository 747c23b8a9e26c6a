//! Alone in its executable, as it sets the process's panic hook.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{panic, thread};
use wingmate_determinism::Harness;

#[test]
fn shrinking_silences_only_its_own_trials() {
    static OWN: AtomicUsize = AtomicUsize::new(0);
    static OTHERS: AtomicUsize = AtomicUsize::new(0);
    let (report, tester) = (panic::take_hook(), thread::current().id());
    panic::set_hook(Box::new(move |panic| match panic.payload_as_str() {
        Some("planted") if thread::current().id() == tester => _ = OWN.fetch_add(1, Relaxed),
        Some("planted") => _ = OTHERS.fetch_add(1, Relaxed),
        _ => report(panic),
    }));

    let trials = AtomicUsize::new(0);
    let step = |_: &mut u8, &is_fatal: &bool| {
        if is_fatal {
            trials.fetch_add(1, Relaxed);
            thread::spawn(|| panic!("planted")).join().unwrap_err();
            panic!("planted");
        }
    };
    Harness::new(|_| 0, step).inputs((0..40).map(|tick| tick == 30)).run().unwrap_err();
    assert!(trials.load(Relaxed) > 3);
    assert_eq!((OWN.load(Relaxed), OTHERS.load(Relaxed)), (1, trials.load(Relaxed)));

    panic::catch_unwind(|| panic!("planted")).unwrap_err();
    assert_eq!(OWN.load(Relaxed), 2);
}
