//! The dialog in which a host chooses who can reach their room, and copies its invites.

use super::dialog::Choice;
use crate::menu::Item;
use crate::online::{Hosting, RELAY_NOTICE};
use crate::platform::{Port, RelayState};
use crate::ui::{Card, Row, text_format, theme};
use wingmate_protocol::{Invite, RelayChoice};

const OTHER_WAYS: &str =
    "You can still invite them from anywhere, through a relay, or meet in a room on a server.";

pub fn items(hosting: &Hosting) -> Vec<Item<Choice>> {
    let (port, internet) = (hosting.port.as_ref(), hosting.internet_invite());
    let port_has_failed = matches!(port, Some(Port::Failed(_)));
    let near =
        if hosting.server.is_loopback { "Copy for this machine" } else { "Copy for this network" };
    let way = |invite: &Invite| {
        if invite.relay.is_some() { "from anywhere".into() } else { invite.address() }
    };
    let relay_help = match hosting.relay {
        RelayState::Off => "Through a relay, with nothing to set up on your router.",
        _ => "Turning it off cuts off those who came through the relay.",
    };
    let mut items = vec![
        Item::new(Choice::Relay, "Invite from anywhere")
            .switch(hosting.relay != RelayState::Off)
            .help(relay_help),
        Item::new(Choice::CopyForInternet, "Copy for the internet")
            .text(internet.as_ref().map(way).unwrap_or_default())
            .enabled(internet.is_some()),
        Item::new(Choice::CopyForNetwork, near).text(hosting.server.local_invite.address()),
        Item::new(Choice::Announce, "Show on this network")
            .switch(hosting.is_announced())
            .help("Others here find your game under Join, and you let each one in."),
        Item::new(Choice::Forward, "Open the port on the router")
            .switch(port.is_some() && !port_has_failed)
            .help("Asks your router, through UPnP. The port is closed when you leave."),
    ];
    let has_failed = port_has_failed || matches!(hosting.relay, RelayState::Down(_));
    let server = Item::new(Choice::ToServer, "Use a room on a server");
    items.extend(has_failed.then(|| server.help("This ends the game here for everyone.")));
    items.push(Item::back("Back"));
    items
}

pub fn card(hosting: &Hosting) -> Card {
    let (heading, colour) = match (&hosting.relay, &hosting.port) {
        (RelayState::Up(_), _) | (_, Some(Port::Open { .. })) => {
            ("Open to the internet", theme::ACCENT)
        }
        (RelayState::Down(_), _) => ("The relay is down", theme::DANGER),
        (_, Some(Port::Failed(_))) => ("The port is not open", theme::DANGER),
        _ => ("Invite friends", theme::ACCENT),
    };
    let mut texts =
        Vec::from_iter(about_relay(&hosting.relay).into_iter().chain(about_port(hosting)));
    match (&hosting.relay, &hosting.port) {
        (RelayState::Off, Some(Port::Failed(_))) => texts.push(OTHER_WAYS.into()),
        _ if texts.is_empty() => {
            texts.push("Friends on another network need the invite from anywhere.".into())
        }
        _ => {}
    }
    Card { rows: texts.into_iter().map(Row::Text).collect(), ..Card::new(heading, colour) }
}

fn about_relay(relay: &RelayState) -> Option<String> {
    Some(match relay {
        RelayState::Off => return None,
        RelayState::Connecting => "Reaching the relay…".into(),
        RelayState::Up(route) => {
            format!("Friends come through {}, and go direct where they can.", route.relay)
        }
        RelayState::Down(why) => format!(
            "{} It is being tried again, and friends on your own network can still join.",
            text_format::sentence(why)
        ),
    })
}

fn about_port(hosting: &Hosting) -> Option<String> {
    Some(match &hosting.port {
        None if hosting.port_invite().is_some() && hosting.relay == RelayState::Off => format!(
            "The invite for the internet has the address from your settings. It needs UDP port {} open on your router.",
            hosting.server.local_invite.port
        ),
        None => return None,
        Some(Port::Opening) => "Asking the router…".into(),
        Some(Port::Open { outside, is_permanent: false }) => {
            format!("UDP port {} is open on your router until you leave.", outside.port())
        }
        Some(Port::Open { outside, is_permanent: true }) => format!(
            "UDP port {} is open on your router until you leave. This router keeps no time limit, so after a crash, close the port in its settings.",
            outside.port()
        ),
        Some(Port::Failed(why)) => text_format::sentence(why),
    })
}

pub fn stopping_question() -> (Card, Vec<Item<Choice>>) {
    let text = "Whoever came through it is cut off, even if their path has since become direct.";
    let card = Card::new("Stop using the relay?", theme::GOLD).with(Row::Text(text.into()));
    (card, vec![Item::new(Choice::ToInvites, "Keep it"), Item::new(Choice::StopRelay, "Stop")])
}

/// Before a relay is first used.
pub fn relay_question(choice: &RelayChoice) -> (Card, Vec<Item<Choice>>) {
    let whose = match choice {
        RelayChoice::Public => "This one is run by n0, the makers of iroh, for free and with no promise. The settings can name your own.".into(),
        RelayChoice::Own(relay) => format!("Your settings name {relay}."),
    };
    let card = Card::new("Use a relay?", theme::GOLD)
        .with(Row::Text(RELAY_NOTICE.into()))
        .with(Row::Text(whose));
    (
        card,
        vec![
            Item::new(Choice::ToInvites, "Not now"),
            Item::new(Choice::AcceptRelay, "Use the relay"),
        ],
    )
}
