//! A pause takes everyone's word, and so does going on. Spectators and the room's bots have no say.

use crate::seats::Members;
use crate::seats::member::Member;

impl Members {
    fn voters(&self) -> impl Iterator<Item = &Member> + Clone {
        self.connected().filter(|member| !member.seats.is_empty())
    }

    pub fn agree_on_pause(&self, is_paused: bool) -> bool {
        let asks = |member: &Member| member.asks_for_pause;
        self.voters().any(asks) && (is_paused || self.voters().all(asks))
    }

    /// Whether people play at more than one screen, and so need warning before a run moves.
    pub fn need_countdown(&self) -> bool {
        self.voters().filter(|member| !member.is_bot).count() > 1
    }
}
