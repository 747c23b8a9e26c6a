//! A server's public rooms, kept fresh, and the memory of which server that was.

use anyhow::{Result, bail};
use std::path::PathBuf;
use wingmate_net::Link;
use wingmate_protocol::{
    Invite, JoinIntent, LinkEvent, MAX_CHAT_CHARS, MAX_ROOM_NAME_CHARS, Party, RoomList, Secret,
    ToClient, tidy_text,
};
use wingmate_store::DataDir;

/// Of rooms, and of games. It bounds the work that a strange server can make each frame.
const MOST_LISTED: usize = 1024;

pub struct Listing {
    link: Link,
    /// False until a list has come, and again while the link is cut.
    pub is_live: bool,
}

impl Listing {
    pub fn open(server: Invite) -> Result<Listing> {
        let party = Party { token: Secret::generate()?, names: Vec::new(), bot: false };
        Ok(Listing { link: Link::open_for(server, party, JoinIntent::List)?, is_live: false })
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

/// Apart from the settings, which people show each other, since it holds a secret.
fn last_server_file(data: &DataDir) -> PathBuf {
    data.0.join("last-server")
}

pub fn last_server(data: &DataDir) -> Option<Invite> {
    let bytes = wingmate_store::read_file(&last_server_file(data)).ok()?;
    String::from_utf8_lossy(&bytes).parse().ok().filter(Invite::is_for_a_server)
}

pub fn remember_server(server: &Invite, data: &DataDir) -> Result<()> {
    wingmate_store::write_atomically(&last_server_file(data), (server.reveal() + "\n").as_bytes())
}
