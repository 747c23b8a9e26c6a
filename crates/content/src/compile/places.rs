//! Where things are put and sent.

use super::Compiler;
use super::motions::lengths;
use super::numbers::Draft;
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Between, Command, Direction, Place};

/// Of a spawn, or of a move.
fn place_in(command: &mut Command, change: impl FnOnce(&mut Place)) {
    match command {
        Command::Spawn(spawn) => change(&mut spawn.place),
        Command::Direct(_, Direction::MoveTo { place, .. }) => change(place),
        _ => {}
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn read_shares(&mut self, table: &Fields<'a>, command: &mut Draft<Command>) {
        // A formula has no number yet, but its axis is given.
        let given = ["x", "y"].map(|key| table.get(key).given().map(|_| Between::default()));
        place_in(&mut command.part, |place| place.shares = given);
        self.set(command, table.get("x"), |it, n| {
            place_in(it, |place| place.shares[0] = Some(lengths(n)))
        });
        self.set(command, table.get("y"), |it, n| {
            place_in(it, |place| place.shares[1] = Some(lengths(n)))
        });
    }

    /// `name` is an actor's or a marker's, if it is text. The `step` may add an offset.
    pub(super) fn read_place(
        &mut self,
        name: Value<'a>,
        step: &Fields<'a>,
        command: &mut Draft<Command>,
    ) {
        let text = Some(name).filter(|name| !name.is_table()).and_then(Value::text);
        let label = text.map(|text| self.labels.read(text, name));
        place_in(&mut command.part, |place| place.label = label);
        self.set(command, step.get("offset"), |it, n| {
            place_in(it, |place| place.offset = n.pair())
        });
    }
}
