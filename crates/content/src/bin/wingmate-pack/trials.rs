//! The games that `check` has bots play, and whether they finished each.

use anyhow::{Error, Result};
use wingmate_content::bot_playtest::{self, LastWait, Trial};
use wingmate_content::{Problem, Severity, find_start, mode_of};
use wingmate_sim::rules::{Command, Id, Start};
use wingmate_sim::{Difficulty, Ending, Rules, Setup, TICKS_PER_SECOND, Tick, Wait, World};

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
const PATTERN_TICKS: u32 = MINUTE / 2;
const GAME_TICKS: u32 = 15 * MINUTE;
/// For a game that must be finished.
const STRICT_TICKS: u32 = 60 * MINUTE;
/// An endless game is stuck once it has waited this long at one step.
const STUCK_TICKS: u32 = 5 * MINUTE;
const MAX_SEPARATE_STAGES: usize = 7;
/// The gentlest case and the fiercest.
const TEAMS: [(Difficulty, usize); 2] = [(Difficulty::Easy, 1), (Difficulty::Hard, 4)];

pub struct Played {
    /// The stage that it began at, or the pattern.
    pub from: String,
    pub mode: Option<String>,
    pub difficulty: Difficulty,
    pub players: usize,
    pub trial: Trial,
    /// Nothing in it leads to a win.
    pub is_endless: bool,
    /// The step at which it stayed, if it is a game that they didn't finish.
    pub unfinished: Option<Problem>,
}

pub fn play_pattern(rules: &Rules, start: Id<Start>, name: &str) -> Vec<Played> {
    play(rules, Setup { start, ..Setup::seeded(1) }, name, PATTERN_TICKS).into()
}

pub fn play_games(rules: &Rules, from: Option<&str>, is_strict: bool) -> Result<Vec<Played>> {
    let games = match from {
        Some(from) => games_from(find_start(rules, from).map_err(Error::msg)?, rules),
        None => all_games(rules),
    };
    let mut played = Vec::new();
    for setup in games {
        let is_endless = !bot_playtest::can_be_won(rules, setup);
        let ticks = if is_strict && !is_endless { STRICT_TICKS } else { GAME_TICKS };
        let stage = World::new(rules, setup).stage;
        let mode = mode_of(&setup, rules).filter(|mode| mode.stages.contains(&stage));
        let mode = mode.map(|mode| mode.name.clone());
        for team in play(rules, setup, &rules.stages[stage].name, ticks) {
            let team = Played { mode: mode.clone(), is_endless, ..team };
            played.push(Played { unfinished: team.find_fault(rules, setup, ticks), ..team });
        }
    }
    Ok(played)
}

fn play(rules: &Rules, setup: Setup, from: &str, max_ticks: u32) -> [Played; 2] {
    TEAMS.map(|(difficulty, players)| {
        // Harmless hits let the bots see the whole game, however hard it is.
        let setup = Setup { difficulty, harmless: true, ..setup };
        let trial = bot_playtest::play(rules, setup, players, max_ticks);
        let (mode, is_endless, unfinished) = Default::default();
        Played { from: from.into(), mode, difficulty, players, trial, is_endless, unfinished }
    })
}

fn in_mode(place: u32, start: Id<Start>) -> Setup {
    Setup { start, mode: (place > 0).then_some(Id::new(place)), ..Setup::seeded(1) }
}

/// In each mode that has the stage, or else by itself.
fn games_from(start: Id<Start>, rules: &Rules) -> Vec<Setup> {
    let modes = rules.modes.iter().filter(|(_, it)| it.stages.contains(&rules.starts[start].stage));
    let games: Vec<Setup> = modes.map(|(mode, _)| in_mode(mode.0, start)).collect();
    if games.is_empty() { vec![in_mode(0, start)] } else { games }
}

/// Each mode, and the first few stages that no `play` lists.
fn all_games(rules: &Rules) -> Vec<Setup> {
    let modes = rules.modes.as_slice();
    let is_separate = |start: &Start| match modes {
        [] => {
            let before = rules.commands.get(Id::new(start.command.0.wrapping_sub(1)));
            matches!(before, Some(Command::Win))
        }
        _ => modes.iter().all(|mode| !mode.stages.contains(&start.stage)),
    };
    let separate =
        rules.starts.iter().skip(1).filter(|(_, it)| it.phase.is_none() && is_separate(it));
    let separate = separate.take(MAX_SEPARATE_STAGES).map(|(start, _)| in_mode(0, start));
    (0..modes.len().max(1) as u32)
        .map(|mode| in_mode(mode, Id::default()))
        .chain(separate)
        .collect()
}

pub fn clock(ticks: Tick) -> String {
    let seconds = ticks.0 / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Played {
    /// Such as "4 bots on hard".
    pub fn team(&self) -> String {
        let plural = if self.players == 1 { "" } else { "s" };
        format!("{} bot{plural} on {}", self.players, self.difficulty)
    }

    fn find_fault(&self, rules: &Rules, setup: Setup, max_ticks: u32) -> Option<Problem> {
        let Trial { ticks, ending, last_wait, .. } = self.trial;
        let is_stuck = last_wait.is_some_and(|LastWait { script, since, .. }| {
            ticks.since(since) >= STUCK_TICKS && !matches!(script.wait, Wait::Ticks(_))
        });
        let (how, mend) = match ending {
            Some(Ending::Won) => return None,
            _ if self.is_endless && (ending.is_some() || !is_stuck) => return None,
            Some(_) => ("a `lose` step ended it", "make it easier, or see what sets that off"),
            None if is_stuck => (
                "it was stuck",
                "see that a player can bring this about; F3 in the game shows what each script waits for",
            ),
            None if ticks.0 < max_ticks => (
                "it was too heavy to play on",
                "keep within its caps, or check a stage at a time with --from",
            ),
            None => (
                "it was still going",
                "let its loops end; a game that is meant to be endless needs `repeat = \"forever\"`",
            ),
        };
        let mode = self.mode.as_ref().map(|mode| format!(" the mode `{mode}`")).unwrap_or_default();
        let mut cause = format!("{} didn't finish{mode}: at {} {how}", self.team(), clock(ticks));
        if let Some(LastWait { script, since, .. }) = last_wait {
            cause +=
                &format!(", and this step had waited since {} for {}", clock(since), script.wait);
        }
        let is_for_clear = last_wait.is_some_and(|it| it.script.wait == Wait::Clear);
        let mut actors = self.trial.world.actors.iter();
        if let Some(enemy) = actors.find(|it| is_for_clear && it.holds_up_wave(rules)) {
            cause += &format!("; the oldest that is left is `{}`", rules.actors[enemy.kind].name);
        }
        let command = last_wait.map_or(rules.starts[setup.start].command, |it| it.script.command);
        let origin = rules.origins[command.index()];
        let (file, line) = (rules.files[origin.file].clone(), origin.line as usize);
        Some(Problem { file, line, cause, mend: mend.into(), severity: Severity::Error })
    }
}
