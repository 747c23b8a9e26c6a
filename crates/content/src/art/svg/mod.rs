//! SVG pictures. What one may hold is bounded by its cost, in two steps: `expansion` counts the work
//! of resolving it, and `cost` that of drawing what it resolves to.

mod cost;
mod drawing;
mod embedded;
mod expansion;
mod filter_cost;
mod outline;
mod path_cost;
mod style_sheet;
mod text;

pub use drawing::{Drawing, Fit, MAX_DRAWING_WORK};

use super::{Image, MILLISECOND, Picture, Work};
use crate::PackFiles;
use crate::problem::{Report, Source};
use crate::xml;
use expansion::{Meter, TooCostly};
use roxmltree::{Document, Node};

const MAX_BYTES: usize = 16 << 20;
const XML_LIMITS: xml::Limits =
    xml::Limits { nodes: 1_000_000, depth: expansion::MAX_DEPTH, entity_bytes: MAX_BYTES };
/// For resolving each of a pack's pictures once.
pub const MAX_PACK_WORK: Work = 5000 * MILLISECOND;
const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
/// Of one that gives none. It is then as large as what it draws.
const UNKNOWN_SIZE: [u32; 2] = [0; 2];
pub const STAND_IN: &str = "so a plain shape stands in for it";

/// One that would take too long to resolve only warns, since its game can be played without it.
pub fn read(
    mut source: Source,
    files: &PackFiles,
    work_left: &mut Work,
    report: &Report,
    warnings: &Report,
) -> Option<Image> {
    if source.text.len() > MAX_BYTES {
        let cause = format!("the picture is over {} MiB", MAX_BYTES >> 20);
        report.at(&source, 0, cause, "simplify it, or use a PNG");
        return None;
    }
    let (mut meter, mut linked) = (Meter::default(), Vec::new());
    let (measured, cause, mend) = if *work_left == 0 {
        (
            Err(TooCostly),
            "the pack's pictures together are too complex",
            "use fewer or simpler ones",
        )
    } else {
        (
            embedded::embed_links(&mut source, files, &mut linked, &mut meter)
                .and_then(|()| measure(&source, &mut meter, report, warnings)),
            "the picture is too complex, with each use of a reference counted",
            "simplify it, and make sure that nothing refers to itself",
        )
    };
    *work_left = work_left.saturating_sub(meter.0.min(expansion::MAX_WORK));
    let Ok(size) = measured else {
        warnings.on_line(&source.path, 1, format!("{cause}, {STAND_IN}"), mend);
        return Some(Image {
            path: source.path,
            picture: Picture::TooCostly,
            size: [1; 2],
            linked,
        });
    };
    let (text, mut size) = (source.text.trim_start(), size?);
    if size == UNKNOWN_SIZE
        && let Some(drawing) = Drawing::resolve(text, Default::default())
    {
        *work_left = work_left.saturating_sub(drawing.inner_work);
        size = drawing.tree.size().to_int_size().dimensions().into();
    }
    let picture = Picture::Svg { text: text.into(), resolving: meter.0 };
    Some(Image { path: source.path, picture, size, linked })
}

/// Counts the work of resolving it, and gives its size, unless it has a problem that hides that.
fn measure(
    source: &Source,
    meter: &mut Meter,
    report: &Report,
    warnings: &Report,
) -> Result<Option<[u32; 2]>, TooCostly> {
    expansion::count_text(&source.text, meter)?;
    let Some(document) = xml::parse(source, &XML_LIMITS, report) else { return Ok(None) };
    let root = document.root_element();
    if root.tag_name().name() != "svg" || !is_drawn(&root) {
        let mend = format!("begin it with <svg xmlns=\"{SVG_NAMESPACE}\">");
        report.at(source, xml::offset(source, root), "this is not an SVG picture", mend);
        return Ok(None);
    }
    warn_of_other_files(source, &document, warnings);
    expansion::count_tree(&document, meter)?;
    Ok(Some(size_of(root).unwrap_or(UNKNOWN_SIZE)))
}

fn warn_of_other_files(source: &Source, document: &Document, warnings: &Report) {
    // A link leads nowhere in a game, and a picture may be hidden, which only resolving shows.
    let is_apart =
        |node: &Node| matches!(node.tag_name().name(), "a" | "image" | "feImage" | "color-profile");
    for node in document.descendants().filter(|node| is_drawn(node) && !is_apart(node)) {
        if let Some(outside) =
            references(node).find(|it| !it.starts_with('#') && !it.starts_with("data:"))
        {
            let cause = format!("`{outside}` is outside this picture, so it is left out");
            warnings.at(
                source,
                xml::offset(source, node),
                cause,
                "refer only to ids, such as `#glow`",
            );
        }
    }
}

/// Editors leave elements of their own, which the renderer skips.
fn is_drawn(node: &Node) -> bool {
    node.is_element() && node.tag_name().namespace().is_none_or(|space| space == SVG_NAMESPACE)
}

fn references<'a>(node: Node<'a, '_>) -> impl Iterator<Item = &'a str> {
    let is_ours = |it: &roxmltree::Attribute| it.namespace().is_none() || it.name() == "href";
    node.attributes().filter(is_ours).flat_map(|attribute| {
        let link = (attribute.name() == "href").then_some(attribute.value());
        let urls =
            attribute.value().split("url(").skip(1).filter_map(|rest| rest.split(')').next());
        link.into_iter().chain(urls).map(|target| target.trim_matches([' ', '\t', '\n', '"', '\'']))
    })
}

/// `width` and `height` if they are lengths, or else the `viewBox`.
fn size_of(root: Node) -> Option<[u32; 2]> {
    const UNITS: [(&str, f32); 7] = [
        ("px", 1.0),
        ("mm", 96.0 / 25.4),
        ("cm", 96.0 / 2.54),
        ("in", 96.0),
        ("pt", 96.0 / 72.0),
        ("pc", 16.0),
        ("", 1.0),
    ];
    let pixels = |text: &str| {
        UNITS.iter().find_map(|(unit, pixels)| {
            Some((text.trim().strip_suffix(unit)?.parse::<f32>().ok()? * pixels).round().max(1.0)
                as u32)
        })
    };
    let given = || Some([pixels(root.attribute("width")?)?, pixels(root.attribute("height")?)?]);
    given().or_else(|| {
        let mut sides = root
            .attribute("viewBox")?
            .split([' ', ',', '\t', '\n'])
            .filter(|part| !part.is_empty())
            .skip(2);
        Some([pixels(sides.next()?)?, pixels(sides.next()?)?])
    })
}
