//! Writes random text by the rules in `packs.grammar`, which explains its own notation.

use std::collections::HashMap;
use std::sync::LazyLock;
use wingmate_content::{formula_names, function_names};
use wingmate_sim::math::Random;

/// From here down each rule takes its first choice and leaves out its options, so that it ends.
const MAX_DEPTH: u32 = 9;
const NAME_RULE: &str = "built_in_name";

/// Each rule's choices, by its name.
static RULES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let rules = include_str!("packs.grammar").split("\n\n").filter(|text| !text.starts_with("//"));
    let parsed = rules.filter_map(|text| {
        let mut parts = text.split("\n| ");
        Some((parts.next()?, parts.map(str::trim_end).collect()))
    });
    let of_the_compiler =
        [(NAME_RULE, formula_names().collect()), ("any_function", function_names().collect())];
    parsed.chain(of_the_compiler).collect()
});

pub struct Grammar {
    pub random: Random,
    /// Half of the time, `built_in_name` gives one of these.
    pub favoured_names: Vec<&'static str>,
    /// The arena's type and the pack's format. `rule/case` takes the place of `rule`.
    cases: [&'static str; 2],
    text: String,
}

impl Grammar {
    pub fn new(random: Random, cases: [&'static str; 2]) -> Grammar {
        Grammar { random, favoured_names: Vec::new(), cases, text: String::new() }
    }

    pub fn expand(&mut self, rule: &str) -> String {
        self.write_rule(rule, 0);
        std::mem::take(&mut self.text)
    }

    /// `None` if there is no such rule.
    pub fn try_expand(&mut self, rule: &str) -> Option<String> {
        self.choices(rule).map(|_| self.expand(rule))
    }

    fn choices(&self, rule: &str) -> Option<&'static [&'static str]> {
        let own = self.cases.iter().find_map(|case| RULES.get(format!("{rule}/{case}").as_str()));
        own.or(RULES.get(rule)).map(Vec::as_slice)
    }

    fn write_rule(&mut self, name: &str, depth: u32) {
        let choices = self.choices(name).unwrap_or_else(|| panic!("no rule `{name}`"));
        let is_favoured =
            name == NAME_RULE && !self.favoured_names.is_empty() && self.random.below(2) == 0;
        let choices = if is_favoured { &self.favoured_names } else { choices };
        let choice = if depth < MAX_DEPTH { self.random.below(choices.len() as u32) } else { 0 };
        self.write(choices[choice as usize], depth + 1);
    }

    fn write(&mut self, mut template: &str, depth: u32) {
        while let Some(at) = template.find(['@', '#', '`']) {
            self.text.push_str(&template[..at]);
            let rest = &template[at + 1..];
            template = match template.as_bytes()[at] {
                b'@' => self.write_reference(rest, depth),
                b'#' => self.write_number(rest),
                _ => self.write_option(rest, depth),
            };
        }
        self.text.push_str(template);
    }

    /// Each of these three returns what follows its own piece of the template.
    fn write_reference<'t>(&mut self, template: &'t str, depth: u32) -> &'t str {
        let (name, rest) = split_while(template, |c| c.is_ascii_lowercase() || c == '_');
        let (times, rest) = rest.strip_prefix('^').map_or((1, rest), |range| self.draw(range));
        (0..times).for_each(|_| self.write_rule(name, depth));
        rest
    }

    fn write_number<'t>(&mut self, template: &'t str) -> &'t str {
        let (number, rest) = self.draw(template);
        self.text.push_str(&number.to_string());
        rest
    }

    fn write_option<'t>(&mut self, template: &'t str, depth: u32) -> &'t str {
        let (option, rest) = template.split_once('`').expect("backticks come in pairs");
        if depth < MAX_DEPTH && self.random.below(3) == 0 {
            self.write(option, depth);
        }
        rest
    }

    /// Reads `N` or `LOW..HIGH`.
    fn draw<'t>(&mut self, template: &'t str) -> (i32, &'t str) {
        let number = |text: &'t str| {
            let (digits, rest) = split_while(text, |c| c.is_ascii_digit() || c == '-');
            (digits.parse::<i32>().expect("a number follows `#`, `^` and `..`"), rest)
        };
        let (low, rest) = number(template);
        let (high, rest) = rest.strip_prefix("..").map_or((low, rest), number);
        (low + self.random.below(high.abs_diff(low) + 1).cast_signed(), rest)
    }
}

fn split_while(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !belongs(c)).unwrap_or(text.len()))
}
