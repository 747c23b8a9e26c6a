//! Games to draw, for the tests of this crate and of its back ends.

use super::{Scene, Sidebar, WorldView};
use crate::paint::Painter;
use crate::ui::Layout;
use wingmate_bot::Team;
use wingmate_content::{Pack, PackFiles, builtin_game, find_start};
use wingmate_sim::{Events, Setup, World, step};

pub const RED: &str = "<rect width='100%' height='100%' fill='red'/>";

/// Played by four bots, whom nothing hurts.
pub struct TestGame {
    pub scene: Scene,
    pub world: World,
    team: Team,
}

impl TestGame {
    pub fn of(files: PackFiles) -> TestGame {
        let pack = Pack::compile(files).unwrap();
        let world = World::new(&pack.rules, Setup { harmless: true, ..Setup::seeded(1) });
        TestGame { scene: Scene::of(&pack), world, team: Team::of(4) }
    }

    pub fn play(&mut self, ticks: u32) -> &mut TestGame {
        let (rules, mut events) = (self.scene.rules.clone(), Events::default());
        for _ in 0..ticks {
            let input = self.team.input(&self.world, &rules);
            step(&mut self.world, &rules, &input, &mut events);
            self.scene.animate(events.as_slice(), &self.world, 1.0);
        }
        self
    }

    pub fn draw(&mut self, painter: &mut Painter) -> Layout {
        let view = WorldView { world: &self.world, share: 1.0, ours: &[] };
        self.scene.draw(painter, view, &Sidebar::default())
    }

    pub fn is_fully_rasterised(&self) -> bool {
        self.scene.sprites.as_ref().unwrap().is_refined()
    }
}

/// One still actor, `foe`, is in the middle of the field. `picture` is the body of `big.svg`.
pub fn one_actor_pack(rules: &str, side: u32, picture: &str, looks: &str) -> PackFiles {
    let manifest = format!(
        "format = 1\nname = 'test'\nplay = 'test'\n{rules}
        stages.test.steps = [{{ spawn = 'foe', x = 0.5, y = 0.5 }}, {{ wait = '60s' }}]"
    );
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}'>{picture}</svg>"
    );
    let mut files = PackFiles::default();
    for (path, text) in
        [("pack.toml", &*manifest), ("art/big.svg", &svg), ("art/looks.toml", looks)]
    {
        files.set(path, text).unwrap();
    }
    files
}

/// Barrage's field, with `count` harmless bullets of one `look` fired on each tick. Each lasts some 200.
pub fn bullet_storm(look: &str, count: u32) -> (Pack, Setup) {
    let mut files = builtin_game("barrage").unwrap();
    let rules = format!(
            "bullets.bench = {{ look = '{look}', radius = 2, damage = 0 }}
            guns.bench = {{ form = 'ring', bullet = 'bench', count = {count}, speed = 1.5, every = 1, turn = 0.3 }}
            actors.bench = {{ look = 'ringer', guns = 'bench' }}
            stages.bench = {{ steps = [{{ spawn = 'bench', x = 0.5, y = 0.5 }}, {{ wait = 'clear' }}] }}"
        );
    files.set("bench.toml", rules).unwrap();
    let pack = Pack::compile(files).unwrap();
    let start = find_start(&pack.rules, "bench").unwrap();
    let setup = Setup { start, harmless: true, ..Setup::seeded(1) };
    (pack, setup)
}
