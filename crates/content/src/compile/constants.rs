//! Names for numbers and for formulas. One may use others, in any order.

use super::Compiler;
use crate::expression::is_in_name;
use crate::reader::Value;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Expr, Id};

const MAX_DEPTH: usize = 16;

impl<'a> Compiler<'a> {
    pub(super) fn define_constants(&mut self) {
        for definition in self.constants.definitions() {
            // Until it is read, it is something that no constant may use.
            let id = self.constant_values.add(Expr::Rand);
            self.constants.bind(definition, id);
        }
        self.define_in_order_of_use(false);
    }

    /// They can ask for a ship or a mode, whose order a constant can give.
    pub(super) fn define_named_formulas(&mut self) {
        self.define_in_order_of_use(true);
    }

    fn define_in_order_of_use(&mut self, are_formulas: bool) {
        let definitions = self.constants.definitions();
        let uses = |it: &Value<'a>| {
            let words = it.formula_text().unwrap_or_default().split(|it| !is_in_name(it));
            words.filter_map(|word| self.constants.id_of(word)).map(Id::index).collect::<Vec<_>>()
        };
        let uses: Vec<_> = definitions.iter().map(uses).collect();
        let is_formula = |it: &Value| it.declared_key().is_some_and(|it| it.live_since.is_some());
        let mut is_due: Vec<_> =
            definitions.iter().map(|it| is_formula(it) == are_formulas).collect();
        for _ in 0..MAX_DEPTH {
            for (place, &definition) in definitions.iter().enumerate() {
                if is_due[place] && !uses[place].iter().any(|&other| is_due[other]) {
                    self.constant_values[Id::new(place as u32)] =
                        self.expr(definition).unwrap_or(Expr::Number(Real::ZERO));
                    is_due[place] = false;
                }
            }
        }
        for (count, place) in (0..is_due.len()).filter(|&place| is_due[place]).enumerate() {
            self.constant_values[Id::new(place as u32)] = Expr::Number(Real::ZERO);
            if count == 0 {
                let cause = format!("these names go round in a circle, or over {MAX_DEPTH} deep");
                definitions[place].complain(cause, "write a plain number for one of them");
            }
        }
    }
}
