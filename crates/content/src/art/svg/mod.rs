//! SVG pictures. What one may hold is bounded by its cost, in two steps: `expansion` counts the work
//! of resolving it, and `cost` that of drawing what it resolves to.

mod cost;
mod drawing;
mod expansion;
mod filter_cost;
mod outline;
mod panics;
mod path_cost;
mod style_sheet;

pub use drawing::{Drawing, Fit, MAX_DRAWING_WORK};
pub use panics::unless_it_panics;

use super::{Image, MILLISECOND, Picture, Work};
use crate::problem::{Report, Source};
use crate::xml;
use expansion::{Meter, TooCostly};
use roxmltree::{Document, Node};

const MAX_BYTES: usize = 256 << 10;
/// For resolving each of a pack's pictures once.
pub const MAX_PACK_WORK: Work = 5000 * MILLISECOND;
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub const STAND_IN: &str = "so a plain shape stands in for it";

/// One that would take too long to resolve only warns, since its game can be played without it.
pub fn read(
    source: Source,
    work_left: &mut Work,
    report: &Report,
    warnings: &Report,
) -> Option<Image> {
    if source.text.len() > MAX_BYTES {
        report.at(
            &source,
            0,
            format!("the picture is over {} KiB", MAX_BYTES >> 10),
            "simplify it, or use a PNG",
        );
        return None;
    }
    let mut meter = Meter::default();
    let (measured, cause, mend) = if *work_left == 0 {
        (
            Err(TooCostly),
            "the pack's pictures together are too complex",
            "use fewer or simpler ones",
        )
    } else {
        (
            measure(&source, &mut meter, report),
            "the picture is too complex, with each use of a reference counted",
            "simplify it, and make sure that nothing refers to itself",
        )
    };
    *work_left = work_left.saturating_sub(meter.0.min(expansion::MAX_WORK));
    let Ok(size) = measured else {
        warnings.on_line(&source.path, 1, format!("{cause}, {STAND_IN}"), mend);
        return Some(Image { path: source.path, picture: Picture::TooCostly, size: [1; 2] });
    };
    let picture = Picture::Svg { text: source.text.trim_start().into(), resolving: meter.0 };
    Some(Image { path: source.path, picture, size: size? })
}

/// Counts the work of resolving it, and gives its size, unless it has a problem that hides that.
fn measure(
    source: &Source,
    meter: &mut Meter,
    report: &Report,
) -> Result<Option<[u32; 2]>, TooCostly> {
    expansion::count_text(&source.text, meter)?;
    let Some(document) = xml::parse(source, report) else { return Ok(None) };
    let Some(size) = check(source, &document, report) else { return Ok(None) };
    expansion::count_tree(&document, meter).map(|()| Some(size))
}

/// Reports what can't be drawn at all, and gives its size.
fn check(source: &Source, document: &Document, report: &Report) -> Option<[u32; 2]> {
    let root = document.root_element();
    let complain = |node: Node, cause: &str, mend: &str| {
        report.at(source, xml::offset(source, node), cause, mend)
    };
    if !root.has_tag_name((SVG_NAMESPACE, "svg")) {
        complain(
            root,
            "this is not an SVG picture",
            &format!("begin it with <svg xmlns=\"{SVG_NAMESPACE}\">"),
        );
        return None;
    }

    for node in root.descendants().filter(is_drawn) {
        let outside = references(node).find(|target| !target.starts_with('#'));
        match (node.tag_name().name(), outside) {
            ("text", _) => complain(node, "<text> can't be drawn", "turn the text into paths"),
            ("image", _) => complain(
                node,
                "<image> can't be drawn inside an SVG",
                "remove it, or export the whole picture as a PNG",
            ),
            // A link leads nowhere in a game.
            ("a", _) | (_, None) => {}
            (_, Some(outside)) => complain(
                node,
                &format!("`{outside}` is outside this picture"),
                "refer only to ids, such as `#glow`",
            ),
        }
    }
    size_of(root).or_else(|| {
        complain(root, "the picture has no size", "give <svg> a viewBox, such as \"0 0 48 48\"");
        None
    })
}

/// Editors leave elements of their own, which the renderer skips.
fn is_drawn(node: &Node) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG_NAMESPACE)
}

fn references<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    node.attributes().flat_map(|attribute| {
        let link = (attribute.name() == "href").then_some(attribute.value());
        let urls =
            attribute.value().split("url(").skip(1).filter_map(|rest| rest.split(')').next());
        link.into_iter().chain(urls).map(|target| target.trim_matches([' ', '\t', '\n', '"', '\'']))
    })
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
