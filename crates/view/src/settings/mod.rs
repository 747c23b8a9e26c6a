//! What a player has chosen, kept from one sitting to the next.

pub mod text;

use crate::input::Bindings;
use crate::paint::Quality;
use serde::{Deserialize, Serialize};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use wingmate_protocol::{DEFAULT_PORT, MAX_NAME_CHARS, RelayChoice, tidy_text};
use wingmate_sim::{Difficulty, MAX_SEATS};

/// Where a release's site is published. Links lead there unless the settings name another page.
pub const RELEASE_SITE: Option<&str> = option_env!("WINGMATE_RELEASE_SITE");
/// The most that a DNS name can have.
pub const MAX_ADDRESS_CHARS: usize = 253;
/// Where every UPnP router listens for a search.
pub const EVERY_ROUTER: SocketAddrV4 = SocketAddrV4::new(Ipv4Addr::new(239, 255, 255, 250), 1900);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    pub name: String,
    /// A lobby has asked for one, and doesn't again.
    pub was_asked_for_name: bool,
    /// Of the other players at this screen.
    pub guest_names: Vec<String>,
    /// The game and the difficulty that were played last.
    pub game: String,
    #[serde(deserialize_with = "parsed")]
    pub difficulty: Difficulty,
    /// The mode that was chosen last, and each player's ship. A game that lacks one has its first.
    pub mode: String,
    pub ships: Vec<String>,
    /// How many fill empty seats, offline or when hosting.
    pub bots: u8,
    pub effects_volume: Percent<100>,
    pub music_volume: Percent<100>,
    pub full_screen: bool,
    /// With none, it follows the frame rate.
    pub quality: Option<Quality>,
    pub flashes: bool,
    pub shake: bool,
    pub colour_blind: bool,
    pub dead_zone: Percent<60>,
    pub rumble: bool,
    /// Where hosting listens.
    pub bind: SocketAddr,
    /// The name or address in the invite for the internet; if empty, the router is asked.
    pub public_host: String,
    /// Where to ask for a router, when the host wants a port opened.
    pub router: SocketAddrV4,
    /// Through which the invite from anywhere leads.
    pub relay: RelayChoice,
    /// The player has been told what a relay can see.
    pub knows_of_relays: bool,
    /// Where the game's page is, so that that invite can be a link for browsers. It may be empty.
    pub web_url: String,
    /// A hosted game is shown to others on the same network.
    pub announce: bool,
    pub controls: Bindings,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            name: String::new(),
            was_asked_for_name: false,
            guest_names: Vec::new(),
            game: "barrage".into(),
            difficulty: Difficulty::Normal,
            mode: String::new(),
            ships: Vec::new(),
            bots: 0,
            effects_volume: Percent(100),
            music_volume: Percent(100),
            full_screen: false,
            quality: None,
            flashes: true,
            shake: true,
            colour_blind: false,
            dead_zone: Percent(20),
            rumble: true,
            bind: SocketAddr::new(Ipv4Addr::UNSPECIFIED.into(), DEFAULT_PORT),
            public_host: String::new(),
            router: EVERY_ROUTER,
            relay: RelayChoice::Public,
            knows_of_relays: false,
            web_url: String::new(),
            announce: false,
            controls: Bindings::default(),
        }
    }
}

impl Settings {
    /// A file may hold longer and stranger text than the menus let anyone type.
    pub fn tidied(mut self) -> Settings {
        for name in self.guest_names.iter_mut().chain([&mut self.name]) {
            *name = tidy_text(name, MAX_NAME_CHARS);
        }
        self.public_host = tidy_text(&self.public_host, MAX_ADDRESS_CHARS);
        self.web_url = tidy_text(&self.web_url, MAX_ADDRESS_CHARS);
        self
    }

    /// Of a player at this screen, counting from 0. It may be empty.
    pub fn name_of(&self, player: usize) -> &str {
        match player.checked_sub(1) {
            Some(guest) => self.guest_names.get(guest).map_or("", String::as_str),
            None => &self.name,
        }
    }

    pub fn ship_of(&self, player: usize) -> &str {
        self.ships.get(player).map_or("", String::as_str)
    }

    pub fn choose_ship(&mut self, player: usize, name: String) {
        self.ships.resize(self.ships.len().max(player + 1), String::new());
        self.ships[player] = name;
    }

    pub fn rename(&mut self, player: usize, name: String) {
        match player.checked_sub(1) {
            Some(guest) => {
                self.guest_names.resize(MAX_SEATS - 1, String::new());
                self.guest_names[guest] = name;
            }
            None => self.name = name,
        }
    }
}

fn parsed<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Difficulty, D::Error> {
    String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "i64")]
pub struct Percent<const MOST: u8>(u8);

impl<const MOST: u8> TryFrom<i64> for Percent<MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let fitting = u8::try_from(number).ok().filter(|&number| number <= MOST);
        fitting.map(Percent).ok_or_else(|| format!("give a number from 0 to {MOST}"))
    }
}

impl<const MOST: u8> Percent<MOST> {
    const STEP: u8 = 5;

    pub fn share(self) -> f32 {
        f32::from(self.0) / 100.0
    }

    /// For a slider: which notch it is at, of how many.
    pub fn notches(self) -> (u8, u8) {
        (self.0 / Self::STEP, MOST / Self::STEP)
    }

    pub fn slide(&mut self, notches: i32) {
        let (notch, most) = self.notches();
        self.0 = (i32::from(notch) + notches).clamp(0, most.into()) as u8 * Self::STEP;
    }
}

impl<const MOST: u8> std::fmt::Display for Percent<MOST> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}%", self.0)
    }
}
