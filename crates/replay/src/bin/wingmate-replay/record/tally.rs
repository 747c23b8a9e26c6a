//! Counts what happens in each stage and boss phase of a run.

use serde::Serialize;
use wingmate_sim::rules::{Id, Phase, Stage};
use wingmate_sim::{Event, World};

/// A boss phase, or with none, the rest of a stage.
pub type Place = (Id<Stage>, Option<Id<Phase>>);

#[derive(Clone, Copy, Default, Serialize)]
pub struct Counts {
    pub ticks: u64,
    pub hits: u64,
    pub bombs: u64,
    pub grazes: u64,
    /// Phases that ended by the clock, and not by being beaten.
    pub timeouts: u64,
}

impl std::iter::Sum for Counts {
    fn sum<I: Iterator<Item = Counts>>(counts: I) -> Counts {
        counts.fold(Counts::default(), |sum, more| Counts {
            ticks: sum.ticks + more.ticks,
            hits: sum.hits + more.hits,
            bombs: sum.bombs + more.bombs,
            grazes: sum.grazes + more.grazes,
            timeouts: sum.timeouts + more.timeouts,
        })
    }
}

#[derive(Default)]
pub struct Tally {
    /// In the order that they were first reached.
    pub places: Vec<(Place, Counts)>,
    /// Where the last tick began.
    pub last: Option<Place>,
    /// Where it ended, as an index of `places`.
    current: usize,
    /// The party's hits and grazes so far.
    totals: [u64; 2],
}

impl Tally {
    pub fn add(&mut self, world: &World, events: &[Event]) {
        let fight = world.actors.iter().find_map(|actor| actor.fight);
        let place = (world.stage, fight.map(|fight| fight.phase));
        if self.places.is_empty() {
            self.places.push((place, Counts::default()));
        }
        // A tick belongs to the place that it began in, and so a phase has its own ending.
        let (began_in, counts) = &mut self.places[self.current];
        let totals = world.players.iter().fold([0; 2], |[hits, grazes], player| {
            [hits + u64::from(player.hits), grazes + u64::from(player.grazes)]
        });
        let [hits, grazes] = std::mem::replace(&mut self.totals, totals);
        counts.ticks += 1;
        counts.hits += totals[0].saturating_sub(hits);
        counts.grazes += totals[1].saturating_sub(grazes);
        for event in events {
            counts.bombs += u64::from(matches!(event, Event::Bombed { .. }));
            counts.timeouts += u64::from(matches!(event, Event::PhaseEnded { beaten: false, .. }));
        }
        self.last = Some(*began_in);
        if *began_in != place {
            self.current = self.places.iter().position(|it| it.0 == place).unwrap_or_else(|| {
                self.places.push((place, Counts::default()));
                self.places.len() - 1
            });
        }
    }
}
