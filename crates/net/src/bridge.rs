//! What a [`Link`](crate::Link) takes and gives, as bytes, for one in another WebAssembly module.

use crate::link::MAX_MESSAGE_BYTES;
use serde::de::DeserializeOwned;
use wingmate_protocol::{LinkError, LinkEvent, ToClient};
use wingmate_sim::codec::{self, CodecError};

pub use wingmate_sim::codec::encode;

/// A message, an interruption, or why it has ended.
type Event = Result<Option<ToClient>, String>;

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, CodecError> {
    codec::decode::<T, MAX_MESSAGE_BYTES>(bytes)
}

pub fn encode_event(event: LinkEvent) -> Vec<u8> {
    let event: Event = match event {
        LinkEvent::Message(message) => Ok(Some(message)),
        LinkEvent::Interrupted => Ok(None),
        LinkEvent::Ended(error) => Err(error.to_string()),
    };
    encode(&event)
}

pub fn decode_event(bytes: &[u8]) -> LinkEvent {
    match decode::<Event>(bytes) {
        Ok(Ok(message)) => message.map_or(LinkEvent::Interrupted, LinkEvent::Message),
        Ok(Err(why)) => LinkEvent::Ended(LinkError::Closed(why)),
        Err(error) => LinkEvent::Ended(LinkError::Protocol(error)),
    }
}
