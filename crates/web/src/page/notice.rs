//! The page's own message, for when the game can't draw one.

use super::document;

pub fn show(text: &str) {
    if let Some(message) = document().get_element_by_id("message") {
        message.set_text_content(Some(text));
    }
    set_state("notice");
}

pub fn hide() {
    set_state("playing");
}

/// The style sheet shows what goes with each.
fn set_state(state: &str) {
    document().body().iter().for_each(|body| body.set_class_name(state));
}
