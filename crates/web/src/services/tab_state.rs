//! What a tab must remember to get its seats back after a reload. It is kept with the tab's entry in the
//! history, which no other tab shares and which needs no storage.

use crate::page::window;
use serde::{Deserialize, Serialize};
use wingmate_protocol::{JoinIntent, Secret};
use wingmate_view::input::Seating;

#[derive(Default, Serialize, Deserialize)]
pub struct TabState {
    /// The number of its token, and the token.
    pub token: Option<(u32, Secret)>,
    pub visit: Option<Visit>,
    pub seating: Seating,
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

/// Makes the address bar show a room's `link`, or none. That is what the browser shares, and what a
/// reload goes by.
pub fn show_link(link: Option<String>) -> Option<()> {
    let (history, location) = (window().history().ok()?, window().location());
    let fragment = link.as_deref().and_then(|link| Some(&link[link.find('#')?..]));
    let address =
        location.pathname().ok()? + &location.search().ok()? + fragment.unwrap_or_default();
    history.replace_state_with_url(&history.state().ok()?, "", Some(&address)).ok()
}
