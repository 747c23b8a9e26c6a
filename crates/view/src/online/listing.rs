//! A server's public rooms, kept fresh.

use super::link::Link;
use crate::platform::{ConnectRequest, Platform};
use anyhow::{Result, bail};
use wingmate_protocol::{
    Invite, JoinIntent, LinkEvent, MAX_CHAT_CHARS, MAX_ROOM_NAME_CHARS, RoomList, ToClient,
    tidy_text,
};

/// Of rooms, and of games. It bounds the work that a strange server can make each frame.
const MOST_LISTED: usize = 1024;

pub struct Listing {
    link: Link,
    /// False until a list has come, and again while the link is cut.
    pub is_live: bool,
}

impl Listing {
    pub fn open(invite: Invite, platform: &Platform) -> Listing {
        let request = ConnectRequest::without_a_party(invite, JoinIntent::List);
        Listing { link: Link::open(request, platform), is_live: false }
    }

    /// The newest list that has come since the last call, fit to be shown.
    pub fn receive(&mut self) -> Result<Option<RoomList>> {
        let mut newest = None;
        while let Some(event) = self.link.poll() {
            self.is_live = matches!(event, LinkEvent::Message(_));
            match event {
                LinkEvent::Message(ToClient::Rooms(list)) => newest = Some(list),
                LinkEvent::Message(_) => bail!("the server sent something other than its rooms"),
                LinkEvent::Interrupted => {}
                LinkEvent::Ended(error) => bail!("{error}"),
            }
        }
        Ok(newest.map(tidied))
    }
}

fn tidied(mut list: RoomList) -> RoomList {
    list.rooms.truncate(MOST_LISTED);
    list.games.truncate(MOST_LISTED);
    for room in &mut list.rooms {
        room.name = tidy_text(&room.name, MAX_ROOM_NAME_CHARS);
        room.game = tidy_text(&room.game, MAX_ROOM_NAME_CHARS);
    }
    list.games.iter_mut().for_each(|game| *game = tidy_text(game, MAX_CHAT_CHARS));
    list
}
