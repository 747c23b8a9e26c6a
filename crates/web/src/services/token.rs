//! The secret that reclaims a player's seats. A tab holds a lock on its own for as long as it is open. So a
//! second tab never takes the first one's seat, and one that follows a closed tab does.

use super::storage::Storage;
use super::tab_state::TabState;
use crate::page::window;
use js_sys::{Function, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::LockOptions;
use wingmate_protocol::Secret;

const MOST_AT_ONCE: u32 = 16;

fn name_of(number: u32) -> String {
    format!("token-1/{number}")
}

/// `None` where the browser has no locks, which is only where it can't play online either.
pub async fn claim(storage: &Storage) -> Option<Secret> {
    js_sys::Reflect::has(&window().navigator(), &"locks".into()).ok().filter(|&has| has)?;
    // After a reload, the last page may not have let go yet.
    if let Some((number, secret)) = TabState::load().token {
        drop(lock(number, false));
        return Some(secret);
    }
    let mut number = 1;
    while number < MOST_AT_ONCE && lock(number, true).await.is_ok_and(|is_held| is_held.is_falsy())
    {
        number += 1;
    }
    let stored = storage.get(&name_of(number)).await.filter(|_| number < MOST_AT_ONCE);
    let secret = stored.and_then(|digits| String::from_utf8_lossy(&digits).parse().ok());
    let secret = secret.or_else(|| Secret::generate().ok())?;
    storage.put(&name_of(number), secret.reveal().into());
    TabState::change(|tab| tab.token = Some((number, secret)));
    Some(secret)
}

/// Gives whether it has been taken, for good. A browser that refuses storage refuses this too.
fn lock(number: u32, only_if_free: bool) -> JsFuture {
    let options = LockOptions::new();
    options.set_if_available(only_if_free);
    JsFuture::from(Promise::new(&mut |resolve: Function, reject: Function| {
        let hold = Closure::once_into_js(move |lock: JsValue| {
            let _ = resolve.call1(&JsValue::NULL, &lock);
            Promise::new(&mut |_, _| {})
        });
        let asked = window().navigator().locks().request_with_options(
            &name_of(number),
            &options,
            hold.unchecked_ref(),
        );
        wasm_bindgen_futures::spawn_local(async move {
            if let Err(error) = JsFuture::from(asked).await {
                let _ = reject.call1(&JsValue::NULL, &error);
            }
        });
    }))
}
