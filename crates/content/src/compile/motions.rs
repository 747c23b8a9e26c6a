//! How actors move.

use super::Compiler;
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx, Vec2};
use wingmate_sim::rules::{Between, Id, Leg, Motion, Path, Push};

const MAX_LEGS: usize = 64;

type ReadMotion = fn(&Fields) -> Motion;

/// Each type's name and reader, and how many times the scroll it takes unless told.
const TYPES: [(&str, (ReadMotion, Fx)); 7] = [
    ("ride", (|_| Motion::Ride, Fx::ONE)),
    ("hold", (|_| Motion::Ride, Fx::ZERO)),
    ("sine", (read_sine, Fx::ONE)),
    ("swing", (read_swing, Fx::ZERO)),
    ("fly", (read_fly, Fx::ZERO)),
    ("seek", (read_seek, Fx::ZERO)),
    ("guard", (read_guard, Fx::ZERO)),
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
            return self.motions.find_unless_bare(value, "type", &TYPES);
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
            let time = if needs_time { table.require("time") } else { table.get("time") };
            let ticks = time.between(|time| time.ticks(1));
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
    let fall = table.get("fall").between(Value::velocity).unwrap_or_default();
    let arc = table.get("arc").arc();
    Some(Leg { motion: read(table), scroll, arc, fall, ticks: None })
}

fn read_sine(table: &Fields) -> Motion {
    let swing =
        |value: Value| value.between(|length| length.number(-4096..=4096)).unwrap_or_default();
    Motion::Sine {
        amplitude: [table.get("width"), table.get("height")].map(swing),
        period: table.require("period").between(|time| time.ticks(1)).unwrap_or_default(),
    }
}

fn read_swing(table: &Fields) -> Motion {
    Motion::Swing {
        rate: table.require("rate").turns().unwrap_or_default(),
        sweep: table.require("sweep").between(Value::velocity).unwrap_or_default(),
    }
}

fn read_fly(table: &Fields) -> Motion {
    let (heading, aimed) = read_heading(table);
    Motion::Fly {
        heading,
        aimed,
        turn: table.get("turn").turns().unwrap_or_default(),
        speed: table.require("speed").between(Value::speed).unwrap_or_default(),
        acceleration: table.get("acceleration").between(Value::acceleration).unwrap_or_default(),
    }
}

/// Also returns whether it is aimed. Unless told, that is straight at a player, or else down.
fn read_heading(table: &Fields) -> (Between<Angle>, bool) {
    let aimed = table.get("aim").flag().unwrap_or(false);
    let usual = Between::exactly(if aimed { Angle::UP } else { Angle::DOWN });
    (table.get("heading").headings().unwrap_or(usual), aimed)
}

fn read_reach(table: &Fields) -> Option<Fx> {
    table.get("within").number(0..=8192)
}

fn read_seek(table: &Fields) -> Motion {
    Motion::Seek {
        speed: table.require("speed").between(Value::speed).unwrap_or_default(),
        within: read_reach(table).unwrap_or(Fx(i32::MAX)),
    }
}

fn read_guard(table: &Fields) -> Motion {
    Motion::Guard {
        radius: table
            .require("radius")
            .pair(|length| length.number(0..=4096))
            .unwrap_or(Vec2::ZERO),
        turn: table.get("turn").turns().unwrap_or_default(),
        speed: table.get("speed").between(Value::speed).unwrap_or(Between::exactly(Fx::whole(16))),
    }
}

pub fn read_push(table: &Fields) -> Push {
    let (heading, aimed) = read_heading(table);
    Push {
        velocity: [table.get("x"), table.get("y")]
            .map(|axis| axis.between(Value::velocity).unwrap_or_default()),
        heading,
        speed: table.get("speed").between(Value::speed).unwrap_or_default(),
        aimed,
        within: read_reach(table),
    }
}
