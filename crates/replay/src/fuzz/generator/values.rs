//! Makes up a value of any declared kind. A table gets only the keys that it needs.

use super::mixer::{MAX_DEPTH, Mixer, fitting};
use crate::fuzz::pack_tree::variant;
use toml::{Table, Value};
use wingmate_content::keys::{Form, Key, Keys, Kind, Number, STEP, Unit, Usual};

/// So many times as likely as a step that is the same as in format 1.
const WEIGHT_OF_A_NEW_VERB: usize = 5;
const WEIGHT_OF_A_VERB_IN_FOCUS: usize = 20;

impl Mixer {
    pub(super) fn value_of(&mut self, key: &'static Key, depth: u32) -> Value {
        match self.grammar.try_expand(&format!("key {}", key.name)) {
            Some(text) => parsed(&text),
            None => self.value(&key.kind, key, depth),
        }
    }

    pub(super) fn value(&mut self, kind: &'static Kind, key: &'static Key, depth: u32) -> Value {
        match *kind {
            Kind::Flag if key.selects => true.into(),
            Kind::Flag => ((key.default != Usual::Value("true")) != self.one_in(8)).into(),
            Kind::Number(number) if number.form != Form::One && self.one_in(2) => {
                let [a, b] = [(); 2].map(|()| self.number(number, key));
                vec![a.min(b), a.max(b)].into_iter().map(plain).collect::<Vec<_>>().into()
            }
            Kind::Number(number) => plain(self.number(number, key)),
            Kind::Choice(words) => self.pick(words).into(),
            Kind::Name(sort) => self.name(sort).into(),
            Kind::Condition => self.grammar.expand("condition").into(),
            Kind::Table(keys) => {
                let selecting = keys.all().into_iter().find(|key| key.selects);
                let selecting =
                    selecting.filter(|it| it.default == Usual::Needed || self.one_in(3));
                self.table(keys, selecting, depth)
            }
            Kind::Named(sort, each) => {
                let sort = if sort.is_empty() { key.name } else { sort };
                let entries =
                    (0..self.count(3)).map(|_| (self.name(sort), self.value(each, key, depth)));
                Value::Table(entries.collect())
            }
            Kind::List(each, most) => {
                Value::Array((0..self.count(most)).map(|_| self.value(each, key, depth)).collect())
            }
            Kind::Either(kinds) => {
                let place = self.grammar.random.below(kinds.len() as u32) as usize;
                self.value(&kinds[place], key, depth)
            }
            Kind::Steps => {
                let count = if depth < MAX_DEPTH { self.count(2) } else { 0 };
                let steps = (0..count).map(|_| self.step(depth + 1)).collect::<Vec<_>>();
                // They may be a loop's, which must wait.
                Value::Array([steps, vec![parsed(&self.grammar.expand("pause"))]].concat())
            }
            _ => "Words".into(),
        }
    }

    pub(super) fn step(&mut self, depth: u32) -> Value {
        let all = STEP.all();
        let weighted = all.iter().filter(|key| key.selects).flat_map(|&verb| {
            let own = all.iter().filter(|it| it.with.contains(&verb.name)).chain([&verb]);
            let weights = own.map(|key| match key.since {
                _ if self.focus.leads_through(key) => WEIGHT_OF_A_VERB_IN_FOCUS,
                1 => 1,
                _ => WEIGHT_OF_A_NEW_VERB,
            });
            vec![verb; weights.max().unwrap_or(1)]
        });
        let verb = self.pick(&weighted.collect::<Vec<_>>());
        match self.grammar.try_expand(&format!("verb {}", verb.name)) {
            Some(text) => parsed(&text),
            None => self.table(&STEP, Some(verb), depth),
        }
    }

    fn table(&mut self, keys: &'static Keys, selecting: Option<&'static Key>, depth: u32) -> Value {
        let mut table = Table::new();
        table.extend(selecting.map(|key| (key.name.into(), self.value_of(key, depth))));
        let variant = variant(keys, |name| Some(table.get(name)?.as_str().unwrap_or_default()));
        for key in fitting(keys, variant) {
            if key.default == Usual::Needed && !table.contains_key(key.name) {
                table.insert(key.name.into(), self.value_of(key, depth));
            }
        }
        Value::Table(table)
    }

    /// Things that the grammar has no names for are named after their sort.
    fn name(&mut self, sort: &str) -> String {
        let name = self.grammar.try_expand(&format!("name {sort}"));
        name.unwrap_or_else(|| format!("{sort}{}", self.grammar.random.below(3)))
    }

    /// In hundredths. Most are such as a game would have, and a few are at the ends of their range.
    fn number(&mut self, Number { unit, low, high, .. }: Number, key: &Key) -> i64 {
        if self.one_in(40) {
            return 100 * self.pick(&[low, high]);
        }
        let usual =
            if let Usual::Value(text) = key.default { text.parse().unwrap_or(0) } else { 0 };
        let (top, step) = match unit {
            Unit::Plain => (400, 25),
            Unit::Whole => (500, 100),
            Unit::Pixels => (20_000, 100),
            Unit::Share => return self.grammar.random.below(101).into(),
            Unit::Time => (9_000, 100),
            Unit::Speed | Unit::Turn => (600, 10),
            Unit::Acceleration => (40, 1),
            Unit::Angle => (36_000, 100),
        };
        let top = if usual > 1 && !self.one_in(4) { 200 * usual } else { top };
        let (low, high) = ((100 * low).max(-top / 2), (100 * high).min(top.max(200 * low)));
        let steps = u32::try_from((high - low) / step).unwrap_or(0);
        low + step * i64::from(self.grammar.random.below(steps + 1))
    }

    fn count(&mut self, most: usize) -> u32 {
        1 + self.grammar.random.below(most.min(3) as u32)
    }

    pub(super) fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.grammar.random.below(choices.len() as u32) as usize]
    }
}

fn plain(hundredths: i64) -> Value {
    if hundredths % 100 == 0 {
        (hundredths / 100).into()
    } else {
        (hundredths as f64 / 100.0).into()
    }
}

fn parsed(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("the grammar wrote {text}: {error}"))
}
