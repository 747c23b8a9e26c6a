//! The gauges beside the field.

use super::Compiler;
use super::vocabulary::Context;
use crate::reader::{Fields, Value};
use wingmate_sim::rules::{Expr, Gauge, Holder, Question, Whom};

impl<'a> Compiler<'a> {
    pub(super) fn define_panel(&mut self, gauges: Value<'a>) {
        for gauge in gauges.list() {
            let context = Context { lacks_actor: true, ..Context::default() };
            let gauge = gauge.fields(|table| self.within(context, |it| it.read_gauge(table)));
            self.rules.panel.extend(gauge);
        }
    }

    fn read_gauge(&mut self, table: &Fields<'a>) -> Gauge {
        let gauge = Gauge {
            title: table.get("title").text().unwrap_or_default().into(),
            look: table.get("look").given().map(|look| self.look(look, "")),
            text: self.template(table.get("text")).unwrap_or_default(),
            meter: self.expr(table.get("meter")),
            condition: self.guard(table).unwrap_or_default(),
            is_personal: false,
        };
        let tests = gauge.condition.0.iter().map(|(test, _)| test);
        let is_personal = gauge
            .text
            .values
            .iter()
            .chain(&gauge.meter)
            .chain(tests)
            .any(|it| self.is_about_a_player(it));
        Gauge { is_personal, ..gauge }
    }

    fn is_about_a_player(&self, expr: &Expr) -> bool {
        let is_player = |whom| matches!(whom, Whom::Own | Whom::Player);
        match *expr {
            Expr::Total(_) => false,
            Expr::Ask(Question::Variable(_, id)) => {
                self.rules.variables[id].holder == Holder::Player
            }
            Expr::Ask(Question::Property(whom, _)) => is_player(whom),
            Expr::Ask(Question::Distance(a, b) | Question::Direction(a, b)) => {
                is_player(a) || is_player(b)
            }
            Expr::Ask(Question::Holds(_) | Question::Flies(_)) => true,
            _ => expr.parts().iter().any(|part| self.is_about_a_player(part)),
        }
    }
}
