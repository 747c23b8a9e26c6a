//! Finds, for an author, which SVGs won't be drawn as they are.

use super::{Art, Colour, Drawing, Image, LARGEST_SIDE, MILLISECOND, Picture, Work, svg};
use crate::problem::{Problem, Report};
use std::collections::BTreeSet;
use wingmate_sim::Rules;

/// After this much, the rest of a pack's pictures are left for the client to measure.
const MAX_CHECKING_WORK: Work = 2000 * MILLISECOND;

impl Art {
    /// Resolves the SVGs that a game uses. Gives those that cost too much to draw at their own size,
    /// each with the size that it gets instead, and warnings of what can't be drawn at all.
    pub fn try_drawing(&self, rules: &Rules) -> (Vec<(&str, [u32; 2])>, Vec<Problem>) {
        let mut unseen: BTreeSet<&str> = self.files_used(rules).collect();
        let (mut coarse, warnings, mut work_left) =
            (Vec::new(), Report::default(), MAX_CHECKING_WORK);
        for Image { path, picture, size, .. } in self.looks.values().map(|look| &*look.image) {
            let Picture::Svg { text, resolving } = picture else { continue };
            if !unseen.remove(path.as_str()) || work_left == 0 {
                continue;
            }
            let drawing = Drawing::resolve(text, Colour::default());
            for what in drawing.iter().flat_map(|it| &it.left_out) {
                let mend = "embed pictures as PNG or put them in the pack's folder, and turn such text into paths";
                warnings.on_line(path, 1, format!("{what}, so it is left out"), mend);
            }
            work_left = work_left
                .saturating_sub(resolving + drawing.as_ref().map_or(0, |it| it.inner_work));
            let wanted = size.map(|side| side.min(LARGEST_SIDE));
            let fit = drawing.map(|it| it.fit(wanted, Work::MAX, Work::MAX)).unwrap_or_default();
            work_left = work_left.saturating_sub(fit.measuring);
            match fit.size {
                Some(size) => coarse.extend((size != wanted).then_some((path.as_str(), size))),
                None => {
                    let cause =
                        format!("the picture can't be drawn at any size, {}", svg::STAND_IN);
                    warnings.on_line(
                        path,
                        1,
                        cause,
                        "use fewer dashes, outlines and effects, and no huge numbers",
                    );
                }
            }
        }
        (coarse, warnings.into_warnings())
    }
}
