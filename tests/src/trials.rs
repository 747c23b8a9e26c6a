//! Plays a game on one kind of link for a while, and adds up how that felt.

use crate::conditions::Conditions;
use crate::pilots::Pilot;
use crate::rig::Rig;
use crate::rooms::room;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::Stats;
use wingmate_room::RoomConfig;
use wingmate_sim::Difficulty;

pub const MOST_LATE_PERCENT: f64 = 0.5;
pub const MOST_UNFAIR_PERCENT: f64 = 0.2;
/// Beside a far-off player, over what they are without one.
pub const MOST_CORRECTIONS: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Links {
    Bad,
    Wifi,
    Phone,
    /// Three good links, which are counted, and a far-off one, which isn't.
    OneFarOff,
    /// The same three alone.
    ThreeGood,
}

impl Links {
    /// Those of the players who are counted, and how many they are.
    fn counted(self) -> (Conditions, usize) {
        match self {
            Links::Bad => (Conditions::bad(), 4),
            Links::Wifi => (Conditions::wifi(), 4),
            Links::Phone => (Conditions::phone(), 4),
            Links::OneFarOff | Links::ThreeGood => (Conditions::good(), 3),
        }
    }
}

/// A control has one measure switched off.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measures {
    All,
    NoWaiting,
    NoFairHits,
    NobodyLeftOut,
}

pub struct Trial {
    pub links: Links,
    pub measures: Measures,
    /// Those of the players who are counted, one for each and each sitting.
    pub stats: Vec<Stats>,
    pub seconds: f64,
    /// Those of the one who isn't.
    pub far_off: Vec<Stats>,
    pub hits_spared: u64,
    pub hits_upheld: u64,
    /// Each second's `World::latency`.
    latencies: Vec<u8>,
}

impl Trial {
    pub fn new(links: Links, measures: Measures) -> Trial {
        let (stats, far_off, latencies) = Default::default();
        Trial {
            links,
            measures,
            stats,
            seconds: 0.0,
            far_off,
            hits_spared: 0,
            hits_upheld: 0,
            latencies,
        }
    }

    /// One more sitting, on hard, from the game's start of this number.
    pub fn play(&mut self, pack: &Arc<Pack>, start: usize, seconds: u32) {
        let (conditions, counted) = self.links.counted();
        let far_off = (self.links == Links::OneFarOff).then(Conditions::far_off);
        let lines: Vec<Conditions> =
            std::iter::repeat_n(conditions, counted).chain(far_off).collect();
        let mut config = RoomConfig {
            start_with: Some(lines.len() as u8),
            fair_hits: self.measures != Measures::NoFairHits,
            waits_for_inputs: self.measures != Measures::NoWaiting,
            leaves_out_far_off: self.measures != Measures::NobodyLeftOut,
            ..room(pack.clone())
        };
        let starts: Vec<_> = pack.rules.starts.iter().map(|(start, _)| start).collect();
        (config.setup.start, config.setup.difficulty) =
            (starts[start % starts.len()], Difficulty::Hard);
        let mut rig = Rig::new(config, start as u64);
        lines.into_iter().for_each(|line| _ = rig.join(Some(Pilot::Human), line));
        rig.run_until(30.0, |rig| rig.clients.iter().all(|client| client.session.view().is_some()));
        for _ in 0..seconds {
            self.latencies.push(rig.run_for(1.0).clients[0].confirmed().latency);
        }
        let stats = rig.clients.iter().map(|client| client.session.stats());
        self.stats.extend(stats.clone().take(counted));
        self.far_off.extend(stats.skip(counted));
        self.seconds += f64::from(seconds);
        let outcome = rig.finish();
        assert_eq!((outcome.desyncs, outcome.reconnects), (0, 0));
        for run in outcome.runs {
            self.hits_spared += run.summary.counts.hits_spared;
            self.hits_upheld += run.summary.counts.hits_upheld;
        }
    }

    pub fn total(&self, of: fn(&Stats) -> u32) -> u32 {
        self.stats.iter().map(of).sum()
    }

    pub fn late_percent(&self) -> f64 {
        100.0 * f64::from(self.total(|it| it.late_inputs)) / f64::from(self.total(|it| it.inputs))
    }

    /// Surprises and hits taken back, as a share of all hits.
    pub fn unfair_percent(&self) -> f64 {
        let unfair = self.total(|it| it.surprise_hits + it.hits_taken_back);
        100.0 * f64::from(unfair) / f64::from(self.total(|it| it.hits))
    }

    /// For one player.
    pub fn a_minute(&self, of: fn(&Stats) -> u32) -> f64 {
        60.0 * f64::from(self.total(of)) / self.seconds / self.links.counted().1 as f64
    }

    /// How far teammates' ships are moved on one screen, in pixels a second.
    pub fn corrections(&self) -> f64 {
        let pixels: f64 = self.stats.iter().map(|it| it.corrected_pixels).sum();
        pixels / self.seconds / self.links.counted().1 as f64
    }

    pub fn mean_latency(&self) -> f64 {
        self.latencies.iter().map(|&ticks| f64::from(ticks)).sum::<f64>() / self.seconds
    }
}
