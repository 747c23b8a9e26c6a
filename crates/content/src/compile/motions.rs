//! How actors move.

use super::Compiler;
use super::numbers::{Draft, into};
use crate::reader::{Fields, Value};
use wingmate_sim::math::{Angle, Fx};
use wingmate_sim::rules::Motion::{Fly, Guard, Ride, Seek, Sine, Swing};
use wingmate_sim::rules::{Between, Id, Leg, Numbers, Path};

impl<'a> Compiler<'a> {
    pub(super) fn define_motions(&mut self) {
        for definition in self.motions.definitions() {
            let id = self.add_path(definition);
            self.motions.bind(definition, id);
        }
    }

    /// A motion's name, or a motion written in place.
    pub(super) fn motion(&mut self, value: Value<'a>) -> Option<Id<Path>> {
        if value.given()?.is_text() {
            return self.motions.find_unless_bare(value, "type");
        }
        Some(self.add_path(value))
    }

    fn add_path(&mut self, value: Value<'a>) -> Id<Path> {
        let path = value.fields(|table| self.for_an_actor(|it| it.read_path(table)));
        self.rules.paths.add(path.unwrap_or_default())
    }

    fn read_path(&mut self, table: &Fields<'a>) -> Path {
        if table.which(&["sequence"]).is_none() {
            return Path {
                legs: self.read_leg(table).map(finished).into_iter().collect(),
                repeats: false,
            };
        }
        let legs = table.get("sequence").list();
        let repeats = table.get("repeat").flag().unwrap_or_default();
        let read =
            |(place, &leg): (usize, _)| self.read_timed_leg(leg, repeats || place + 1 < legs.len());
        Path { legs: legs.iter().enumerate().filter_map(read).collect(), repeats }
    }

    fn read_timed_leg(&mut self, value: Value<'a>, needs_time: bool) -> Option<Leg> {
        value.fields(|table| {
            let time = if needs_time { table.require("time") } else { table.get("time") };
            let leg = match table.which(&["motion"]) {
                Some(_) => self.motions.entry(table.get("motion"))?.0.fields(|named| {
                    if named.which(&["sequence"]).is_none() {
                        return self.read_leg(named);
                    }
                    named.excuse_the_rest();
                    value.problem("a sequence can't hold another sequence", "list its motions here")
                })?,
                None => self.read_leg(table),
            };
            let mut leg = leg?;
            self.set(&mut leg, time, |it, n| it.ticks = Some(n.range(Numbers::ticks)));
            Some(finished(leg))
        })?
    }

    fn read_leg(&mut self, table: &Fields<'a>) -> Option<Draft<Leg>> {
        let Some(kind) = table.get("type").word() else {
            table.excuse_the_rest();
            return None;
        };
        table.set_variant(kind);
        let (scroll, arc, fall, ticks, formulas) = Default::default();
        let mut draft = Draft::new(Leg { motion: Ride, scroll, arc, fall, ticks, formulas });
        let leg = &mut draft;
        leg.part.scroll = if matches!(kind, "ride" | "sine") { Fx::ONE } else { Fx::ZERO };
        self.set(leg, table.get("scroll"), |it, n| it.scroll = n.fx());
        self.set(leg, table.get("fall"), |it, n| it.fall = lengths(n));
        self.set(leg, table.get("arc"), |it, n| it.arc = Some(n.angle()));
        match kind {
            "sine" => self.read_sine(table, leg),
            "swing" => self.read_swing(table, leg),
            "fly" => self.read_fly(table, leg),
            "seek" => self.read_seek(table, leg),
            "guard" => self.read_guard(table, leg),
            _ => {}
        }
        Some(draft)
    }

    fn read_sine(&mut self, table: &Fields<'a>, leg: &mut Draft<Leg>) {
        leg.part.motion = Sine { amplitude: Default::default(), period: Between::default() };
        self.set(
            leg,
            table.get("width"),
            into!(.motion as Sine { amplitude, .. }, |n| amplitude[0] = lengths(n)),
        );
        self.set(
            leg,
            table.get("height"),
            into!(.motion as Sine { amplitude, .. }, |n| amplitude[1] = lengths(n)),
        );
        self.set(
            leg,
            table.get("period"),
            into!(.motion as Sine { period, .. }, |n| *period = n.range(Numbers::ticks)),
        );
    }

    fn read_swing(&mut self, table: &Fields<'a>, leg: &mut Draft<Leg>) {
        leg.part.motion = Swing { rate: Between::default(), sweep: Between::default() };
        self.set(
            leg,
            table.get("rate"),
            into!(.motion as Swing { rate, .. }, |n| *rate = n.angles()),
        );
        self.set(
            leg,
            table.get("sweep"),
            into!(.motion as Swing { sweep, .. }, |n| *sweep = lengths(n)),
        );
    }

    fn read_fly(&mut self, table: &Fields<'a>, leg: &mut Draft<Leg>) {
        let ((heading, aimed), (turn, speed, acceleration)) =
            (usual_heading(table), Default::default());
        leg.part.motion = Fly { heading, aimed, turn, speed, acceleration };
        self.set(
            leg,
            table.get("heading"),
            into!(.motion as Fly { heading, .. }, |n| *heading = n.angles()),
        );
        self.set(
            leg,
            table.get("turn"),
            into!(.motion as Fly { turn, .. }, |n| *turn = n.angles()),
        );
        self.set(
            leg,
            table.get("speed"),
            into!(.motion as Fly { speed, .. }, |n| *speed = lengths(n)),
        );
        self.set(
            leg,
            table.get("acceleration"),
            into!(.motion as Fly { acceleration, .. }, |n| *acceleration = lengths(n)),
        );
    }

    fn read_seek(&mut self, table: &Fields<'a>, leg: &mut Draft<Leg>) {
        leg.part.motion =
            Seek { speed: Between::default(), within: Fx(i32::MAX), distance: Fx::ZERO };
        self.set(
            leg,
            table.get("speed"),
            into!(.motion as Seek { speed, .. }, |n| *speed = lengths(n)),
        );
        self.set(
            leg,
            table.get("within"),
            into!(.motion as Seek { within, .. }, |n| *within = n.fx()),
        );
        self.set(
            leg,
            table.get("distance"),
            into!(.motion as Seek { distance, .. }, |n| *distance = n.fx()),
        );
    }

    fn read_guard(&mut self, table: &Fields<'a>, leg: &mut Draft<Leg>) {
        let (radius, turn, speed) = Default::default();
        leg.part.motion = Guard { radius, turn, speed };
        self.set(
            leg,
            table.get("radius"),
            into!(.motion as Guard { radius, .. }, |n| *radius = n.pair()),
        );
        self.set(
            leg,
            table.get("turn"),
            into!(.motion as Guard { turn, .. }, |n| *turn = n.angles()),
        );
        self.set(
            leg,
            table.get("speed"),
            into!(.motion as Guard { speed, .. }, |n| *speed = lengths(n)),
        );
    }
}

fn finished(Draft { part, formulas }: Draft<Leg>) -> Leg {
    Leg { formulas, ..part }
}

pub fn lengths(numbers: Numbers) -> Between<Fx> {
    numbers.range(Numbers::fx)
}

/// Also returns whether it is aimed. Unless told, that is straight at its target, or else down.
pub fn usual_heading(table: &Fields) -> (Between<Angle>, bool) {
    let aimed = table.get("aim").flag().unwrap_or_default();
    (Between::exactly(if aimed { Angle::UP } else { Angle::DOWN }), aimed)
}
