//! Variables, and the gauges that show them.

use super::{Condition, Expr, Id, LookId, Question, Template, Whom};
use alloc::string::String;

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub holder: Holder,
    /// Its place among the variables of such holders.
    pub slot: u32,
    pub start: Expr,
    pub least: Option<Expr>,
    pub most: Option<Expr>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Holder {
    #[default]
    Party,
    Player,
    Actor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub whom: Whom,
    pub variable: Id<Variable>,
    pub value: Expr,
}

/// A counter or a meter on the panel.
#[derive(Clone, Debug, Default)]
pub struct Gauge {
    pub title: String,
    pub look: Option<LookId>,
    pub text: Template,
    /// How full its bar is, from 0 to 1.
    pub meter: Option<Expr>,
    pub condition: Condition,
    /// Each player has one.
    pub is_personal: bool,
}

impl Assignment {
    /// Adds `amount` to what the variable holds.
    pub fn adding(whom: Whom, variable: Id<Variable>, amount: Expr) -> Assignment {
        let held = Expr::Ask(Question::Variable(whom, variable));
        Assignment { whom, variable, value: Expr::binary(super::Operator::Add, held, amount) }
    }
}
