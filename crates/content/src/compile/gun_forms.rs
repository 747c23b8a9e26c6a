//! The short gun forms. Each compiles to the ops that the same pattern in BulletML would.

use crate::bulletml::Ammunition;
use crate::reader::Fields;
use wingmate_sim::Period;
use wingmate_sim::math::Real;
use wingmate_sim::rules::Operator::{Add, Divide, Multiply, Remainder, Subtract};
use wingmate_sim::rules::{Course, Expr, Fire, Id, Mode, Op, Quantity, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Ring,
    Spiral,
    Fan,
    Aimed,
}

pub const FORMS: [(&str, Form); 4] =
    [("ring", Form::Ring), ("spiral", Form::Spiral), ("fan", Form::Fan), ("aimed", Form::Aimed)];

fn number(whole: i32) -> Expr {
    Expr::Number(Real::from_num(whole))
}

/// The bullets that leave together.
struct Volley {
    count: Expr,
    /// Degrees from one bullet to the next.
    gap: Expr,
    /// Degrees from the gun's direction to the first bullet.
    first: Expr,
}

fn read_volley(table: &Fields, form: Form) -> Volley {
    let value = table.get("count");
    let count =
        value.formula(1..=100_000).unwrap_or(number(if form == Form::Ring { 16 } else { 1 }));
    if uses_rand(&count) {
        value.complain(
            "`count` can't use `$rand`",
            "use `$rank` alone, or write the gun in BulletML",
        );
    }
    // Rounded down as `Repeat` will do it, so that a ring closes.
    let nudged = Expr::binary(Add, count, Expr::Number(Expr::NUDGE));
    let count = Expr::binary(Subtract, nudged.clone(), Expr::binary(Remainder, nudged, number(1)));
    if matches!(form, Form::Ring | Form::Spiral) {
        return Volley {
            gap: Expr::binary(Divide, number(360), count.clone()),
            first: number(0),
            count,
        };
    }
    let gap = table.get("gap").formula(0..=360).unwrap_or(number(12));
    let width =
        Expr::binary(Multiply, gap.clone(), Expr::binary(Subtract, count.clone(), number(1)));
    Volley { first: Expr::binary(Divide, width, number(-2)), gap, count }
}

fn uses_rand(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(_, sides) => sides.iter().any(uses_rand),
        _ => *expr == Expr::Rand,
    }
}

/// Appends the gun's program to `ops`, and returns where it starts.
pub fn compile(table: &Fields, ammunition: &Ammunition, ops: &mut Table<Op>) -> Option<Id<Op>> {
    let Some(form) = table.require("form").choice(&FORMS) else {
        table.excuse_the_rest();
        return None;
    };
    let Volley { count, gap, first } = read_volley(table, form);
    let aimed = table.get("aim").flag().unwrap_or(form == Form::Aimed);
    let direction =
        table.get("direction").formula(-360..=360).unwrap_or(number(if aimed { 0 } else { 180 }));
    let turn =
        table.get("turn").formula(-360..=360).or((form == Form::Spiral).then_some(number(6)));
    let speed = table.get("speed").speed_formula().unwrap_or(number(3));
    let volleys = table.get("volleys").formula(1..=100_000);
    let every = table.get("every").time_formula().unwrap_or(number(30));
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
    let course = Course {
        params: None,
        speed: Some(Quantity { mode: Mode::Absolute, value: speed }),
        direction: Some(Quantity { mode: Mode::Sequence, value: gap.clone() }),
    };
    let Ammunition { default: kind, carried, .. } = *ammunition;

    let entry = ops.next_id();
    if turn.is_some() {
        ops.add(face.clone());
    }
    let is_counted = volleys.map(|volleys| ops.add(Op::Repeat(volleys))).is_some();
    let each_volley = ops.next_id();
    if turn.is_none() {
        ops.add(face);
    }
    let chance = table.get("chance").formula(0..=1).map(|chance| (ops.add(Op::Return), chance));
    ops.add(Op::Repeat(count.clone()));
    let each_bullet =
        ops.add(Op::Fire(Box::new(Fire { courses: vec![course], kind, script: None, carried })));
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
