//! Works out formulas and conditions in a world.

use super::{Actor, Player, Runner, Situation, Subject, World, facts_of};
use crate::input::Seat;
use crate::math::{Random, Real};
use crate::rules::{Condition, Evaluator, Expr, Formulas, Rules};
use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::cell::Cell;

/// For whom a formula is worked out, and with what.
#[derive(Clone, Copy)]
pub(crate) struct Asker<'a> {
    pub subject: Subject,
    pub params: &'a [Real],
    /// A copy, so that asking changes nothing.
    pub random: Random,
}

impl Asker<'_> {
    /// For what concerns one player, or with `None` the party.
    pub fn about(player: Option<Seat>, random: Random) -> Asker<'static> {
        Asker { subject: Subject { player, ..Subject::default() }, ..Asker::party(random) }
    }

    pub fn party(random: Random) -> Asker<'static> {
        Asker { subject: Subject::default(), params: &[], random }
    }

    /// Its chances differ from tick to tick, as do the next one's.
    pub fn player(player: &Player, world: &World) -> Asker<'static> {
        Asker {
            subject: Subject::player(player.seat),
            params: &[],
            random: player.random.mixed_with(world.tick.0),
        }
    }

    pub fn actor(actor: &Actor, player: Option<Seat>, world: &World) -> Asker<'static> {
        Asker {
            subject: Subject::actor(actor, player),
            params: &[],
            random: actor.random.mixed_with(world.tick.0),
        }
    }

    pub fn script(runner: &Runner, random: Random) -> Asker<'_> {
        Asker { subject: runner.subject(), params: runner.params(), random }
    }
}

impl World {
    pub(crate) fn evaluator(&self, rules: &Rules, steps: u32) -> Evaluator {
        Evaluator {
            rank: self.rank(rules),
            wave: Real::saturating_from_num(self.wave),
            players: Real::from_num(self.team().count() as u8),
            fixed_rand: rules.patterns.fixed_rand,
            steps_left: steps.into(),
            summed: None,
        }
    }

    pub(crate) fn situation<'a>(
        &'a self,
        subject: Subject,
        searched: u32,
        rules: &'a Rules,
    ) -> Situation<'a> {
        let extras = self
            .extras
            .as_ref()
            .map(|it| (&it.variables, &it.course, it.checkpoints.continues_used));
        let facts = facts_of!(self, rules, self.field(rules), extras);
        Situation { facts, actors: &self.actors, subject, searched: Cell::new(searched) }
    }

    /// Lends `then` a function that works out expressions. Their steps are taken from `values`.
    #[inline]
    pub(crate) fn with_values<T>(
        &self,
        asker: &mut Asker,
        values: &mut Evaluator,
        rules: &Rules,
        searched: &mut u32,
        then: impl FnOnce(&mut dyn FnMut(&Expr) -> Real) -> T,
    ) -> T {
        let situation = self.situation(asker.subject, *searched, rules);
        let result =
            then(&mut |expr| values.evaluate(expr, asker.params, &mut asker.random, &situation));
        *searched = situation.searched.get();
        result
    }

    /// The same, for expressions that something else bounds.
    pub(crate) fn working_out<T>(
        &self,
        mut asker: Asker,
        rules: &Rules,
        searched: &mut u32,
        then: impl FnOnce(&mut dyn FnMut(&Expr) -> Real) -> T,
    ) -> T {
        self.with_values(&mut asker, &mut self.evaluator(rules, 0), rules, searched, then)
    }

    /// `part`, with its `formulas` worked out.
    #[inline(always)]
    pub(crate) fn resolve<'p, 'a, T: Clone>(
        &self,
        part: &'p T,
        formulas: &Formulas<T>,
        asker: impl FnOnce() -> Asker<'a>,
        rules: &Rules,
        searched: &mut u32,
    ) -> Cow<'p, T> {
        if formulas.is_empty() {
            return Cow::Borrowed(part);
        }
        Cow::Owned(self.resolve_copy(part, formulas, asker(), rules, searched))
    }

    #[inline(never)]
    fn resolve_copy<T: Clone>(
        &self,
        part: &T,
        formulas: &Formulas<T>,
        asker: Asker,
        rules: &Rules,
        searched: &mut u32,
    ) -> T {
        let mut copy = part.clone();
        self.working_out(asker, rules, searched, |value| formulas.apply(&mut copy, value));
        copy
    }

    /// For showing: what these come to now, for the player in `seat`, or else for the party.
    pub fn values_of(&self, exprs: &[Expr], seat: Option<Seat>, rules: &Rules) -> Vec<Real> {
        self.working_out(onlooker(seat), rules, &mut 0, |value| exprs.iter().map(value).collect())
    }

    /// Likewise.
    pub fn holds(&self, condition: &Condition, seat: Option<Seat>, rules: &Rules) -> bool {
        self.working_out(onlooker(seat), rules, &mut 0, |value| condition.holds(value))
    }
}

fn onlooker(player: Option<Seat>) -> Asker<'static> {
    Asker::about(player, Random::default())
}
