//! The settings screen.

use super::{Backdrop, Next, PlayerKey, Rebind, Screen};
use crate::frame::Frame;
use crate::input::Mode;
use crate::menu::{Item, Menu, Picked, step_through};
use crate::paint::{Painter, Quality};
use crate::settings::{MAX_ADDRESS_CHARS, Settings};
use crate::ui::{Card, theme};
use anyhow::Result;
use wingmate_protocol::{MAX_NAME_CHARS, Site};

const QUALITIES: [Option<Quality>; 4] =
    [None, Some(Quality::Low), Some(Quality::Medium), Some(Quality::High)];

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Name,
    Effects,
    Music,
    FullScreen,
    Quality,
    Flashes,
    Shake,
    ColourBlind,
    Controls,
    Key,
    Bind,
    PublicHost,
    Relay,
    WebUrl,
}

#[derive(Default)]
pub struct Options {
    menu: Menu<Action>,
}

fn items(settings: &Settings, can_host: bool) -> Vec<Item<Action>> {
    let mut items = vec![
        Item::new(Action::Name, "Name")
            .entry(&settings.name, "Player 1", MAX_NAME_CHARS)
            .help("What others see, and what your scores are kept under."),
        Item::new(Action::Effects, "Effects").slider(settings.effects_volume),
        Item::new(Action::Music, "Music").slider(settings.music_volume),
        Item::new(Action::FullScreen, "Full screen").switch(settings.full_screen),
        Item::new(Action::Quality, "Picture quality")
            .choice(settings.quality.map_or("Automatic", |it| it.pick(["Low", "Medium", "High"])))
            .help("Automatic draws fewer effects and less scenery while frames run late."),
        Item::new(Action::Flashes, "Flashes")
            .switch(settings.flashes)
            .help("Even when they are on, no more than three come in a second."),
        Item::new(Action::Shake, "Screen shake").switch(settings.shake),
        Item::new(Action::ColourBlind, "Colour-blind palette")
            .switch(settings.colour_blind)
            .help("Players' colours differ in brightness too. Each has a shape as well."),
        Item::new(Action::Controls, "Controls").help("Keys, pad buttons, dead zone and rumble."),
    ];
    let hosting = [
        Item::new(Action::Bind, "Host on")
            .entry(&settings.bind.to_string(), "", MAX_ADDRESS_CHARS)
            .help("The address and UDP port to listen on. 0.0.0.0 is every network."),
        Item::new(Action::PublicHost, "Public address")
            .entry(&settings.public_host, "the router's", MAX_ADDRESS_CHARS)
            .help("For invites, if you forward the port on your router yourself."),
        Item::new(Action::Relay, "Relay")
            .entry(&String::from(settings.relay.clone()), "n0's public ones", MAX_ADDRESS_CHARS)
            .help("For the invite from anywhere: the URL of your own iroh-relay."),
        Item::new(Action::WebUrl, "Page for browsers")
            .entry(
                &settings.web_url,
                crate::settings::RELEASE_SITE.unwrap_or("none"),
                MAX_ADDRESS_CHARS,
            )
            .help("A Wingmate site. The invite from anywhere becomes a link to it."),
    ];
    let key = Item::new(Action::Key, "Your key")
        .help("Leaderboards know you by it. Take it to another device.");
    items.extend(hosting.into_iter().filter(|_| can_host).chain([key, Item::back("Back")]));
    items
}

fn write(action: Action, text: String, settings: &mut Settings) -> Result<(), &'static str> {
    match action {
        Action::Bind if text.is_empty() => settings.bind = Settings::default().bind,
        Action::Bind => settings.bind = wingmate_protocol::parse_address(&text)?,
        Action::PublicHost => settings.public_host = text,
        Action::Relay => settings.relay = text.parse()?,
        Action::WebUrl if text.is_empty() => settings.web_url = text,
        Action::WebUrl => settings.web_url = Site::parse_url(&text)?,
        _ => settings.name = text,
    }
    Ok(())
}

impl Screen for Options {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        let picked = self.menu.update(items(frame.settings, !frame.context.is_in_browser), frame);
        let settings = &mut *frame.settings;
        match picked {
            Some(Picked::Back) => return Ok(Next::Close),
            Some(Picked::Item(action, steps)) => match action {
                Action::Effects => settings.effects_volume.slide(steps),
                Action::Music => settings.music_volume.slide(steps),
                Action::FullScreen => settings.full_screen ^= true,
                Action::Quality => {
                    settings.quality = step_through(&QUALITIES, &settings.quality, steps).flatten();
                }
                Action::Flashes => settings.flashes ^= true,
                Action::Shake => settings.shake ^= true,
                Action::ColourBlind => settings.colour_blind ^= true,
                Action::Controls => return Ok(Next::open(Rebind::new(frame.keys))),
                Action::Key => return Ok(PlayerKey::open(frame)),
                Action::Name
                | Action::Bind
                | Action::PublicHost
                | Action::Relay
                | Action::WebUrl => {}
            },
            Some(Picked::Text(action, text)) => match write(action, text, settings) {
                Err(mend) => frame.toasts.warn(format!("that is not an address: {mend}")),
                Ok(()) if matches!(action, Action::Bind | Action::PublicHost | Action::WebUrl) => {
                    frame.toasts.tell("That applies from the next time that you host.")
                }
                Ok(()) => {}
            },
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.menu.draw_in(painter, Card::new("Settings", theme::ACCENT));
    }

    fn title(&self) -> String {
        "Settings".into()
    }

    fn mode(&self) -> Mode {
        self.menu.mode()
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
