//! A world that a test steps by hand.

use super::{builtin, files};
use std::sync::Arc;
use wingmate_content::{PackFiles, builtin_game, compile_rules, find_mode, find_start};
use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::*;

pub const ANA: Seat = Seat::FIRST;
pub const BEN: Seat = Seat::ALL[1];
pub const FIRE: Controls = Controls { stick: Stick::CENTRED, buttons: Buttons::FIRE };
pub const HEAD: &str = "format = 1\nname = 'test'\nplay = 'test'\n";

pub struct Game {
    pub rules: Arc<Rules>,
    pub world: World,
    /// Every event so far.
    pub events: Vec<Event>,
    next_input: TickInput,
    stepper: Stepper,
}

/// A stage of these steps that then goes on for an hour.
fn stage(steps: &str) -> String {
    let steps = if steps.is_empty() { String::new() } else { format!("{steps},") };
    format!("[stages.test]\nsteps = [{steps} {{ wait = '3600s' }}]")
}

/// An object is written as `name=elder class=keeper text=Hello`.
pub fn tmx_of(rows: &[&str], objects: &[(i32, i32, &str)]) -> String {
    let cells: Vec<&str> = rows
        .iter()
        .flat_map(|row| row.chars())
        .map(|cell| if cell == '#' { "2" } else { "1" })
        .collect();
    let object = |(id, (column, row, keys)): (usize, &(i32, i32, &str))| {
        let (mut attributes, mut properties) = (String::new(), String::new());
        for (key, value) in keys.split(' ').map(|pair| pair.split_once('=').unwrap()) {
            let kind = if ["true", "false"].contains(&value) { "bool" } else { "string" };
            match key {
                "name" | "class" => attributes += &format!(" {key}='{value}'"),
                _ => {
                    properties += &format!("<property name='{key}' type='{kind}' value='{value}'/>")
                }
            }
        }
        format!(
            "<object id='{}' x='{}' y='{}' width='16' height='16'{attributes}><properties>{properties}</properties></object>\n",
            id + 1,
            16 * column,
            16 * row
        )
    };
    let size = format!("width='{}' height='{}'", rows[0].len(), rows.len());
    format!(
"<map orientation='orthogonal' {size} tilewidth='16' tileheight='16'>
<tileset firstgid='1' name='t' tilewidth='16' tileheight='16'><image source='tiles.png'/>
<tile id='1'><properties><property name='solid' type='bool' value='true'/></properties></tile></tileset>
<layer {size}><data encoding='csv'>{}</data></layer><objectgroup>\n{}</objectgroup></map>",
cells.join(","), objects.iter().enumerate().map(object).collect::<String>())
}

impl Game {
    /// A pack of its own: `rules` follow the head of pack.toml.
    pub fn of(rules: &str, steps: &str) -> Game {
        Game::with_files(rules, steps, &[])
    }

    pub fn with_files(rules: &str, steps: &str, more: &[(&str, &str)]) -> Game {
        let (manifest, stage) = (format!("{HEAD}{rules}"), stage(steps));
        Game::compile(
            files(&[&[("pack.toml", &*manifest), ("stage.toml", &*stage)], more].concat()),
            "test",
        )
    }

    /// The same as `of`, in the format that has variables. Its ship is never safe.
    pub fn in_format_2(rules: &str, steps: &str) -> Game {
        Game::over_terrain(&[], &[], rules, steps)
    }

    /// With a map called `rock`, as `on_map` takes one.
    pub fn over_terrain(
        rows: &[&str],
        objects: &[(i32, i32, &str)],
        rules: &str,
        steps: &str,
    ) -> Game {
        let head = "format = 2\nname = 'test'\nplay = 'test'\nship.safe_on_arrival = 0";
        let (manifest, stage) = (format!("{head}\n{rules}"), stage(steps));
        let mut files = files(&[("pack.toml", &manifest), ("stage.toml", &stage)]);
        if !rows.is_empty() {
            let outpost = builtin_game("outpost").unwrap();
            files
                .insert("maps/tiles.png", outpost.get("maps/tiles.png").unwrap().1.into())
                .unwrap();
            files.insert("maps/rock.tmx", tmx_of(rows, objects).into()).unwrap();
        }
        Game::compile(files, "test")
    }

    /// Ben joins with Ana.
    pub fn for_two(mut self) -> Game {
        self.send(Change::Join(BEN));
        self
    }

    /// The party's.
    pub fn variable(&self, name: &str) -> f64 {
        self.variable_in(Row::Party, name)
    }

    pub fn variable_in(&self, row: Row, name: &str) -> f64 {
        let variable = self.rules.variables.as_slice().iter().find(|it| it.name == name).unwrap();
        self.world.extras.as_ref().unwrap().variables.get(variable, row).to_num()
    }

    /// A built-in game's ship and actors, in a stage of these steps.
    pub fn within(game: &str, steps: &str) -> Game {
        Game::within_after(game, &[], steps)
    }

    /// The same, where these stages of the game's come first, and are skipped.
    pub fn within_after(game: &str, earlier: &[&str], steps: &str) -> Game {
        let mut files = builtin_game(game).unwrap();
        files.insert("test.toml", stage(steps).into()).unwrap();
        // As the only stage in play it is no practice, and has a first stage's numbers.
        let manifest = String::from_utf8(files.get("pack.toml").unwrap().1.into()).unwrap();
        let order = manifest.lines().find(|line| line.starts_with("play = ")).unwrap();
        let ours = format!("play = {:?}", [earlier, &["test"]].concat());
        files.set("pack.toml", manifest.replace(order, &ours)).unwrap();
        Game::compile(files, "test")
    }

    /// Outpost's hero and creatures on a map of these `rows`, where `#` is a wall. Each object is a
    /// column, a row, and its attributes and properties. The party begins at the one called `start`.
    pub fn on_map(rows: &[&str], objects: &[(i32, i32, &str)], rules: &str, steps: &str) -> Game {
        let mut files = builtin_game("outpost").unwrap();
        files.insert("maps/test.tmx", tmx_of(rows, objects).into()).unwrap();
        let steps = format!("{{ go_to = 'test' }}, {steps}");
        files
            .insert("test.toml", format!("{rules}\n{}", stage(steps.trim_end_matches(", "))).into())
            .unwrap();
        let mut game = Game::compile(files, "test");
        game.run(1).player_mut(ANA).safe_until = Tick(0);
        game
    }

    pub fn builtin(game: &str) -> Game {
        Game::begin(builtin(game).rules.clone(), Setup::seeded(1))
    }

    pub fn compile(files: PackFiles, from: &str) -> Game {
        let rules = compile_rules(&files).unwrap_or_else(|problems| panic!("{problems}"));
        let start = find_start(&rules, from).unwrap();
        Game::begin(Arc::new(rules), Setup { start, ..Setup::seeded(1) })
    }

    /// Ana joins on the first tick.
    pub fn begin(rules: Arc<Rules>, setup: Setup) -> Game {
        let next_input = TickInput::from_iter([Change::Join(ANA)]);
        Game {
            world: World::new(&rules, setup),
            rules,
            events: Vec::new(),
            next_input,
            stepper: Stepper::default(),
        }
    }

    pub fn set_up(mut self, change: impl FnOnce(&mut Setup)) -> Game {
        change(&mut self.world.setup);
        self.world = World::new(&self.rules, self.world.setup);
        self
    }

    pub fn in_mode(self, name: &str) -> Game {
        let mode = find_mode(&self.rules, name).unwrap();
        self.set_up(|setup| setup.mode = mode)
    }

    pub fn starting_at(self, from: &str) -> Game {
        let start = find_start(&self.rules, from).unwrap();
        self.set_up(|setup| setup.start = start)
    }

    pub fn send(&mut self, change: Change) -> &mut Game {
        self.next_input.push(change);
        self
    }

    pub fn hold(&mut self, seat: Seat, (x, y): (i32, i32), buttons: Buttons) -> &mut Game {
        self.send(Change::Controls(seat, Controls { stick: Stick::toward(x, y), buttons }))
    }

    /// Presses fire, and lets go. It takes two ticks.
    pub fn tap(&mut self, seat: Seat) -> &mut Game {
        self.hold(seat, (0, 0), Buttons::FIRE).run(1).hold(seat, (0, 0), Buttons::NONE).run(1)
    }

    /// Moves down so many of a prompt's offers, and takes that one.
    pub fn choose(&mut self, seat: Seat, steps_down: usize) -> &mut Game {
        for _ in 0..steps_down {
            self.hold(seat, (0, 1), Buttons::NONE).run(1).hold(seat, (0, 0), Buttons::NONE).run(1);
        }
        self.tap(seat).run(1)
    }

    pub fn protect(&mut self, seat: Seat) -> &mut Game {
        self.player_mut(seat).safe_until = Tick(u32::MAX);
        self
    }

    /// The oldest of a kind.
    #[track_caller]
    pub fn actor(&self, kind: &str) -> Actor {
        self.actors(kind)[0]
    }

    pub fn actor_mut(&mut self, id: ActorId) -> &mut Actor {
        self.world.actors.iter_mut().find(|actor| actor.id == id).unwrap()
    }

    /// Puts the oldest of a kind somewhere.
    pub fn put(&mut self, kind: &str, x: i32, y: i32) -> &mut Game {
        self.actor_mut(self.actor(kind).id).position = Vec2::whole(x, y);
        self
    }

    /// Gives one of Ana's shots to an actor, where it stands.
    pub fn shoot(&mut self, actor: Actor) -> &mut Game {
        self.shoot_with(self.rules.ship.weapon.unwrap(), actor)
    }

    pub fn shoot_with(&mut self, weapon: rules::Id<rules::Weapon>, actor: Actor) -> &mut Game {
        self.world.shots.push(Shot::new(ANA, weapon, actor.position, Vec2::ZERO));
        self.run(1)
    }

    pub fn flag(&self, name: &str) -> bool {
        self.rules.flags.iter().any(|(id, flag)| flag.0 == name && self.world.flags.has(id))
    }

    pub fn powers(&self, seat: Seat) -> Vec<&str> {
        self.player(seat).powers.iter(&self.rules).map(|(_, power)| power.title.as_str()).collect()
    }

    /// The first line of the speech that is showing.
    pub fn speech(&self) -> Option<&str> {
        Some(&self.rules.speeches[self.world.cutscene?.speech?].lines[0])
    }

    pub fn run(&mut self, ticks: u32) -> &mut Game {
        for _ in 0..ticks {
            self.stepper.step(&mut self.world, &self.rules, &std::mem::take(&mut self.next_input));
            self.events.extend(self.stepper.events().as_slice());
        }
        self
    }

    /// Returns how many ticks it took.
    #[track_caller]
    pub fn run_until(&mut self, is_done: impl Fn(&Game) -> bool) -> u32 {
        (1..=100_000).find(|_| is_done(self.run(1))).expect("it never happened")
    }

    pub fn player(&self, seat: Seat) -> &Player {
        self.world.player(seat).unwrap()
    }

    pub fn player_mut(&mut self, seat: Seat) -> &mut Player {
        self.world.players.iter_mut().find(|player| player.seat == seat).unwrap()
    }

    /// Puts a ship somewhere, with no safety left.
    pub fn place(&mut self, seat: Seat, x: i32, y: i32) -> &mut Game {
        let player = self.player_mut(seat);
        (player.position, player.safe_until) = (Vec2::whole(x, y), Tick(0));
        self
    }

    pub fn actors(&self, kind: &str) -> Vec<Actor> {
        self.world
            .actors
            .iter()
            .filter(|actor| self.rules.actors[actor.kind].name == kind)
            .copied()
            .collect()
    }

    pub fn bullets(&self) -> Vec<Bullet> {
        self.world.bullets.iter().collect()
    }

    pub fn count(&self, matching: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|event| matching(event)).count()
    }

    pub fn fired(&self) -> u32 {
        let fired = self.events.iter().map(|event| match *event {
            Event::ActorFired { bullets, .. } | Event::BulletFired { bullets } => bullets,
            _ => 0,
        });
        fired.sum()
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, (x, y): (f32, f32)) {
    let (actual_x, actual_y) = (actual.x.to_f32(), actual.y.to_f32());
    assert!(
        (actual_x - x).abs() < 0.02 && (actual_y - y).abs() < 0.02,
        "({actual_x}, {actual_y}) is not ({x}, {y})"
    );
}

#[track_caller]
pub fn assert_about(actual: Fx, expected: f32) {
    assert!((actual.to_f32() - expected).abs() < 0.02, "{} is not {expected}", actual.to_f32());
}
