//! Where each run's seed comes from.

use crate::Room;
use std::sync::Arc;
use wingmate_protocol::{Secret, Time};
use wingmate_replay::{Day, SeedSource};

/// The secret of a day, if the server has it. It must not wait.
pub type DaySecrets = Arc<dyn Fn(Day) -> Option<Secret> + Send + Sync>;

pub fn daily_seed(day_secret: Secret, game: &str) -> u64 {
    day_secret.derive(&game.to_lowercase()).as_seed()
}

impl Room {
    /// For the run with this number, which begins `now`.
    pub(crate) fn next_seed(&mut self, number: u32, now: Time) -> (u64, SeedSource) {
        if self.is_daily {
            match self.todays_seed(now) {
                Some(seed) => return seed,
                None => {
                    self.announce("This server has no daily seed yet, so this is an ordinary run.")
                }
            }
        }
        let config = &self.config;
        // On a board, one run's seed must say nothing of the next's.
        let draws = config.boards.is_some() && !config.keeps_seed;
        if let Some(Ok(random)) = draws.then(Secret::generate) {
            return (random.as_seed(), SeedSource::Drawn);
        }
        let advance = if config.keeps_seed { 0 } else { number - 1 };
        (config.setup.seed.wrapping_add(advance.into()), SeedSource::Given)
    }

    fn todays_seed(&self, now: Time) -> Option<(u64, SeedSource)> {
        let day = Day::at(self.config.signer.as_ref()?.opened + now.as_millis());
        let secret = self.config.boards.as_ref()?(day)?;
        Some((daily_seed(secret, &self.config.game.info.name), SeedSource::Daily(day)))
    }
}
