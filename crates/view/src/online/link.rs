//! The view's end of a connection that the platform keeps to a server.

use crate::platform::{Channel, ConnectRequest, LinkNews, Platform, Request};
use wingmate_protocol::{LinkEvent, ToServer, Traffic};

pub const RELAY_NOTICE: &str = "A relay is a third party's server. It sees each player's address, and when and how much they send. It can't read or change the game, the chat or the invite.";

/// Dropping it tells the server that we have left.
pub struct Link {
    channel: Channel<ToServer, LinkNews>,
    pub traffic: Traffic,
}

impl Link {
    pub fn open(request: ConnectRequest, platform: &Platform) -> Link {
        if let Some(route) = &request.invite.relay {
            tracing::info!(
                "this invite may lead through the relay {}. {RELAY_NOTICE}",
                route.relay
            );
        }
        let channel = platform.open(|channel| Request::Connect(request, channel));
        Link { channel, traffic: Traffic::default() }
    }

    /// What the server has sent and nobody has taken is dropped too.
    pub fn close(&mut self) {
        self.channel = Channel::pair().0;
    }

    pub fn send(&self, message: ToServer) {
        self.channel.send(message);
    }

    fn take_traffic(&mut self, traffic: Traffic) {
        if std::mem::replace(&mut self.traffic, traffic).is_relayed != traffic.is_relayed {
            tracing::info!("the path is now {}", path_name(traffic.is_relayed));
        }
    }

    pub fn poll(&mut self) -> Option<LinkEvent> {
        loop {
            match self.channel.try_receive().ok()?? {
                LinkNews::Event(event) => return Some(event),
                LinkNews::Traffic(traffic) => self.take_traffic(traffic),
            }
        }
    }
}

pub fn path_name(is_relayed: bool) -> &'static str {
    if is_relayed { "relayed" } else { "direct" }
}
