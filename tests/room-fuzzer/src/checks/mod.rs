//! Judges a room by its events, its effects and its runs' inputs. The numbers here are those of the
//! manual, and none is taken from the room, so that a change to one there is noticed.

mod claims;
mod copies;
mod outages;
mod replays;
mod returns;
mod run;

pub use claims::HOLD;
pub use copies::Copies;

use crate::outcome::{Check, Outcome, Seen};
use claims::Claims;
use run::Run;
use std::sync::Arc;
use wingmate_protocol::{Fingerprint, Kick, Phase, Secret, ToClient, ToServer};
use wingmate_room::{ClientId, Dismissal, Effect, Event, Room, RoomConfig, RunSummary};
use wingmate_sim::{Rules, StateHash, Tick};

/// What is needed of an event to judge its effects.
#[derive(Clone, Copy)]
pub enum Cause {
    Arrival { client: ClientId, token: Secret, players: usize },
    Kick(Kick),
    EndRun,
    Shutdown,
    Other,
}

pub struct Referee {
    rules: Arc<Rules>,
    server: Option<Fingerprint>,
    claims: Claims,
    /// All of them, in order.
    runs: Vec<Run>,
    /// Someone has asked for bots, which may then fly on without anyone who can.
    may_have_bots: bool,
}

impl Referee {
    pub fn new(config: &RoomConfig) -> Referee {
        Referee {
            rules: config.game.pack.rules.clone(),
            server: config.signer.as_ref().map(|signer| signer.key.fingerprint()),
            claims: Claims::default(),
            runs: Vec::new(),
            may_have_bots: false,
        }
    }

    fn run(&self, number: u32) -> Option<&Run> {
        self.runs.get(number.checked_sub(1)? as usize)
    }

    /// Once its run has ended, it has been checked against the replay.
    pub fn hash_at(&self, run: u32, tick: Tick) -> Option<StateHash> {
        self.run(run)?.hashes.get(tick.0 as usize).copied()
    }

    /// The number of the latest run, and its tick.
    pub fn progress(&self) -> (u32, Tick) {
        (self.runs.len() as u32, self.runs.last().map_or(Tick(0), |run| run.world.tick))
    }

    pub fn holds_seats_for_others(&self, tokens: impl Iterator<Item = Secret> + Clone) -> bool {
        self.claims.players().any(|claim| tokens.clone().all(|token| token != claim.token))
    }

    /// Call it before the room has the event.
    pub fn note_event(&mut self, event: &Event, outcome: &mut Outcome) -> Cause {
        self.claims.expire(outcome);
        let ((number, tick), now) = (self.progress(), outcome.now);
        let is_running = self.runs.last().is_some_and(|run| !run.has_ended);
        match *event {
            Event::Arrived(client, ref arrival) => {
                let (token, players) = (arrival.party.token, arrival.party.names.len());
                return Cause::Arrival { client, token, players };
            }
            Event::Left { client, on_purpose } => {
                self.claims.leave(client, on_purpose, is_running, outcome)
            }
            Event::Message(client, ToServer::Inputs(ref inputs)) if inputs.run == number => {
                self.claims.hear(client, inputs, now, tick)
            }
            Event::Message(_, ToServer::Bots(count)) => self.may_have_bots |= count > 0,
            Event::Message(_, ToServer::Kick(whom)) => return Cause::Kick(whom),
            Event::Message(_, ToServer::EndRun) => return Cause::EndRun,
            Event::Shutdown => return Cause::Shutdown,
            _ => {}
        }
        Cause::Other
    }

    pub fn note_effects(
        &mut self,
        cause: Cause,
        effects: &[Effect],
        room: &Room,
        outcome: &mut Outcome,
    ) {
        self.note_admission_or_kick(cause, effects, outcome);
        let mut has_begun = false;
        for effect in effects {
            match effect {
                Effect::RunBegan { .. } => has_begun = true,
                Effect::Record(bytes) if std::mem::take(&mut has_begun) => {
                    outcome.see(Seen::Run);
                    outcome.see_if(!self.runs.is_empty(), Seen::LaterRun);
                    self.claims.begin_run();
                    self.runs.push(Run::new(bytes, &self.rules, outcome.now));
                }
                Effect::Record(bytes) => self.latest_run().replay.extend(bytes),
                Effect::RunEnded(summary) => {
                    self.follow(room, outcome);
                    self.end_run(cause, summary, outcome);
                }
                Effect::Send(_, _, ToClient::Status(status))
                    if !matches!(cause, Cause::Arrival { .. }) =>
                {
                    if let (Phase::Playing { paused }, Some(run)) =
                        (status.phase, self.runs.last_mut())
                    {
                        run.note_status(paused, status, outcome);
                    }
                }
                _ => {}
            }
        }
        self.follow(room, outcome);
    }

    fn latest_run(&mut self) -> &mut Run {
        self.runs.last_mut().expect("a run begins before it is recorded")
    }

    fn note_admission_or_kick(&mut self, cause: Cause, effects: &[Effect], outcome: &mut Outcome) {
        let is_new_secret = |it: &Effect| matches!(it, Effect::Send(_, _, ToClient::Secret(_)));
        let running = self.runs.last().filter(|run| !run.has_ended);
        match cause {
            Cause::Arrival { client, token, players } => {
                let answer = effects.iter().find_map(|effect| match effect {
                    Effect::Send(_, _, ToClient::Welcome(welcome)) => Some(Ok(&welcome.seats)),
                    Effect::Close(_, Dismissal::Refused(why)) => Some(Err(why)),
                    _ => None,
                });
                let Some(answer) = answer else { return };
                let held = self.claims.of(token).map(|claim| claim.seats.clone());
                outages::check_admission(held.as_deref(), players, answer, outcome);
                let Ok(seats) = answer else { return };
                self.claims.admit(client, token, seats, outcome);
                if let Some(run) = running.filter(|_| !self.may_have_bots) {
                    let kept = held.map_or(0, |held| held.len().min(seats.len()));
                    returns::check_new_seats(&seats[kept..], &run.world, &self.claims, outcome);
                }
            }
            // Only a kick that removes someone changes the room's secret.
            Cause::Kick(whom) if effects.iter().any(is_new_secret) => {
                outcome.see(Seen::Kick);
                self.claims.kick(whom);
            }
            _ => {}
        }
    }

    /// Plays the ticks that the room has played since the last call.
    fn follow(&mut self, room: &Room, outcome: &mut Outcome) {
        let Some((run, inputs)) = self.runs.last_mut().zip(room.latest_inputs()) else { return };
        while run.world.tick.0 < inputs.ticks() {
            outages::check_wait(&run.world, &self.claims, self.may_have_bots, outcome);
            let input = inputs.after(run.world.tick);
            run.step(&input, &self.rules, &mut self.claims, outcome);
        }
    }

    fn end_run(&mut self, cause: Cause, summary: &RunSummary, outcome: &mut Outcome) {
        let (server, is_deserted) = (self.server, self.claims.players().next().is_none());
        let run = self.latest_run();
        run.has_ended = true;
        match (run.world.ending, cause) {
            (Some(wingmate_sim::Ending::Lost), _) => outcome.see(Seen::Defeat),
            (Some(_), _) => outcome.see(Seen::Win),
            (None, Cause::EndRun) => outcome.see(Seen::OwnersEnd),
            (None, Cause::Shutdown) => {}
            (None, _) if is_deserted => outcome.see(Seen::Desertion),
            (None, _) => outcome.fail(Check::LostRun, "the run ended while seats were held".into()),
        }
        replays::check(run, summary, server, outcome);
    }
}
