//! A room with one client, in the same thread: no port, and no delay.

use super::recorder::Recorder;
use crate::platform::{Platform, RecorderCommand};
use wingmate_protocol::{Party, Time, ToClient, ToServer};
use wingmate_room::{Arrival, ClientId, Effect, Event, Room, RoomConfig, SnapshotRate};
use wingmate_sim::{InputLog, Tick};

const ONLY_CLIENT: ClientId = ClientId(0);

/// Dropping it ends the run, and finishes its replay.
pub struct LocalRoom {
    room: Room,
    pub(super) recorder: Recorder,
    for_client: Vec<ToClient>,
    now: Time,
    /// The replay of a run that is cut short by dropping the room is deleted.
    pub discards_replay: bool,
    /// A run that ends here has nothing that the replay which it was taken from lacks.
    taken_over_at: Option<Tick>,
}

impl LocalRoom {
    pub fn open(config: RoomConfig, party: Party, platform: &Platform) -> LocalRoom {
        let taken_over_at = config.taken_over_seats.first().map(|_| Tick(config.prefix.ticks()));
        // Nothing is lost on the way, so there is nothing for steady full snapshots to mend.
        let room =
            Room::new(RoomConfig { full_snapshot_rate: SnapshotRate::BytesPerSecond(0), ..config });
        let mut local = LocalRoom {
            room,
            recorder: Recorder::start(platform),
            for_client: Vec::new(),
            now: Time(0),
            discards_replay: false,
            taken_over_at,
        };
        local.handle(Time(0), Event::Arrived(ONLY_CLIENT, Arrival::local(party).into()));
        local
    }

    pub fn send(&mut self, now: Time, message: ToServer) {
        self.handle(now, Event::Message(ONLY_CLIENT, message));
    }

    /// Runs the ticks that are due, and returns what the client has been sent.
    pub fn poll(&mut self, now: Time) -> Vec<ToClient> {
        self.handle(now, Event::Wake);
        self.recorder.catch_up();
        std::mem::take(&mut self.for_client)
    }

    /// All inputs of the run under way, or else of the last one.
    pub fn inputs(&self) -> Option<&InputLog> {
        self.room.latest_inputs()
    }

    fn handle(&mut self, now: Time, event: Event) {
        self.now = now;
        for effect in self.room.handle(now, event) {
            match effect {
                Effect::Send(_, _, message) => self.for_client.push(message),
                Effect::RunBegan { game, .. } => self.recorder.send(RecorderCommand::SetGame(game)),
                Effect::Record(bytes) => self.recorder.send(RecorderCommand::Append(bytes)),
                Effect::RunEnded(run)
                    if self.discards_replay || self.taken_over_at == Some(run.final_tick) =>
                {
                    self.recorder.send(RecorderCommand::Discard)
                }
                Effect::RunEnded(summary) => {
                    self.recorder.send(RecorderCommand::Close(Some(summary)))
                }
                Effect::Close(..)
                | Effect::LoadGame(_)
                | Effect::ReadReplay(_)
                | Effect::Changed(_) => {}
            }
        }
    }
}

impl Drop for LocalRoom {
    fn drop(&mut self) {
        self.handle(self.now, Event::Shutdown);
    }
}
