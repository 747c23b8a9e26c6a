//! Boards that this server keeps, for itself and for any fleet.

use super::Outbox;
use anyhow::Result;
use parking_lot::Mutex;
use std::path::Path;
use std::sync::Arc;
use wingmate_boards::{Database, SecretName, day_secret, judge};
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint, Ranking, Secret};
use wingmate_replay::Day;
use wingmate_server::{Boards, FleetAnswer, FleetRequest, OnRanked};

pub struct LocalBoards {
    /// It is held while a run is judged too, so that judging takes one core at most.
    writer: Mutex<Database>,
    reader: Mutex<Database>,
    daily_secret: Secret,
    outbox: Arc<Outbox>,
}

impl LocalBoards {
    /// `own_key` is the one that this server signs with.
    pub fn start(
        path: &Path,
        own_key: Fingerprint,
        outbox: Arc<Outbox>,
    ) -> Result<Arc<LocalBoards>> {
        let (writer, reader) = (Database::open(path)?, Database::open(path)?);
        let daily_secret = reader.secret(SecretName::Daily)?;
        let boards = Arc::new(LocalBoards {
            writer: writer.into(),
            reader: reader.into(),
            daily_secret,
            outbox,
        });
        let shared = boards.clone();
        boards.outbox.clone().start(move |replay| shared.rank(&replay, own_key))?;
        Ok(boards)
    }

    pub fn fleet_secret(&self) -> Result<Secret> {
        self.reader.lock().secret(SecretName::Fleet)
    }

    pub fn checkpoint(&self) -> Result<()> {
        self.reader.lock().checkpoint()
    }

    fn rank(&self, replay: &[u8], server: Fingerprint) -> Result<Ranking> {
        let database = self.writer.lock();
        match judge(replay, server, self.daily_secret) {
            Ok(run) => database.add(&run, replay),
            Err(why) => Ok(Ranking::Refused(why)),
        }
    }
}

impl Boards for LocalBoards {
    fn submit(&self, replay: &[u8], on_ranked: OnRanked) -> Result<()> {
        self.outbox.add(replay, on_ranked)
    }

    fn answer(&self, request: &BoardRequest) -> BoardAnswer {
        self.reader.lock().answer(request, Day::today()).unwrap_or_else(|error| {
            tracing::error!("the boards can't be read: {error:#}");
            BoardAnswer::Unavailable("the server can't read its boards".into())
        })
    }

    fn day_secret(&self, day: Day) -> Option<Secret> {
        Some(day_secret(self.daily_secret, day))
    }

    fn trusts(&self, secret: Secret) -> bool {
        self.fleet_secret().is_ok_and(|ours| ours == secret)
    }

    fn serve_fleet(&self, server: Fingerprint, request: FleetRequest) -> Result<FleetAnswer> {
        Ok(match request {
            FleetRequest::Rank(replay) => FleetAnswer::Ranked(self.rank(&replay, server)?),
            FleetRequest::Boards(request) => FleetAnswer::Boards(self.answer(&request)),
            FleetRequest::DaySecrets => {
                let days = [0, 1].map(|ahead| Day(Day::today().0 + ahead));
                FleetAnswer::DaySecrets(days.map(|day| (day, day_secret(self.daily_secret, day))))
            }
        })
    }
}
