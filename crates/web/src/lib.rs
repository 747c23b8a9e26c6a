//! Wingmate in a browser: a shell around `wingmate-view`, which has the screens. `site/boot.js` loads
//! it, and `scripts/build-web` builds it. From the top down:
//!
//! | Modules | Job |
//! |---|---|
//! | `launch` | From the page's address to the first screen |
//! | `frame_loop` | When the view is updated and drawn, in a hidden tab too |
//! | `shell` | One update: events to the view, and its requests to the services |
//! | `services` | Storage, the connection, and replays |
//! | `page`, `render`, `audio`, `log` | The document, WebGL 2, Web Audio and the console |

#![cfg(target_arch = "wasm32")]

mod audio;
mod frame_loop;
mod launch;
mod log;
mod page;
mod render;
mod services;
mod shell;

use wasm_bindgen::prelude::*;
use web_sys::Worker;

/// An error is a clause for the player.
#[wasm_bindgen]
pub async fn start(
    sound_worker: Worker,
    ticker: Worker,
    relay_opener: js_sys::Function,
) -> Result<(), JsError> {
    log::log_to_console();
    let shell = launch::launch(sound_worker, relay_opener)
        .await
        .map_err(|why| JsError::new(&format!("{why:#}")))?;
    frame_loop::run(shell, &ticker);
    Ok(())
}
