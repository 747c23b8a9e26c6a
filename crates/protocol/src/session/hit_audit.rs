//! Pairs each confirmed hit on our ships with the one that the screen showed, and counts those of
//! either kind that are left over.

use super::stats::Stats;
use wingmate_sim::{Hit, Tick};

/// A hit may be shown this many ticks before or after its own.
const GRACE_TICKS: u32 = 2;

#[derive(Clone, Copy)]
struct Shown {
    tick: Tick,
    hit: Hit,
    /// The tick on screen when it first appeared: later than its own, if a rollback found it.
    drawn_at: Tick,
}

impl Shown {
    fn is(&self, tick: Tick, hit: Hit) -> bool {
        let is_same = match hit.hazard {
            Some(_) => hit.hazard == self.hit.hazard && tick.0.abs_diff(self.tick.0) <= GRACE_TICKS,
            None => (tick, hit.impact.damage) == (self.tick, self.hit.impact.damage),
        };
        is_same && hit.seat == self.hit.seat
    }
}

/// Each list holds those that are still unpaired, oldest first.
#[derive(Default)]
pub struct HitAudit {
    shown: Vec<Shown>,
    confirmed: Vec<(Tick, Hit)>,
}

impl HitAudit {
    /// A tick that is run again may show the same hit again.
    pub fn shown(&mut self, tick: Tick, hit: Hit, drawn_at: Tick) {
        if tick == drawn_at || !self.shown.iter().any(|shown| shown.is(tick, hit)) {
            self.shown.push(Shown { tick, hit, drawn_at });
        }
    }

    pub fn confirmed(&mut self, tick: Tick, hit: Hit, stats: &mut Stats) {
        stats.hits = stats.hits.saturating_add(1);
        self.confirmed.push((tick, hit));
    }

    /// For when a snapshot has been adopted, which doesn't say what hits led to it.
    pub fn forget_through(&mut self, tick: Tick) {
        self.shown.retain(|shown| shown.tick > tick);
        self.confirmed.clear();
    }

    /// Settles all that can be, now that the worlds have reached these ticks.
    pub fn judge(&mut self, confirmed: Tick, drawn: Tick, stats: &mut Stats) {
        let is_due = |(tick, _): &mut (Tick, Hit)| tick.plus(GRACE_TICKS) <= drawn;
        for (tick, hit) in self.confirmed.extract_if(.., is_due) {
            let pair = self.shown.iter().position(|shown| shown.is(tick, hit));
            let is_fair = |it: Shown| it.drawn_at <= tick.plus(GRACE_TICKS);
            let was_fair = pair.is_some_and(|index| is_fair(self.shown.remove(index)));
            stats.surprise_hits = stats.surprise_hits.saturating_add(u32::from(!was_fair));
        }
        let judged = confirmed.min(Tick(drawn.0.saturating_sub(GRACE_TICKS)));
        let stale = self.shown.extract_if(.., |shown| shown.tick.plus(GRACE_TICKS) <= judged);
        stats.hits_taken_back = stats.hits_taken_back.saturating_add(stale.count() as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::math::Vec2;
    use wingmate_sim::rules::Id;
    use wingmate_sim::{Bullet, Impact, Seat};

    fn hit_by(kind: u32) -> Hit {
        let bullet = Bullet { position: Vec2::ZERO, velocity: Vec2::ZERO, kind: Id::new(kind) };
        let hazard = Some(bullet.hazard_id(Tick(0)));
        Hit { seat: Seat::FIRST, hazard, impact: Impact { damage: 1, recoil: 0 } }
    }

    /// Surprises, and hits taken back. Each shown hit has its tick, and the one that it was drawn at.
    fn audit(shown: &[(u32, u32, Hit)], confirmed: &[(u32, Hit)]) -> (u32, u32) {
        let (mut audit, mut stats) = (HitAudit::default(), Stats::default());
        shown.iter().for_each(|&(tick, at, hit)| audit.shown(Tick(tick), hit, Tick(at)));
        confirmed.iter().for_each(|&(tick, hit)| audit.confirmed(Tick(tick), hit, &mut stats));
        audit.judge(Tick(50), Tick(60), &mut stats);
        (stats.surprise_hits, stats.hits_taken_back)
    }

    #[test]
    fn a_hit_is_a_surprise_unless_it_was_drawn_within_two_ticks() {
        let hit = hit_by(0);
        for (tick, drawn_at, counts) in
            [(7, 7, (1, 1)), (8, 8, (0, 0)), (12, 12, (0, 0)), (13, 13, (1, 1)), (10, 13, (1, 0))]
        {
            assert_eq!(audit(&[(tick, drawn_at, hit)], &[(10, hit)]), counts, "{tick} {drawn_at}");
        }
    }

    #[test]
    fn one_hit_excuses_no_other() {
        let [first, second] = [0, 1].map(hit_by);
        assert_eq!(audit(&[(10, 10, first)], &[(10, second)]), (1, 1));
        assert_eq!(audit(&[(10, 10, first)], &[(10, first), (11, first)]), (1, 0));
        assert_eq!(audit(&[(10, 10, first), (10, 14, first)], &[]), (0, 1));
    }

    #[test]
    fn a_hit_whose_hazard_only_the_screen_had_must_be_the_one_that_it_showed() {
        let (shown, ruled) = (hit_by(0), Hit { hazard: None, ..hit_by(0) });
        let harder = Hit { impact: Impact { damage: 2, recoil: 0 }, ..ruled };
        let counts =
            [(10, ruled), (11, ruled), (10, harder)].map(|it| audit(&[(10, 10, shown)], &[it]));
        assert_eq!(counts, [(0, 0), (1, 1), (1, 1)]);
    }
}
