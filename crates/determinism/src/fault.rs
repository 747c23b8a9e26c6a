//! What went wrong in one run, be it a panic.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::Once;

thread_local! {
    static IS_QUIET: Cell<bool> = const { Cell::new(false) };
}

pub struct Fault {
    pub tick: usize,
    pub detail: String,
    pub is_panic: bool,
}

impl Fault {
    /// Edited inputs may run into another bug, which must not take the place of the one found.
    pub fn is_like(&self, other: &Fault) -> bool {
        self.is_panic == other.is_panic && (!self.is_panic || self.words().eq(other.words()))
    }

    /// Without its numbers, which change as the inputs shrink.
    fn words(&self) -> impl Iterator<Item = char> {
        self.detail.chars().take_while(|&it| it != '\n').filter(|it| it.is_alphabetic())
    }
}

/// Makes a panic into a fault at the tick under way, so that its seed is reported too.
pub fn guarded<T>(
    tick: &Cell<usize>,
    play: impl FnOnce() -> Result<T, String>,
) -> Result<T, Fault> {
    let (detail, is_panic) = match catch_unwind(AssertUnwindSafe(play)) {
        Ok(Ok(result)) => return Ok(result),
        Ok(Err(detail)) => (detail, false),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let message = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
            (format!("it panicked: {message}"), true)
        }
    };
    Err(Fault { tick: tick.get(), detail, is_panic })
}

/// A panic of this thread during `work` prints nothing. Any other goes to the hook that was there.
pub fn quietly<T>(work: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_QUIET.set(self.0);
        }
    }

    // A panic that aborts must be heard, and a thread that is unwinding may not change the hook.
    if cfg!(panic = "unwind") && !std::thread::panicking() {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let report = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if !IS_QUIET.get() {
                    report(panic);
                }
            }));
        });
    }
    let _restore = Restore(IS_QUIET.replace(true));
    work()
}
