//! What a moderator, or a board, may ask of a run beyond its being consistent.

use crate::playback::Playback;
use crate::signed_run::{BROKEN_SIGNATURE, Signing};
use std::io::Read;
use wingmate_content::{PackHash, find_mode, find_start};
use wingmate_keys::Fingerprint;
use wingmate_sim::{Difficulty, Ending, Setup, printable};

/// The default asks nothing.
#[derive(Clone, Debug, Default)]
pub struct Demands {
    /// It must be fit for a leaderboard.
    pub is_ranked: bool,
    pub rules: AcceptedRules,
    /// One of these servers must have signed it, unless there are none.
    pub signers: Vec<Fingerprint>,
    pub must_win: bool,
    pub difficulty: Option<Difficulty>,
    pub mode: Option<String>,
    pub seed: Option<u64>,
    /// `STAGE[:PHASE]`. A run from there then doesn't count as practice.
    pub from: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub enum AcceptedRules {
    /// Ranking takes those that a release shipped.
    #[default]
    Shipped,
    Only(Vec<PackHash>),
    /// For a run that a trusted server has signed.
    Any,
}

impl Demands {
    /// Every reason, but for those of ranking.
    pub(crate) fn unmet<R: Read>(&self, playback: &Playback<R>) -> Vec<String> {
        let (setup, rules) = (playback.header.setup, &*playback.rules);
        let mut reasons = Vec::from_iter(self.wrong_signer(playback.signing()));
        if matches!(&self.rules, AcceptedRules::Only(all) if !all.contains(&playback.rules_hash)) {
            reasons.push("it has other rules than those asked for".into());
        }
        if self.must_win && playback.world.ending != Some(Ending::Won) {
            reasons.push("it is not a win".into());
        }
        if let Some(wanted) = self.difficulty.filter(|&wanted| wanted != setup.difficulty) {
            reasons.push(format!("it is on {}, not {wanted}", setup.difficulty));
        }
        if let Some(wanted) = self.seed.filter(|&wanted| wanted != setup.seed) {
            reasons.push(format!("its seed is {}, not {wanted}", setup.seed));
        }
        match self.mode.as_deref().map(|name| (name, find_mode(rules, name))) {
            Some((_, Err(error))) => reasons.push(error.to_string()),
            Some((name, Ok(mode))) if mode != setup.mode => {
                reasons.push(format!("it is not in the mode `{name}`"));
            }
            _ => {}
        }
        let first = |setup: Setup| setup.first_start(rules).map(|it| (it.stage, it.phase));
        match self.from.as_deref().map(|from| (from, find_start(rules, from))) {
            Some((_, Err(error))) => reasons.push(error),
            Some((from, Ok(start)))
                if first(setup) != rules.starts.get(start).map(|it| (it.stage, it.phase)) =>
            {
                reasons.push(format!("it doesn't start at `{from}`"));
            }
            _ => {}
        }
        reasons.iter().map(|reason| printable(reason)).collect()
    }

    fn wrong_signer(&self, signing: &Signing) -> Option<String> {
        match signing {
            _ if self.signers.is_empty() => None,
            Signing::Signed(run) if self.signers.contains(&run.server) => None,
            Signing::Signed(run) => Some(format!("another server signed it, {}", run.server.tag())),
            Signing::Broken => Some(BROKEN_SIGNATURE.into()),
            Signing::Unsigned => Some("no server signed it".into()),
        }
    }
}
