//! Which elements and attributes may stand where.

use crate::problem::{Report, Source, likeness};
use crate::xml;
use roxmltree::Node;

pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub fn allowed_children(parent: &str) -> &'static [&'static str] {
    match parent {
        "bulletml" => &["action", "bullet", "fire"],
        "action" => &[
            "fire",
            "fireRef",
            "wait",
            "repeat",
            "changeSpeed",
            "changeDirection",
            "accel",
            "vanish",
            "action",
            "actionRef",
        ],
        "bullet" => &["direction", "speed", "action", "actionRef"],
        "fire" => &["direction", "speed", "bullet", "bulletRef"],
        "repeat" => &["times", "action", "actionRef"],
        "changeDirection" => &["direction", "term"],
        "changeSpeed" => &["speed", "term"],
        "accel" => &["horizontal", "vertical", "term"],
        "actionRef" | "bulletRef" | "fireRef" => &["param"],
        _ => &[],
    }
}

/// Other engines add attributes of their own, so only what looks like a slip is reported.
pub fn warn_of_attributes(source: &Source, root: Node, warnings: &Report) {
    const ATTRIBUTES: [&str; 2] = ["label", "type"];
    for node in root.descendants() {
        let unread = node.attributes().map(|attribute| attribute.name());
        for written in unread.filter(|written| !ATTRIBUTES.contains(written)) {
            let mend = match ATTRIBUTES.iter().find_map(|known| likeness(written, known)) {
                Some((_, known)) => format!("write `{known}`"),
                None if allowed_children(name(node)).contains(&written) => {
                    format!("put a <{written}> element inside it")
                }
                None => continue,
            };
            let cause = format!("the attribute `{written}` of <{}> does nothing", name(node));
            warnings.at(source, xml::offset(source, node), cause, mend);
        }
    }
}

/// Such as a number whose `<wait>` was left off.
pub fn warn_of_stray_text(source: &Source, root: Node, warnings: &Report) {
    for node in root.descendants().filter(Node::is_text) {
        let parent = node.parent_element().map_or("", name);
        let first_word = node.text().and_then(|text| text.split_whitespace().next());
        if let Some(word) = first_word.filter(|_| !allowed_children(parent).is_empty()) {
            let offset = xml::offset(source, node);
            let blank = source.text[offset..].len() - source.text[offset..].trim_start().len();
            let cause = format!("the text `{word:.40}` in <{parent}> does nothing");
            warnings.at(source, offset + blank, cause, "put it inside an element, or a comment");
        }
    }
}

pub fn is_standard(element: &str) -> bool {
    let parents = ["bulletml", "action", "fire", "repeat", "accel", "fireRef"];
    element == "bulletml"
        || parents.iter().any(|parent| allowed_children(parent).contains(&element))
}
