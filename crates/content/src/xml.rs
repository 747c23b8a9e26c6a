//! Parses XML from strangers: nothing fetched, and bounded size and depth.

use crate::problem::{Report, Source};
use roxmltree::{Document, Node, ParsingOptions};

pub struct Limits {
    pub nodes: u32,
    pub depth: usize,
    /// What its entities may come to, written out. With 0 it may declare none.
    pub entity_bytes: usize,
}

pub const OF_PATTERNS: Limits = Limits { nodes: 100_000, depth: 48, entity_bytes: 0 };

pub fn parse<'a>(source: &'a Source, limits: &Limits, report: &Report) -> Option<Document<'a>> {
    if let Some(offset) = source.text.find("<!ENTITY")
        && entity_bytes(&source.text).is_none_or(|bytes| bytes >= limits.entity_bytes)
    {
        let which =
            if limits.entity_bytes == 0 { "" } else { " that are long, nested or hold tags" };
        report.at(
            source,
            offset,
            format!("XML entities{which} are not allowed"),
            "write the value out in full",
        );
        return None;
    }
    // Real files name an external DTD. With no resolver, it is never read.
    let options =
        ParsingOptions { allow_dtd: true, nodes_limit: limits.nodes, entity_resolver: None };
    let document = match Document::parse_with_options(source.text.trim_start(), options) {
        Ok(document) => document,
        Err(error) => {
            let skipped = source.text[..leading_space(source)].matches('\n').count();
            let line = error.pos().row as usize + skipped;
            let mend = "check that every tag and quote is closed, and that the file is XML";
            report.on_line(&source.path, line, format!("this is not valid XML: {error}"), mend);
            return None;
        }
    };
    if let Some(deep) =
        document.descendants().find(|node| node.ancestors().nth(limits.depth).is_some())
    {
        let cause = format!("elements are nested more than {} deep", limits.depth);
        report.at(source, offset(source, deep), cause, "flatten them, using references");
        return None;
    }
    Some(document)
}

/// At most. `None` unless each is plain text, as Illustrator's names for namespaces are.
pub fn entity_bytes(text: &str) -> Option<usize> {
    let longest = text.split("<!ENTITY").skip(1).try_fold(0, |longest, declaration| {
        let (quote, rest) = declaration[declaration.find(['"', '\''])?..].split_at(1);
        let (value, _) = rest.split_once(quote)?;
        (!value.contains(['<', '&'])).then(|| longest.max(value.len()))
    })?;
    // Each use also looks through the declarations.
    Some((longest + text.matches("<!ENTITY").count()).saturating_mul(text.matches('&').count()))
}

/// Where `node` begins in the source.
pub fn offset(source: &Source, node: Node) -> usize {
    leading_space(source) + node.range().start
}

fn leading_space(source: &Source) -> usize {
    source.text.len() - source.text.trim_start().len()
}
