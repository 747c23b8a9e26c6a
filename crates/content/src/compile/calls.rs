//! Scripts' parameters, and the calls that give them.

use super::Compiler;
use crate::expression::is_name;
use crate::reader::Value;
use wingmate_sim::math::Real;
use wingmate_sim::rules::{Command, Expr, MAX_PARAMS, Numbers};

/// Each one's name in lower case, and its default.
pub type Params = Vec<(String, Option<Real>)>;

impl<'a> Compiler<'a> {
    pub(super) fn read_params(&mut self, value: Value<'a>) -> Params {
        let listed: Vec<_> = match value.is_table() {
            true => value
                .entries()
                .into_iter()
                .map(|it| (it.key, self.fixed(it).map(Numbers::real)))
                .collect(),
            false => value.items().into_iter().filter_map(|it| Some((it.text()?, None))).collect(),
        };
        let mut params = Params::new();
        for (name, default) in value.keep_to(MAX_PARAMS, listed) {
            let name = name.to_lowercase();
            if !is_name(&name) || params.iter().any(|(other, _)| *other == name) {
                value.complain(
                    format!("`{name}` can't be a parameter's name"),
                    "use letters, digits and `_`, and each name once",
                );
            }
            params.push((name, default));
        }
        params
    }

    /// `with` gives its parameters.
    pub(super) fn read_call(&mut self, name: Value<'a>, with: Value<'a>) -> Option<Command> {
        let script = self.scripts.find(name)?;
        let (params, given) =
            (self.params_of.get(&script.0).cloned().unwrap_or_default(), with.entries());
        let is_for = |entry: &Value, param: &str| entry.key.to_lowercase() == param;
        let is_unknown = |entry: &&Value| !params.iter().any(|(param, _)| is_for(entry, param));
        if let Some(entry) = given.iter().find(is_unknown) {
            let known = params.iter().map(|(param, _)| param.as_str());
            let mend = entry.report.suggest(entry.key, known, "add it to the script's `params`");
            return entry
                .problem(format!("`{}` has no parameter `{}`", name.text()?, entry.key), mend);
        }
        let value = |(param, default): &(String, Option<Real>)| match given
            .iter()
            .find(|it| is_for(it, param))
        {
            Some(&entry) => self.expr(entry),
            None => default.map(Expr::Number).or_else(|| {
                name.problem(
                    format!("`{}` needs a value for `{param}`", name.text()?),
                    format!("add `with = {{ {param} = ... }}`"),
                )
            }),
        };
        let values: Option<Vec<Expr>> = params.iter().map(value).collect();
        Some(if params.is_empty() {
            Command::Call(script)
        } else {
            Command::CallWith(script, values?)
        })
    }
}
