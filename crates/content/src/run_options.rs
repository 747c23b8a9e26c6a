//! How a player asks for a run to begin.

use crate::problem::either;
use anyhow::{Error, Result, anyhow, bail};
use wingmate_sim::rules::{GameMode, Id, Start};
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

/// Reads `STAGE[:PHASE]`, where each is a name or a number counted from 1.
pub fn find_start(rules: &Rules, written: &str) -> Result<Id<Start>, String> {
    let (stage, phase) = written.split_once(':').map_or((written, None), |(s, p)| (s, Some(p)));
    let stages = rules.stages.iter().map(|(id, stage)| (id, stage.name.as_str()));
    let stage = by_name_or_number(stages.collect(), stage, "the game has no stage")?;
    let mut starts = rules.starts.iter().filter(|(_, start)| start.stage == stage);
    let Some(phase) = phase else {
        return starts.next().map(|(id, _)| id).ok_or_else(|| "that stage has no start".into());
    };
    let phases =
        starts.filter_map(|(id, start)| Some((id, rules.phases[start.phase?].name.as_str())));
    by_name_or_number(phases.collect(), phase, "that stage has no boss phase")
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

/// The same for every way in which a player may type a name.
fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_'], "")
}

fn by_name_or_number<T: Copy>(
    options: Vec<(T, &str)>,
    written: &str,
    refusal: &str,
) -> Result<T, String> {
    let named = options.iter().find(|(_, name)| plain(name) == plain(written));
    let numbered = || options.get(written.trim().parse::<usize>().ok()?.checked_sub(1)?);
    named.or_else(numbered).map(|&(found, _)| found).ok_or_else(|| match options.len() {
        0 => format!("{refusal}s at all"),
        count => {
            let names = either(options.iter().map(|&(_, name)| name));
            format!("{refusal} `{written}`; use {names}, or a number from 1 to {count}")
        }
    })
}

fn find_among(names: &[&str], written: &str, kind: &str) -> Result<usize> {
    let exact = names.iter().position(|&name| name == written);
    exact.or_else(|| names.iter().position(|name| plain(name) == plain(written))).ok_or_else(|| {
        let advice = match names {
            [] => format!("it has no {kind}s to choose from"),
            _ => format!("use {}", either(names.iter().copied())),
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
