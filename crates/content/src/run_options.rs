//! How a player asks for a run to begin.

use crate::find_start;
use anyhow::{Error, Result, anyhow, bail};
use wingmate_sim::rules::{GameMode, Id};
use wingmate_sim::{Difficulty, Rules, Setup, printable};

#[derive(Clone, Debug, Default)]
pub struct RunOptions {
    pub seed: u64,
    /// Later runs have the same seed too.
    pub keeps_seed: bool,
    pub difficulty: Difficulty,
    /// By name. With none, the first.
    pub mode: Option<String>,
    /// `STAGE[:PHASE]`.
    pub from: Option<String>,
}

impl RunOptions {
    pub fn setup(&self, rules: &Rules) -> Result<Setup> {
        let start = self.from.as_deref().map(|from| find_start(rules, from));
        let start = start.transpose().map_err(Error::msg)?.unwrap_or_default();
        let mode = self.mode.as_deref().map(|name| find_mode(rules, name)).transpose()?.flatten();
        let setup = Setup { difficulty: self.difficulty, start, mode, ..Setup::seeded(self.seed) };
        if let (Some(from), Some(mode)) = (&self.from, mode_of(&setup, rules))
            && setup.first_start(rules).map(|it| it.stage)
                != rules.starts.get(start).map(|it| it.stage)
        {
            let name = &mode.name;
            bail!(printable(&format!(
                "the mode `{name}` can't start at `{from}`; choose another mode"
            )));
        }
        Ok(setup)
    }
}

/// As a [`Setup`] holds it, so the first is `None`.
pub fn find_mode(rules: &Rules, name: &str) -> Result<Option<Id<GameMode>>> {
    let names: Vec<&str> = rules.modes.as_slice().iter().map(|mode| &*mode.name).collect();
    let place = find_among(&names, name, "mode")?;
    Ok((place > 0).then_some(Id::new(place as u32)))
}

/// Its place among the ships on offer.
pub fn find_ship(rules: &Rules, name: &str) -> Result<u8> {
    let names: Vec<&str> = rules.ship_choices.iter().map(|ship| &*ship.name).collect();
    Ok(find_among(&names, name, "ship")? as u8)
}

/// `None` for a game that has no modes.
pub fn mode_of<'r>(setup: &Setup, rules: &'r Rules) -> Option<&'r GameMode> {
    rules.modes.get(setup.mode.unwrap_or_default())
}

fn find_among(names: &[&str], written: &str, kind: &str) -> Result<usize> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let exact = names.iter().position(|&name| name == written);
    exact.or_else(|| names.iter().position(|name| plain(name) == plain(written))).ok_or_else(|| {
        let advice = match names {
            [] => format!("it has no {kind}s to choose from"),
            [only] => format!("use `{only}`"),
            [most @ .., last] => format!("use `{}` or `{last}`", most.join("`, `")),
        };
        anyhow!(printable(&format!("the game has no {kind} `{written}`; {advice}")))
    })
}

#[cfg(feature = "cli")]
impl From<&wingmate_cli::RunArgs> for RunOptions {
    fn from(args: &wingmate_cli::RunArgs) -> RunOptions {
        let (seed, keeps_seed) = (args.seed_or_random(), args.seed.is_some());
        let (mode, from) = (args.mode.clone(), args.from.clone());
        RunOptions { seed, keeps_seed, difficulty: args.difficulty, mode, from }
    }
}
