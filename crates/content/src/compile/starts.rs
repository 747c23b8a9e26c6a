//! Finds the place to start that `--from` names.

use crate::problem::either;
use wingmate_sim::rules::{Id, Rules, Start};

/// Reads `STAGE[:PHASE]`, where each is a name or a number counted from 1.
pub fn find_start(rules: &Rules, written: &str) -> Result<Id<Start>, String> {
    let (stage, phase) = written.split_once(':').map_or((written, None), |(s, p)| (s, Some(p)));
    let stages = rules.stages.iter().map(|(id, stage)| (id, stage.name.as_str()));
    let stage = pick(stages.collect(), stage, "the game has no stage")?;
    let mut starts = rules.starts.iter().filter(|(_, start)| start.stage == stage);
    let Some(phase) = phase else {
        return starts.next().map(|(id, _)| id).ok_or_else(|| "that stage has no start".into());
    };
    let phases =
        starts.filter_map(|(id, start)| Some((id, rules.phases[start.phase?].name.as_str())));
    pick(phases.collect(), phase, "that stage has no boss phase")
}

fn pick<T: Copy>(options: Vec<(T, &str)>, written: &str, refusal: &str) -> Result<T, String> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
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
