//! Carries a session's messages to and from a server.

use super::token_file::TokenFile;
use super::{Task, key_file};
use std::io;
use wingmate_net::Link;
use wingmate_net::relay::{RacedConnection, RacingDialer};
use wingmate_protocol::{KeyPair, KeyProof, LinkEvent, Party, Secret, ToServer};
use wingmate_store::DataDir;
use wingmate_view::platform::{Channel, ConnectRequest, LinkNews};

/// So that a server which never stops sending can't hold up a frame.
const MOST_EVENTS_IN_A_POLL: usize = 256;

pub struct ServerLink {
    link: Link<RacedConnection>,
    view: Channel<LinkNews, ToServer>,
    token_file: Option<TokenFile>,
    data: DataDir,
}

impl ServerLink {
    /// If it can't be opened, the view is told why.
    pub fn open(
        request: ConnectRequest,
        view: Channel<LinkNews, ToServer>,
        data: &DataDir,
        mut warn: impl FnMut(String),
    ) -> Option<ServerLink> {
        let key = (!request.names.is_empty()).then(|| key_file::load_or_create(data)).transpose();
        let key = key.inspect_err(|error| warn(format!("your runs can't be ranked: {error:#}")));
        match dial(request, key.unwrap_or_default(), data) {
            Ok((link, token_file)) => {
                Some(ServerLink { link, view, token_file, data: data.clone() })
            }
            Err(error) => {
                view.send(LinkNews::Event(LinkEvent::Ended(error.into())));
                None
            }
        }
    }
}

fn warn_of_token(error: anyhow::Error) {
    tracing::warn!("{error:#}; a crash would cost the seat");
}

fn dial(
    request: ConnectRequest,
    key: Option<KeyPair>,
    data: &DataDir,
) -> io::Result<(Link<RacedConnection>, Option<TokenFile>)> {
    let ConnectRequest { invite, intent, names, ships, is_bot, keeps_token } = request;
    let token_file = names
        .first()
        .filter(|_| keeps_token)
        .and_then(|name| TokenFile::claim(data, name).map_err(warn_of_token).ok());
    let token = match &token_file {
        Some(file) => file.token_for(invite.identity()),
        None => Secret::generate().map_err(io::Error::other)?,
    };
    let proof = key.map(|key| KeyProof::new(&key, invite.identity(), token));
    let link = Link::over(
        RacingDialer::default(),
        invite,
        Party { token, names, ships, bot: is_bot, proof },
        intent,
    );
    Ok((Link::on_a_thread(link)?, token_file))
}

impl Task for ServerLink {
    fn poll(&mut self) -> bool {
        let send = |message| {
            if let (ToServer::Name(0, name), Some(file)) = (&message, &mut self.token_file) {
                file.rename(&self.data, name).unwrap_or_else(warn_of_token);
            }
            self.link.send(message);
        };
        if !self.view.pass_on(send) {
            return false;
        }
        let events = std::iter::from_fn(|| self.link.poll()).take(MOST_EVENTS_IN_A_POLL);
        events.for_each(|event| self.view.send(LinkNews::Event(event)));
        self.view.send(LinkNews::Traffic(self.link.traffic()));
        true
    }
}
