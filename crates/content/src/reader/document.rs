//! One TOML file, parsed.

use super::node::Node;
use super::{Place, Value};
use crate::problem::{Report, Source};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Bounds all recursion over a file. The parser bounds brackets and dotted keys each by itself, and
/// one inside the other they go thousands deep.
const MAX_DEPTH: usize = 256;
/// The cause and the mend.
pub const NOT_UTF8: (&str, &str) = ("this is not UTF-8 text", "save the file as UTF-8");

pub struct Document<'a> {
    source: &'a Source,
    root: Spanned<DeValue<'a>>,
}

impl<'a> Document<'a> {
    pub fn parse(source: &'a Source, report: &Report) -> Option<Document<'a>> {
        if let Some(offset) = source.text.find(char::REPLACEMENT_CHARACTER) {
            report.at(source, offset, NOT_UTF8.0, NOT_UTF8.1);
            return None;
        }
        match DeTable::parse(&source.text) {
            Ok(table) => {
                let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
                if let Some(offset) = offset_past_depth(&root, MAX_DEPTH) {
                    let cause = format!("values are nested more than {MAX_DEPTH} deep");
                    report.at(source, offset, cause, "move the inner steps to [scripts]");
                    return None;
                }
                Some(Document { source, root })
            }
            Err(error) => {
                let offset = error.span().map_or(0, |span| span.start);
                let cause = format!("this is not valid TOML: {}", error.message());
                let line = source
                    .text
                    .get(offset..)
                    .and_then(|rest| rest.lines().next())
                    .unwrap_or_default();
                let mend = if line.contains(['\u{A0}', '“', '”']) {
                    "retype this line: it has a non-breaking space or a curly quote"
                } else if source.text.trim_start().starts_with("```") {
                    "remove the lines of backticks, which were copied with the text"
                } else if !source.text.contains('\n') && source.text.contains('\r') {
                    "save the file with Unix or Windows line endings"
                } else if error.message() == "duplicate key" {
                    "rename or remove one, or in a list such as `phases`, write `[[` and `]]`"
                } else {
                    "check the quotes, commas and brackets here"
                };
                report.at(source, offset, cause, mend);
                None
            }
        }
    }

    pub fn root(&'a self, report: &'a Report) -> Value<'a> {
        Value {
            node: Some(Node::Written(&self.root)),
            key: &self.source.path,
            place: Place::Offset(self.source, 0),
            declared: None,
            report,
        }
    }
}

/// Where the first value begins that is over so many `levels` inside `node`.
fn offset_past_depth(node: &Spanned<DeValue>, levels: usize) -> Option<usize> {
    let search = |inner: &Spanned<DeValue>| match levels {
        0 => Some(inner.span().start),
        _ => offset_past_depth(inner, levels - 1),
    };
    match node.get_ref() {
        DeValue::Table(table) => table.values().find_map(search),
        DeValue::Array(items) => items.iter().find_map(search),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crate::{PackFiles, compile_rules};

    #[test]
    fn dotted_keys_inside_brackets_cannot_nest_steps_without_bound() {
        let compile = |brackets: usize| {
            let open = format!("{{ {}steps = ", "steps.".repeat(49)).repeat(brackets);
            let steps = format!("{open}{{ wait = 1 }}{}", "}".repeat(brackets));
            let manifest = format!("format = 2\nname = 'a'\nplay = 'a'\nstages.a.steps = {steps}");
            let mut files = PackFiles::default();
            files.set("pack.toml", manifest).unwrap();
            compile_rules(&files).map(drop)
        };
        assert_eq!(compile(5), Ok(()));
        let refusal = compile(40).unwrap_err().to_string();
        assert!(refusal.starts_with("pack.toml:4: values are nested more than 256"), "{refusal}");
    }
}
