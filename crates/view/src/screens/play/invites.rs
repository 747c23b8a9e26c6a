//! A room's invite. A host has two, and the one for the internet needs a port on their router.

use super::Play;
use super::dialog::{Choice, Topic};
use super::menus::Action;
use crate::frame::Frame;
use crate::menu::Item;
use crate::online::Hosting;
use crate::platform::Port;
use crate::ui::{Card, Row, text_format, theme};
use wingmate_protocol::Invite;

const OR_A_SERVER: &str = "You can still meet in a room on a server, which needs no open port.";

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
            Some(hosting) if hosting.internet_invite().is_some() => {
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
        self.copying = invite.map(|invite| ("invite", platform.copy(invite.reveal())));
    }

    /// A link serves more people, where there is one.
    pub(super) fn copy_link_or_invite(&mut self, frame: &mut Frame) {
        match self.link() {
            Some(link) => self.copying = Some(("link", frame.context.platform.copy(link))),
            None => self.copy(self.invite(), frame),
        }
    }

    /// Shows what the router has said since the last frame, wherever the host is.
    pub(super) fn follow_router(&mut self, frame: &mut Frame) {
        let dialog = self.dialog.as_mut().filter(|dialog| dialog.topic == Topic::Invites);
        match (self.connection.hosting_mut().and_then(Hosting::catch_up), dialog) {
            (Some(Port::Open { .. }), Some(dialog)) => dialog.menu.go_to(&Choice::CopyForInternet),
            (Some(Port::Open { .. }), None) => {
                frame.toasts.tell("There is a new invite for the internet.")
            }
            (Some(Port::Failed(why)), None) => {
                frame.toasts.warn(format!("the port on the router is not open: {why}"));
            }
            _ => {}
        }
    }
}

pub fn items(hosting: &Hosting) -> Vec<Item<Choice>> {
    let (port, internet) = (hosting.port.as_ref(), hosting.internet_invite());
    let has_failed = matches!(port, Some(Port::Failed(_)));
    let near =
        if hosting.server.is_loopback { "Copy for this machine" } else { "Copy for this network" };
    let mut items = vec![
        Item::new(Choice::CopyForNetwork, near).text(hosting.server.local_invite.address()),
        Item::new(Choice::Forward, "Open the port on the router")
            .switch(port.is_some() && !has_failed)
            .help("Asks your router, through UPnP. The port is closed when you leave."),
        Item::new(Choice::CopyForInternet, "Copy for the internet")
            .text(internet.as_ref().map(Invite::address).unwrap_or_default())
            .enabled(internet.is_some()),
    ];
    let server = Item::new(Choice::ToServer, "Use a room on a server");
    items.extend(has_failed.then(|| server.help("This ends the game here for everyone.")));
    items.push(Item::back("Back"));
    items
}

pub fn card(hosting: &Hosting) -> Card {
    let text = match hosting.port.as_ref() {
        None if hosting.internet_invite().is_some() => format!(
            "The invite for the internet has the address from your settings. It needs UDP port {} open on your router.",
            hosting.server.local_invite.port
        ),
        None => "Friends on another network can join only if a port is open on your router.".into(),
        Some(Port::Opening) => "Asking the router…".into(),
        Some(Port::Open { outside, is_permanent: false }) => {
            format!("UDP port {} is open on your router until you leave.", outside.port())
        }
        Some(Port::Open { outside, is_permanent: true }) => format!(
            "UDP port {} is open on your router until you leave. This router keeps no time limit, so after a crash, close the port in its settings.",
            outside.port()
        ),
        Some(Port::Failed(why)) => {
            return Card::new("The port is not open", theme::DANGER)
                .with(Row::Text(text_format::sentence(why)))
                .with(Row::Text(OR_A_SERVER.into()));
        }
    };
    let is_open = matches!(hosting.port.as_ref(), Some(Port::Open { .. }));
    Card::new(if is_open { "Open to the internet" } else { "Invite friends" }, theme::ACCENT)
        .with(Row::Text(text))
}
