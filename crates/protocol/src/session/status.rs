//! A room's status comes from a stranger, so its lists are cut short and its text is made printable.

use crate::boards::Ranking;
use crate::message::{Choice, MAX_SPECTATOR_NAMES, Status};
use crate::rooms::{MAX_KNOCKS, MAX_ROOM_NAME_CHARS};
use crate::text::{MAX_CHAT_CHARS, MAX_NAME_CHARS, tidy_name, tidy_spectator_name, tidy_text};
use wingmate_sim::MAX_SEATS;

const MAX_GAMES: usize = 256;

pub fn tidied(mut status: Status) -> Status {
    status.pilots.truncate(MAX_SEATS);
    status.pilots.iter_mut().for_each(|pilot| pilot.name = tidy_name(&pilot.name, pilot.seat));
    status.departed.truncate(MAX_SEATS);
    status.departed.iter_mut().for_each(|(seat, name)| *name = tidy_name(name, *seat));
    status.knocks.truncate(MAX_KNOCKS);
    for knock in &mut status.knocks {
        knock.names.truncate(MAX_SEATS);
        knock.names.iter_mut().for_each(|name| *name = tidy_text(name, MAX_NAME_CHARS));
    }
    status.games.truncate(MAX_GAMES);
    status.room_name = tidy_text(&status.room_name, MAX_ROOM_NAME_CHARS);
    let Choice { game, mode, from, .. } = &mut status.choice;
    let ships = status.pilots.iter_mut().flat_map(|pilot| &mut pilot.ship);
    let texts = status.games.iter_mut().chain([game]).chain(mode).chain(from).chain(ships);
    texts.for_each(|text| *text = tidy_text(text, MAX_CHAT_CHARS));
    status.spectator_names.truncate(MAX_SPECTATOR_NAMES);
    status.spectator_names.iter_mut().for_each(|name| *name = tidy_spectator_name(name));
    if let Some(Ranking::Refused(why)) = &mut status.ranking {
        *why = tidy_text(why, MAX_CHAT_CHARS);
    }
    status
}
