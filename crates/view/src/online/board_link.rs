//! Asks a server about its leaderboards.

use super::link::Link;
use crate::platform::{ConnectRequest, Platform};
use anyhow::{Result, bail};
use wingmate_protocol::{
    Board, BoardAnswer, BoardRequest, Invite, JoinIntent, LinkEvent, MAX_CHAT_CHARS,
    MAX_NAME_CHARS, MAX_ROOM_NAME_CHARS, PAGE_ENTRIES, ToClient, ToServer, tidy_text,
};

/// These bound the work that a strange server can make each frame.
const MOST_BOARDS: usize = 1024;
const MOST_NAMES: usize = 16;

/// Each connection begins with the list of boards, and forgets what the last was asked.
pub struct BoardLink(Link);

impl BoardLink {
    pub fn open(invite: Invite, platform: &Platform) -> BoardLink {
        BoardLink(Link::open(ConnectRequest::without_a_party(invite, JoinIntent::Boards), platform))
    }

    pub fn ask(&self, request: BoardRequest) {
        self.0.send(ToServer::Boards(request));
    }

    /// The next answer, fit to be shown.
    pub fn receive(&mut self) -> Result<Option<BoardAnswer>> {
        match self.0.poll() {
            Some(LinkEvent::Message(ToClient::Boards(answer))) => tidied(answer).map(Some),
            Some(LinkEvent::Message(_)) => bail!("the server sent something other than its boards"),
            Some(LinkEvent::Ended(error)) => bail!("{error}"),
            Some(LinkEvent::Interrupted) | None => Ok(None),
        }
    }
}

fn tidied(mut answer: BoardAnswer) -> Result<BoardAnswer> {
    let tidy = |text: &mut String, most| *text = tidy_text(text, most);
    match &mut answer {
        BoardAnswer::List(boards) => {
            boards.truncate(MOST_BOARDS);
            for Board { game, rules_hash, mode, day, .. } in boards.iter_mut() {
                let texts = [game, rules_hash].into_iter().chain(mode).chain(day);
                texts.for_each(|text| tidy(text, 2 * MAX_ROOM_NAME_CHARS));
            }
            Board::put_in_order(boards);
        }
        BoardAnswer::Page(page) => {
            page.entries.truncate(PAGE_ENTRIES);
            for entry in page.entries.iter_mut().chain(&mut page.best) {
                tidy(&mut entry.began, "2027-01-31".len());
                entry.players.truncate(MOST_NAMES);
                entry.players.iter_mut().for_each(|(name, _)| tidy(name, MAX_NAME_CHARS));
            }
        }
        BoardAnswer::Unavailable(why) => bail!(tidy_text(why, MAX_CHAT_CHARS)),
        BoardAnswer::Replay(_) | BoardAnswer::Missing => {}
    }
    Ok(answer)
}
