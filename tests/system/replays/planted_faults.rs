//! The fuzzer catches and locates each kind of fault that it is meant to.

use crate::support::*;
use std::cell::Cell;
use std::collections::HashSet;
use wingmate_replay::fuzz::{Check, Divergence, Game, Players, Simulation, check};
use wingmate_replay::{Verdict, verify};
use wingmate_sim::math::Fx;
use wingmate_sim::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    /// Counts steps outside the world.
    StrayCounter,
    RestoreDropsReload,
    /// Neither saved nor hashed, and nothing in this game reads it.
    SidearmAnchorIsLeftOut,
    HashMapOrder,
    /// Rounds differently on the narrowest vectors.
    NarrowRounding,
    /// Scratch memory remembers how far ahead it has been.
    StaleAfterRollback,
    /// Scratch memory remembers another run's seed.
    StaleAfterAnotherRun,
    RecordingDropsAnInput,
    Panic,
}

struct Faulty<'a> {
    game: Game<'a>,
    fault: Fault,
    steps: Cell<u32>,
}

impl Faulty<'_> {
    fn without_what_is_left_out(&self, mut world: World) -> World {
        if self.fault == Fault::SidearmAnchorIsLeftOut {
            world.players.iter_mut().for_each(|player| player.sidearm_anchor = Default::default());
        }
        world
    }
}

#[derive(Default)]
struct Engine {
    stepper: Stepper,
    is_narrow: bool,
    furthest: Tick,
    first_seed: Option<u64>,
}

impl Simulation for Faulty<'_> {
    type State = World;
    type Input = TickInput;
    type Engine = Engine;

    fn step(&self, world: &mut World, input: &TickInput, engine: &mut Engine) {
        self.game.step(world, input, &mut engine.stepper);
        let (tick, seed) = (world.tick, world.setup.seed);
        let Some(player) = world.players.first_mut() else { return };
        match self.fault {
            Fault::StrayCounter if player.controls.buttons.has(Buttons::FIRE) => {
                player.score += u64::from(self.steps.replace(self.steps.get() + 1));
            }
            Fault::HashMapOrder if world.actors.len() > 1 => {
                let ids: HashSet<ActorId> = world.actors.iter().map(|actor| actor.id).collect();
                let first = ids.into_iter().next().unwrap();
                world.actors.iter_mut().find(|actor| actor.id == first).unwrap().full_health += 1;
            }
            Fault::NarrowRounding if engine.is_narrow && player.velocity.x.0 != 0 => {
                player.position.x = player.position.x + Fx(1);
            }
            Fault::StaleAfterRollback => {
                player.grazes += u32::from(tick < engine.furthest);
                engine.furthest = engine.furthest.max(tick);
            }
            Fault::StaleAfterAnotherRun => {
                player.kills += u32::from(*engine.first_seed.get_or_insert(seed) != seed);
            }
            Fault::Panic => assert!(tick.0 < 100, "planted"),
            _ => {}
        }
    }

    fn restore(&self, bytes: &[u8]) -> Result<World, String> {
        let mut world = self.game.restore(bytes)?;
        if self.fault == Fault::RestoreDropsReload {
            world.players.iter_mut().for_each(|player| player.reload = Period::default());
        }
        Ok(self.without_what_is_left_out(world))
    }

    fn variants(&self) -> Vec<(String, Engine)> {
        let stepper = Stepper::with_width(VectorWidth::available()[0]);
        vec![("narrow vectors".into(), Engine { stepper, is_narrow: true, ..Engine::default() })]
    }

    fn play_back(
        &self,
        seed: u64,
        inputs: &[TickInput],
        show: &mut dyn FnMut(&World) -> bool,
    ) -> Option<Result<(), String>> {
        let is_kept = |change: &Change| {
            self.fault != Fault::RecordingDropsAnInput || !matches!(change, Change::Controls(..))
        };
        let kept = inputs.iter().map(|it| it.changes().iter().copied().filter(is_kept).collect());
        self.game.play_back(seed, &kept.collect::<Vec<_>>(), show)
    }

    fn start(&self, seed: u64) -> World {
        self.game.start(seed)
    }

    fn hash(&self, world: &World) -> u64 {
        self.game.hash(&self.without_what_is_left_out(world.clone()))
    }

    fn save(&self, world: &World) -> Vec<u8> {
        self.game.save(world)
    }

    fn difference(&self, expected: &World, found: &World) -> Option<String> {
        self.game.difference(expected, found)
    }
}

/// Checks that the finding prints its seed and has a replay, and returns it.
fn hunt(fault: Fault) -> Divergence<TickInput> {
    const SEED: u64 = 2;
    let (pack, mut players) = (builtin("asteroids"), Players::new(SEED));
    let game = Game::new(&pack.rules).with_source(&pack.files);
    let faulty = Faulty { game: game.clone(), fault, steps: Cell::new(0) };
    let found = check(&faulty, SEED, |world, _| players.input(world, &pack.rules)).unwrap_err();
    println!("{found}");
    assert_has(&found.to_string(), "with seed 2,");
    let report = verify(&game.record(SEED, &found.inputs).unwrap()[..]);
    assert_eq!((report.verdict, report.ticks.0 as usize), (Verdict::Verified, found.inputs.len()));
    found
}

#[track_caller]
fn assert_located(fault: Fault, check: Check, field: &str, most_ticks: usize) -> String {
    let found = hunt(fault);
    let changes: usize = found.inputs.iter().map(|input| input.changes().len()).sum();
    assert_eq!(found.check, check);
    assert_has(&found.detail, field);
    assert!(found.inputs.len() <= most_ticks && changes <= 4, "{changes} changes: {found}");
    found.detail
}

#[test]
fn state_kept_outside_the_world() {
    assert_located(Fault::StrayCounter, Check::SecondRun, "players[0].score is", 2);
}

#[test]
fn a_field_that_restore_drops() {
    assert_located(Fault::RestoreDropsReload, Check::Restored, "].reload is", 3);
}

#[test]
fn a_field_that_is_neither_saved_nor_hashed() {
    assert_located(Fault::SidearmAnchorIsLeftOut, Check::Restored, "].wake.x is", 1);
}

#[test]
fn an_order_that_depends_on_a_hash_map() {
    let detail = assert_located(Fault::HashMapOrder, Check::SecondRun, "].full_health is", 5);
    assert!(detail.starts_with("actor "), "{detail}");
}

#[test]
fn a_difference_between_vector_widths() {
    let check = Check::Variant("narrow vectors".into());
    assert_located(Fault::NarrowRounding, check, "players[0].position.x is", 5);
}

#[test]
fn scratch_memory_that_a_wrong_guess_leaves_behind() {
    assert_located(Fault::StaleAfterRollback, Check::RolledBack, "players[0].grazes is", 2);
}

#[test]
fn scratch_memory_that_another_run_leaves_behind() {
    assert_located(Fault::StaleAfterAnotherRun, Check::AfterOtherRuns, "players[0].kills is", 1);
}

#[test]
fn an_input_that_the_recording_drops() {
    assert_located(Fault::RecordingDropsAnInput, Check::Recorded, "players[0].", 2);
}

#[test]
fn a_panic_is_reported_with_its_seed_and_tick() {
    let found = hunt(Fault::Panic);
    assert_eq!((found.check, found.found_at), (Check::FirstRun, 100));
    assert_eq!(found.detail, "it panicked: planted");
}
