//! Carries out a schedule's steps.

use super::client::Client;
use super::{System, Task, millis};
use crate::outcome::Seen;
use crate::schedule::{Action, Way};
use wingmate_protocol::{Party, Secret, Session, Time};

impl System {
    pub(super) fn act(&mut self, screen: usize, action: Action) {
        let in_use = self.screens[screen].client.as_ref();
        let in_use = in_use.map(|it| (it.party.names.len() as u8, it.frame_time));
        match (action, in_use) {
            (Action::Join { players, frame_millis, has_pack }, None) => {
                self.start_game(screen, players, millis(frame_millis), has_pack, Time(0));
            }
            (Action::Leave, Some(_)) => {
                self.hang_up(screen);
                self.screens[screen].client = None;
            }
            (Action::Drop { millis: away, is_room_told }, Some(_)) => {
                self.abandon(screen, is_room_told);
                self.dial_after(screen, millis(away));
            }
            (Action::Crash { millis: away, players }, Some((before, frame_time))) => {
                self.outcome.see(Seen::Crash);
                self.abandon(screen, false);
                self.start_game(screen, players.unwrap_or(before), frame_time, true, millis(away));
            }
            (Action::ChangeIdentity { leaves_first }, Some((players, frame_time))) => {
                self.outcome.see(Seen::NewIdentity);
                if leaves_first {
                    self.hang_up(screen);
                }
                self.abandon(screen, false);
                self.screens[screen].identities += 1;
                self.start_game(screen, players, frame_time, true, Time(0));
            }
            (Action::Outage { way, millis: duration }, _) => {
                let seen = match way {
                    Way::ToRoom => Seen::OutageToRoom,
                    Way::ToClient => Seen::OutageToClient,
                    Way::Both => Seen::OutageBothWays,
                };
                self.outcome.see_if(in_use.is_some(), seen);
                self.cut_link(screen, way, millis(duration));
            }
            (Action::SetLink(conditions), _) => self.screens[screen].link.conditions = conditions,
            (Action::Pause(asks), _) => {
                self.screens[screen].client.iter_mut().for_each(|it| it.session.pause(asks));
            }
            (Action::Kick(whom), _) => self.owners().for_each(|it| it.kick(whom)),
            (Action::EndRun, _) => self.owners().for_each(Session::end_run),
            (Action::Bots(count), _) => self.owners().for_each(|it| it.set_bots(count)),
            (Action::FillDisk { millis: duration }, _) => {
                self.disk.full_until = self.now() + millis(duration);
            }
            (Action::LoseFiles, _) => self.disk.lose_files(),
            (Action::SetDiskDelay { millis: delay }, _) => self.disk.delay = millis(delay),
            (Action::Join { .. }, Some(_))
            | (Action::Leave | Action::Drop { .. }, None)
            | (Action::Crash { .. } | Action::ChangeIdentity { .. }, None) => {}
        }
    }

    /// Someone who is cut off may not know that they are the owner no longer.
    fn owners(&mut self) -> impl Iterator<Item = &mut Session> {
        let clients = self.screens.iter_mut().flat_map(|screen| &mut screen.client);
        clients.map(|client| &mut client.session).filter(|session| session.is_owner())
    }

    fn start_game(&mut self, index: usize, players: u8, frame: Time, has_pack: bool, delay: Time) {
        let screen = &mut self.screens[index];
        let identity = format!("{index}.{}", screen.identities);
        let party = Party {
            token: Secret::NONE.derive(&identity),
            names: (0..players).map(|place| format!("{identity}.{place}")).collect(),
            ships: Vec::new(),
            bot: false,
            proof: None,
        };
        screen.client = Some(Client::new(party, frame, has_pack, screen.random.fork()));
        if !std::mem::replace(&mut screen.has_frame_due, true) {
            self.agenda.add(self.outcome.now + frame, Task::Frame(index));
        }
        self.dial_after(index, delay);
    }
}
