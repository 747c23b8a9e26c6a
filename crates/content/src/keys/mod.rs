//! Every key of a pack's TOML, declared once. The compiler takes its types, ranges and defaults
//! from here, as do the JSON Schema, the reference's tables and the fuzzer's generator.

mod actors;
mod effects;
mod game;
mod guns;
mod looks;
#[cfg(feature = "cli")]
mod reference;
mod scenes;
#[cfg(feature = "cli")]
mod schema;
mod ships;
mod sounds;
mod steps;
#[cfg(feature = "cli")]
mod wording;

pub use actors::OBJECT;
pub use game::{FILE, MANIFEST, MAP};
pub use looks::{LOOKS_FILE, SCENERY};
#[cfg(feature = "cli")]
pub use reference::{all_tables, reference_table};
pub use scenes::SCENES_FILE;
#[cfg(feature = "cli")]
pub use schema::schema;
pub use sounds::SOUNDS_FILE;
pub use steps::STEP;

/// The keys of one kind of table.
pub struct Keys {
    pub name: &'static str,
    pub keys: &'static [Key],
    /// Other tables, all of whose keys it takes too; with a word, only in that variant.
    pub includes: &'static [(&'static Keys, Option<&'static str>)],
}

#[derive(Clone, Copy)]
pub struct Key {
    pub name: &'static str,
    pub kind: Kind,
    pub default: Usual,
    /// Its default in one variant of its table, or in `format 1`.
    pub other_default: Option<(&'static str, &'static str)>,
    /// Other keys, any of which may take the place of this needed one.
    pub alternatives: &'static [&'static str],
    /// The first pack format that has it.
    pub since: u32,
    /// The first in which its formula can ask about the run. Without one, it is fixed on loading.
    pub live_since: Option<u32>,
    /// The variants of its table that take it, such as a motion's types. With none, all do.
    pub with: &'static [&'static str],
    /// Its value names its table's variant, or in a step, its own name does.
    pub selects: bool,
    /// It, and all within it, changes only what is shown. Texts, looks and sounds need no such mark.
    pub is_only_shown: bool,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usual {
    Needed,
    /// Leaving it out leaves out what it does.
    Nothing,
    /// As it would be written, without quotes.
    Value(&'static str),
    /// It follows from other keys, as these words say.
    Follows(&'static str),
}

#[derive(Clone, Copy)]
pub enum Kind {
    Flag,
    Text,
    /// Text that may show formulas, in braces.
    Template,
    /// Six hex digits.
    Colour,
    Number(Number),
    Choice(&'static [&'static str]),
    /// Of something that the pack has: one of its tables of named things, or a `look`, `sound`,
    /// `theme`, `flag`, `label`, `place`, `map`, `pattern`, `picture` or `recording`.
    Name(&'static str),
    Condition,
    Table(&'static Keys),
    /// A table whose keys are names of the given sort.
    Named(&'static str, &'static Kind),
    /// Of at most so many. A lone value is a list of one.
    List(&'static Kind, usize),
    Either(&'static [Kind]),
    Steps,
}

#[derive(Clone, Copy)]
pub struct Number {
    pub unit: Unit,
    pub low: i64,
    pub high: i64,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Plain,
    Whole,
    Pixels,
    /// Of the field.
    Share,
    Time,
    Speed,
    Acceleration,
    Angle,
    Turn,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    One,
    /// `[x, y]`, or one value for both.
    Pair,
    /// One value, or `[low, high]` for one drawn at random.
    Range,
}

impl Keys {
    /// Its own and those that it includes, for a table of this variant.
    pub fn find(&self, name: &str, variant: &str) -> Option<&'static Key> {
        let own = self.keys.iter().find(|key| key.name == name && key.goes_with(variant));
        own.or_else(|| self.included(variant).find_map(|keys| keys.find(name, variant)))
    }

    pub fn included(&self, variant: &str) -> impl Iterator<Item = &'static Keys> {
        let fitting =
            self.includes.iter().filter(move |(_, word)| word.is_none_or(|it| it == variant));
        fitting.map(|&(keys, _)| keys)
    }

    /// In any variant.
    pub fn all(&self) -> Vec<&'static Key> {
        self.keys.iter().chain(self.includes.iter().flat_map(|(keys, _)| keys.all())).collect()
    }
}

const fn table(name: &'static str, keys: &'static [Key]) -> Keys {
    Keys { name, keys, includes: &[] }
}

const fn key(name: &'static str, kind: Kind, meaning: &'static str) -> Key {
    let default = Usual::Nothing;
    Key {
        name,
        kind,
        default,
        other_default: None,
        alternatives: &[],
        since: 1,
        live_since: None,
        with: &[],
        selects: false,
        is_only_shown: false,
        meaning,
    }
}

/// One that came with format 2.
const fn new(name: &'static str, kind: Kind, meaning: &'static str) -> Key {
    Key { since: 2, ..key(name, kind, meaning) }
}

impl Key {
    pub fn goes_with(&self, variant: &str) -> bool {
        self.with.is_empty() || self.with.contains(&variant)
    }

    const fn or(self, default: &'static str) -> Key {
        Key { default: Usual::Value(default), ..self }
    }

    const fn follows(self, words: &'static str) -> Key {
        Key { default: Usual::Follows(words), ..self }
    }

    const fn needed(self) -> Key {
        Key { default: Usual::Needed, ..self }
    }

    const fn needed_without(self, alternatives: &'static [&'static str]) -> Key {
        Key { alternatives, ..self.needed() }
    }

    const fn but(self, when: &'static str, default: &'static str) -> Key {
        Key { other_default: Some((when, default)), ..self }
    }

    const fn live(self) -> Key {
        Key { live_since: Some(2), ..self }
    }

    /// In format 1 too.
    const fn always_live(self) -> Key {
        Key { live_since: Some(1), ..self }
    }

    const fn with(self, variants: &'static [&'static str]) -> Key {
        Key { with: variants, ..self }
    }

    const fn selects(self) -> Key {
        Key { selects: true, ..self }
    }

    const fn only_shown(self) -> Key {
        Key { is_only_shown: true, ..self }
    }
}

impl Kind {
    /// It, or the first of its alternatives, for which `pick` gives something.
    pub fn find<T>(&'static self, pick: &impl Fn(&'static Kind) -> Option<T>) -> Option<T> {
        match self {
            Kind::Either(kinds) => kinds.iter().find_map(|kind| kind.find(pick)),
            _ => pick(self),
        }
    }

    pub fn number(&'static self) -> Option<Number> {
        self.find(&|kind| if let Kind::Number(number) = kind { Some(*number) } else { None })
    }

    const fn in_form(self, form: Form) -> Kind {
        match self {
            Kind::Number(number) => Kind::Number(Number { form, ..number }),
            other => other,
        }
    }

    const fn pair(self) -> Kind {
        self.in_form(Form::Pair)
    }

    const fn range(self) -> Kind {
        self.in_form(Form::Range)
    }
}

const fn number(unit: Unit, low: i64, high: i64) -> Kind {
    Kind::Number(Number { unit, low, high, form: Form::One })
}

const fn plain(low: i64, high: i64) -> Kind {
    number(Unit::Plain, low, high)
}

const fn whole(low: i64, high: i64) -> Kind {
    number(Unit::Whole, low, high)
}

const fn pixels(low: i64, high: i64) -> Kind {
    number(Unit::Pixels, low, high)
}

/// From so many ticks, up to an hour.
const fn time(least: i64) -> Kind {
    number(Unit::Time, least, 216_000)
}

const SPEED: Kind = number(Unit::Speed, 0, 256);
const VELOCITY: Kind = number(Unit::Speed, -256, 256);
const ACCELERATION: Kind = number(Unit::Acceleration, -16, 16);
const ANGLE: Kind = number(Unit::Angle, -3600, 3600);
const ARC: Kind = number(Unit::Angle, 0, 180);
const TURN: Kind = number(Unit::Turn, -180, 180);
const PLACE_SHARE: Kind = number(Unit::Share, -1, 2).range();
const HEALTH: Kind = whole(1, 1_000_000);
const DAMAGE: Kind = whole(0, 1_000_000);
const POINTS: Kind = whole(0, 100_000_000);
/// Whatever a variable can hold.
const ANY: Kind = plain(-2_000_000_000, 2_000_000_000);
const LOOK: Kind = Kind::Name("look");
const NONE: Kind = Kind::Choice(&["none"]);
const ASSIGNMENTS: Kind = Kind::Named("variables", &ANY);
