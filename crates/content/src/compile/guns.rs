//! Guns, and the BulletML files that they name.

use super::Compiler;
use super::actors::MAX_LIKE_DEPTH;
use super::numbers::Draft;
use crate::bulletml::{self, Ammunition};
use crate::problem::Source;
use crate::reader::{Fields, Value};
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Expr, Gun, Id, Numbers, Op, WhenDone};

impl<'a> Compiler<'a> {
    pub(super) fn define_guns(&mut self) {
        for definition in self.guns.definitions() {
            let id = self.add_gun(definition);
            self.guns.bind(definition, id);
        }
    }

    /// Guns' names, or guns written in place.
    pub(super) fn gun_list(&mut self, value: Value<'a>) -> Option<Vec<Id<Gun>>> {
        let guns = value.given()?.list().into_iter();
        Some(
            guns.filter_map(|gun| {
                if gun.is_text() {
                    self.guns.find_unless_bare(gun, "form")
                } else {
                    Some(self.add_gun(gun))
                }
            })
            .collect(),
        )
    }

    fn add_gun(&mut self, value: Value<'a>) -> Id<Gun> {
        let models = self.models_of(value);
        let read = |models: Vec<Value<'a>>| {
            value.fields_like(&models, |table| self.for_an_actor(|it| it.read_gun(table)))
        };
        let gun = models.map(read).unwrap_or_default();
        self.rules.guns.add(gun)
    }

    /// The gun that this is `like`, the one that that is like, and so on.
    fn models_of(&self, gun: Value<'a>) -> Option<Vec<Value<'a>>> {
        let (mut models, mut like) = (Vec::new(), gun.peek("like")?);
        while like.given().is_some() {
            if models.len() == MAX_LIKE_DEPTH {
                let cause = format!("`like` goes round in a circle, or over {MAX_LIKE_DEPTH} deep");
                return like.problem(cause, "start from a gun that is like no other");
            }
            let (model, _) = self.guns.entry(like)?;
            like = model.peek("like")?;
            models.push(model);
        }
        Some(models)
    }

    fn read_gun(&mut self, table: &Fields<'a>) -> Gun {
        table.get("like");
        let is_bulletml = table.which(&["pattern"]).is_some();
        let mut ammunition = Ammunition {
            default: self.bullets.find(table.get("bullet")).unwrap_or_default(),
            by_label: Default::default(),
            carried: table
                .get("carried")
                .flag()
                .unwrap_or(!is_bulletml && table.which(&["flight"]).is_none()),
        };
        let mut gun = Draft::new(Gun { heading: Real::from_num(180), ..Gun::default() });
        self.set(&mut gun, table.get("offset"), |it, n| it.offset = n.pair());
        self.set(&mut gun, table.get("delay"), |it, n| it.delay = n.range(Numbers::ticks));
        self.set(&mut gun, table.get("arc"), |it, n| it.arc = Some(n.angle()));
        if is_bulletml {
            table.set_variant("pattern");
            let labels = table.get("labels").entries();
            let kinds =
                labels.iter().filter_map(|&kind| Some((kind.key.into(), self.bullets.find(kind)?)));
            ammunition.by_label = kinds.collect();
            gun.part.moves = table.get("moves").flag().unwrap_or_default();
            self.set(&mut gun, table.get("heading"), |it, n| it.heading = n.real());
            self.set(&mut gun, table.get("speed"), |it, n| it.speed = n.real());
            gun.part.entries =
                self.read_pattern(table.get("pattern"), &ammunition, &labels).unwrap_or_default();
        } else {
            gun.part.entries.extend(self.compile_form(table, &ammunition));
        }
        let repeat = WhenDone::Repeat {
            rest: self.expr(table.get("rest")).unwrap_or(Expr::Number(Real::ZERO)),
        };
        let usual = if gun.part.moves { &WhenDone::Stop } else { &repeat };
        let when_done = table
            .get("then")
            .chosen(&[&repeat, &WhenDone::Stop, &WhenDone::Vanish])
            .unwrap_or(usual);
        Gun { when_done: when_done.clone(), formulas: gun.formulas, ..gun.part }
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
        self.depend(value, path);
        let (source, mut ops) =
            (Source::decode(path, bytes), std::mem::take(&mut self.rules.patterns.ops));
        let (mut budget, warnings, has_names) = (budget, self.warnings, self.reading.format > 1);
        let mut vocabulary = self.vocabulary(value);
        vocabulary.is_bulletml = true;
        let vocabulary = has_names.then_some(&mut vocabulary as _);
        let compiled = bulletml::compile(
            &source,
            ammunition,
            &mut ops,
            &mut budget,
            vocabulary,
            report,
            warnings,
        );
        (self.rules.patterns.ops, self.pattern_budget) = (ops, budget);
        let compiled = compiled?;
        for label in labels.iter().filter(|label| !compiled.bullet_labels.contains(label.key)) {
            let known = compiled.bullet_labels.iter().map(String::as_str);
            let mend = report.suggest(label.key, known, "remove it from `labels`");
            label.complain(format!("no <bullet> in {path} has the label `{}`", label.key), mend);
        }
        Some(compiled.entries)
    }
}
