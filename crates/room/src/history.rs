//! A run's inputs and hashes, from which deltas are cut.

use wingmate_protocol::{MAX_DELTA_TICKS, ShortHash};
use wingmate_sim::{InputLog, StateHash, Tick, TickInput};

/// Old ticks are forgotten this many at a time.
const SLACK_TICKS: u32 = 300;

pub struct History {
    first: Tick,
    inputs: InputLog,
    /// Of the world at `first`, and at each tick after it.
    hashes: Vec<ShortHash>,
    keeps_all: bool,
}

impl History {
    pub fn new(first_hash: StateHash, keeps_all: bool) -> History {
        History {
            first: Tick(0),
            inputs: InputLog::default(),
            hashes: vec![first_hash.into()],
            keeps_all,
        }
    }

    pub fn push(&mut self, input: &TickInput, hash: StateHash) {
        self.inputs.push(input);
        self.hashes.push(hash.into());
        if !self.keeps_all && self.inputs.ticks() == MAX_DELTA_TICKS + SLACK_TICKS {
            self.inputs = self.inputs.excerpt(SLACK_TICKS..u32::MAX, usize::MAX);
            self.hashes.drain(..SLACK_TICKS as usize);
            self.first = self.first.plus(SLACK_TICKS);
        }
    }

    /// The input that was stepped from `tick`, which must be recent.
    pub fn input_at(&self, tick: Tick) -> TickInput {
        self.inputs.after(Tick(tick.since(self.first)))
    }

    pub fn whole(&self) -> Option<&InputLog> {
        self.keeps_all.then_some(&self.inputs)
    }

    /// The inputs after `base`, or else after the oldest tick that is kept. With them come the tick
    /// that they start from and the hash that they lead to.
    pub fn after(&self, base: Tick, max_changes: usize) -> (Tick, InputLog, ShortHash) {
        let base = base.max(self.first);
        let start = base.since(self.first);
        let inputs = self.inputs.excerpt(start..start.saturating_add(MAX_DELTA_TICKS), max_changes);
        let hash = self.hashes[(start + inputs.ticks()) as usize];
        (base, inputs, hash)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::Change;

    #[test]
    fn forgetting_changes_no_delta_that_a_client_could_follow() {
        let [mut all, mut recent] =
            [true, false].map(|keeps_all| History::new(StateHash(0), keeps_all));
        for tick in 1..10_000_u32 {
            let input =
                (tick % 7 == 0).then_some(Change::Latency((tick % 40) as u8)).into_iter().collect();
            all.push(&input, StateHash(tick.into()));
            recent.push(&input, StateHash(tick.into()));
            for base in [tick.saturating_sub(MAX_DELTA_TICKS), tick - 1, tick].map(Tick) {
                assert_eq!(recent.after(base, 20), all.after(base, 20));
            }
        }
        assert_eq!((recent.after(Tick(0), 1).0, recent.hashes.len()), (Tick(6300), 3700));
    }
}
