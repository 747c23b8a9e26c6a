//! Bullets, and the guns that fire them.

use super::shapes::read_shape;
use super::ship::MAX_HEALTH;
use super::{Compiler, gun_forms};
use crate::bulletml::{self, Ammunition};
use crate::problem::Source;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Fx, Real, Shape};
use wingmate_sim::rules::{BulletKind, Expr, Gun, Id, MAX_BULLET_KINDS, Op, WhenDone};

const MAX_GUNS_AT_ONCE: usize = 16;

impl<'a> Compiler<'a> {
    pub(super) fn define_bullets(&mut self) {
        for definition in self.bullets.definitions() {
            let kind = definition.fields_or_none(|table| BulletKind {
                look: self.look(table.get("look"), definition.key),
                shape: read_shape(table, 256).unwrap_or(Shape::circle(Fx::whole(4))),
                damage: table.get("damage").count(0..=MAX_HEALTH).unwrap_or(20),
                pierces: table.get("pierces").flag().unwrap_or(false),
            });
            self.rules.largest_bullet = self.rules.largest_bullet.max(kind.shape.reach());
            let id = self.rules.bullets.add(kind);
            self.bullets.bind(definition, id);
            if id.index() == MAX_BULLET_KINDS {
                definition.complain(
                    format!("there are over {MAX_BULLET_KINDS} kinds of bullet"),
                    "remove some",
                );
            }
        }
    }

    pub(super) fn define_guns(&mut self) {
        for definition in self.guns.definitions() {
            let id = self.add_gun(definition);
            self.guns.bind(definition, id);
        }
    }

    /// Guns' names, or guns written in place.
    pub(super) fn gun_list(&mut self, value: Value<'a>) -> Option<Vec<Id<Gun>>> {
        let guns = value.given()?.items_up_to(MAX_GUNS_AT_ONCE).into_iter();
        Some(
            guns.filter_map(|gun| {
                if gun.is_text() {
                    self.guns.find_unless_bare(gun, "form", &gun_forms::FORMS)
                } else {
                    Some(self.add_gun(gun))
                }
            })
            .collect(),
        )
    }

    fn add_gun(&mut self, value: Value<'a>) -> Id<Gun> {
        let gun = value.fields(|table| self.read_gun(table)).unwrap_or_default();
        self.rules.guns.add(gun)
    }

    fn read_gun(&mut self, table: &Fields<'a>) -> Gun {
        let is_bulletml = table.which(&["pattern"]).is_some();
        let bullet = table.require("bullet");
        let mut ammunition = Ammunition {
            default: self.bullets.find(bullet).unwrap_or_default(),
            by_label: Default::default(),
            carried: table.get("carried").flag().unwrap_or(!is_bulletml),
        };
        let mut gun = Gun {
            offset: table.get("offset").offset(4096).unwrap_or_default(),
            delay: table.get("delay").between(|time| time.ticks(0)).unwrap_or_default(),
            arc: table.get("arc").arc(),
            heading: Real::from_num(180),
            ..Gun::default()
        };
        if is_bulletml {
            let labels = table.get("labels").entries();
            let kinds =
                labels.iter().filter_map(|&kind| Some((kind.key.into(), self.bullets.find(kind)?)));
            ammunition.by_label = kinds.collect();
            gun.moves = table.get("moves").flag().unwrap_or(false);
            gun.heading = table.get("heading").real(-360..=360).unwrap_or(gun.heading);
            gun.speed = table.get("speed").rate(0..=256).unwrap_or_default();
            let entries = self.read_pattern(table.get("pattern"), &ammunition, &labels);
            gun.entries = entries.unwrap_or_default();
        } else {
            gun.entries.extend(gun_forms::compile(
                table,
                &ammunition,
                &mut self.rules.patterns.ops,
            ));
        }
        let repeat = WhenDone::Repeat {
            rest: table.get("rest").time_formula().unwrap_or(Expr::Number(Real::ZERO)),
        };
        let endings =
            [("repeat", &repeat), ("stop", &WhenDone::Stop), ("vanish", &WhenDone::Vanish)];
        let usual = if gun.moves { &WhenDone::Stop } else { &repeat };
        Gun { when_done: table.get("then").choice(&endings).unwrap_or(usual).clone(), ..gun }
    }

    fn read_pattern(
        &mut self,
        value: Value<'a>,
        ammunition: &Ammunition,
        labels: &[Value<'a>],
    ) -> Option<Vec<Id<Op>>> {
        let (written, report) = (value.text()?, value.report);
        let is_pattern = |path: &&str| path.to_lowercase().ends_with(".xml");
        let Some((path, bytes)) = self.files.get(written).filter(|(path, _)| is_pattern(path))
        else {
            let known = self.files.iter().map(|(path, _)| path).filter(is_pattern);
            let mend = report.suggest(
                written,
                known,
                "give the path of an .xml file from the pack's folder",
            );
            return value.problem(format!("the pack has no pattern `{written}`"), mend);
        };
        let Some(budget) =
            self.pattern_budget.checked_sub(bytes.len() + 1).filter(|&left| left > 0)
        else {
            return value.problem(
                "the pack's patterns are too large, counted once for each gun",
                "use fewer guns",
            );
        };
        self.pattern_budget = budget;
        self.depend(value, path);
        let (source, ops) = (Source::decode(path, bytes), &mut self.rules.patterns.ops);
        let compiled = bulletml::compile(
            &source,
            ammunition,
            ops,
            &mut self.pattern_budget,
            report,
            self.warnings,
        )?;
        for label in labels.iter().filter(|label| !compiled.bullet_labels.contains(label.key)) {
            let known = compiled.bullet_labels.iter().map(String::as_str);
            let mend = report.suggest(label.key, known, "remove it from `labels`");
            label.complain(format!("no <bullet> in {path} has the label `{}`", label.key), mend);
        }
        Some(compiled.entries)
    }
}
