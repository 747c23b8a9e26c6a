//! How many segments usvg will make of a shape. It cuts an arc into more the larger its radius is.

use crate::art::{MAX_SIDE, Work};
use roxmltree::{Document, Node};
use svgtypes::{Length, LengthUnit, PathParser, PathSegment};

const SEGMENT: Work = 40;
/// Pixels in an inch, the longest of the absolute units.
const LARGEST_UNIT: f64 = 96.0;
/// An arc with a radius under this is a straight line.
const LEAST_RADIUS: f64 = 1e-5;

/// Empty for an element that is no shape.
#[derive(Default)]
pub struct Outline {
    pub segments: u64,
    /// Of making them.
    pub work: Work,
}

impl Outline {
    pub fn of(node: Node, relative_unit: f64) -> Outline {
        let values = |names: &'static [&str]| {
            node.attributes().filter(move |it| names.contains(&it.name())).map(|it| it.value())
        };
        let in_pixels = |length: Length| match length.unit {
            LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => length.number * relative_unit,
            _ => length.number * LARGEST_UNIT,
        };
        let mut outline = Outline::default();
        match node.tag_name().name() {
            "path" => values(&["d"]).for_each(|data| outline.add_path(data)),
            "polyline" | "polygon" => {
                // A corner takes at least four bytes.
                outline.add(2 + values(&["points"]).map(str::len).sum::<usize>() as u64 / 4);
            }
            "line" | "rect" | "circle" | "ellipse" => {
                let radii = values(&["r", "rx", "ry"]).filter_map(|radius| radius.parse().ok());
                outline.add(6);
                outline.add_arc(radii.map(in_pixels).fold(0.0, f64::max));
            }
            _ => {}
        }
        outline
    }

    fn add(&mut self, segments: u64) {
        self.segments += segments;
        self.work += segments * SEGMENT;
    }

    /// As kurbo cuts a whole turn. svgtypes then takes each piece off the front of a list.
    fn add_arc(&mut self, radius: f64) {
        let pieces = (11.2 * radius).powf(1.0 / 6.0).min(1e6) as u64 + 4;
        self.add(pieces);
        self.work += pieces * pieces;
    }

    fn add_path(&mut self, data: &str) {
        let (mut pen, mut start) = ([0.0; 2], [0.0; 2]);
        for segment in PathParser::from(data).map_while(Result::ok) {
            let from = pen;
            let origin = if segment.is_abs() { [0.0; 2] } else { from };
            pen = match segment {
                PathSegment::MoveTo { x, y, .. }
                | PathSegment::LineTo { x, y, .. }
                | PathSegment::CurveTo { x, y, .. }
                | PathSegment::SmoothCurveTo { x, y, .. }
                | PathSegment::Quadratic { x, y, .. }
                | PathSegment::SmoothQuadratic { x, y, .. }
                | PathSegment::EllipticalArc { x, y, .. } => [origin[0] + x, origin[1] + y],
                PathSegment::HorizontalLineTo { x, .. } => [origin[0] + x, from[1]],
                PathSegment::VerticalLineTo { y, .. } => [from[0], origin[1] + y],
                PathSegment::ClosePath { .. } => start,
            };
            match segment {
                PathSegment::MoveTo { .. } => start = pen,
                PathSegment::EllipticalArc { rx, ry, .. }
                    if rx.abs().min(ry.abs()) > LEAST_RADIUS =>
                {
                    // Radii that are too short to reach are both scaled up until they do.
                    let chord = (pen[0] - from[0]).hypot(pen[1] - from[1]);
                    let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
                    self.add_arc(long * (1.0 + chord / short));
                }
                _ => {}
            }
            self.add(1);
        }
    }
}

/// The most that 1%, 1em or 1ex can be, in pixels.
pub fn largest_relative_unit(document: &Document) -> f64 {
    let root = document.root_element();
    let is_viewport = |node: Node| node.has_tag_name("svg") || node.has_tag_name("symbol");
    // Font sizes and inner viewports can each multiply the last.
    if document.input_text().contains("font") || root.descendants().skip(1).any(is_viewport) {
        return 1e24;
    }
    let view_box = root.attribute("viewBox").and_then(|it| it.parse::<svgtypes::ViewBox>().ok());
    view_box.map_or(0.0, |it| it.w.max(it.h)).max(f64::from(MAX_SIDE))
}
