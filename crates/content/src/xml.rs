//! Parses XML from strangers: no entities, nothing fetched, and bounded size and depth.

use crate::problem::{Report, Source};
use roxmltree::{Document, Node, ParsingOptions};

const MAX_NODES: u32 = 100_000;
const MAX_DEPTH: usize = 48;

pub fn parse<'a>(source: &'a Source, report: &Report) -> Option<Document<'a>> {
    if let Some(offset) = source.text.find("<!ENTITY") {
        report.at(source, offset, "XML entities are not allowed", "write the value out in full");
        return None;
    }
    // Real files name an external DTD. With no resolver, it is never read.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, entity_resolver: None };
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
        document.descendants().find(|node| node.ancestors().nth(MAX_DEPTH).is_some())
    {
        let cause = format!("elements are nested more than {MAX_DEPTH} deep");
        report.at(source, offset(source, deep), cause, "flatten them, using references");
        return None;
    }
    Some(document)
}

/// Where `node` begins in the source.
pub fn offset(source: &Source, node: Node) -> usize {
    leading_space(source) + node.range().start
}

fn leading_space(source: &Source) -> usize {
    source.text.len() - source.text.trim_start().len()
}
