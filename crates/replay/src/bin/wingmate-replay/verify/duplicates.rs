//! Finds the files that repeat an earlier one's run, under whatever names.

use std::collections::HashMap;
use wingmate_replay::Report;
use wingmate_sim::codec;

/// The first file of each run.
#[derive(Default)]
pub struct Originals(HashMap<Vec<u8>, String>);

impl Originals {
    /// The earlier file with this run, if there is one. A file that doesn't verify is nobody's original.
    pub fn find_or_add(&mut self, file: &str, report: &Report) -> Option<String> {
        let Report { rules_hash, seed, difficulty, mode, inputs_hash, .. } = report;
        let first_stage = report.splits.first().map(|split| &split.stage);
        let run = codec::encode(&(
            rules_hash,
            seed,
            difficulty,
            mode,
            first_stage,
            inputs_hash.as_ref()?,
        ));
        let original = self.0.get(&run).cloned();
        if report.verdict.is_verified() {
            self.0.entry(run).or_insert_with(|| file.into());
        }
        original
    }
}
