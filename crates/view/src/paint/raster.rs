//! Turns pictures into pixels, at the size that they will be shown.

use super::Colour;
use glam::{IVec2, Vec2, ivec2, vec2};
use image::{RgbaImage, imageops};
use resvg::tiny_skia::{ColorU8, FilterQuality, IntRect, Pixmap, PixmapPaint, Transform};
use wingmate_content::art::{Drawing, Image, Picture, Work};
use wingmate_content::unless_it_panics;

pub use wingmate_content::art::LARGEST_SIDE;

/// An opacity under this goes unnoticed on something small.
pub const FAINTEST: u8 = 16;

/// Copying or shrinking one.
const PIXEL: Work = 10;

/// The work that one picture may take.
#[derive(Clone, Copy)]
pub struct WorkLimit {
    /// To be drawn with all its pixels.
    pub whole: Work,
    /// To be drawn with fewer, if that isn't enough.
    pub coarse: Work,
}

impl WorkLimit {
    pub const FULL: WorkLimit = WorkLimit { whole: Work::MAX, coarse: Work::MAX };
}

/// The work that it took.
#[derive(Default)]
pub struct RasterCost {
    pub work: Work,
    /// What it would take with all its pixels, if it didn't get them.
    pub full_work: Option<Work>,
}

/// The built-in pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Glow,
    Ring,
    Dot,
    Disc,
    /// A disc with a dark edge, which no tint lightens.
    Rimmed,
    Sparkle,
    /// Four, in a square.
    Clouds,
    Shard,
    /// Rings and marks, as on a dial.
    Seal,
    /// Stands in for a bullet that has no art.
    Orb,
    /// Stands in for a craft that has no art.
    Hull,
    Bomb,
    Triangle,
    Diamond,
    Square,
    Cross,
    Play,
    Pause,
    Step,
    Skip,
    Skull,
    Crown,
    Heart,
    Lock,
}

/// Rows of RGBA from the top, not premultiplied.
#[derive(Clone)]
pub struct Bitmap {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    /// A pack's picture as it is shown at `size`, whatever that costs.
    #[cfg(feature = "test-support")]
    pub fn of(image: &Image, size: Vec2) -> Option<Bitmap> {
        image_within(image, resolution(image, size, LARGEST_SIDE), Colour::WHITE, WorkLimit::FULL).0
    }

    fn from_pixmap(pixmap: Pixmap) -> Bitmap {
        let (width, height) = (pixmap.width(), pixmap.height());
        Bitmap { width, height, pixels: pixmap.take_demultiplied().as_chunks().0.to_vec() }
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        vec2(self.width as f32, self.height as f32)
    }

    /// With its edge repeated once all round, so that filtering never reads a neighbour.
    pub fn with_border(&self) -> Bitmap {
        let (width, height) = (self.width + 2, self.height + 2);
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            let row = &self.pixels[((y.clamp(1, self.height) - 1) * self.width) as usize..]
                [..self.width as usize];
            pixels.extend(row.first().into_iter().chain(row).chain(row.last()));
        }
        Bitmap { width, height, pixels }
    }
}

pub fn shape(shape: Shape, side: u32, colour: Colour) -> Option<Bitmap> {
    let text = match shape {
        Shape::Glow => include_str!("../../assets/glow.svg"),
        Shape::Ring => include_str!("../../assets/ring.svg"),
        Shape::Dot => include_str!("../../assets/dot.svg"),
        Shape::Disc => include_str!("../../assets/disc.svg"),
        Shape::Rimmed => include_str!("../../assets/rimmed.svg"),
        Shape::Sparkle => include_str!("../../assets/sparkle.svg"),
        Shape::Clouds => include_str!("../../assets/clouds.svg"),
        Shape::Shard => include_str!("../../assets/shard.svg"),
        Shape::Seal => include_str!("../../assets/seal.svg"),
        Shape::Orb => include_str!("../../assets/orb.svg"),
        Shape::Hull => include_str!("../../assets/hull.svg"),
        Shape::Bomb => include_str!("../../assets/bomb.svg"),
        Shape::Triangle => include_str!("../../assets/triangle.svg"),
        Shape::Diamond => include_str!("../../assets/diamond.svg"),
        Shape::Square => include_str!("../../assets/square.svg"),
        Shape::Cross => include_str!("../../assets/cross.svg"),
        Shape::Play => include_str!("../../assets/play.svg"),
        Shape::Pause => include_str!("../../assets/pause.svg"),
        Shape::Step => include_str!("../../assets/step.svg"),
        Shape::Skip => include_str!("../../assets/skip.svg"),
        Shape::Skull => include_str!("../../assets/skull.svg"),
        Shape::Crown => include_str!("../../assets/crown.svg"),
        Shape::Heart => include_str!("../../assets/heart.svg"),
        Shape::Lock => include_str!("../../assets/lock.svg"),
    };
    svg(text, [side; 2], colour)
}

/// A square whose corners are round up to its middle two pixels.
pub fn panel(side: u32) -> Option<Bitmap> {
    let radius = side / 2 - 1;
    let text = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}'>\
         <rect width='{side}' height='{side}' rx='{radius}' fill='#fff'/></svg>"
    );
    svg(&text, [side; 2], Colour::WHITE)
}

/// The same square as a `line` so many pixels wide, round a faint wash.
pub fn outline(side: u32, line: u32) -> Option<Bitmap> {
    let (inset, inner) = (line as f32 / 2.0, side - line);
    let radius = ((side / 2 - 1) as f32 - inset).max(0.0);
    let text = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}'>\
         <rect x='{inset}' y='{inset}' width='{inner}' height='{inner}' rx='{radius}' \
         fill='#fff' fill-opacity='.16' stroke='#fff' stroke-width='{line}'/></svg>"
    );
    svg(&text, [side; 2], Colour::WHITE)
}

/// The pixels that a picture has when it is to be shown at `size`, with no side over `longest`.
pub fn resolution(image: &Image, size: Vec2, longest: u32) -> [u32; 2] {
    match image.picture {
        Picture::Raster(_) | Picture::Collage(_) => image.size.map(|side| side.min(LARGEST_SIDE)),
        _ => size.to_array().map(|side| (side.round() as u32).clamp(1, longest)),
    }
}

/// An SVG gets fewer pixels than its `resolution` if those would cost too much.
pub fn image_within(
    image: &Image,
    resolution: [u32; 2],
    colour: Colour,
    WorkLimit { whole, coarse }: WorkLimit,
) -> (Option<Bitmap>, RasterCost) {
    let copying = PIXEL * Work::from(image.size[0]) * Work::from(image.size[1]);
    match &image.picture {
        Picture::Svg { text, resolving } => {
            let Some(drawing) = Drawing::resolve(text, colour.without_opacity()) else {
                return (None, RasterCost { work: *resolving, full_work: None });
            };
            let fit = drawing.fit(resolution, whole, coarse);
            let cost = RasterCost {
                work: resolving + drawing.inner_work + fit.measuring + fit.work,
                full_work: (fit.size != Some(resolution)).then_some(fit.full_work),
            };
            (fit.size.and_then(|size| render(&drawing, size)), cost)
        }
        Picture::Raster(raster) => {
            let work = raster.work_left() + copying;
            (raster.pixels().map(|it| shrunk(it, resolution)), RasterCost { work, full_work: None })
        }
        Picture::Collage(collage) => {
            let Picture::Raster(sheet) = &collage.sheet.picture else {
                return (None, RasterCost::default());
            };
            let work = sheet.work_left() + 2 * copying;
            let whole = sheet.pixels().and_then(|sheet| collage.assemble(sheet));
            (whole.map(|it| shrunk(&it, resolution)), RasterCost { work, full_work: None })
        }
        Picture::TooCostly => (None, RasterCost::default()),
    }
}

/// Clear pixels lose their colour, or filtering would show it at the edges.
fn shrunk(picture: &RgbaImage, [width, height]: [u32; 2]) -> Bitmap {
    let smaller = (picture.dimensions() != (width, height))
        .then(|| imageops::thumbnail(picture, width, height));
    let pixels = smaller.as_ref().unwrap_or(picture).pixels();
    Bitmap {
        width,
        height,
        pixels: pixels.map(|it| if it[3] == 0 { [0; 4] } else { it.0 }).collect(),
    }
}

/// Turned clockwise, and cut down to what shows. Also gives its corner, from the old centre.
pub fn turned(bitmap: &Bitmap, degrees: f32) -> Option<(Bitmap, Vec2)> {
    // The clear margin makes room for the corners, and lets the edges be filtered.
    let margin = bitmap.width.max(bitmap.height) / 2 + 2;
    let (width, height) = (bitmap.width + 2 * margin, bitmap.height + 2 * margin);
    let mut upright = Pixmap::new(width, height)?;
    for (index, &[red, green, blue, alpha]) in (0..).zip(&bitmap.pixels) {
        let place = (index / bitmap.width + margin) * width + index % bitmap.width + margin;
        upright.pixels_mut()[place as usize] =
            ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let (mut whole, centre) =
        (Pixmap::new(width, height)?, vec2(width as f32, height as f32) / 2.0);
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    let turn = Transform::from_rotate_at(degrees, centre.x, centre.y);
    whole.draw_pixmap(0, 0, upright.as_ref(), &paint, turn, None);

    let showing = (0..).zip(whole.pixels()).filter(|(_, pixel)| pixel.alpha() >= FAINTEST);
    let (low, high) = showing
        .map(|(index, _)| ivec2(index % width as i32, index / width as i32))
        .fold((IVec2::MAX, IVec2::MIN), |(low, high), at| (low.min(at), high.max(at + 1)));
    let cut = whole.clone_rect(IntRect::from_ltrb(low.x, low.y, high.x, high.y)?)?;
    Some((Bitmap::from_pixmap(cut), low.as_vec2() - centre))
}

/// For the built-in pictures, which need no bound.
fn svg(text: &str, size: [u32; 2], colour: Colour) -> Option<Bitmap> {
    render(&Drawing::resolve(text, colour.without_opacity())?, size)
}

fn render(drawing: &Drawing, size @ [width, height]: [u32; 2]) -> Option<Bitmap> {
    let mut pixmap = Pixmap::new(width, height)?;
    unless_it_panics(|| {
        resvg::render(&drawing.tree, drawing.scale_to(size), &mut pixmap.as_mut())
    })?;
    Some(Bitmap::from_pixmap(pixmap))
}
