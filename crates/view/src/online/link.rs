//! The view's end of a connection that the platform keeps to a server.

use crate::platform::{Channel, ConnectRequest, LinkNews, Platform, Request};
use wingmate_protocol::{LinkEvent, ToServer, Traffic};

/// Dropping it tells the server that we have left.
pub struct Link {
    channel: Channel<ToServer, LinkNews>,
    pub traffic: Traffic,
}

impl Link {
    pub fn open(request: ConnectRequest, platform: &Platform) -> Link {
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

    pub fn poll(&mut self) -> Option<LinkEvent> {
        loop {
            match self.channel.try_receive().ok()?? {
                LinkNews::Event(event) => return Some(event),
                LinkNews::Traffic(traffic) => self.traffic = traffic,
            }
        }
    }
}
