//! What a tab must remember to get its seats back after a reload. It is kept with the tab's entry in the
//! history, which no other tab shares and which needs no storage.

use crate::page::window;
use serde::{Deserialize, Serialize};
use wingmate_protocol::{JoinIntent, Secret};
use wingmate_view::input::Device;

#[derive(Default, Serialize, Deserialize)]
pub struct TabState {
    /// Each server's token is made from it.
    pub secret: Option<Secret>,
    pub visit: Option<Visit>,
    /// The devices of the other players at this screen.
    pub guests: Vec<Device>,
}

/// How to get back into the room that the tab is in.
#[derive(Clone, Serialize, Deserialize)]
pub struct Visit {
    pub link: String,
    pub intent: JoinIntent,
    pub names: Vec<String>,
}

impl TabState {
    pub fn load() -> TabState {
        let text = window().history().and_then(|it| it.state()).ok().and_then(|it| it.as_string());
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    pub fn change(change: impl FnOnce(&mut TabState)) {
        let mut state = TabState::load();
        change(&mut state);
        if let (Ok(history), Ok(text)) = (window().history(), serde_json::to_string(&state)) {
            let _ = history.replace_state(&text.into(), "");
        }
    }
}
