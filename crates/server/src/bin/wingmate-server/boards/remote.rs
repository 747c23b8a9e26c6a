//! Boards that another server of the fleet keeps.

use super::Outbox;
use super::fleet_link::FleetLink;
use anyhow::{Result, bail};
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::Duration;
use wingmate_protocol::{BoardAnswer, BoardRequest, Fingerprint, Invite, KeyPair, Secret};
use wingmate_replay::Day;
use wingmate_server::{Boards, FleetAnswer, FleetRequest, OnRanked};

/// That server may have the rest of the fleet's runs to judge first.
const TIME_TO_RANK: Duration = Duration::from_secs(300);
const TIME_TO_ANSWER: Duration = Duration::from_secs(10);
const SECRETS_INTERVAL: Duration = Duration::from_secs(600);
const SECRETS_RETRY: Duration = Duration::from_secs(10);

pub struct RemoteBoards {
    link: Mutex<FleetLink>,
    day_secrets: Mutex<Vec<(Day, Secret)>>,
    outbox: Arc<Outbox>,
}

impl RemoteBoards {
    pub fn start(
        invite: Invite,
        key: Arc<KeyPair>,
        outbox: Arc<Outbox>,
    ) -> Result<Arc<RemoteBoards>> {
        let mut for_runs = FleetLink::new(invite.clone(), key.clone(), TIME_TO_RANK);
        outbox.clone().start(move |replay| {
            match for_runs.ask(&FleetRequest::Rank(replay.into()))? {
                FleetAnswer::Ranked(ranking) => Ok(ranking),
                _ => bail!("the boards gave the answer to another question"),
            }
        })?;
        let link = FleetLink::new(invite, key, TIME_TO_ANSWER).into();
        let boards = Arc::new(RemoteBoards { link, day_secrets: Mutex::default(), outbox });
        let shared = boards.clone();
        std::thread::Builder::new()
            .name("daily".into())
            .spawn(move || shared.follow_day_secrets())?;
        Ok(boards)
    }

    fn follow_day_secrets(&self) -> ! {
        loop {
            let answer = self.link.lock().ask(&FleetRequest::DaySecrets);
            if let Ok(FleetAnswer::DaySecrets(secrets)) = answer {
                if std::mem::replace(&mut *self.day_secrets.lock(), secrets.into()).is_empty() {
                    tracing::info!("the fleet's boards have answered");
                }
                std::thread::sleep(SECRETS_INTERVAL);
            } else {
                answer.err().inspect(|error| tracing::warn!("{error:#}"));
                std::thread::sleep(SECRETS_RETRY);
            }
        }
    }
}

impl Boards for RemoteBoards {
    fn submit(&self, replay: &[u8], on_ranked: OnRanked) -> Result<()> {
        self.outbox.add(replay, on_ranked)
    }

    fn answer(&self, request: &BoardRequest) -> BoardAnswer {
        match self.link.lock().ask(&FleetRequest::Boards(request.clone())) {
            Ok(FleetAnswer::Boards(answer)) => answer,
            _ => {
                BoardAnswer::Unavailable("the server that keeps the boards can't be reached".into())
            }
        }
    }

    fn day_secret(&self, day: Day) -> Option<Secret> {
        self.day_secrets.lock().iter().find(|(known, _)| *known == day).map(|&(_, secret)| secret)
    }

    fn trusts(&self, _: Secret) -> bool {
        false
    }

    fn serve_fleet(&self, _: Fingerprint, _: FleetRequest) -> Result<FleetAnswer> {
        bail!("another server keeps them")
    }
}
