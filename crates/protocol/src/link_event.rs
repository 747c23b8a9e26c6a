//! What a client's link to a server tells the screen that follows it.

use crate::message::ToClient;
use crate::relay::Relay;
use std::io;
use wingmate_sim::codec;

#[derive(Debug, thiserror::Error)]
pub enum LinkError {
    #[error("can't find the host `{0}`: {1}")]
    NoSuchHost(String, io::Error),
    #[error(
        "no answer from {0}. The server may not be running, the invite may be old, or a firewall or \
         router may be blocking its UDP port. A host at home can make an invite that works from anywhere, \
         under “Invite friends”"
    )]
    NoAnswer(String),
    #[error(
        "the server's key doesn't match the invite's fingerprint, so it may not be the server that \
         you were invited to; ask for a new invite"
    )]
    WrongKey,
    /// From a browser, which won't say more.
    #[error(
        "no answer from {0}. The game needs UDP, which some office, school and hotel networks block: \
         try another network, or turn off a VPN. If others can't join either, the server is down or \
         its UDP port is closed"
    )]
    NoAnswerInBrowser(String),
    #[error(
        "the browser couldn't connect to {0}. The server may be down or busy, or may not have the key \
         that this link pins: ask for a new link. This network may also block UDP, or this device's \
         date may be wrong"
    )]
    FailedInBrowser(String),
    #[error("the relay {0} {1}. Try again later, or ask the host for an invite through another")]
    RelayFailed(Relay, String),
    #[error(
        "the host doesn't answer through the relay {0}. They may have left, or have a newer invite"
    )]
    NoAnswerThroughRelay(Relay),
    #[error("{0}")]
    Unsupported(&'static str),
    #[error("the server refused: {0}")]
    Refused(String),
    #[error("the server refused: {0}; try again later")]
    Busy(String),
    /// Refused, after having been let in.
    #[error("{0}")]
    PutOut(String),
    #[error("{0}")]
    Closed(String),
    #[error("the connection was lost: {0}")]
    Lost(String),
    #[error("the server broke the protocol: {0}")]
    Protocol(codec::CodecError),
    #[error("the network can't be used: {0}")]
    Io(#[from] io::Error),
}

#[derive(Debug)]
pub enum LinkEvent {
    Message(ToClient),
    /// The link is dialling again. A `Welcome` follows if it gets through.
    Interrupted,
    /// For good. Nothing follows.
    Ended(LinkError),
}
