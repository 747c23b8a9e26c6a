//! Keeps the screen from dimming.

use super::{document, window};
use js_sys::{Promise, Reflect};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{WakeLockSentinel, WakeLockType};

#[derive(Default)]
pub struct WakeLock {
    is_on: bool,
    asked: Option<Promise<WakeLockSentinel>>,
}

impl WakeLock {
    /// Call it on each update: the browser takes the lock back whenever the page is hidden.
    pub fn keep(&mut self, is_wanted: bool) {
        let is_on = is_wanted && !document().hidden();
        if std::mem::replace(&mut self.is_on, is_on) == is_on {
            return;
        }
        if let Some(asked) = self.asked.take() {
            spawn_local(async {
                _ = JsFuture::from(asked).await.map(|sentinel| sentinel.release())
            });
        }
        let navigator = window().navigator();
        if is_on && Reflect::has(&navigator, &"wakeLock".into()) == Ok(true) {
            let asked = navigator.wake_lock().request(WakeLockType::Screen);
            drop(JsFuture::from(asked.clone())); // A refusal, as on a low battery, is no error.
            self.asked = Some(asked);
        }
    }
}
