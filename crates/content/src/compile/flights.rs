//! A gun's `flight`: what its bullets do once they are fired.

use super::Compiler;
use crate::expression::number;
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Expr, Function, Id, Mode, Op, Operator, Quantity};

/// An hour, which no bullet lasts.
const FOR_GOOD: i32 = 216_000;

impl<'a> Compiler<'a> {
    /// Appends the bullets' program to the patterns, and returns where it starts.
    pub(super) fn compile_flight(&mut self, changes: Value<'a>) -> Option<Id<Op>> {
        let entry = changes.given().map(|_| self.rules.patterns.ops.next_id())?;
        for change in changes.list() {
            change.fields(|table| self.compile_change(table));
        }
        self.rules.patterns.ops.add(Op::Return);
        Some(entry)
    }

    fn compile_change(&mut self, table: &Fields<'a>) {
        let [after, time, speed, direction, turn] =
            ["after", "time", "speed", "direction", "turn"].map(|key| self.expr(table.get(key)));
        let [aimed, vanishes] =
            ["aim", "vanish"].map(|key| table.get(key).flag().unwrap_or_default());
        let tests = self.condition(table.get("when")).unwrap_or_default().0;
        if turn.is_some() && (aimed || direction.is_some()) {
            table
                .get("turn")
                .complain("a change can't both turn and take a direction", "make it two changes");
        }
        let term = time.unwrap_or(number(if turn.is_some() { FOR_GOOD } else { 0 }));
        let ops = &mut self.rules.patterns.ops;
        after.into_iter().for_each(|ticks| _ = ops.add(Op::Wait(ticks)));
        let holds =
            tests.into_iter().map(|(test, _)| test).reduce(|a, b| Expr::choice(a, b, number(0)));
        if let Some(holds) = holds {
            let test = ops.next_id();
            ops.add(Op::If { value: Expr::unary(Function::Not, holds), otherwise: test.plus(3) });
            ops.add(Op::Wait(number(1)));
            ops.add(Op::Jump(test));
        }
        let course = match turn {
            Some(value) => Some(Quantity { mode: Mode::Sequence, value }),
            None if aimed => {
                Some(Quantity { mode: Mode::Aim, value: direction.unwrap_or(number(0)) })
            }
            None => direction.map(|value| Quantity { mode: Mode::Absolute, value }),
        };
        let turning = course.map(|to| Op::ChangeDirection { to, term: term.clone() });
        let speeding = speed.map(|value| Op::ChangeSpeed {
            to: Quantity { mode: Mode::Absolute, value },
            term: term.clone(),
        });
        // A change takes effect in the next tick, so the one after it waits for that at least.
        let wait = Op::Wait(Expr::binary(Operator::Max, term, number(1)));
        turning
            .into_iter()
            .chain(speeding)
            .chain([wait])
            .chain(vanishes.then_some(Op::Vanish))
            .for_each(|op| _ = ops.add(op));
    }
}
