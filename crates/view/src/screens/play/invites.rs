//! A room's invite. A host has two, and the one for the internet needs a relay or an open port.

use super::Play;
use super::dialog::{Choice, Topic};
use super::menus::Action;
use crate::frame::Frame;
use crate::menu::Item;
use crate::online::Hosting;
use crate::platform::{Announcement, HostNews, Port, RelayState};
use wingmate_protocol::Invite;

impl Play {
    /// The room's, in the form that reaches furthest.
    pub(super) fn invite(&self) -> Option<Invite> {
        self.up_to_date(match self.connection.hosting() {
            Some(host) => host.internet_invite().unwrap_or(host.server.local_invite.clone()),
            None => self.came_by.clone()?,
        })
    }

    /// With the room's own secret, which changes when someone is removed. Spectators have none.
    pub(super) fn up_to_date(&self, invite: Invite) -> Option<Invite> {
        let session = &self.connection.session;
        let site = invite.site.or_else(|| session.site().cloned());
        Some(Invite { secret: session.room_secret()?, site, ..invite })
    }

    pub(super) fn follow_copying(&mut self, frame: &mut Frame) {
        match self.copying.as_ref().and_then(|(what, copying)| Some((what, copying.take()?))) {
            Some((what, Ok(()))) => {
                frame.toasts.tell(format!("The {what} is copied. Send it to your friends."))
            }
            Some((what, Err(error))) => {
                frame.toasts.warn(format!("the {what} can't be copied: {error}"))
            }
            None => {}
        }
        if self.wants_invite_copied && self.invite().is_some() {
            self.wants_invite_copied = false;
            self.copy_link_or_invite(frame);
        }
    }

    /// Who can use it.
    pub(super) fn invite_advice(&self) -> &'static str {
        match self.connection.hosting() {
            _ if self.connection.session.status().is_locked => {
                "The room is locked, so this invite lets nobody new in."
            }
            None if self.link().is_some() => {
                "The link lets friends into this room, in a browser or the game. The invite is for the game."
            }
            None => "Send friends this invite. It lets them into this room, and no other.",
            Some(hosting)
                if matches!(hosting.relay, RelayState::Down(_))
                    && hosting.port_invite().is_none() =>
            {
                "The relay is down, so for now this works on your own network only."
            }
            Some(_) if self.link().is_some() => {
                "The link works from anywhere, in a browser or the game. The invite is for the game."
            }
            Some(hosting) if matches!(hosting.relay, RelayState::Up(_)) => {
                "This invite works from anywhere, in the game or on any Wingmate page."
            }
            Some(hosting) if hosting.port_invite().is_some() => {
                "This invite is for the internet. Friends on your own network may need the other one, under “Invite friends”."
            }
            Some(hosting) if hosting.server.is_loopback => {
                "This invite works on this machine only. To let others in, change “Host on” in the settings."
            }
            _ => {
                "This invite works on your own network. For friends elsewhere, choose “Invite friends”."
            }
        }
    }

    pub(super) fn link(&self) -> Option<String> {
        self.invite()?.reveal_link()
    }

    pub(super) fn invite_items(&self) -> Vec<Item<Action>> {
        if self.connection.hosting().is_some() {
            return vec![Item::new(Action::Invites, "Invite friends")];
        }
        let link = Item::new(Action::CopyLink, "Copy the link");
        let invite = self.invite().map(|_| Item::new(Action::CopyInvite, "Copy the invite"));
        self.link().map(|_| link).into_iter().chain(invite).collect()
    }

    pub(super) fn copy(&mut self, invite: Option<Invite>, frame: &mut Frame) {
        let platform = &frame.context.platform;
        self.copying = invite.map(|invite| (self.name_of(&invite), platform.copy(invite.reveal())));
    }

    /// A host has two that look alike, and friends elsewhere can use only one.
    fn name_of(&self, invite: &Invite) -> &'static str {
        let is_local = |host: &&Hosting| {
            invite.relay.is_none()
                && host.port_invite().is_none_or(|it| it.address() != invite.address())
        };
        match self.connection.hosting().filter(is_local) {
            Some(host) if host.server.is_loopback => "invite for this machine",
            Some(_) => "invite for this network",
            None => "invite",
        }
    }

    /// A link serves more people, where there is one.
    pub(super) fn copy_link_or_invite(&mut self, frame: &mut Frame) {
        match self.link() {
            Some(link) => self.copying = Some(("link", frame.context.platform.copy(link))),
            None => self.copy(self.invite(), frame),
        }
    }

    /// Shows what the router and the relay have said since the last frame, wherever the host is.
    pub(super) fn follow_hosting(&mut self, frame: &mut Frame) {
        let status = self.connection.session.status();
        let host = status.pilots.iter().find(|pilot| pilot.owner);
        let is_shown = (frame.settings.announce || self.is_announced) && !status.is_locked;
        let announcement = host
            .filter(|_| is_shown)
            .map(|host| Announcement { host: host.name.clone(), game: status.choice.game.clone() });
        let Some(hosting) = self.connection.hosting_mut() else { return };
        hosting.announce(announcement);
        let mut dialog = self.dialog.as_mut().filter(|dialog| dialog.topic == Topic::Invites);
        for news in hosting.catch_up() {
            match (news, &mut dialog) {
                (
                    HostNews::Port(Port::Open { .. }) | HostNews::Relay(RelayState::Up(_)),
                    Some(dialog),
                ) => dialog.menu.go_to(&Choice::CopyForInternet),
                (HostNews::Port(Port::Open { .. }), None) => {
                    frame.toasts.tell("There is a new invite for the internet.")
                }
                (HostNews::Relay(RelayState::Up(_)), None) => {
                    frame.toasts.tell("The invite now works from anywhere.")
                }
                (HostNews::Port(Port::Failed(why)), None) => {
                    frame.toasts.warn(format!("the port on the router is not open: {why}"));
                }
                (HostNews::Relay(RelayState::Down(why)), None) => {
                    frame.toasts.warn(format!("{why}; friends on your own network can still join"));
                }
                (HostNews::NotAnnounced(why), _) => {
                    frame.toasts.warn(format!("the game isn't shown on this network: {why}"));
                }
                _ => {}
            }
        }
    }
}
