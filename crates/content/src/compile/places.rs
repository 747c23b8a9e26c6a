//! Where things are put and sent.

use super::Compiler;
use crate::reader::{Fields, Value};
use wingmate_sim::math::Fx;
use wingmate_sim::rules::{Between, Place};

pub type Shares = [Option<Between<Fx>>; 2];

pub fn read_shares(table: &Fields) -> Shares {
    [table.get("x"), table.get("y")].map(|axis| axis.between(read_share))
}

impl<'a> Compiler<'a> {
    /// `name` is an actor's or a marker's, if it is text. The `step` may add an offset.
    pub(super) fn place(&mut self, name: Value<'a>, shares: Shares, step: &Fields<'a>) -> Place {
        let text = Some(name).filter(|name| !name.is_table()).and_then(Value::text);
        Place {
            label: text.map(|text| self.labels.read(text, name)),
            shares,
            offset: step.get("offset").offset(4096).unwrap_or_default(),
        }
    }
}

fn read_share(value: Value) -> Option<Fx> {
    match value.number(-30_000..=30_000)? {
        share if (Fx::whole(-1)..=Fx::whole(2)).contains(&share) => Some(share),
        _ => value.problem(
            format!("`{}` is out of range: it is a share of the field, not pixels", value.key),
            "write a value from -1 to 2, where 0.5 is the middle",
        ),
    }
}
