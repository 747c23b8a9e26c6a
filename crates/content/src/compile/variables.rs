//! Variables, and the steps' keys that set them.

use super::Compiler;
use super::vocabulary::Context;
use crate::expression::is_name;
use crate::reader::Value;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Assignment, Expr, Holder, Id, Variable, Whom};

/// These keep a world small: each player has a row of theirs, and so may each actor.
const MOST: [(Holder, &str, u32); 3] = [
    (Holder::Party, "the party's", 1024),
    (Holder::Player, "a player's", 256),
    (Holder::Actor, "an actor's", 32),
];
const MAX_ASSIGNMENTS: usize = 32;

impl<'a> Compiler<'a> {
    /// Gives each name that a formula can have its id, before any formula is read.
    pub(super) fn number_names(&mut self) {
        for (place, definition) in (0..).zip(self.powers.definitions()) {
            self.powers.bind(definition, Id::new(place));
        }
        let mut counts = [0; 3];
        for definition in self.variables.definitions() {
            let sort = Some(definition)
                .filter(|it| it.is_table())
                .and_then(|it| it.peek("of")?.chosen(&[0, 1, 2]))
                .unwrap_or(0);
            let ((holder, whose, most), slot) = (MOST[sort], counts[sort]);
            counts[sort] += 1;
            if slot == most {
                definition.complain(format!("over {most} variables are {whose}"), "remove some");
            }
            let (name, start) = (definition.key.into(), Expr::Number(Real::ZERO));
            let id = self.rules.variables.add(Variable {
                name,
                holder,
                slot,
                start,
                least: None,
                most: None,
            });
            self.variables.bind(definition, id);
            self.check_name(definition, self.constants.id_of(definition.key).is_some());
        }
        for definition in self.constants.definitions() {
            self.check_name(definition, false);
        }
    }

    fn check_name(&self, definition: Value<'a>, is_taken: bool) {
        let name = definition.key;
        let is_taken = is_taken
            || self.powers.id_of(name).is_some()
            || self.modes.id_of(name).is_some()
            || self.ships.id_of(name).is_some();
        if !is_name(name) {
            definition.complain(
                format!("a formula can't have `{name}` as a name"),
                "use letters, digits and `_`, beginning with a letter",
            );
        } else if is_taken {
            definition.complain(
                format!("`{name}` is the name of a constant, a power, a mode or a ship too"),
                "rename one",
            );
        }
    }

    pub(super) fn define_variables(&mut self) {
        for (id, definition) in (0..).map(Id::new).zip(self.variables.definitions()) {
            if !definition.is_table() {
                self.rules.variables[id].start =
                    Expr::Number(self.fixed(definition).map_or(Real::ZERO, |it| it.real()));
                continue;
            }
            let context = Context {
                lacks_actor: self.rules.variables[id].holder != Holder::Actor,
                ..Context::default()
            };
            let read = definition.fields(|table| {
                table.get("of");
                self.within(context, |it| {
                    ["start", "min", "max"].map(|key| it.expr(table.get(key)))
                })
            });
            if let Some([Some(start), least, most]) = read {
                self.rules.variables[id] =
                    Variable { start, least, most, ..self.rules.variables[id].clone() };
            }
        }
    }

    /// A table of variables and values. A key may say whose it is, as in `boss.heat`.
    pub(super) fn assignments(&mut self, table: Value<'a>, adds: bool) -> Vec<Assignment> {
        let owned = table.entries().into_iter().flat_map(|entry| match entry.is_table() {
            true => entry.entries().into_iter().map(|inner| (Some(entry.key), inner)).collect(),
            false => vec![(None, entry)],
        });
        let owned = table.keep_to(MAX_ASSIGNMENTS, owned.collect());
        let read = |(owner, entry): (Option<&str>, Value<'a>)| {
            let (target, value) = (self.assigned(owner, entry), self.assigned_value(entry));
            let ((whom, variable), value) = target.zip(value)?;
            Some(if adds {
                Assignment::adding(whom, variable, value)
            } else {
                Assignment { whom, variable, value }
            })
        };
        owned.into_iter().filter_map(read).collect()
    }

    /// TOML's own `true` and `false` do too.
    fn assigned_value(&mut self, entry: Value<'a>) -> Option<Expr> {
        entry.as_flag().map(|truth| Expr::Number(truth.into())).or_else(|| self.expr(entry))
    }

    fn assigned(&mut self, owner: Option<&str>, entry: Value<'a>) -> Option<(Whom, Id<Variable>)> {
        let key =
            owner.map_or(entry.key.into(), |owner| format!("{owner}.{}", entry.key)).to_lowercase();
        let (owner, name) =
            key.split_once('.').map_or((None, key.as_str()), |(owner, name)| (Some(owner), name));
        let mend = match self.vocabulary(entry).variable(owner, name) {
            Ok(found @ Some(_)) => return found,
            Ok(None) if self.variables.id_of(name).is_some() => {
                format!("write `{name}` alone, or change its `of`")
            }
            Ok(None) => {
                entry.report.suggest(name, self.variables.names(), "define it under [variables]")
            }
            Err(mend) => mend,
        };
        entry.problem(format!("there is no variable `{key}` to set"), mend)
    }

    /// For an actor's `variables`.
    pub(super) fn own_variables(&mut self, table: Value<'a>) -> Vec<Assignment> {
        let read = |entry: Value<'a>| {
            let found = self.variables.look_up(entry.key, entry).map(|(_, id)| id);
            let Some(variable) =
                found.filter(|&id| self.rules.variables[id].holder == Holder::Actor)
            else {
                let mend = entry.report.suggest(
                    entry.key,
                    self.variables.names().filter(|_| found.is_none()),
                    "define it with `of = \"actor\"`",
                );
                return entry.problem(format!("`{}` is not a variable of actors", entry.key), mend);
            };
            Some(Assignment { whom: Whom::Own, variable, value: self.assigned_value(entry)? })
        };
        table.entries().into_iter().filter_map(read).collect()
    }
}
