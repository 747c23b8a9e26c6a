//! Tells whether an ally on a map is on its way somewhere, and so needs company.

use crate::routes::Cell;
use crate::{SeatView, targets};
use std::collections::BTreeSet;
use wingmate_sim::rules::{Map, Target};
use wingmate_sim::{Actor, ActorId, TICKS_PER_SECOND, Tick};

/// Once an escort has stopped, it stays by it for the first of these, and on its map for the second.
const STAYING_TICKS: u32 = 6 * TICKS_PER_SECOND;
const NO_EXIT_TICKS: u32 = 20 * TICKS_PER_SECOND;
/// It waits for a follower who is further behind than this.
const LAGGING: f32 = 130.0;
const MOST_WATCHED: usize = 8;
const MOST_CELLS: usize = 4096;

#[derive(Default)]
pub struct Escorts {
    /// Where each has been. One that only paces to and fro is not on its way.
    cells: BTreeSet<(ActorId, Cell)>,
    /// The one that last got further, and when it did.
    latest: Option<(ActorId, Tick)>,
    lagging: Option<ActorId>,
}

impl Escorts {
    pub fn watch(&mut self, view: SeatView, map: &Map) {
        if self.cells.len() > MOST_CELLS {
            self.cells.clear();
        }
        self.lagging = None;
        let moving = targets::escorts(view).filter(|it| it.velocity != Default::default());
        for escort in moving.take(MOST_WATCHED) {
            let is_further = self.cells.insert((escort.id, map.cell_at(escort.position)));
            match gap_to_leader(view, escort) {
                Some(gap) if gap > LAGGING => self.lagging = Some(escort.id),
                None if is_further => self.latest = Some((escort.id, view.world.clock)),
                _ => {}
            }
        }
    }

    pub fn on_its_way<'a>(&self, view: SeatView<'a>) -> Option<&'a Actor> {
        self.moved_within(view, STAYING_TICKS)
    }

    pub fn forbids_leaving(&self, view: SeatView) -> bool {
        self.moved_within(view, NO_EXIT_TICKS).is_some()
    }

    fn moved_within<'a>(&self, view: SeatView<'a>, ticks: u32) -> Option<&'a Actor> {
        let latest = self.latest.filter(|&(_, at)| view.world.clock.since(at) < ticks);
        let id = latest.map(|(id, _)| id).or(self.lagging)?;
        targets::escorts(view).find(|escort| escort.id == id)
    }
}

/// For one that is following a player, and so goes nowhere unless it is led.
fn gap_to_leader(view: SeatView, escort: &Actor) -> Option<f32> {
    let ways = view.living().map(|player| view.scale.point(player.position - escort.position));
    let way = ways.min_by(|a, b| a.length().total_cmp(&b.length()))?;
    let is_toward = way.unit().dot(view.scale.point(escort.velocity).unit()) > 0.7;
    let may_follow =
        matches!(view.rules.actors[escort.kind].target, Target::Players | Target::Anyone);
    (may_follow && is_toward).then(|| way.length())
}
