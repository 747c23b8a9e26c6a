//! Runs one BulletML file under the fixed set-up in which libbulletml is measured.
//! The set-up is an ordinary pack, and it is played by the ordinary `step`.

use crate::{PackFiles, compile_rules};
use wingmate_sim::{Change, Rules, Seat, Setup, Stepper, TickInput, World};

pub const TRACE_TICKS: u32 = 600;
pub const BENCH_TICKS: u32 = 3600;
/// Where the emitter starts.
pub const ORIGIN: [f64; 2] = [240.0, 160.0];

/// The odd margin, 8 + 1297/4096, keeps round speeds from landing exactly on the edge.
const PACK: &str = r#"
format = 1
name = "harness"
play = "only"
arena = { size = [480, 640], margin = 8.316650390625 }
ship = { size = 0, core = 0, start = [0.4166666667, 0.875], safe_after_hit = 0, safe_on_arrival = 0 }
limits = { bullets = 2000000, scripted_bullets = 50000, pattern_steps = 2000000 }
bullets.plain = { radius = 4, damage = 0, pierces = true }
actors.emitter = { radius = 8.316650390625, roam = 0, health = "none", touch_damage = 0, guns = "pattern" }
scripts.emit.steps = [{ spawn = "emitter", x = 0.5, y = 0.25 }, { wait = "clear" }]

[guns.pattern]
bullet = "plain"
moves = true
heading = 180
speed = 0.5
"#;

#[derive(Clone, Copy)]
pub enum Mode {
    /// `$rand` is always 0.5, and the pattern runs once.
    Trace,
    /// `$rand` is random, and a new emitter takes over when one ends.
    Bench,
}

/// `name` is what the file is called in error messages.
pub fn rules(name: &str, pattern: Vec<u8>, mode: Mode) -> anyhow::Result<Rules> {
    let rest = match mode {
        Mode::Trace => {
            "[patterns]\nrand = 0.5\n[stages.only]\nsteps = [{ call = 'emit' }, { wait = '3600s' }]"
        }
        Mode::Bench => {
            "then = 'vanish'\n[stages.only]\nsteps = { repeat = 'forever', steps = { call = 'emit' } }"
        }
    };
    let mut files = PackFiles::default();
    files.insert("pack.toml", format!("{PACK}pattern = 'pattern.xml'\n{rest}").into())?;
    files.insert("pattern.xml", pattern)?;
    Ok(compile_rules(&files).map_err(|problems| problems.renaming("pattern.xml", name))?)
}

/// A run with a ship that stands still at the target.
pub struct Run<'a> {
    rules: &'a Rules,
    pub world: World,
    pub stepper: Stepper,
    input: TickInput,
}

impl Run<'_> {
    pub fn new(rules: &Rules) -> Run<'_> {
        let input = TickInput::from_iter([Change::Join(Seat::FIRST)]);
        Run {
            rules,
            world: World::new(rules, Setup::seeded(1)),
            stepper: Stepper::default(),
            input,
        }
    }

    pub fn step(&mut self) {
        self.stepper.step(&mut self.world, self.rules, &std::mem::take(&mut self.input));
    }

    /// The emitter counts as a bullet.
    pub fn alive(&self) -> u32 {
        self.world.bullets.count() + self.world.actors.len() as u32
    }
}
