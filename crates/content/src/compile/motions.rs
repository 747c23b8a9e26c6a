//! How actors move.

use super::Compiler;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::rules::{Id, Leg, Motion, Path};

const MAX_LEGS: usize = 64;

type ReadMotion = fn(&Fields) -> Motion;

/// Each type's name and reader, and how many times the scroll it takes unless told.
const TYPES: [(&str, (ReadMotion, Fx)); 4] = [
    ("ride", (|_| Motion::Ride, Fx::ONE)),
    ("hold", (|_| Motion::Ride, Fx::ZERO)),
    ("sine", (read_sine, Fx::ONE)),
    ("fly", (read_fly, Fx::ZERO)),
];

impl<'a> Compiler<'a> {
    pub(super) fn define_motions(&mut self) {
        for definition in self.motions.definitions() {
            let id = self.rules.paths.add(self.read_path(definition));
            self.motions.bind(definition, id);
        }
    }

    /// A motion's name, or a motion written in place.
    pub(super) fn motion(&mut self, value: Value<'a>) -> Option<Id<Path>> {
        if value.given()?.is_text() {
            return self.motions.find(value);
        }
        Some(self.rules.paths.add(self.read_path(value)))
    }

    fn read_path(&self, value: Value<'a>) -> Path {
        let path = value.fields(|table| match table.which(&["sequence"]) {
            Some(_) => {
                let legs = table.get("sequence").items_up_to(MAX_LEGS);
                let repeats = table.get("repeat").flag().unwrap_or(false);
                let needs_time = |index: usize| repeats || index + 1 < legs.len();
                let read = legs
                    .iter()
                    .enumerate()
                    .filter_map(|(i, leg)| self.read_timed_leg(*leg, needs_time(i)));
                Path { legs: read.collect(), repeats }
            }
            None => Path { legs: read_leg(table).into_iter().collect(), repeats: false },
        });
        path.unwrap_or_default()
    }

    fn read_timed_leg(&self, value: Value<'a>, needs_time: bool) -> Option<Leg> {
        value.fields(|table| {
            let ticks = if needs_time { table.require("time") } else { table.get("time") }.ticks(1);
            let leg = match table.which(&["motion"]) {
                Some(_) => self.motions.entry(table.get("motion"))?.0.fields(|named| {
                    if named.which(&["sequence"]).is_none() {
                        return read_leg(named);
                    }
                    named.excuse_the_rest();
                    value.problem("a sequence can't hold another sequence", "list its motions here")
                })?,
                None => read_leg(table),
            };
            Some(Leg { ticks, ..leg? })
        })?
    }
}

fn read_leg(table: &Fields) -> Option<Leg> {
    let Some((read, scroll)) = table.require("type").choice(&TYPES) else {
        table.excuse_the_rest();
        return None;
    };
    let scroll = table.get("scroll").number(-100..=100).unwrap_or(scroll);
    Some(Leg { motion: read(table), scroll, ticks: None })
}

fn read_sine(table: &Fields) -> Motion {
    let [x, y] = [table.get("width"), table.get("height")].map(|swing| swing.number(-4096..=4096));
    Motion::Sine {
        amplitude: Vec2::new(x.unwrap_or_default(), y.unwrap_or_default()),
        period: table.require("period").ticks(1).unwrap_or(1),
    }
}

fn read_fly(table: &Fields) -> Motion {
    Motion::Fly {
        heading: table.get("heading").angle().unwrap_or(Angle::DOWN),
        turn: table.get("turn").rate(-180..=180).map(Angle::from_degrees).unwrap_or_default(),
        speed: table.require("speed").speed().unwrap_or_default(),
        acceleration: table.get("acceleration").number(-16..=16).unwrap_or_default(),
    }
}
