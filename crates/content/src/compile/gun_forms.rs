//! The short gun forms. Each compiles to the ops that the same pattern in BulletML would.

use super::Compiler;
use crate::bulletml::Ammunition;
use crate::expression::number;
use crate::reader::Fields;
use wingmate_sim::Period;
use wingmate_sim::rules::Operator::{Add, Divide, Multiply, Remainder, Subtract};
use wingmate_sim::rules::{Expr, Fire, Id, Launch, Mode, Op, Quantity};

/// The bullets that leave together.
struct Volley {
    count: Expr,
    /// Degrees from one bullet to the next.
    gap: Expr,
    /// Degrees from the gun's direction to the first bullet.
    first: Expr,
}

impl<'a> Compiler<'a> {
    fn read_volley(&mut self, table: &Fields<'a>, form: &str) -> Volley {
        let value = table.get("count");
        let count = self.expr(value).unwrap_or(number(1));
        if count.has(&|part| *part == Expr::Rand) {
            value.complain(
                "`count` can't use `$rand`",
                "use `$rank` alone, or write the gun in BulletML",
            );
        }
        // Rounded down as `Repeat` will do it, so that a ring closes.
        let nudged = Expr::binary(Add, count, Expr::Number(Expr::NUDGE));
        let count =
            Expr::binary(Subtract, nudged.clone(), Expr::binary(Remainder, nudged, number(1)));
        if matches!(form, "ring" | "spiral") {
            return Volley {
                gap: Expr::binary(Divide, number(360), count.clone()),
                first: number(0),
                count,
            };
        }
        let gap = self.expr(table.get("gap")).unwrap_or(number(0));
        let width =
            Expr::binary(Multiply, gap.clone(), Expr::binary(Subtract, count.clone(), number(1)));
        Volley { first: Expr::binary(Divide, width, number(-2)), gap, count }
    }

    /// Appends the gun's program to the patterns, and returns where it starts.
    pub(super) fn compile_form(
        &mut self,
        table: &Fields<'a>,
        ammunition: &Ammunition,
    ) -> Option<Id<Op>> {
        let Some(form) = table.get("form").word() else {
            table.excuse_the_rest();
            return None;
        };
        table.set_variant(form);
        let Volley { count, gap, first } = self.read_volley(table, form);
        let aimed = table.get("aim").flag().unwrap_or_default();
        let direction =
            self.expr(table.get("direction")).unwrap_or(number(if aimed { 0 } else { 180 }));
        let [turn, speed, volleys, every, chance] =
            ["turn", "speed", "volleys", "every", "chance"].map(|key| self.expr(table.get(key)));
        let (speed, every) = (speed.unwrap_or(number(1)), every.unwrap_or(number(1)));
        if volleys.is_none()
            && matches!(every, Expr::Number(ticks) if Period::from_ticks(ticks) == Period(0))
        {
            table
                .get("every")
                .complain("this gun never waits", "make `every` more than 0, or give `volleys`");
        }

        // Each bullet is one gap on from the last, so the gun faces one gap short of the first.
        let face = Op::Face(Quantity {
            mode: if aimed { Mode::Aim } else { Mode::Absolute },
            value: Expr::binary(Add, direction, Expr::binary(Subtract, first, gap.clone())),
        });
        let launch = Launch {
            params: None,
            speed: Some(Quantity { mode: Mode::Absolute, value: speed }),
            direction: Some(Quantity { mode: Mode::Sequence, value: gap.clone() }),
        };
        let Ammunition { default: kind, carried, .. } = *ammunition;

        let script = self.compile_flight(table.get("flight"));
        let ops = &mut self.rules.patterns.ops;
        let entry = ops.next_id();
        if turn.is_some() {
            ops.add(face.clone());
        }
        let is_counted = volleys.map(|volleys| ops.add(Op::Repeat(volleys))).is_some();
        let each_volley = ops.next_id();
        if turn.is_none() {
            ops.add(face);
        }
        let chance = chance.map(|chance| (ops.add(Op::Return), chance));
        ops.add(Op::Repeat(count.clone()));
        let each_bullet =
            ops.add(Op::Fire(Box::new(Fire { launches: vec![launch], kind, script, carried })));
        ops.add(Op::Again(each_bullet));
        if let Some(turn) = turn {
            let value = Expr::binary(Subtract, turn, Expr::binary(Multiply, count, gap));
            ops.add(Op::Face(Quantity { mode: Mode::Sequence, value }));
        }
        let otherwise = ops.add(Op::Pause(every));
        if let Some((toss, chance)) = chance {
            ops[toss] = Op::If { value: Expr::binary(Subtract, chance, Expr::Rand), otherwise };
        }
        ops.add(if is_counted { Op::Again(each_volley) } else { Op::Jump(each_volley) });
        ops.add(Op::Return);
        Some(entry)
    }
}
