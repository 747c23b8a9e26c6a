//! Reads `looks.toml` and `sounds.toml` as their keys are declared. They have no formulas, and
//! are the same in every pack format.

use super::{Fields, Reading, Value};
use crate::keys::Kind;
use crate::problem::Report;
use wingmate_sim::rules::Numbers;

impl Value<'_> {
    /// Reads a whole file, whose `kind` is a table's.
    pub fn media_fields<T>(self, kind: &'static Kind, read: impl FnOnce(&Fields) -> T) -> T {
        let reading = Reading { format: u32::MAX, has_newer_keys: false.into() };
        self.declared_as(kind, &reading).fields_or_none(read)
    }

    /// What `read` makes of an empty table of this kind.
    pub fn defaults<T>(kind: &'static Kind, read: impl FnOnce(&Fields) -> T) -> T {
        let empty = toml::Value::Table(toml::Table::new());
        Value::converted(&empty, "", 1, &Report::default()).media_fields(kind, read)
    }

    /// Its one number, its pair or its range.
    pub fn numbers(self) -> Option<Numbers> {
        let (first, second) = self.ends()?;
        let (first, second) = (first.amount(), second.map(Value::amount));
        Some(Numbers([first?, second.unwrap_or(first)?]))
    }

    pub fn float(self) -> Option<f32> {
        self.amount().map(|amount| amount.to_num())
    }

    pub fn whole(self) -> Option<u32> {
        self.numbers().map(Numbers::count)
    }

    pub fn ticks(self) -> Option<u32> {
        self.numbers().map(Numbers::ticks)
    }

    /// Red, green and blue.
    pub fn colour(self) -> Option<[u8; 3]> {
        let mut colour = [0; 3];
        match hex::decode_to_slice(self.text()?.trim_start_matches('#'), &mut colour) {
            Ok(()) => Some(colour),
            Err(_) => {
                self.problem("this is not a colour", "write six hex digits, such as \"#ff8040\"")
            }
        }
    }
}
