//! Which card, if any, stands in front of a game.

use super::hint;
use super::play::{Play, is_awaited};
use crate::input::Command;
use crate::scene::card::{Card, Row};
use crate::scene::theme::{self, sentence};
use wingmate_protocol::Phase;
use wingmate_sim::Ending;

impl Play {
    pub(super) fn card(&self) -> Option<Card> {
        let session = &self.connection.session;
        let leave = || Row::Keys(vec![hint(Command::Back, "leave")]);
        let ended = session.confirmed().filter(|_| session.is_finished());
        Some(match (&self.disconnected, ended) {
            // A screenshot of a run that was stopped should show the run.
            (_, Some(world)) if self.is_unattended && world.ending.is_none() => return None,
            (Some(why), Some(world)) => {
                Card::results(world, &self.names).with(Row::Text(sentence(&why.0))).with(leave())
            }
            (Some(why), None) => Card::new("Disconnected", theme::DANGER)
                .with(Row::Text(sentence(&why.0)))
                .with(leave()),
            _ if self.is_menu_open => self.menu(),
            _ if self.connection.is_interrupted => Card::new("Reconnecting", theme::GOLD)
                .with(Row::Text("Your seat is held for a minute.".into())),
            (None, Some(world)) => {
                let mut card = Card::results(world, &self.names);
                card.rows.extend(self.scoring.place.map(|place| {
                    Row::Text(if place == 1 {
                        "A new high score!".into()
                    } else {
                        format!("Number {place} in your high scores.")
                    })
                }));
                let restarts = self
                    .connection
                    .pack
                    .as_ref()
                    .is_some_and(|pack| pack.rules.defeat.restart.is_some());
                if restarts && world.ending == Some(Ending::Lost) {
                    card.with(Row::Text("The next run starts by itself.".into())).with(leave())
                } else {
                    self.with_next_run(card, "play again")
                }
            }
            _ if self.connection.pack.is_none() => {
                connecting(session.fetch_progress()).with(leave())
            }
            _ if self.is_between_runs() && self.solo.is_none() => self.lobby(),
            _ => return None,
        })
    }

    fn menu(&self) -> Card {
        let card = match self.solo {
            Some(_) => Card::new("Paused", theme::ACCENT),
            None => Card::new("Menu", theme::ACCENT)
                .with(Row::Text("The game goes on meanwhile.".into())),
        };
        let mut keys = vec![hint(Command::Back, "go on"), hint(Command::Quit, "leave")];
        keys.extend(self.copy_hint());
        card.with(Row::Keys(keys))
    }

    fn lobby(&self) -> Card {
        let (session, pack) = (&self.connection.session, &self.connection.pack);
        let mut card = Card::new(pack.as_ref().map_or("", |pack| &pack.rules.title), theme::ACCENT);
        card.rows.extend(session.status().pilots.iter().map(|pilot| Row::Pilot {
            seat: pilot.seat,
            name: pilot.name.clone(),
            remark: if session.seats().contains(&pilot.seat) { "you" } else { "" }.into(),
            figure: if pilot.ready { "READY" } else { "not ready" }.into(),
        }));
        if let Some(hosting) = &self.hosting {
            card.rows.push(Row::Text(format!(
                "Hosting at {}. Send friends the invite.",
                hosting.invite.address()
            )));
        }
        self.with_next_run(card, "ready")
    }

    fn with_next_run(&self, mut card: Card, action: &'static str) -> Card {
        let session = &self.connection.session;
        let status = session.status();
        let missing = usize::from(status.players_wanted).saturating_sub(status.pilots.len());
        let mut keys = Vec::new();
        if status.phase == Phase::Lobby && missing > 0 {
            card.rows.push(Row::Text(format!("Waiting for {missing} more to join.")));
        } else if is_awaited(session) {
            keys.push(hint(Command::Confirm, action));
        } else {
            card.rows.push(Row::Text("Waiting for the others to be ready.".into()));
        }
        keys.extend(self.copy_hint());
        keys.push(hint(Command::Back, "leave"));
        card.with(Row::Keys(keys))
    }

    fn copy_hint(&self) -> Option<(String, &'static str)> {
        self.hosting.as_ref().map(|_| {
            hint(Command::Copy, if self.has_copied { "copied" } else { "copy the invite" })
        })
    }
}

fn connecting(fetch_progress: Option<(usize, usize)>) -> Card {
    let Some((received, total)) = fetch_progress else {
        return Card::new("Connecting", theme::ACCENT);
    };
    Card::new("Fetching the game", theme::ACCENT)
        .with(Row::Text(format!("{} of {} kB", received / 1000, total.div_ceil(1000))))
        .with(Row::Progress(received as f32 / total.max(1) as f32))
}
