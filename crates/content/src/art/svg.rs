//! Admits the part of SVG that refers to nothing outside the file and is quick to draw.

use super::{Image, Picture};
use crate::problem::{Report, Source};
use crate::xml;
use roxmltree::{Attribute, Node};
use std::collections::HashMap;

const MAX_BYTES: usize = 256 << 10;
/// Shapes in a picture, with each use of a reference counted.
const MAX_COATS: u64 = 4000;
const MAX_REFERENCE_DEPTH: usize = 64;
/// A blur costs about as much as this many shapes.
const COATS_PER_FILTER_STEP: u64 = 16;
/// A long outline costs as much as several shapes.
const BYTES_PER_COAT: usize = 500;

const SHAPES: [&str; 20] = [
    "svg",
    "g",
    "defs",
    "use",
    "path",
    "rect",
    "circle",
    "ellipse",
    "line",
    "polyline",
    "polygon",
    "linearGradient",
    "radialGradient",
    "stop",
    "clipPath",
    "mask",
    "filter",
    "title",
    "desc",
    "metadata",
];
const FILTER_STEPS: [&str; 9] = [
    "feGaussianBlur",
    "feDropShadow",
    "feOffset",
    "feFlood",
    "feBlend",
    "feComposite",
    "feColorMatrix",
    "feMerge",
    "feMergeNode",
];
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

pub fn read(source: Source, report: &Report) -> Option<Image> {
    if source.text.len() > MAX_BYTES {
        report.at(
            &source,
            0,
            format!("the picture is over {} KiB", MAX_BYTES >> 10),
            "simplify it, or use a PNG",
        );
        return None;
    }
    let document = xml::parse(&source, report)?;
    let root = document.root_element();
    let complain = |node: Node, cause: &str, mend: &str| {
        report.at(&source, xml::offset(&source, node), cause, mend)
    };
    if !root.has_tag_name((SVG_NAMESPACE, "svg")) {
        complain(
            root,
            "this is not an SVG picture",
            &format!("begin it with <svg xmlns=\"{SVG_NAMESPACE}\">"),
        );
        return None;
    }

    let mut ids: HashMap<&str, Node> = HashMap::new();
    for node in root.descendants().filter(is_drawn) {
        let name = node.tag_name().name();
        if !SHAPES.contains(&name) && !FILTER_STEPS.contains(&name) {
            let mend = "turn it into plain paths with their own attributes, or use a PNG";
            complain(node, &format!("<{name}> is not allowed in a pack's pictures"), mend);
        }
        if let Some(outside) = references(node).find(|target| !target.starts_with('#')) {
            complain(
                node,
                &format!("`{outside}` is outside this picture"),
                "refer only to ids, such as `#glow`",
            );
        }
        if node.attributes().any(is_dashed) {
            complain(
                node,
                "dashed strokes are not allowed: tiny dashes take long to draw",
                "turn the stroke into a path",
            );
        }
        if let Some(id) = node.attribute("id")
            && ids.insert(id, node).is_some()
        {
            complain(node, &format!("two elements have the id `{id}`"), "rename one");
        }
    }
    let mut coats = 0;
    if !count_coats(root, &ids, 0, &mut coats) {
        let cause = format!(
            "the picture has over {MAX_COATS} shapes, with each use of a reference counted"
        );
        complain(root, &cause, "simplify it, and make sure that nothing refers to itself");
    }
    let Some(size) = size_of(root) else {
        complain(root, "the picture has no size", "give <svg> a viewBox, such as \"0 0 48 48\"");
        return None;
    };
    Some(Image { size, coats, picture: Picture::Svg(source.text.trim_start().into()) })
}

/// Editors leave elements of their own, which the renderer skips.
fn is_drawn(node: &Node) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG_NAMESPACE)
}

fn is_dashed(attribute: Attribute) -> bool {
    let own = (attribute.name() == "stroke-dasharray").then_some(attribute.value());
    let styled = attribute.value().split("stroke-dasharray").skip(1);
    own.into_iter()
        .chain(styled)
        .any(|dashes| !dashes.trim_start_matches([':', ' ']).starts_with("none"))
}

fn references<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.attributes().flat_map(|attribute| {
        let link = (attribute.name() == "href").then_some(attribute.value());
        let urls =
            attribute.value().split("url(").skip(1).filter_map(|rest| rest.split(')').next());
        link.into_iter().chain(urls).map(|target| target.trim_matches([' ', '\t', '\n', '"', '\'']))
    })
}

/// False as soon as the count or the depth is over its limit.
fn count_coats(node: Node, ids: &HashMap<&str, Node>, depth: usize, coats: &mut u64) -> bool {
    let bytes: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
    let is_filter_step = FILTER_STEPS.contains(&node.tag_name().name());
    *coats +=
        if is_filter_step { COATS_PER_FILTER_STEP } else { 1 } + (bytes / BYTES_PER_COAT) as u64;
    let targets = references(node).filter_map(|target| ids.get(target.strip_prefix('#')?)).copied();
    let mut inner = node.children().filter(is_drawn).chain(targets);
    *coats <= MAX_COATS
        && depth < MAX_REFERENCE_DEPTH
        && inner.all(|inner| count_coats(inner, ids, depth + 1, coats))
}

/// `width` and `height` if they are lengths, or else the `viewBox`.
fn size_of(root: Node) -> Option<[u32; 2]> {
    const UNITS: [(&str, f32); 6] = [
        ("px", 1.0),
        ("mm", 96.0 / 25.4),
        ("cm", 96.0 / 2.54),
        ("in", 96.0),
        ("pt", 96.0 / 72.0),
        ("", 1.0),
    ];
    let pixels = |text: &str| {
        UNITS.iter().find_map(|(unit, pixels)| {
            Some((text.trim().strip_suffix(unit)?.parse::<f32>().ok()? * pixels).round() as u32)
        })
    };
    let given = || Some([pixels(root.attribute("width")?)?, pixels(root.attribute("height")?)?]);
    given().or_else(|| {
        let mut sides =
            root.attribute("viewBox")?.split([' ', ',']).filter(|part| !part.is_empty()).skip(2);
        Some([pixels(sides.next()?)?, pixels(sides.next()?)?])
    })
}
