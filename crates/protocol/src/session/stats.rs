//! What a session counts, for the report and the graphs.

use serde::Serialize;

/// Counts over the whole session.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Stats {
    pub desyncs: u32,
    pub full_snapshots: u32,
    pub delta_snapshots: u32,
    /// Changes of controls.
    pub inputs: u32,
    pub late_inputs: u32,
    pub hits: u32,
    /// Hits that the screen didn't show on their tick or the two after it.
    pub surprise_hits: u32,
    /// Those that it showed, and that the server didn't confirm.
    pub hits_taken_back: u32,
    /// Enemies that it showed dying, and that a rollback brought back.
    pub revived_enemies: u32,
    /// Hazards that a rollback put near one of our ships.
    pub dropped_hazards: u32,
    /// How far rollbacks have moved teammates' ships, in all.
    pub corrected_pixels: f64,
    pub reconnects: u32,
    pub rollbacks: u32,
    /// Ticks that have been run again.
    pub rollback_ticks: u64,
}
