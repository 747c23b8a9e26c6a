//! Lets bots play a pack, to find what only playing shows.

pub use crate::winnable::can_be_won;

use std::collections::BTreeMap;
use std::fmt;
use wingmate_bot::Team;
use wingmate_sim::{Cap, Ending, Event, Rules, ScriptStatus, Setup, Stepper, Tick, World};

/// A trial stops early after this many bullet-ticks, so that a heavy pack is still checked quickly.
const MAX_BULLET_TICKS: u64 = 300_000_000;
/// A long trial may have this many for each of its ticks instead.
const BULLETS_A_TICK: u64 = 5000;
/// And after this many ticks at a cap, each of which may take the most that a tick can.
const MAX_CAPPED_TICKS: u32 = 120;

pub struct Trial {
    pub ticks: Tick,
    pub ending: Option<Ending>,
    pub score: u64,
    pub wave: u32,
    pub hits: u32,
    pub peak_bullets: u32,
    pub peak_actors: usize,
    /// Each cap that was reached, and when it first was.
    pub caps: BTreeMap<Cap, Tick>,
    /// `None` if the game's own script never waited.
    pub last_wait: Option<LastWait>,
    /// As the trial left it.
    pub world: World,
}

/// The step at which the script that runs the stages was last seen.
#[derive(Clone, Copy, Debug)]
pub struct LastWait {
    pub script: ScriptStatus,
    /// When it came there, or last went round an endless loop, or a wave began.
    pub since: Tick,
    wave: u32,
}

impl LastWait {
    fn follow(last: Option<LastWait>, world: &World, rules: &Rules) -> Option<LastWait> {
        let Some(script) = world.scripts(rules).find(|script| script.is_game) else { return last };
        let progress = |it: &LastWait| (it.script.command, it.script.came_round, it.wave);
        let now = LastWait { script, since: world.tick, wave: world.wave };
        let unmoved = last.filter(|last| progress(last) == progress(&now));
        Some(LastWait { since: unmoved.unwrap_or(now).since, ..now })
    }
}

/// Leaves out the world, which runs to pages.
impl fmt::Debug for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trial")
            .field("ticks", &self.ticks)
            .field("ending", &self.ending)
            .field("score", &self.score)
            .field("wave", &self.wave)
            .field("hits", &self.hits)
            .field("peak_bullets", &self.peak_bullets)
            .field("peak_actors", &self.peak_actors)
            .field("caps", &self.caps)
            .field("last_wait", &self.last_wait)
            .finish_non_exhaustive()
    }
}

/// By experts, who take the ships on offer in turn.
pub fn play(rules: &Rules, setup: Setup, players: usize, max_ticks: u32) -> Trial {
    play_with(rules, setup, Team::of(players), max_ticks)
}

pub fn play_with(rules: &Rules, setup: Setup, mut team: Team, max_ticks: u32) -> Trial {
    let (mut world, mut stepper) = (World::new(rules, setup), Stepper::default());
    let (mut peak_bullets, mut peak_actors, mut caps) = (0, 0, BTreeMap::new());
    let (mut bullet_ticks, mut capped_ticks, mut last_wait) = (0, 0, None);
    while world.ending.is_none()
        && world.tick.0 < max_ticks
        && bullet_ticks < MAX_BULLET_TICKS.max(u64::from(max_ticks) * BULLETS_A_TICK)
        && capped_ticks < MAX_CAPPED_TICKS
    {
        let input = team.input(&world, rules);
        stepper.step(&mut world, rules, &input);
        last_wait = LastWait::follow(last_wait, &world, rules);
        peak_bullets = peak_bullets.max(world.bullets.count());
        peak_actors = peak_actors.max(world.actors.len());
        bullet_ticks += u64::from(world.bullets.count()) * world.players.len() as u64;
        for event in stepper.events().as_slice() {
            if let Event::CapReached(cap) = *event {
                caps.entry(cap).or_insert(world.tick);
                capped_ticks += 1;
            }
        }
    }
    let hits = world.players.iter().map(|player| player.hits).fold(0, u32::saturating_add);
    Trial {
        ticks: world.tick,
        ending: world.ending,
        score: world.team_score(),
        wave: world.wave,
        hits,
        peak_bullets,
        peak_actors,
        caps,
        last_wait,
        world,
    }
}

/// What a cap is, and what an author can do about reaching it.
pub fn explain(cap: Cap) -> (&'static str, &'static str) {
    match cap {
        Cap::Bullets => {
            ("bullets", "fire fewer, look for bullets that breed, or raise `bullets` in [limits]")
        }
        Cap::ScriptedBullets => (
            "scripted_bullets",
            "let bullets' actions end, or raise `scripted_bullets` in [limits]",
        ),
        Cap::Lasers => ("lasers", "fire fewer, or raise `lasers` in [limits]"),
        Cap::Searches => (
            "searches",
            "have fewer things home, count or look for a target at once, or raise `searches` in [limits]",
        ),
        Cap::Actors => ("actors", "spawn fewer, or raise `actors` in [limits]"),
        Cap::Shots => ("shots", "fire less often, or raise `shots` in [limits]"),
        Cap::Guns => ("guns", "mount fewer, or raise `guns` in [limits]"),
        Cap::Scripts => ("scripts", "start fewer, or raise `scripts` in [limits]"),
        Cap::ScriptSteps => {
            ("script_steps", "make loops wait, or raise `script_steps` in [limits]")
        }
        Cap::ScriptDepth => (
            "script_depth",
            "nest fewer loops and calls; use `repeat` instead of calling a script from itself",
        ),
        Cap::PatternSteps => {
            ("pattern_steps", "make loops wait, or raise `pattern_steps` in [limits]")
        }
        Cap::PatternDepth => (
            "pattern_depth",
            "nest fewer loops and references; an action may refer to itself only as its last command",
        ),
    }
}
