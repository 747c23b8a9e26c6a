//! What a run came to.

use serde::Serialize;
use wingmate_sim::{Ending, StateHash, Tick};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RunSummary {
    pub final_tick: Tick,
    pub final_hash: StateHash,
    pub score: u64,
    pub ending: Option<Ending>,
    #[serde(flatten)]
    pub counts: InputCounts,
}

#[derive(Clone, Debug, Serialize)]
pub struct FinishedRun {
    #[serde(flatten)]
    pub summary: RunSummary,
    /// The path of its replay, if that was written whole.
    pub replay: Option<String>,
}

impl FinishedRun {
    pub fn logged(summary: RunSummary, replay: Option<String>) -> FinishedRun {
        let RunSummary { final_tick, final_hash, score, .. } = summary;
        tracing::info!(%final_tick, %final_hash, score, replay, "the run has ended");
        FinishedRun { summary, replay }
    }
}

/// How the players' changes of controls have arrived.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct InputCounts {
    pub inputs: u64,
    pub late_inputs: u64,
    /// Hits that were ruled as a screen showed them: out, and in.
    pub hits_spared: u64,
    pub hits_upheld: u64,
    /// Summed over all of them.
    #[serde(skip)]
    pub ticks_early: f64,
}
