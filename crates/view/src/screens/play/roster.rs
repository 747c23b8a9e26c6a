//! Who has come, gone or changed their name, from one status of a room to the next.

use super::namesakes::distinct_name;
use super::other_people;
use wingmate_protocol::{SeatStatus, Session};

/// The people in the room, as last seen. `None` until we are among them.
#[derive(Default)]
pub struct Roster(Option<(Vec<SeatStatus>, Vec<String>)>);

impl Roster {
    /// Returns a sentence for each change. Our own seats are no news.
    pub fn follow(&mut self, session: &Session) -> Vec<String> {
        let status = session.status();
        if status.choice.game.is_empty() {
            return Vec::new();
        }
        let named = |it: &SeatStatus| SeatStatus { name: distinct_name(status, it), ..it.clone() };
        let pilots: Vec<_> = other_people(session).map(named).collect();
        let mut news = Vec::new();
        if let Some((known, watching)) = &self.0 {
            let gone = known.iter().filter(|old| pilots.iter().all(|new| new.seat != old.seat));
            news.extend(gone.map(|old| format!("{} has left.", old.name)));
            news.extend(
                pilots
                    .iter()
                    .filter_map(|new| change(known.iter().find(|old| old.seat == new.seat), new)),
            );
            let arrived = status.spectator_names.iter().filter(|name| !watching.contains(name));
            news.extend(arrived.map(|name| format!("{name} is watching.")));
        }
        self.0 = Some((pilots, status.spectator_names.clone()));
        news
    }
}

fn change(
    old: Option<&SeatStatus>,
    SeatStatus { name, connected, .. }: &SeatStatus,
) -> Option<String> {
    Some(match old {
        None => format!("{name} has joined."),
        Some(old) if old.name != *name => format!("{} is now {name}.", old.name),
        Some(old) if old.connected && !connected => format!("{name} has dropped out."),
        Some(old) if *connected && !old.connected => format!("{name} is back."),
        Some(_) => return None,
    })
}
