//! Text that shows formulas.

use super::Compiler;
use crate::reader::Value;
use wingmate_sim::rules::{Expr, PLACEHOLDER, Template, in_figures};

impl<'a> Compiler<'a> {
    /// After format 1, `{...}` is a formula, and `{{` and `}}` are braces.
    pub(super) fn template(&mut self, value: Value<'a>) -> Option<Template> {
        let mut rest = value.text()?;
        let mut template = Template::default();
        let plain = |text: &str| text.replace(PLACEHOLDER, "").replace("}}", "}");
        if self.reading.format == 1 {
            return Some(Template { text: rest.into(), ..template });
        }
        while let Some((before, after)) = rest.split_once('{') {
            template.text += &plain(before);
            if let Some(after) = after.strip_prefix('{') {
                template.text.push('{');
                rest = after;
                continue;
            }
            let Some((formula, after)) = after.split_once('}') else {
                return value.problem(
                    format!("`{}` has a `{{` that is never closed", value.key),
                    "close it, or write `{{` to show a brace",
                );
            };
            match self.parse(formula, value)? {
                Expr::Number(number) => template.text += &in_figures(number),
                expr => {
                    value.needs_format(2, "a formula in text");
                    template.text.push(PLACEHOLDER);
                    template.values.push(expr);
                }
            }
            rest = after;
        }
        template.text += &plain(rest);
        Some(template)
    }
}
