//! A picture as usvg resolves it, and the size at which it can be afforded.

use super::cost::{self, Cost};
use super::embedded;
use super::expansion::{MAX_WORK, Meter};
use super::text::BuiltInFonts;
use crate::art::{Colour, MILLISECOND, Work};
use crate::unless_it_panics;
use std::sync::Mutex;
use usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Transform, Tree};

/// Drawing a picture can't be interrupted, so this is the longest that one holds up a window.
pub const MAX_DRAWING_WORK: Work = 750 * MILLISECOND;
const MAX_BYTES: f64 = (224 << 20) as f64;
/// Along its longer side. Less would be no likeness.
const COARSEST: u32 = 8;

pub struct Drawing {
    pub tree: Tree,
    /// Why each part that should show doesn't.
    pub left_out: Vec<String>,
    /// Of resolving the SVGs inside it, which can't be counted beforehand.
    pub inner_work: Work,
}

/// How a picture can be drawn within a limit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fit {
    /// `None` if no size is small enough.
    pub size: Option<[u32; 2]>,
    /// What finding that out took.
    pub measuring: Work,
    /// Of drawing it so.
    pub work: Work,
    /// Of drawing it at the size that was wanted.
    pub full_work: Work,
}

impl Drawing {
    /// `text` must be the program's own, or a pack's that has been read. Nothing else is opened.
    pub fn resolve(text: &str, current_colour: Colour) -> Option<Drawing> {
        let style_sheet = Some(format!("svg {{ color: #{} }}", hex::encode(current_colour)));
        let options = Options { style_sheet, ..Options::default() };
        let (left_out, inner_work) = (Mutex::new(Vec::new()), Mutex::new(Meter::default()));
        let fonts = BuiltInFonts::default();
        let leave_out = |why: String| {
            left_out.lock().ok()?.push(why);
            None
        };
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, file, options, _| {
                let svg = || {
                    let text = embedded::affordable_svg(&file, &mut *inner_work.lock().ok()?)?;
                    let image_href = ImageHrefResolver {
                        resolve_data: Box::new(|_, file, _, _| {
                            let why =
                                "a picture inside an SVG inside it is not a PNG, JPEG, GIF or WebP";
                            embedded::raster(file).or_else(|| leave_out(why.into()))
                        }),
                        resolve_string: Box::new(|_, _, _| None),
                    };
                    let tree =
                        Tree::from_str(&text, options, &Resolvers { image_href, font: &fonts });
                    tree.ok().map(ImageKind::SVG)
                };
                let why = "a picture inside it is damaged, too large, or not a PNG, JPEG, GIF, WebP or SVG";
                embedded::raster(file.clone()).or_else(svg).or_else(|| leave_out(why.into()))
            }),
            resolve_string: Box::new(|link, _, _| {
                leave_out(format!("`{link}` is not a picture in the pack"))
            }),
        };
        let resolvers = Resolvers { image_href, font: &fonts };
        let tree = unless_it_panics(|| Tree::from_str(text, &options, &resolvers))?.ok()?;
        drop(resolvers);
        let mut left_out = left_out.into_inner().ok()?;
        left_out
            .extend(fonts.first_lacking.get().map(|it| format!("the game's font has no `{it}`")));
        let inner_work = inner_work.into_inner().ok()?.0.min(MAX_WORK);
        Some(Drawing { tree, left_out, inner_work })
    }

    pub fn scale_to(&self, [width, height]: [u32; 2]) -> Transform {
        let own = self.tree.size();
        Transform::from_scale(width as f32 / own.width(), height as f32 / own.height())
    }

    /// The `wanted` size if that takes no more than `whole`, or else one that takes up to `coarse`.
    pub fn fit(&self, wanted: [u32; 2], whole: Work, coarse: Work) -> Fit {
        let longest = f64::from(wanted[0].max(wanted[1]));
        let (mut fit, mut limit) = (Fit::default(), whole.min(MAX_DRAWING_WORK));
        let (mut side, mut least_step) = (longest, 0.9);
        loop {
            let size = wanted.map(|it| ((f64::from(it) * side / longest).round() as u32).max(1));
            let Some(Cost { work, bytes, measuring }) =
                unless_it_panics(|| cost::of(&self.tree, self.scale_to(size), size))
            else {
                return fit;
            };
            if side == longest {
                fit.full_work = work as Work;
            }
            fit.measuring += measuring.min(cost::MAX_MEASURING) as Work;
            if work <= limit as f64 && bytes <= MAX_BYTES {
                return Fit { size: Some(size), work: work as Work, ..fit };
            }
            limit = coarse.min(MAX_DRAWING_WORK);
            if side <= f64::from(COARSEST) || fit.measuring > limit {
                return fit;
            }
            // Most costs go by area. For those that don't, the steps grow.
            let step = (limit as f64 / work).min(MAX_BYTES / bytes).sqrt() * 0.97;
            side = (side * step.max(0.125).min(least_step)).max(COARSEST.into());
            least_step *= least_step;
        }
    }
}
