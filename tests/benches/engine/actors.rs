//! How a tick's cost grows with the number of actors and shots, and with the size of a map.

use crate::table::Table;
use crate::timing;
use std::hint::black_box;
use wingmate_content::{PackFiles, builtin_game, compile_rules, find_start};
use wingmate_sim::math::{Angle, Fx, Random, Vec2};
use wingmate_sim::{
    Buttons, Change, Controls, Event, Rules, Seat, Setup, Shot, Stepper, Stick, TickInput, World,
};
use wingmate_tests::Goal;

pub fn run(table: &mut Table) {
    let crowds = [200, 2000].map(|count: u32| crowd(count, 64 * count.isqrt() + 16, 8));
    let [mut few, mut many] =
        [(&crowds[0], 200), (&crowds[1], 2000)].map(|(rules, shots)| Run::new(rules, shots));
    let [small, large] = timing::side_by_side([&mut || few.tick(), &mut || many.tick()]);
    assert!(few.hits > 0 && many.hits > 5 * few.hits, "the shots must hit in proportion");
    table.compared(
        "`step`, 2,000 actors and 2,000 shots",
        &format!("{:.0} µs", large / 1e3),
        &format!("200 of each: {:.1} µs", small / 1e3),
        large / small,
        Goal::AtMost(15.0),
    );

    for (radius, work) in [(16, "overlapping"), (200, "all overlapping")] {
        let heaps = [400, 4000].map(|count| crowd(count, 512, radius));
        let [mut few, mut many] = heaps.each_ref().map(|rules| Run::new(rules, 0));
        let [small, large] = timing::side_by_side([&mut || few.tick(), &mut || many.tick()]);
        assert_eq!(many.world.actors.len(), 10 * few.world.actors.len(), "not the same work");
        table.compared(
            &format!("`step`, 4,000 bouncing actors, {work}"),
            &format!("{:.0} µs", large / 1e3),
            &format!("400 in the same space: {:.1} µs", small / 1e3),
            large / small,
            Goal::AtMost(15.0),
        );
    }

    let maps = [50, 1000].map(map);
    let [mut near, mut far] = maps.each_ref().map(|rules| Run::new(rules, 0));
    let [small, large] = timing::side_by_side([&mut || near.tick(), &mut || far.tick()]);
    assert_eq!(near.world.actors.len(), far.world.actors.len(), "not the same work");
    table.compared(
        "`step`, 60 creatures on a 1,000×1,000 map",
        &format!("{:.2} µs", large / 1e3),
        &format!("A 50×50 map: {:.2} µs", small / 1e3),
        large / small,
        Goal::AtMost(1.25),
    );
}

/// Rocks that bounce off one another on a torus.
fn crowd(count: u32, side: u32, radius: u32) -> Rules {
    let pack = format!(
        "format = 1
        name = 'bench'
        play = 'bench'
        arena = {{ type = 'wrapping', size = {side}, margin = 0 }}
        limits = {{ actors = 4000, shots = 4000 }}
        ship.weapon = {{ damage = 0 }}
        actors.rock = {{ radius = {radius}, bounces = true, friction = 0.9, motion = {{ type = 'fly', heading = [0, 360], speed = 1 }} }}
        stages.bench.steps = [{{ spawn = 'rock', x = [0, 1], y = [0, 1], count = {count} }}, {{ wait = '3600s' }}]"
    );
    let mut files = PackFiles::default();
    files.insert("pack.toml", pack.into()).unwrap();
    compile_rules(&files).unwrap()
}

/// Outpost's creatures among pillars, in one corner of a map.
fn map(side: usize) -> Rules {
    let is_pillar = |cell: usize| cell % side % 5 == 4 && cell / side % 5 == 4;
    let cells: Vec<&str> =
        (0..side * side).map(|cell| if is_pillar(cell) { "2" } else { "1" }).collect();
    let creature = |index: usize| {
        let (class, x, y) =
            (["skeleton", "slime", "bat"][index % 3], 40 + index % 8 * 80, 40 + index / 8 * 80);
        format!("<object id='{}' class='{class}' x='{x}' y='{y}'/>", index + 2)
    };
    let map = format!(
        "<map width='{side}' height='{side}' tilewidth='16' tileheight='16'>
        <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='tiles.png'/>
        <tile id='1'><properties><property name='solid' type='bool' value='true'/></properties></tile></tileset>
        <layer width='{side}' height='{side}'><data encoding='csv'>{}</data></layer>
        <objectgroup><object id='1' name='start' x='260' y='260'/>{}</objectgroup></map>",
        cells.join(","),
        (0..60).map(creature).collect::<String>()
    );
    let mut files = builtin_game("outpost").unwrap();
    files.insert("maps/bench.tmx", map.into()).unwrap();
    files
        .insert(
            "bench.toml",
            "stages.bench.steps = [{ go_to = 'bench' }, { wait = '3600s' }]".into(),
        )
        .unwrap();
    compile_rules(&files).unwrap()
}

struct Run<'a> {
    rules: &'a Rules,
    world: World,
    stepper: Stepper,
    /// Shots are topped up to this many.
    shots: usize,
    hits: usize,
    random: Random,
}

impl Run<'_> {
    fn new(rules: &Rules, shots: usize) -> Run<'_> {
        let setup = Setup {
            start: find_start(rules, "bench").unwrap(),
            harmless: true,
            ..Setup::seeded(1)
        };
        Run {
            rules,
            world: World::new(rules, setup),
            stepper: Stepper::default(),
            shots,
            hits: 0,
            random: Random::seeded(1),
        }
    }

    /// The player walks in circles.
    fn tick(&mut self) -> u32 {
        let (size, weapon) = (self.rules.arena.size, self.rules.ship.weapon.unwrap());
        while self.world.shots.len() < self.shots {
            let at = Vec2::new(
                self.random.between(Fx::ZERO, size.x),
                self.random.between(Fx::ZERO, size.y),
            );
            let velocity = Angle(self.random.next_u32()).vector(Fx::whole(6));
            self.world.shots.push(Shot::new(Seat::FIRST, weapon, at, velocity));
        }
        let stick = Stick::new((self.world.tick.0 / 8) as u8, Stick::FULL);
        let walk = Change::Controls(Seat::FIRST, Controls { stick, buttons: Buttons::NONE });
        self.stepper.step(
            &mut self.world,
            self.rules,
            &TickInput::from_iter([Change::Join(Seat::FIRST), walk]),
        );
        self.hits += self
            .stepper
            .events()
            .as_slice()
            .iter()
            .filter(|event| matches!(event, Event::ActorHit { .. }))
            .count();
        black_box(&self.world);
        1
    }
}
