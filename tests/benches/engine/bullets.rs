//! The real `step` beside a `Vec` of float bullets, on the same work: rings of bullets
//! leave the middle of a field, are tested against four ships, and are dropped at its edge.

use crate::float_bullets::{FloatBullets, Removal};
use crate::table::Table;
use crate::timing;
use std::hint::black_box;
use wingmate_bot::Bot;
use wingmate_content::{PackFiles, compile_rules};
use wingmate_sim::{Change, Rules, Seat, Setup, Stepper, TICKS_PER_SECOND, TickInput, World};
use wingmate_tests::Goal;

/// Bullets fired each tick, to keep so many alive.
const THOUSAND: u32 = 5;
const TEN_THOUSAND: u32 = 49;
const HUNDRED_THOUSAND: u32 = 490;
const MILLION: u32 = 4900;
const TICKS_TO_FILL: u32 = 400;
const ROLLBACK_TICKS: u32 = 12;

pub fn run(table: &mut Table) {
    beside_floats(table);
    a_million(table);
    rolling_back(table);
    the_bot_in_a_crowd(table);
}

fn nanoseconds(time: f64) -> String {
    format!("{time:.2} ns a bullet")
}

fn beside_floats(table: &mut Table) {
    let (mut ours, mut hashing) = (Ours::filled(HUNDRED_THOUSAND), Ours::filled(HUNDRED_THOUSAND));
    let [mut retaining, mut swapping] =
        [Removal::Retain, Removal::Swap].map(|way| FloatBullets::new(HUNDRED_THOUSAND, way));
    let [step, hashed, retained, swapped] = timing::side_by_side([
        &mut || ours.tick(),
        &mut || hashing.tick_and_hash(),
        &mut || retaining.tick(),
        &mut || swapping.tick(),
    ]);
    let alive = ours.tick();
    for theirs in [retaining.tick(), swapping.tick()] {
        assert!(alive.abs_diff(theirs) < 2000, "not the same work");
    }
    let floats = retained.min(swapped);
    let beside = format!("A `Vec` of float structs: {floats:.2} ns");
    for (work, time, goal) in
        [("`step`", step, Some(Goal::AtLeast(3.0))), ("`step` and hash", hashed, None)]
    {
        let work = format!("{work}, 100,000 bullets");
        table.compared(&work, &nanoseconds(time), &beside, floats / time, goal);
    }
}

fn a_million(table: &mut Table) {
    let [mut fewer, mut million, mut hashing] =
        [HUNDRED_THOUSAND, MILLION, MILLION].map(Ours::filled);
    let [small, large, hashed] =
        timing::side_by_side([&mut || fewer.tick(), &mut || million.tick(), &mut || {
            hashing.tick_and_hash()
        }]);
    let alive = f64::from(million.tick());
    assert!(alive >= 1e6, "only {alive} are alive");
    let with_share = |time: f64| {
        let percent = time * alive / 1e9 * f64::from(TICKS_PER_SECOND) * 100.0;
        format!("{}; {percent:.1}% of a tick", nanoseconds(time))
    };
    let beside = format!("100,000 bullets: {small:.2} ns");
    table.compared(
        "`step`, 1,000,000 bullets",
        &with_share(large),
        &beside,
        large / small,
        Goal::AtMost(2.0),
    );
    table.alone("`step` and hash, 1,000,000 bullets", &with_share(hashed));
}

/// As a client does it: the confirmed world moves on a tick, is copied over the predicted one, and
/// the copy runs ahead. Only the last two are timed, by taking the first away.
fn rolling_back(table: &mut Table) {
    let [mut plain, mut confirmed] = [TEN_THOUSAND; 2].map(Ours::filled);
    let mut predicted = confirmed.world.clone();
    let mut roll_back = || {
        confirmed.tick();
        let Ours { rules, world, stepper } = &mut confirmed;
        predicted.clone_from(world);
        (0..ROLLBACK_TICKS)
            .for_each(|_| stepper.step(&mut predicted, rules, &TickInput::default()));
        1
    };
    let mut step_on = || {
        (0..ROLLBACK_TICKS).for_each(|_| _ = plain.tick());
        1
    };
    let [both, steps] = timing::side_by_side([&mut roll_back, &mut step_on]);
    let rollback = both - steps / f64::from(ROLLBACK_TICKS);
    table.compared(
        "Rolling back 12 ticks, 10,000 bullets",
        &format!("{:.1} µs", rollback / 1e3),
        &format!("12 plain steps: {:.1} µs", steps / 1e3),
        rollback / steps,
        Goal::AtMost(1.25),
    );
}

fn the_bot_in_a_crowd(table: &mut Table) {
    let [mut among_few, mut among_many] = [THOUSAND, TEN_THOUSAND].map(|ring| {
        let (Ours { rules, world, .. }, mut bot) = (Ours::filled(ring), Bot::default());
        move || {
            black_box(bot.controls(black_box(&world), &rules, Seat::FIRST));
            1
        }
    });
    let [few, many] = timing::side_by_side([&mut among_few, &mut among_many]);
    let (ours, beside) =
        (format!("{:.0} µs", many / 1e3), format!("1,000 bullets: {:.0} µs", few / 1e3));
    table.compared(
        "A bot's thinking, 10,000 bullets",
        &ours,
        &beside,
        many / few,
        Goal::AtMost(12.0),
    );
}

struct Ours {
    rules: Rules,
    world: World,
    stepper: Stepper,
}

impl Ours {
    fn filled(ring: u32) -> Ours {
        let pack = include_str!("../packs/rings/pack.toml")
            .replace("count = 49", &format!("count = {ring}"));
        let mut files = PackFiles::default();
        files.insert("pack.toml", pack.into()).expect("the path is plain");
        let rules = compile_rules(&files).expect("the pack is valid");
        let (mut world, mut stepper) = (World::new(&rules, Setup::seeded(1)), Stepper::default());
        stepper.step(&mut world, &rules, &Seat::all().map(Change::Join).collect());
        let mut ours = Ours { rules, world, stepper };
        (0..TICKS_TO_FILL).for_each(|_| _ = ours.tick());
        ours
    }

    /// Returns how many bullets are alive.
    fn tick(&mut self) -> u32 {
        self.stepper.step(&mut self.world, &self.rules, &TickInput::default());
        self.world.bullets.count()
    }

    fn tick_and_hash(&mut self) -> u32 {
        let alive = self.tick();
        black_box(self.world.hash());
        alive
    }
}
