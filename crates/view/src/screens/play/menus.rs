//! What stands in front of a game, and what its items do.

use super::dialog::{Dialog, Topic};
use super::leaving::Exit;
use super::{Play, is_awaited};
use crate::frame::Frame;
use crate::input::Command;
use crate::menu::{Item, Menu, Picked};
use crate::paint::Painter;
use crate::platform::Request;
use crate::scene::results_card;
use crate::screens::{Next, Options, Stack, Watch};
use crate::ui::{Card, Layout, Row, text_format, theme};
use wingmate_protocol::{JoinIntent, Phase, Ranking, Time, Wait};

/// On a pad, fire is also "choose", and a player is still pressing it when a run ends.
const RESULTS_DEAF_FOR: Time = Time::millis(700);

/// The names show in the window's title.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Connecting,
    Lobby,
    Flying,
    Menu,
    Results,
    Disconnected,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Resume,
    Restart,
    Ready,
    Watch,
    Download,
    ToLobby,
    /// Of this player at the screen.
    Ship(usize),
    Game,
    Mode,
    Difficulty,
    Opening,
    Daily,
    Bots,
    Chat,
    Signal,
    TakeSeat,
    CopyLink,
    CopyInvite,
    Invites,
    Guests,
    Knocks,
    Options,
    EndRun,
    Leave,
}

impl Play {
    fn current_stage(&self) -> Stage {
        let session = &self.connection.session;
        let is_dismissed = self.dismissed_run == session.run_number();
        let has_heard = !session.status().choice.game.is_empty();
        match session.status().phase {
            _ if self.disconnected.is_some() => Stage::Disconnected,
            _ if self.connection.pack.is_none() || !has_heard => Stage::Connecting,
            Phase::Playing { .. } if !session.is_finished() => Stage::Flying,
            _ if session.is_finished() && !is_dismissed => Stage::Results,
            Phase::Ended { .. } if session.view().is_some() && !is_dismissed => Stage::Flying,
            _ if self.solo.is_some() => Stage::Flying,
            _ => Stage::Lobby,
        }
    }

    pub(super) fn follow_stage(&mut self, frame: &Frame) {
        let stage = self.current_stage();
        self.is_menu_open &= stage == Stage::Flying;
        let stage = if self.is_menu_open { Stage::Menu } else { stage };
        if std::mem::replace(&mut self.stage, stage) != stage {
            (self.menu, self.dialog, self.stage_began) = (Menu::default(), None, frame.now);
        }
        self.menu.show(self.items());
    }

    fn items(&self) -> Vec<Item<Action>> {
        let session = &self.connection.session;
        let (is_solo, leave) = (self.solo.is_some(), Item::new(Action::Leave, "Leave"));
        let mut items = Vec::new();
        match self.stage {
            Stage::Flying => {}
            Stage::Connecting => items.push(Item::new(Action::Leave, "Cancel")),
            Stage::Disconnected => items.push(leave),
            Stage::Lobby => return self.lobby_items(),
            Stage::Menu => {
                items.extend(self.seat_item());
                items.push(Item::new(Action::Resume, "Resume"));
                items.push(match is_solo {
                    true => Item::new(Action::Restart, "Start again"),
                    false => Item::new(Action::Chat, "Chat"),
                });
                items.extend(self.can_signal().then(|| Item::new(Action::Signal, "Signal")));
                items.extend(self.guests_item().into_iter().chain(self.invite_items()));
                items.extend(self.knocks_item());
                items.push(Item::new(Action::Options, "Settings"));
                items.extend(
                    self.is_online_owner()
                        .then(|| Item::new(Action::EndRun, "End the run for everyone")),
                );
                items.push(leave);
            }
            Stage::Results => {
                let again = if is_awaited(session) || is_solo {
                    "Play again"
                } else {
                    "Not ready after all"
                };
                items
                    .extend((!session.seats().is_empty()).then(|| Item::new(Action::Ready, again)));
                items.extend(self.seat_item());
                items.push(match is_solo {
                    true => Item::new(Action::Watch, "Watch the replay")
                        .enabled(self.connection.replay().is_some()),
                    false => Item::new(Action::ToLobby, "Back to the lobby"),
                });
                let download = Item::new(Action::Download, "Download the replay");
                let has_replay = self.connection.replay().is_some();
                items.extend(self.is_in_browser.then(|| download.enabled(has_replay)));
                items.push(leave);
            }
        }
        items
    }

    fn is_online_owner(&self) -> bool {
        self.solo.is_none() && self.connection.session.is_owner()
    }

    pub(super) fn guests_item(&self) -> Option<Item<Action>> {
        self.is_online_owner().then(|| Item::new(Action::Guests, "Lock or remove"))
    }

    /// Carries out what the player has asked for in this frame.
    pub(super) fn listen(&mut self, frame: &mut Frame) -> Next {
        if self.exit.is_some() {
            return Next::Stay;
        }
        if self.naming.is_asking() {
            self.naming.listen(frame);
            return Next::Stay;
        }
        if self.chat.is_open() {
            if let Some(text) = self.chat.write(frame) {
                self.connection.session.say(&text);
            }
            return Next::Stay;
        }
        if self.dialog.is_some() {
            return self.listen_to_dialog(frame);
        }
        let is_online = self.solo.is_none();
        for command in frame.commands {
            match (command, self.stage) {
                (Command::Back | Command::Pause, Stage::Flying) => self.is_menu_open = true,
                (Command::Pause, Stage::Menu) => self.is_menu_open = false,
                (Command::Quit, Stage::Menu) => return self.leave(Exit::Back, frame),
                (_, Stage::Connecting | Stage::Disconnected) => {}
                (Command::Chat, _) if is_online => self.chat.open(frame.keys),
                (Command::Copy, Stage::Lobby | Stage::Menu | Stage::Results) => {
                    self.copy_link_or_invite(frame)
                }
                _ => command.signal().into_iter().for_each(|it| self.send_signal(it, frame)),
            }
        }
        let is_in_use = frame.pointer.has_moved || self.chat.is_open();
        if is_in_use && self.connection.session.status().restarts {
            self.connection.session.cancel_restart();
        }
        let is_deaf =
            self.stage == Stage::Results && frame.now - self.stage_began < RESULTS_DEAF_FOR;
        if self.stage == Stage::Flying || is_deaf {
            return Next::Stay;
        }
        let was_on = self.menu.chosen().copied();
        let picked = self.menu.update(self.items(), frame);
        if self.menu.chosen().copied() != was_on && self.connection.session.status().restarts {
            self.connection.session.cancel_restart();
        }
        let (action, steps) = match (picked, self.stage) {
            (Some(Picked::Item(action, steps)), _) => (action, steps),
            (None, _) => return Next::Stay,
            (_, Stage::Menu) => (Action::Resume, 1),
            (_, Stage::Results) if is_online => (Action::ToLobby, 1),
            // It takes two presses, since a host's leaving ends the game for everyone.
            (_, Stage::Lobby) if self.menu.chosen() != Some(&Action::Leave) => {
                self.menu.go_to(&Action::Leave);
                return Next::Stay;
            }
            _ => (Action::Leave, 1),
        };
        self.perform(action, steps, frame)
    }

    fn perform(&mut self, action: Action, steps: i32, frame: &mut Frame) -> Next {
        let session = &mut self.connection.session;
        match action {
            Action::Resume => self.is_menu_open = false,
            Action::Restart => {
                if let Some(solo) = &mut self.solo {
                    (self.connection, self.is_menu_open) = (solo.restart(frame.context), false);
                }
            }
            Action::Ready => session.set_ready(is_awaited(session) || self.solo.is_some()),
            Action::Watch => {
                if let Some(replay) = self.connection.replay() {
                    return Watch::open(replay, frame.context);
                }
            }
            Action::Download => {
                if let Some(replay) = self.connection.replay() {
                    frame.context.platform.send(Request::DownloadReplay(replay));
                }
            }
            Action::EndRun => session.end_run(),
            Action::ToLobby => {
                self.dismissed_run = session.run_number();
                session.cancel_restart();
            }
            Action::Ship(player) => self.change_ship(player, steps, frame.settings),
            Action::Game
            | Action::Mode
            | Action::Difficulty
            | Action::Opening
            | Action::Daily
            | Action::Bots => {
                self.change_plan(action, steps, frame.settings);
            }
            Action::Chat => {
                self.is_menu_open = false;
                self.chat.open(frame.keys);
            }
            Action::Signal => self.dialog = Some(Dialog::about(Topic::Signals)),
            Action::TakeSeat => return self.take_seat(frame),
            Action::CopyLink => self.copy_link_or_invite(frame),
            Action::CopyInvite => self.copy(self.invite(), frame),
            Action::Guests => self.dialog = Some(Dialog::about(Topic::Guests)),
            Action::Knocks => self.ask_about_first_knock(),
            Action::Invites => self.open_invites(),
            Action::Options => self.above = Some(Stack::of(Box::new(Options::default()))),
            Action::Leave => return self.leave(Exit::Back, frame),
        }
        Next::Stay
    }

    pub(super) fn draw_menus(&mut self, painter: &mut Painter, layout: &Layout) {
        if self.stage == Stage::Lobby {
            self.draw_lobby(painter);
            return self.draw_dialog(painter, Layout::for_menus(painter));
        } else if self.dialog.is_some() {
            return self.draw_dialog(painter, *layout);
        }
        if let Some(card) = self.card() {
            self.menu.draw_over(painter, card, *layout);
        } else if let Some(card) = self.outage_card().or_else(|| self.paused_card()) {
            card.draw(painter, layout);
        }
        self.chat.draw_over(painter, layout, self.stage != Stage::Flying);
    }

    fn card(&self) -> Option<Card> {
        let session = &self.connection.session;
        if self.exit.is_some() {
            return None;
        }
        let ended = session.confirmed().filter(|_| session.is_finished());
        // A screenshot of a run that was stopped should show the run.
        if self.is_unattended && ended.is_some_and(|world| world.ending.is_none()) {
            return None;
        }
        let results =
            ended.zip(self.rules()).map(|(world, rules)| results_card(world, rules, &self.names));
        Some(match self.stage {
            Stage::Flying | Stage::Lobby => return None,
            Stage::Connecting
                if self.intent == JoinIntent::Knock && session.status().choice.game.is_empty() =>
            {
                Card::new("Connecting", theme::ACCENT)
                    .with(Row::Text("Waiting for the host to let you in.".into()))
            }
            Stage::Connecting => connecting(session.fetch_progress()),
            Stage::Disconnected => {
                let heading =
                    if self.connection.pack.is_some() { "Disconnected" } else { "Can't join" };
                let why = text_format::sentence(&self.disconnected.as_ref()?.0);
                let results = results.filter(|_| self.dismissed_run != session.run_number());
                results.unwrap_or(Card::new(heading, theme::DANGER)).with(Row::Text(why))
            }
            _ if self.connection.is_interrupted => reconnecting(),
            Stage::Menu if session.status().wait.is_some() => self.outage_card()?,
            Stage::Menu if self.solo.as_ref().is_some_and(|solo| solo.has_gone_back) => {
                let why = "Nobody was flying, so the run has gone back to before it came to harm.";
                Card::new("Paused", theme::ACCENT).with(Row::Text(why.into()))
            }
            Stage::Menu => self.menu_card(),
            Stage::Results => {
                self.remarks().fold(results?, |card, text| card.with(Row::Text(text)))
            }
        })
    }

    /// Why the field stands still, if a connection is the cause.
    fn outage_card(&self) -> Option<Card> {
        let session = &self.connection.session;
        if self.connection.is_interrupted || session.is_cut_off() {
            return Some(reconnecting());
        }
        let Wait { seats, seconds_left } = session.status().wait?;
        let names: Vec<&str> = seats.iter().map(|seat| self.names[seat.index()].as_str()).collect();
        let text = format!("The connection to {} is down.", text_format::all_of(&names));
        let time = format!("The run waits for up to {seconds_left} s.");
        Some(Card::new("Waiting", theme::GOLD).with(Row::Text(text)).with(Row::Highlight(time)))
    }

    fn remarks(&self) -> impl Iterator<Item = String> {
        let place = self.scoring.place.map(|place| match place {
            1 => "A new high score!".into(),
            _ => format!("Number {place} in your high scores."),
        });
        let next = match self.connection.session.status().restarts {
            true => Some("The next run starts by itself.".into()),
            false => self.waiting_for().filter(|_| self.solo.is_none()),
        };
        let session = &self.connection.session;
        let race =
            self.ghost.as_ref().zip(session.confirmed()).and_then(|(it, world)| it.outcome(world));
        let ranking = session.status().ranking.as_ref().map(Ranking::in_words);
        race.into_iter().chain(ranking).chain(place).chain(next)
    }
}

fn reconnecting() -> Card {
    Card::new("Reconnecting", theme::GOLD).with(Row::Text("Your seat is held for a minute.".into()))
}

fn connecting(fetch_progress: Option<(usize, usize)>) -> Card {
    let Some((received, total)) = fetch_progress else {
        return Card::new("Connecting", theme::ACCENT);
    };
    Card::new("Fetching the game", theme::ACCENT)
        .with(Row::Text(format!("{} of {} kB", received / 1000, total.div_ceil(1000))))
        .with(Row::Progress(received as f32 / total.max(1) as f32))
}
