//! The work that tiny-skia does for one path. Curves are taken as the lines between their control
//! points, which are at least as long and turn back at least as often.

use usvg::tiny_skia_path::{
    IntRect, LineCap, LineJoin, Path, PathSegment, Point, Rect, Stroke, Transform,
};

/// Transforming a point, and making and sorting its edge.
pub const POINT: f64 = 40.0;
/// One edge on one row of pixels, with the run of pixels that it begins.
const EDGE_ROW: f64 = 80.0;
/// Two edges that share a row may cross, and then change places in a list.
const CROSSING: f64 = 2.0;
const SAMPLE_ROWS: f32 = 4.0;
/// A run of pixels is shaded this many at a time, however short it is.
const BATCH: f64 = 8.0;
const STROKED_PIECE: f64 = 150.0;
const DASH: f64 = 200.0;
/// Past this many pixels, `f32` can't meet the stroker's tolerance, and it subdivides on and on.
const IMPRECISE: f64 = 1e5;

/// The pixels of `bounds` that are on the `canvas`.
pub fn area(bounds: Rect, canvas: IntRect) -> f64 {
    let seen = bounds.intersect(&canvas.to_rect());
    seen.map_or(0.0, |seen| f64::from(seen.width() + 1.0) * f64::from(seen.height() + 1.0))
}

/// `path` is in the canvas's pixels, and `shading` is the work for each that it covers.
pub fn filling(path: &Path, canvas: IntRect, shading: f64) -> f64 {
    let row = |at: Point| (at.y.clamp(0.0, canvas.height() as f32) * SAMPLE_ROWS).round() as u32;
    let spans = legs(path).map(|[from, to]| [row(from).min(row(to)), row(from).max(row(to))]);
    let (mut tops, mut bottoms): (Vec<u32>, Vec<u32>) =
        spans.filter(|[top, bottom]| top < bottom).map(<(u32, u32)>::from).unzip();
    tops.sort_unstable();
    bottoms.sort_unstable();
    let (mut ended, mut pairs, mut rows) = (0, 0.0, 0.0);
    for (begun, (&top, &bottom)) in tops.iter().zip(&bottoms).enumerate() {
        ended += bottoms[ended..].iter().take_while(|&&end| end <= top).count();
        pairs += (begun - ended) as f64;
        rows += f64::from(bottom - top) / f64::from(SAMPLE_ROWS);
    }
    let area = area(path.bounds(), canvas);
    area * shading + rows * EDGE_ROW + rows.min(area) * BATCH * shading + pairs * CROSSING
}

/// The same for a line of up to a pixel's width, which is drawn a pixel at a time.
pub fn hairline(path: &Path, canvas: IntRect, shading: f64) -> f64 {
    let longest = f64::from(canvas.width().max(canvas.height()));
    let pixels = legs(path).map(|[from, to]| 2.0 + f64::from(from.distance(to)).min(longest));
    pixels.sum::<f64>() * (EDGE_ROW + BATCH * shading)
}

pub fn is_hairline(pen: &Stroke, Transform { sx, ky, kx, sy, .. }: Transform) -> bool {
    let rough_length = |x: f32, y: f32| x.abs().max(y.abs()) + x.abs().min(y.abs()) / 2.0;
    rough_length(sx * pen.width, ky * pen.width) <= 1.0
        && rough_length(kx * pen.width, sy * pen.width) <= 1.0
}

/// Finding the outline of a stroke that will be shown at `scale`.
pub fn stroking(path: &Path, pen: &Stroke, scale: f32) -> f64 {
    let bounds = path.bounds();
    let sides = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
    let reach =
        f64::from(sides.into_iter().map(f32::abs).fold(pen.width, f32::max)) * f64::from(scale);
    let of_curve =
        4.0 + (f64::from(pen.width * scale)).cbrt() + (reach / IMPRECISE).powi(2).min(1e7);
    let is_round = pen.line_join == LineJoin::Round || pen.line_cap == LineCap::Round;
    let of_line = if is_round { 2.0 } else { 1.0 };
    let pieces = path.segments().map(|segment| match segment {
        PathSegment::QuadTo(..) | PathSegment::CubicTo(..) => of_curve,
        _ => of_line,
    });
    STROKED_PIECE * pieces.sum::<f64>()
}

/// Cutting it into dashes and gaps of these `lengths`.
pub fn dashing(path: &Path, lengths: &[f32], scale: f32) -> f64 {
    let period: f64 = lengths.iter().copied().map(f64::from).sum();
    let dashes_a_unit = lengths.len() as f64 / 2.0 / period;
    let leg = |[from, to]: [Point; 2]| {
        let length = f64::from(from.distance(to));
        // A curve is first measured, in more steps the larger it is.
        DASH * (1.0 + length * dashes_a_unit) + POINT * (length * f64::from(scale)).sqrt()
    };
    // Each contour starts the list again, and its dashes of no length are drawn all the same.
    let contours = path.segments().filter(|it| matches!(it, PathSegment::MoveTo(_))).count();
    legs(path).map(leg).sum::<f64>() + POINT * (contours * lengths.len()) as f64
}

/// From each point to the next, with every contour closed.
fn legs(path: &Path) -> impl Iterator<Item = [Point; 2]> {
    let (mut first, mut last) = (Point::zero(), Point::zero());
    let steps = path.segments().chain([PathSegment::Close]).flat_map(move |segment| {
        let (from, start) = (last, first);
        let points = match segment {
            PathSegment::MoveTo(to) => {
                (first, last) = (to, to);
                return [[from, start], [to; 2], [to; 2]];
            }
            PathSegment::Close => [start; 3],
            PathSegment::LineTo(to) => [to; 3],
            PathSegment::QuadTo(control, to) => [control, to, to],
            PathSegment::CubicTo(one, other, to) => [one, other, to],
        };
        last = points[2];
        [[from, points[0]], [points[0], points[1]], [points[1], points[2]]]
    });
    steps.filter(|[from, to]| from != to)
}
