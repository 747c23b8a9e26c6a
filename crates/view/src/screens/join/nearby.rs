//! The games that hosts show on this network, kept fresh.

use crate::frame::Frame;
use crate::platform::{Channel, NearbyGame, Request};
use crate::ui::text_format;
use wingmate_protocol::{MAX_NAME_CHARS, MAX_ROOM_NAME_CHARS, tidy_text};

const MOST_LISTED: usize = 32;

#[derive(Default)]
pub struct Nearby {
    pub games: Vec<NearbyGame>,
    search: Option<Channel<(), Vec<NearbyGame>>>,
}

impl Nearby {
    /// Searches, unless it is searching already.
    pub fn catch_up(&mut self, frame: &Frame) {
        let request = |channel| Request::FindNearbyGames(frame.settings.bind.ip(), channel);
        let search = self.search.get_or_insert_with(|| frame.context.platform.open(request));
        let Some(mut games) = search.received().last() else { return };
        games.truncate(MOST_LISTED);
        for NearbyGame { announcement: it, .. } in &mut games {
            it.host = tidy_text(&it.host, MAX_NAME_CHARS);
            it.game = text_format::capitalised(&tidy_text(&it.game, MAX_ROOM_NAME_CHARS));
        }
        self.games = games;
    }
}
