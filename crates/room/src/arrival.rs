//! A party that wants to come in.

use std::net::Ipv4Addr;
use wingmate_protocol::{Origin, Party, Secret};

#[derive(Debug)]
pub struct Arrival {
    /// Its proof, if it has one, has been checked.
    pub party: Party,
    pub origin: Origin,
    pub credential: Credential,
}

/// What a party has shown.
#[derive(Clone, Copy, Debug)]
pub enum Credential {
    /// It has opened the room, or the room's owner has let it in.
    Owner,
    /// The server's invite.
    Server,
    /// An invite to this room, perhaps an earlier one.
    Room(Secret),
    /// Nothing. It may ask the owner if the room is announced on its network.
    Knock { may_ask: bool },
}

impl Arrival {
    /// From the same process.
    pub fn local(party: Party) -> Arrival {
        let origin = Origin::Address(Ipv4Addr::LOCALHOST.into());
        Arrival { party, origin, credential: Credential::Server }
    }
}
