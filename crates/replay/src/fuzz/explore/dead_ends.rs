//! Looks among an explorer's states for one from which the game no longer goes on.

use super::archive::{Position, Root};
use super::{Explorer, Goal, Run};
use wingmate_content::bot_playtest::can_be_won;
use wingmate_sim::math::Random;
use wingmate_sim::{Rules, ScriptStatus, Wait, World};

/// A search that has found nothing new for this long is taken to be stuck: about 40 minutes of play.
const STUCK_AFTER_TICKS: u64 = 150_000;

/// A search can't prove this: it may only have missed the way on.
#[derive(Debug)]
pub struct DeadEnd {
    pub run: Run,
    /// The step of the game's script that it is stuck at, as `FILE:LINE`.
    pub place: Option<String>,
    pub description: String,
}

fn game_script(world: &World, rules: &Rules) -> Option<ScriptStatus> {
    world.scripts(rules).find(|script| script.is_game)
}

impl Explorer<'_> {
    /// Searches afresh from one of its states, picked by `seed`, with hits made harmless. It gives
    /// up, with no finding, once `has_time` says no.
    pub fn probe(&self, seed: u64, has_time: impl Fn() -> bool) -> Option<DeadEnd> {
        let (rules, states) = (self.rules, &self.archive.states);
        let state = states.get(Random::seeded(seed).below(states.len().max(1) as u32) as usize)?;
        let mut world = World::restore(&state.world, rules).ok()?;
        world.setup.harmless = true;
        let (is_winnable, script) = (can_be_won(rules, world.setup), game_script(&world, rules)?);
        let waits_for_play =
            matches!(script.wait, Wait::Clear | Wait::Condition | Wait::PhaseEnd | Wait::Turn);
        if !is_winnable && !waits_for_play {
            return None;
        }
        let ships = self.archive.roots[state.position.root].ships.clone();
        let mut search =
            Explorer::of(rules, Goal::Win, vec![Root { setup: world.setup, ships, kind: 0 }], seed);
        search.workers.truncate(1);
        search.roots_begun = 1;
        search.archive.keep(Position { root: 0, segment: None }, world.save(), world.tick, &[]);
        while search.ticks_since_news < STUCK_AFTER_TICKS {
            search.round().ok().filter(|()| has_time())?;
            let has_moved = |now: World| {
                (game_script(&now, rules).map(|it| it.command), now.wave)
                    != (Some(script.command), world.wave)
            };
            if search.reached.is_some()
                || search.has_lost
                || (!is_winnable && search.furthest().is_some_and(has_moved))
            {
                return None;
            }
        }
        let script = search.furthest().and_then(|last| game_script(&last, rules)).unwrap_or(script);
        let (tick, wait, place) = (world.tick, script.wait, rules.place_of(script.command));
        let fault = if self.reached.is_some() && is_winnable {
            "the game seems no longer winnable"
        } else {
            "the game seems stuck"
        };
        let at = place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let description = format!(
            "from tick {tick} {fault}: its script{at} waits for {wait}, and nothing led on"
        );
        Some(DeadEnd { run: self.archive.run_to(state.position), place, description })
    }
}
