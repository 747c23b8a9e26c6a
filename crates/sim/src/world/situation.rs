//! Answers the questions that expressions ask about a world.

use super::{Actor, ActorId, Course, Flags, Player, Row, Setup, Variables, index_of, named};
use crate::input::{Buttons, Seat, Seats};
use crate::math::{Angle, Axis, Fx, Real, Vec2};
use crate::rules::{
    Answers, Field, Holder, Id, Map, Powers, Property, Question, Rules, Stage, Whom,
};
use crate::time::Tick;
use core::cell::Cell;
use core::ops::Deref;

/// Who is asking.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject {
    pub actor: Option<ActorId>,
    /// Where that actor last was, for when it has gone.
    pub position: Option<Vec2>,
    pub player: Option<Seat>,
    pub index: u32,
}

/// The parts of a world that a pattern leaves alone, and so can ask about while it runs.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub rules: &'a Rules,
    pub players: &'a [Player],
    pub flags: &'a Flags,
    pub items: Powers,
    pub clock: Tick,
    pub field: Field,
    pub map: Option<Id<Map>>,
    pub setup: &'a Setup,
    pub stage: Id<Stage>,
    pub bullets: u32,
    /// The variables, the course, and the continues that have been used.
    pub extras: Option<(&'a Variables, &'a Course, u32)>,
}

/// Borrows field by field, so that the world's other fields can be changed meanwhile.
macro_rules! facts_of {
    ($world:expr, $rules:expr, $field:expr, $extras:expr) => {
        $crate::world::Facts {
            rules: $rules,
            players: &$world.players,
            flags: &$world.flags,
            items: $world.items,
            clock: $world.clock,
            field: $field,
            map: $world.map,
            setup: &$world.setup,
            stage: $world.stage,
            bullets: $world.bullets.count(),
            extras: $extras,
        }
    };
}
pub(crate) use facts_of;

pub(crate) struct Situation<'a, A = &'a [Actor]> {
    pub facts: Facts<'a>,
    pub actors: A,
    pub subject: Subject,
    /// Toward the tick's cap on searches. Past that, a search finds nothing.
    pub searched: Cell<u32>,
}

#[derive(Clone, Copy)]
enum Figure<'a> {
    Player(&'a Player),
    Actor(&'a Actor),
    /// A marker, or an actor that has gone.
    Place(Vec2),
}

impl Subject {
    pub fn player(seat: Seat) -> Subject {
        Subject { player: Some(seat), ..Subject::default() }
    }

    pub fn actor(actor: &Actor, player: Option<Seat>) -> Subject {
        Subject { actor: Some(actor.id), player: player.or(actor.owner()), ..Subject::default() }
    }
}

impl<A: Deref<Target = [Actor]>> Answers for Situation<'_, A> {
    #[inline(never)]
    fn answer(&self, question: &Question, player: Option<Seat>) -> Real {
        // Most ask for a variable of the party's, or of a player who is already known.
        if let (Question::Variable(_, id), Some((variables, ..))) = (question, self.facts.extras) {
            let variable = &self.facts.rules.variables[*id];
            let has_joined = |seat: &Seat| self.facts.players.iter().any(|it| it.seat == *seat);
            match (variable.holder, player.or(self.subject.player).filter(has_joined)) {
                (Holder::Party, _) => return variables.get(variable, Row::Party),
                (Holder::Player, Some(seat)) => return variables.get(variable, Row::Player(seat)),
                _ => {}
            }
        }
        self.answer_any(*question, player)
    }

    fn present(&self) -> Seats {
        self.facts.players.iter().filter(|it| it.present).map(|it| it.seat).collect()
    }
}

impl<A: Deref<Target = [Actor]>> Situation<'_, A> {
    #[inline(never)]
    fn answer_any(&self, question: Question, player: Option<Seat>) -> Real {
        // Within a total, all that isn't said to be another's is each player's own.
        let subject =
            player.map_or(self.subject, |seat| Subject { player: Some(seat), ..self.subject });
        let searched = self.searched.clone();
        let plain = Situation { facts: self.facts, actors: &*self.actors, subject, searched };
        let answer = plain.try_answer(question, player.is_some());
        self.searched.set(plain.searched.get());
        answer.unwrap_or_default()
    }
}

impl<'a> Situation<'a> {
    fn try_answer(&self, question: Question, is_in_total: bool) -> Option<Real> {
        let Facts { rules, players, items, field, setup, stage, .. } = self.facts;
        let mode = setup.mode.unwrap_or_default();
        let whole = Real::saturating_from_num::<u64>;
        let figure =
            |whom| self.figure(if is_in_total && whom == Whom::Own { Whom::Player } else { whom });
        let way = |from, to| {
            Some(field.offset(self.place(self.figure(from)?), self.place(self.figure(to)?)))
        };
        let count = |counts: &dyn Fn(&&Actor) -> bool| {
            Some(whole(self.search()?.iter().filter(counts).count() as u64))
        };
        Some(match question {
            Question::Flag(flag) => self.facts.flags.has(flag).into(),
            Question::Has(powers) => {
                let held =
                    players.iter().filter(|it| it.present).fold(items, |held, it| held | it.powers);
                (powers.without(held) == Powers::default()).into()
            }
            Question::Holds(powers) => {
                (powers.without(items | self.player()?.powers) == Powers::default()).into()
            }
            Question::Variable(whom, variable) => {
                let variable = &rules.variables[variable];
                self.facts.extras?.0.get(variable, self.row(whom, variable.holder)?)
            }
            Question::Property(whom, property) => self.property(figure(whom)?, property)?,
            Question::Distance(from, to) => way(from, to)?.length().to_real(),
            Question::Direction(from, to) => Angle::of(way(from, to)?).degrees(),
            Question::Count(kind) => {
                count(&|it| !it.is_gone() && rules.actors[it.kind].family == kind)?
            }
            Question::Enemies => count(&|actor| actor.holds_up_wave(rules))?,
            Question::Bullets => whole(self.facts.bullets.into()),
            Question::Time => whole(self.facts.clock.0.into()),
            Question::Score => {
                whole(players.iter().map(|it| it.score).fold(0, u64::saturating_add))
            }
            Question::Index => whole(self.subject.index.into()),
            Question::ContinuesUsed => whole(self.facts.extras?.2.into()),
            Question::DistanceLeft => self.facts.extras?.1.distance_left.to_real(),
            Question::Stage => {
                let order = rules.modes.get(mode).map(|mode| &mode.stages);
                let place = order.and_then(|order| order.iter().position(|&it| it == stage));
                whole(place.unwrap_or(stage.index()) as u64 + 1)
            }
            Question::Practice => setup.is_practice().into(),
            Question::Mode(asked) => (asked == mode).into(),
            Question::Flies(choice) => (self.player()?.loadout?.choice == choice).into(),
        })
    }

    /// Where `whom` keeps a variable of such a holder.
    pub fn row(&self, whom: Whom, holder: Holder) -> Option<Row> {
        Some(match (holder, whom) {
            (Holder::Party, _) => Row::Party,
            (Holder::Player, _) => Row::Player(self.player()?.seat),
            // A reaction still has them once its actor has gone.
            (Holder::Actor, Whom::Own) => Row::Actor(self.subject.actor?),
            (Holder::Actor, _) => match self.figure(whom)? {
                Figure::Actor(actor) => Row::Actor(actor.id),
                _ => return None,
            },
        })
    }

    pub fn player(&self) -> Option<&'a Player> {
        let players = self.facts.players;
        let own = self.subject.player.is_none().then(|| self.own_actor()).flatten();
        if let Some(seat) = self.subject.player.or(own.and_then(Actor::owner)) {
            return players.iter().find(|player| player.seat == seat);
        }
        let from = own.map(|actor| actor.position).or(self.subject.position);
        let gap = |player: &Player| Some((player.seen? - from?).length_squared());
        let present = players.iter().filter(|player| player.present);
        present.min_by_key(|player| (player.seen.is_none(), gap(player)))
    }

    fn own_actor(&self) -> Option<&'a Actor> {
        Some(&self.actors[index_of(self.actors, self.subject.actor?)?])
    }

    fn search(&self) -> Option<&'a [Actor]> {
        self.searched.set(self.searched.get().saturating_add(self.actors.len() as u32));
        (self.searched.get() <= self.facts.rules.limits.searches).then_some(self.actors)
    }

    fn figure(&self, whom: Whom) -> Option<Figure<'a>> {
        let rules = self.facts.rules;
        match whom {
            Whom::Own if self.subject.actor.is_some() => {
                self.own_actor().map(Figure::Actor).or(self.subject.position.map(Figure::Place))
            }
            Whom::Own | Whom::Player => self.player().map(Figure::Player),
            Whom::Master => {
                Some(Figure::Actor(&self.actors[index_of(self.actors, self.own_actor()?.master?)?]))
            }
            Whom::Named(label) => match named(self.search()?, label, rules) {
                Some(index) => Some(Figure::Actor(&self.actors[index])),
                None => rules.maps.get(self.facts.map?)?.marker(label).map(Figure::Place),
            },
        }
    }

    /// Anything but a ship's own formulas goes by where enemies see it, so that hits are fair.
    fn place(&self, figure: Figure) -> Vec2 {
        match figure {
            Figure::Player(ship)
                if self.subject.actor.is_none() && self.subject.player == Some(ship.seat) =>
            {
                ship.position
            }
            Figure::Player(ship) => ship.seen.unwrap_or(ship.position),
            Figure::Actor(actor) => actor.position,
            Figure::Place(at) => at,
        }
    }

    fn property(&self, figure: Figure, property: Property) -> Option<Real> {
        let Facts { rules, field, clock, .. } = self.facts;
        let share = |axis: Axis| {
            (self.place(figure) - field.corner)[axis].to_real()
                / field.size[axis].max(Fx::ONE).to_real()
        };
        let whole: u64 = match (figure, property) {
            (_, Property::X) => return Some(share(Axis::X)),
            (_, Property::Y) => return Some(share(Axis::Y)),
            (Figure::Actor(actor), _) => match property {
                Property::Facing => return Some(actor.stance.facing.degrees()),
                Property::Health if !actor.is_gone() => actor.health.into(),
                Property::FullHealth => actor.full_health.into(),
                Property::Alive => (!actor.is_gone()).into(),
                Property::Age => clock.since(actor.born).into(),
                _ => return None,
            },
            (Figure::Player(player), _) => match property {
                Property::Facing => return Some(player.stance.facing.degrees()),
                Property::Health => player.health.into(),
                Property::FullHealth => player.full_health(rules).into(),
                Property::Alive => player.is_alive().into(),
                Property::Score => player.score,
                Property::Bombs => player.bombs.into(),
                Property::Lives => u64::from(player.spare_lives()) + u64::from(player.health > 0),
                Property::Kills => player.kills.into(),
                Property::Grazes => player.grazes.into(),
                Property::Hits => player.hits.into(),
                Property::Revives => player.teamwork().revives.into(),
                Property::CleanPhases => player.teamwork().clean_phases.into(),
                Property::Seat => player.seat.index() as u64 + 1,
                Property::Linked => player.wingmates().count() as u64,
                Property::Focused => player.is_focused(rules).into(),
                Property::Firing => player.controls.buttons.has(Buttons::FIRE).into(),
                _ => return None,
            },
            (Figure::Place(_), _) => return None,
        };
        Some(Real::saturating_from_num(whole))
    }
}
