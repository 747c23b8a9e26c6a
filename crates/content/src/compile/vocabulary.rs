//! What the names in a formula stand for. A pack's own names come before the engine's, so that a
//! later version's additions change no pack.

use super::Compiler;
use crate::expression::{self, Vocabulary};
use crate::problem::likeness;
use crate::reader::Value;
use wingmate_sim::TICKS_PER_SECOND;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{
    ActorKindId, Expr, Holder, Id, Powers, Property, Question, Variable, Whom,
};

const OF_THE_WORLD: [(&str, Question); 9] = [
    ("time", Question::Time),
    ("score", Question::Score),
    ("enemies", Question::Enemies),
    ("bullets", Question::Bullets),
    ("index", Question::Index),
    ("stage", Question::Stage),
    ("practice", Question::Practice),
    ("continues_used", Question::ContinuesUsed),
    ("distance_left", Question::DistanceLeft),
];
const OF_ANYONE: [(&str, Property); 7] = [
    ("x", Property::X),
    ("y", Property::Y),
    ("facing", Property::Facing),
    ("health", Property::Health),
    ("full_health", Property::FullHealth),
    ("alive", Property::Alive),
    ("age", Property::Age),
];
const OF_A_PLAYER: [(&str, Property); 12] = [
    ("score", Property::Score),
    ("bombs", Property::Bombs),
    ("lives", Property::Lives),
    ("kills", Property::Kills),
    ("grazes", Property::Grazes),
    ("hits", Property::Hits),
    ("revives", Property::Revives),
    ("clean_phases", Property::CleanPhases),
    ("seat", Property::Seat),
    ("focused", Property::Focused),
    ("firing", Property::Firing),
    ("linked", Property::Linked),
];

/// Where a formula will be worked out.
#[derive(Clone, Default)]
pub struct Context {
    pub params: Vec<String>,
    /// Those of a script around it, which will be gone by then.
    pub outer_params: Vec<String>,
    /// It is sure that no actor will be asking.
    pub lacks_actor: bool,
    /// That of the stage that it is in.
    pub arena: Option<usize>,
}

pub struct PackVocabulary<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    place: Value<'a>,
    /// `$1` to `$9` are its parameters.
    pub is_bulletml: bool,
}

fn among<T: Copy>(known: &[(&str, T)], name: &str) -> Option<T> {
    known.iter().find(|(known, _)| *known == name).map(|&(_, meaning)| meaning)
}

/// All that the engine gives a meaning, without an owner.
pub fn built_in_names() -> impl Iterator<Item = &'static str> + Clone {
    let properties = OF_ANYONE.iter().chain(&OF_A_PLAYER).map(|&(name, _)| name);
    ["rank", "rand", "wave", "players", "true", "false"]
        .into_iter()
        .chain(OF_THE_WORLD.map(|(name, _)| name))
        .chain(properties)
}

impl<'a> Compiler<'a> {
    pub(super) fn vocabulary(&mut self, place: Value<'a>) -> PackVocabulary<'_, 'a> {
        PackVocabulary { compiler: self, place, is_bulletml: false }
    }

    /// Reads what an actor, a gun or a motion works out for itself, later on.
    pub(super) fn for_an_actor<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer_params = [&self.context.params[..], &self.context.outer_params].concat();
        self.within(Context { outer_params, ..Context::default() }, read)
    }

    pub(super) fn within<T>(&mut self, context: Context, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = read(self);
        self.context = outer;
        result
    }
}

impl PackVocabulary<'_, '_> {
    /// The variable of that name, if `owner` can have it. An error is a mend.
    pub fn variable(
        &mut self,
        owner: Option<&str>,
        name: &str,
    ) -> Result<Option<(Whom, Id<Variable>)>, String> {
        let Some((_, id)) = self.compiler.variables.look_up(name, self.place) else {
            return Ok(None);
        };
        let whom = owner.map_or(Whom::Own, |owner| self.whom(owner));
        match (self.compiler.rules.variables[id].holder, whom) {
            (Holder::Actor, Whom::Own) if self.compiler.context.lacks_actor => Err(format!(
                "say whose `{name}` it is, as in `boss.{name}`: no actor is asking here"
            )),
            (Holder::Party, _) if owner.is_some() => Ok(None),
            (Holder::Player, Whom::Master | Whom::Named(_)) | (Holder::Actor, Whom::Player) => {
                Ok(None)
            }
            _ => Ok(Some((whom, id))),
        }
    }

    fn of_owner(&mut self, owner: &str, name: &str) -> Result<Expr, String> {
        let (whom, place) = (self.whom(owner), self.place);
        let may_be_player = matches!(whom, Whom::Own | Whom::Player);
        let power = self.compiler.powers.look_up(name, place).filter(|_| may_be_player);
        let of_player = among(&OF_A_PLAYER, name)
            .filter(|_| may_be_player)
            .map(|it| Question::Property(Whom::Player, it));
        let question = (power.map(|(_, power)| Question::Holds(Powers::only(power))))
            .or(among(&OF_ANYONE, name).map(|property| Question::Property(whom, property)))
            .or(of_player);
        question.map(Expr::Ask).ok_or_else(|| {
            match self.nearest(name).filter(|nearest| nearest != name) {
                Some(nearest) => format!("write `{owner}.{nearest}`"),
                None => format!("ask for something that `{owner}` has: it has no `{name}`"),
            }
        })
    }

    fn of_the_pack(&self, name: &str) -> Option<Expr> {
        let (pack, place) = (&*self.compiler, self.place);
        let constant =
            pack.constants.look_up(name, place).map(|(_, id)| pack.constant_values[id].clone());
        let question = || {
            (pack.powers.look_up(name, place).map(|(_, power)| Question::Has(Powers::only(power))))
                .or_else(|| pack.modes.look_up(name, place).map(|(_, mode)| Question::Mode(mode)))
                .or_else(|| {
                    pack.ships.look_up(name, place).map(|(_, ship)| Question::Flies(ship.0 as u8))
                })
        };
        constant.or_else(|| question().map(Expr::Ask))
    }

    fn nearest(&self, name: &str) -> Option<String> {
        let pack = &*self.compiler;
        let own = pack.variables.names().chain(pack.constants.names()).chain(pack.powers.names());
        let known = own
            .chain(pack.context.params.iter().map(String::as_str))
            .chain(built_in_names().map(|it| it as &str));
        let known = known.filter(|_| !self.place.report.is_full());
        known.filter_map(|known| likeness(name, known)).min().map(|(_, nearest)| nearest.into())
    }
}

fn of_the_engine(name: &str) -> Option<Expr> {
    let question = among(&OF_THE_WORLD, name)
        .or(among(&OF_ANYONE, name).map(|property| Question::Property(Whom::Own, property)))
        .or(among(&OF_A_PLAYER, name).map(|property| Question::Property(Whom::Player, property)));
    // So that `180/s` is a speed in a formula too.
    let second = (name == "s").then(|| Expr::Number(Real::from_num(TICKS_PER_SECOND)));
    let truth = name.parse::<bool>().ok().map(|truth| Expr::Number(truth.into()));
    expression::of_the_run(name).or(question.map(Expr::Ask)).or(second).or(truth)
}

impl Vocabulary for PackVocabulary<'_, '_> {
    fn value(&mut self, owner: Option<&str>, name: &str) -> Result<Expr, String> {
        let context = &self.compiler.context;
        if let Some(place) =
            context.params.iter().position(|it| it == name).filter(|_| owner.is_none())
        {
            return Ok(Expr::Param(place as u8));
        } else if owner.is_none() && context.outer_params.iter().any(|it| it == name) {
            return Err(format!(
                "give `{name}` to the actor, in the spawn's `variables`: this is worked out after the script has gone on"
            ));
        } else if let Some((whom, variable)) = self.variable(owner, name)? {
            return Ok(Expr::Ask(Question::Variable(whom, variable)));
        } else if let Some(owner) = owner {
            return self.of_owner(owner, name);
        }
        let parameter = expression::parameter(name).filter(|_| self.is_bulletml);
        if let Some(known) =
            parameter.or_else(|| self.of_the_pack(name)).or_else(|| of_the_engine(name))
        {
            return Ok(known);
        } else if self.is_bulletml {
            // A flag is known only at the end, when a slip could no longer be shown in its pattern.
            let mend = "use a variable, since a pattern can't ask about a flag";
            return Err(self.nearest(name).map_or(mend.into(), |it| format!("write `${it}`")));
        }
        let nearest = self.compiler.flags.id_of(name).map_or_else(|| self.nearest(name), |_| None);
        Ok(Expr::Ask(Question::Flag(self.compiler.flags.read_or_else(
            name,
            self.place,
            nearest.as_deref(),
        ))))
    }

    fn whom(&mut self, name: &str) -> Whom {
        match name {
            "self" => Whom::Own,
            "player" => Whom::Player,
            "master" => Whom::Master,
            _ => Whom::Named(self.compiler.labels.read(name, self.place)),
        }
    }

    fn kind_of_actor(&mut self, name: &str) -> Result<ActorKindId, String> {
        let actors = &self.compiler.actors;
        let definition = actors.look_up(name, self.place).map(|(definition, _)| definition);
        definition.map(|it| self.compiler.family_of(it)).ok_or_else(|| {
            self.place.report.suggest(
                name,
                actors.names(),
                &format!("define [actors.{name}], for `count` to count"),
            )
        })
    }
}
