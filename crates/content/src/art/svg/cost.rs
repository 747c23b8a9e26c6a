//! What resvg will spend on a resolved picture at a given size: each pass, times its area. This
//! walks the tree as resvg's `render.rs` does, and has to be kept in step with it.

use super::{filter_cost, path_cost};
use crate::art::{MILLISECOND, raster};
use crate::image_file;
use std::collections::HashSet;
use usvg::filtra_types::Primitive;
use usvg::tiny_skia_path::{self as skia, IntRect, PathStroker, Transform};
use usvg::{
    BaseGradient, BlendMode, ClipPath, ColorInterpolation, Group, Image, ImageKind, Mask, Node,
    Paint, Path, Tree,
};

/// Outlines have to be stroked to be measured, so that is bounded by itself.
pub const MAX_MEASURING: f64 = 100.0 * MILLISECOND as f64;

// Work for each pixel.
const OUTPUT: f64 = 8.0;
const LAYER: f64 = 10.0;
const BLEND_MODE: f64 = 5.0;
const TURNED_LAYER: f64 = 30.0;
const CLIP_OR_MASK: f64 = 10.0;
const FLAT_COLOUR: f64 = 3.0;
const GRADIENT: f64 = 7.0;
const GRADIENT_STOP: f64 = 0.4;
const PATTERN: f64 = 60.0;

const GIF_BYTE: f64 = 30_000.0;
const LARGEST_GIF_FRAME: f64 = 150.0 * MILLISECOND as f64;

/// Setting up any one pass.
const PASS: f64 = 1500.0;
const NODE: f64 = 100.0;
const PIXEL_BYTES: f64 = 4.0;

/// They are floats, since a picture's sizes can be far past any integer's range.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// In the units of [`Work`](crate::art::Work).
    pub work: f64,
    /// The most that is held at once.
    pub bytes: f64,
    /// The work of finding this out.
    pub measuring: f64,
}

pub fn of(tree: &Tree, scale: Transform, [width, height]: [u32; 2]) -> Cost {
    let mut walk = Walk::default();
    let (left, top) = (-2 * width.cast_signed(), -2 * height.cast_signed());
    if let Some(pixels) = IntRect::from_xywh(0, 0, width, height)
        && let Some(filter_bounds) = IntRect::from_xywh(left, top, 5 * width, 5 * height)
    {
        let canvas = Canvas { pixels, filter_bounds, bytes: 0.0 };
        let canvas = walk.allocate(canvas, 2.0, OUTPUT);
        walk.children(tree.root(), scale, canvas);
    }
    let Cost { work, measuring, .. } = walk.cost;
    Cost { work: if walk.has_given_up() { f64::INFINITY } else { work + measuring }, ..walk.cost }
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Canvas {
    pixels: IntRect,
    /// A filtered layer is cut to this, and not to what shows.
    filter_bounds: IntRect,
    /// Of this one and all that wait for it.
    bytes: f64,
}

impl Canvas {
    fn area(self) -> f64 {
        f64::from(self.pixels.width()) * f64::from(self.pixels.height())
    }
}

#[derive(Default)]
struct Walk {
    cost: Cost,
    /// Groups whose bounds have been paid for. usvg keeps them.
    bounded: HashSet<*const Group>,
}

impl Walk {
    fn has_given_up(&self) -> bool {
        self.cost.measuring.is_nan() || self.cost.measuring > MAX_MEASURING
    }

    /// `None` if that is too much to go on with.
    fn measure(&mut self, work: f64) -> Option<()> {
        self.cost.measuring += work;
        (!self.has_given_up()).then_some(())
    }

    /// So many more `buffers` of the canvas's size, and a pass over them.
    fn allocate(&mut self, canvas: Canvas, buffers: f64, work_a_pixel: f64) -> Canvas {
        let bytes = canvas.bytes + buffers * PIXEL_BYTES * canvas.area();
        self.cost.bytes = self.cost.bytes.max(bytes);
        self.cost.work += PASS + work_a_pixel * canvas.area();
        Canvas { bytes, ..canvas }
    }

    fn children(&mut self, parent: &Group, transform: Transform, canvas: Canvas) {
        for node in parent.children() {
            if self.measure(NODE).is_none() {
                return;
            }
            match node {
                Node::Group(group) => {
                    let transform = transform.pre_concat(group.transform());
                    if group.should_isolate() {
                        self.layer(group, transform, canvas);
                    } else {
                        self.children(group, transform, canvas);
                    }
                }
                Node::Path(path) if path.is_visible() => {
                    self.fill(path, transform, canvas);
                    self.stroke(path, transform, canvas);
                }
                Node::Text(text) => self.children(text.flattened(), transform, canvas),
                Node::Image(image) if image.is_visible() => {
                    _ = self.image(image, transform, canvas)
                }
                Node::Path(_) | Node::Image(_) => {}
            }
        }
    }

    fn image(&mut self, image: &Image, transform: Transform, canvas: Canvas) -> Option<()> {
        use ImageKind::{GIF, JPEG, PNG, SVG, WEBP};
        let (file, passes) = match image.kind() {
            SVG(tree) => {
                let canvas = self.allocate(canvas, 1.0, LAYER);
                self.children(tree.root(), transform, canvas);
                return Some(());
            }
            // resvg decodes a GIF's frame, which may be larger than the GIF says.
            GIF(file) => {
                self.cost.work += (GIF_BYTE * file.len() as f64).min(LARGEST_GIF_FRAME);
                (file, 1.0)
            }
            JPEG(file) | WEBP(file) => (file, 2.0),
            PNG(file) => (file, 1.0),
        };
        self.measure(10.0 * PASS + file.len() as f64 / 4.0)?;
        let (size, _) = image_file::header(file).ok()?;
        self.cost.work += passes * raster::decoding_work(file, size) as f64;
        let pixels = f64::from(size[0]) * f64::from(size[1]);
        self.cost.bytes = self.cost.bytes.max(canvas.bytes + 2.0 * PIXEL_BYTES * pixels);
        let outline = skia::PathBuilder::from_rect(image.size().to_rect(0.0, 0.0)?);
        self.scan(&outline, path_cost::filling, PATTERN, transform, canvas)
    }

    /// A group that is drawn apart, and then laid on its parent. `None` where resvg skips it.
    fn layer(&mut self, group: &Group, transform: Transform, parent: Canvas) -> Option<()> {
        let is_filtered = !group.filters().is_empty();
        // A filtered layer is drawn upright, and turned afterwards.
        let mut turn = Transform::identity();
        if is_filtered {
            let Transform { sx, ky, kx, sy, .. } = transform;
            let (across, down) = (sx.hypot(ky), kx.hypot(sy));
            turn = Transform::from_row(sx / across, ky / across, kx / down, sy / down, 0.0, 0.0);
        }
        let upright = turn.invert()?;
        let filter_bounds = parent.filter_bounds.to_rect().transform(upright)?.round_out()?;
        let transform = upright.pre_concat(transform);

        self.pay_for_bounds(group)?;
        let bounds = group.layer_bounding_box()?.transform(transform)?;
        let (margin, limit) = if is_filtered { (0, filter_bounds) } else { (2, parent.pixels) };
        let corner = |at: f32| (at.floor() as i32).checked_sub(margin);
        let side = |length: f32| (length.ceil() as u32).max(1).checked_add_signed(2 * margin);
        let place = IntRect::from_xywh(
            corner(bounds.x())?,
            corner(bounds.y())?,
            side(bounds.width())?,
            side(bounds.height())?,
        )?
        .intersect(&limit)?;

        let canvas = Canvas {
            pixels: place.size().to_int_rect(0, 0),
            filter_bounds: filter_bounds.translate(-place.x(), -place.y())?,
            ..parent
        };
        let blending = if group.blend_mode() == BlendMode::Normal { 0.0 } else { BLEND_MODE };
        let canvas = self.allocate(canvas, 1.0, LAYER + blending);
        if !turn.is_identity() {
            let covered =
                place.to_rect().transform(turn).map(|it| path_cost::area(it, parent.pixels));
            self.cost.work += TURNED_LAYER * covered.unwrap_or(parent.area());
        }
        let transform = transform.post_translate(-place.x() as f32, -place.y() as f32);
        self.children(group, transform, canvas);
        for filter in group.filters() {
            self.measure(NODE * filter.nodes().len() as f64)?;
            let cost = filter_cost::of(filter, canvas.pixels.size());
            let canvas = Canvas { bytes: canvas.bytes + cost.bytes, ..canvas };
            let canvas = self.allocate(canvas, 0.0, 0.0);
            self.cost.work += cost.work;
            for step in filter.nodes() {
                if let Primitive::Image(content) = &step.primitive {
                    let corner = [step.subregion.x, step.subregion.y];
                    self.filter_image(content, corner, filter.rect(), transform, canvas);
                }
            }
        }
        group.clip_path().inspect(|clip| self.clip(clip, transform, canvas));
        group.mask().inspect(|mask| self.mask(mask, transform, canvas));
        Some(())
    }

    /// An `feImage` is placed from its subregion's corner, and cut to what of that is on the layer.
    fn filter_image(
        &mut self,
        content: &Group,
        [x, y]: [Option<f32>; 2],
        region: usvg::NonZeroRect,
        transform: Transform,
        canvas: Canvas,
    ) {
        let (across, down) = transform.get_scale();
        let left = x.unwrap_or(region.x()) * across + transform.tx;
        let top = y.unwrap_or(region.y()) * down + transform.ty;
        let transform = Transform::from_row(across, 0.0, 0.0, down, left, top);
        self.children(content, transform, Canvas { filter_bounds: canvas.pixels, ..canvas });
    }

    /// usvg strokes a group's paths, at their own scale, to find its bounds.
    fn pay_for_bounds(&mut self, group: &Group) -> Option<()> {
        if !self.bounded.insert(group) {
            return Some(());
        }
        group.clip_path().map_or(Some(()), |clip| self.pay_for_bounds(clip.root()))?;
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) => self.pay_for_bounds(inner),
            Node::Path(path) => self.measure(path.stroke().map_or(0.0, |stroke| {
                path_cost::stroking(path.data(), &stroke.to_tiny_skia(), 1.0)
            })),
            Node::Text(text) => self.pay_for_bounds(text.flattened()),
            Node::Image(_) => Some(()),
        })
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform, canvas: Canvas) {
        let canvas = self.allocate(canvas, 1.25, CLIP_OR_MASK);
        self.clip_shapes(clip.root(), transform.pre_concat(clip.transform()), canvas);
        clip.clip_path().inspect(|next| self.clip(next, transform, canvas));
    }

    fn clip_shapes(&mut self, parent: &Group, transform: Transform, canvas: Canvas) {
        for node in parent.children() {
            match node {
                _ if self.measure(NODE).is_none() => return,
                Node::Path(path) => self.fill(path, transform, canvas),
                Node::Group(group) => {
                    let (transform, mut canvas) = (transform.pre_concat(group.transform()), canvas);
                    if let Some(clip) = group.clip_path() {
                        canvas = self.allocate(canvas, 1.0, LAYER);
                        self.clip(clip, transform, canvas);
                    }
                    self.clip_shapes(group, transform, canvas);
                }
                Node::Text(text) => self.clip_shapes(text.flattened(), transform, canvas),
                Node::Image(_) => {}
            }
        }
    }

    fn mask(&mut self, mask: &Mask, transform: Transform, canvas: Canvas) {
        let canvas = self.allocate(canvas, 1.25, 2.0 * CLIP_OR_MASK);
        self.children(mask.root(), transform, canvas);
        mask.mask().inspect(|next| self.mask(next, transform, canvas));
    }

    fn fill(&mut self, path: &Path, transform: Transform, canvas: Canvas) {
        if let Some(fill) = path.fill() {
            let shading = self.paint(fill.paint(), transform, canvas);
            self.scan(path.data(), path_cost::filling, shading, transform, canvas);
        }
    }

    fn stroke(&mut self, path: &Path, transform: Transform, canvas: Canvas) -> Option<()> {
        let stroke = path.stroke()?;
        let (shading, pen) = (self.paint(stroke.paint(), transform, canvas), stroke.to_tiny_skia());
        let scale = PathStroker::compute_resolution_scale(&transform);
        let dashed;
        let mut line = path.data();
        if let Some((dash, lengths)) = pen.dash.as_ref().zip(stroke.dasharray()) {
            self.measure(path_cost::dashing(line, lengths, scale))?;
            dashed = line.dash(dash, scale)?;
            line = &dashed;
        }
        if path.rendering_mode().use_shape_antialiasing() && path_cost::is_hairline(&pen, transform)
        {
            return self.scan(line, path_cost::hairline, shading, transform, canvas);
        }
        self.measure(path_cost::stroking(line, &pen, scale))?;
        self.scan(&line.stroke(&pen, scale)?, path_cost::filling, shading, transform, canvas)
    }

    fn scan(
        &mut self,
        path: &skia::Path,
        work_of: fn(&skia::Path, IntRect, f64) -> f64,
        shading: f64,
        transform: Transform,
        canvas: Canvas,
    ) -> Option<()> {
        self.measure(path_cost::POINT * path.points().len() as f64)?;
        self.cost.work +=
            PASS + work_of(&path.clone().transform(transform)?, canvas.pixels, shading);
        Some(())
    }

    /// Pays for making `paint` ready, and gives its work for each pixel.
    fn paint(&mut self, paint: &Paint, transform: Transform, canvas: Canvas) -> f64 {
        match paint {
            Paint::Color(_) => FLAT_COLOUR,
            Paint::LinearGradient(gradient) => self.gradient(gradient),
            Paint::RadialGradient(gradient) => self.gradient(gradient),
            Paint::Pattern(pattern) => {
                // Its tile is drawn whole, and anew for each use.
                let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
                let (width, height) = (pattern.rect().width(), pattern.rect().height());
                let sides = [width * across, height * down].map(|side| side.round().min(1e9));
                if let Some(pixels) = IntRect::from_xywh(0, 0, sides[0] as u32, sides[1] as u32) {
                    let tile = self.allocate(Canvas { pixels, ..canvas }, 1.0, FLAT_COLOUR);
                    let scale = Transform::from_scale(sides[0] / width, sides[1] / height);
                    self.children(pattern.root(), scale, tile);
                }
                PATTERN
            }
        }
    }

    fn gradient(&mut self, gradient: &BaseGradient) -> f64 {
        // resvg gets linear light by adding stops in between.
        let each =
            if gradient.color_interpolation() == ColorInterpolation::LinearRGB { 32 } else { 1 };
        let stops = (each * gradient.stops().len()) as f64;
        self.cost.work += NODE * stops;
        GRADIENT + GRADIENT_STOP * stops
    }
}
