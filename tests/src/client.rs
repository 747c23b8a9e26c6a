//! A client with no window: a real link and a real session, given a frame at a time.

use crate::pilots::{Pilot, PilotState};
use std::sync::Arc;
use std::time::Duration;
use wingmate_content::PackFiles;
use wingmate_net::{AnyConnection, Link};
use wingmate_protocol::{LinkError, LinkEvent, Phase, RoomList, Session, Time, ToClient};
use wingmate_sim::{Event, Rules, World};

pub struct Client {
    pub session: Session,
    /// It has no frames, as if its process were stopped, though its network still answers.
    pub is_stalled: bool,
    /// Over 1 for a machine that can't keep up with its display.
    pub refreshes_a_frame: u32,
    /// Why the link ended, if it has.
    pub dismissal: Option<LinkError>,
    /// Each replay that it has been sent, the last perhaps in part.
    pub replays: Vec<Vec<u8>>,
    /// With `Some`, all that its screen is given to show is gathered here.
    pub events: Option<Vec<Event>>,
    /// The latest list, for one that has come for that.
    pub rooms: Option<RoomList>,
    pub gets_ready: bool,
    /// Otherwise it fetches the pack.
    pub has_pack: bool,
    pub(crate) line: usize,
    pub link: Link<AnyConnection>,
    pub(crate) pilot_state: PilotState,
    pub(crate) clock_drift: i32,
    pub(crate) readied_for: Option<Phase>,
}

impl Client {
    pub fn hand_over_to(&mut self, pilot: Pilot) {
        self.pilot_state.pilot = pilot;
    }

    #[track_caller]
    pub fn confirmed(&self) -> &World {
        self.session.confirmed().expect("the client has no world yet")
    }

    #[track_caller]
    pub fn shown(&self) -> &World {
        self.session.view().expect("the client has no world yet").0
    }

    pub(crate) fn frame(&mut self, elapsed: Duration, rules: &Arc<Rules>) {
        let now = Time::from(elapsed);
        let now = now + Time(now.0 * i64::from(self.clock_drift) / 1_000_000);
        while let Some(event) = self.link.poll() {
            match event {
                LinkEvent::Message(ToClient::Rooms(rooms)) => self.rooms = Some(rooms),
                LinkEvent::Message(message) => {
                    self.session.receive(now, message).expect("the server keeps to the protocol")
                }
                LinkEvent::Interrupted => {}
                LinkEvent::Ended(why) => self.dismissal = Some(why),
            }
        }
        if let Some((game, bundle)) = self.session.take_fetched_pack() {
            let files = PackFiles::from_bundle(&bundle).expect("the pack arrives whole");
            self.has_pack = files.hash().0 == game.hash;
        }
        match self.session.game_needed() {
            Some(_) if self.has_pack => self.session.set_rules(rules.clone()),
            Some(_) => self.session.fetch_pack(usize::MAX).expect("any size will do"),
            None => {}
        }
        let phase = self.session.status().phase;
        let awaits_run = self.gets_ready
            && !self.session.seats().is_empty()
            && (self.session.view().is_none() || self.session.is_settled());
        if awaits_run
            && !matches!(phase, Phase::Playing { .. })
            && self.readied_for.replace(phase) != Some(phase)
        {
            self.session.set_ready(true);
        }
        self.session
            .advance(now, |seat, world, rules| self.pilot_state.controls(seat, world, rules));
        self.session.take_outbox().into_iter().for_each(|message| self.link.send(message));

        let events = self.session.take_events();
        self.events.iter_mut().for_each(|all| all.extend(&events));
        for part in self.session.take_replay_bytes() {
            self.replays.last_mut().into_iter().for_each(|replay| replay.extend(&part.bytes));
            self.replays.extend(part.is_last.then(Vec::new));
        }
    }
}
