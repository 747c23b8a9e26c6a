//! A server's public rooms, as they come and go.

use super::new_room::NewRoom;
use crate::frame::Frame;
use crate::menu::{Item, Menu, Picked};
use crate::online::Listing;
use crate::paint::Painter;
use crate::platform::Request;
use crate::screens::{Backdrop, Leaderboards, Next, Notice, Pilots, Play, Screen};
use crate::ui::{Card, Row, text_format, theme};
use anyhow::Result;
use wingmate_protocol::{Invite, JoinIntent, RoomId, RoomInfo, RoomList};
use wingmate_sim::MAX_SEATS;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Open,
    Boards,
    Look(RoomId),
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Join,
    Watch,
}

pub struct Rooms {
    server: Invite,
    /// `None` while another screen is in front, so that no connection idles.
    listing: Option<Listing>,
    list: Option<RoomList>,
    menu: Menu<Action>,
    /// The room that has been chosen, and the ways into it.
    chosen: Option<(RoomId, Menu<Entry>)>,
}

fn summary(room: &RoomInfo) -> String {
    let doing = match room {
        RoomInfo { is_locked: true, .. } => "locked",
        RoomInfo { is_playing: true, .. } => "playing",
        _ => "waiting",
    };
    format!("{}  ·  {}/{MAX_SEATS}  ·  {doing}", text_format::capitalised(&room.game), room.players)
}

fn description(room: &RoomInfo) -> String {
    let (game, doing) = (
        text_format::capitalised(&room.game),
        if room.is_playing { "is under way" } else { "is next" },
    );
    let watching = match room.spectators {
        0 => String::new(),
        count => format!(", and {count} watching"),
    };
    format!("{game} {doing}. {} of {MAX_SEATS} seats taken{watching}.", room.players)
}

fn entries(room: &RoomInfo, players: usize) -> Vec<Item<Entry>> {
    let locked = room.is_locked.then_some("Its owner has locked it.");
    let is_full = usize::from(room.players) + players > MAX_SEATS;
    let full = is_full.then_some("It has too few free seats.");
    let item = |entry, label: String, obstacle: Option<&str>| {
        Item::new(entry, label).enabled(obstacle.is_none()).help(obstacle.unwrap_or_default())
    };
    vec![
        item(Entry::Join, super::label_for(players), locked.or(full)),
        item(Entry::Watch, "Watch without playing".into(), locked),
        Item::back("Back"),
    ]
}

impl Rooms {
    pub fn of(server: Invite) -> Rooms {
        Rooms { server, listing: None, list: None, menu: Menu::default(), chosen: None }
    }

    fn refresh(&mut self, frame: &mut Frame) -> Result<()> {
        let platform = &frame.context.platform;
        let listing =
            self.listing.get_or_insert_with(|| Listing::open(self.server.clone(), platform));
        let Some(list) = listing.receive()? else { return Ok(()) };
        // Only a server that has answered is worth remembering.
        if self.list.replace(list).is_none() {
            self.menu = Menu::default();
            platform.send(Request::RememberServer(self.server.clone()));
        }
        Ok(())
    }

    fn chosen_room(&self) -> Option<&RoomInfo> {
        let (id, _) = self.chosen.as_ref()?;
        self.list.as_ref()?.rooms.iter().find(|room| room.id == *id)
    }

    fn items(&self) -> Vec<Item<Action>> {
        let Some(list) = &self.list else { return vec![Item::back("Cancel")] };
        let open = Item::new(Action::Open, "Open a room").help("Your own, public or private.");
        let rooms = list.rooms.iter().map(|room| {
            Item::new(Action::Look(room.id), &room.name).text(summary(room)).help(description(room))
        });
        let boards = Item::new(Action::Boards, "Leaderboards")
            .help("The best runs here, to watch or to race.");
        [open]
            .into_iter()
            .chain(list.has_boards.then_some(boards))
            .chain(rooms)
            .chain([Item::back("Back")])
            .collect()
    }

    fn browse(&mut self, frame: &mut Frame) -> Next {
        match (self.menu.update(self.items(), frame), &self.list) {
            (Some(Picked::Back), _) => return Next::Close,
            (Some(Picked::Item(Action::Open, _)), Some(list)) => {
                return Next::open(NewRoom::on(self.server.clone(), list.games.clone(), frame));
            }
            (Some(Picked::Item(Action::Boards, _)), _) => {
                return Leaderboards::open(self.server.clone(), frame);
            }
            (Some(Picked::Item(Action::Look(id), _)), _) => {
                self.chosen = Some((id, Menu::default()))
            }
            _ => {}
        }
        Next::Stay
    }

    fn choose_way_in(&mut self, frame: &mut Frame) -> Next {
        let items = self.chosen_room().map(|room| entries(room, frame.keys.guests.len() + 1));
        let (Some(items), Some((id, menu))) = (items, &mut self.chosen) else {
            frame.toasts.tell("That room has closed.");
            self.chosen = None;
            return Next::Stay;
        };
        let (intent, Some(picked)) = (JoinIntent::Enter(*id), menu.update(items, frame)) else {
            return Next::Stay;
        };
        self.chosen = None;
        let pilots = match picked {
            Picked::Item(Entry::Join, _) => Pilots::here(frame),
            Picked::Item(Entry::Watch, _) => Pilots::watching(frame),
            _ => return Next::Stay,
        };
        Next::open(Play::join(self.server.clone(), intent, pilots, frame.context))
    }

    fn card(&self) -> Card {
        if let Some(room) = self.chosen_room() {
            return Card::new(&room.name, theme::ACCENT).with(Row::Text(description(room)));
        }
        let address = self.server.address();
        let is_live = self.listing.as_ref().is_some_and(|listing| listing.is_live);
        let (heading, text) =
            match self.list.as_ref().filter(|_| is_live).map(|list| list.rooms.len()) {
                None => ("Connecting", format!("Asking {address} for its rooms.")),
                Some(0) => ("Rooms", format!("No public room is open on {address}.")),
                Some(1) => ("Rooms", format!("One public room on {address}.")),
                Some(count) => ("Rooms", format!("{count} public rooms on {address}.")),
            };
        Card::new(heading, theme::ACCENT).with(Row::Text(text))
    }
}

impl Screen for Rooms {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        if let Err(error) = self.refresh(frame) {
            return Ok(Next::Replace(Box::new(Notice::new("Can't list the rooms", &error))));
        }
        let next =
            if self.chosen.is_some() { self.choose_way_in(frame) } else { self.browse(frame) };
        self.listing.take_if(|_| !matches!(next, Next::Stay));
        Ok(next)
    }

    fn draw(&mut self, painter: &mut Painter) {
        let card = self.card();
        match &mut self.chosen {
            Some((_, menu)) => menu.draw_in(painter, card),
            None => self.menu.draw_in(painter, card),
        }
    }

    fn title(&self) -> String {
        match &self.list {
            Some(list) if self.chosen.is_none() => {
                format!("{} ({})", self.card().heading, list.rooms.len())
            }
            _ => self.card().heading,
        }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
