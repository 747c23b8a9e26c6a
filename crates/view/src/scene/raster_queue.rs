//! Spreads the rasterising of a game's pictures over frames. Each is first drawn as well as the
//! frame can afford, and those that came out coarse are drawn again later, the cheapest first.

use crate::paint::{RasterCost, WorkLimit};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;
use wingmate_content::art::{MAX_DRAWING_WORK, MILLISECOND, Work};

/// Enough for all of an ordinary game's pictures, so that none is ever seen coarse.
const FIRST_FRAME: Work = 600 * MILLISECOND;
const LATER_FRAME: Work = 15 * MILLISECOND;
const COARSE_PICTURE: Work = 5 * MILLISECOND;
/// Pictures that haven't had their turn by then keep their stand-ins.
const FIRST_PASS: Work = 20_000 * MILLISECOND;
/// Shared by all that came out coarse.
const SECOND_PASS: Work = 5000 * MILLISECOND;

/// It knows pictures by their numbers.
pub struct RasterQueue {
    untouched: Range<usize>,
    first_frame: Work,
    /// Each with the work of drawing it in full.
    coarse: BinaryHeap<Reverse<(Work, usize)>>,
    /// What the last picture took beyond its frame's work. Later frames do none until it is paid.
    debt: Work,
    first_pass_left: Work,
    second_pass_left: Work,
}

impl RasterQueue {
    pub fn of(count: usize) -> RasterQueue {
        RasterQueue {
            untouched: 0..count,
            first_frame: FIRST_FRAME,
            coarse: BinaryHeap::new(),
            debt: 0,
            first_pass_left: FIRST_PASS,
            second_pass_left: SECOND_PASS,
        }
    }

    /// Its first frame takes no longer than the others.
    pub fn in_mid_play(self) -> RasterQueue {
        RasterQueue { first_frame: LATER_FRAME, ..self }
    }

    pub fn is_done(&self) -> bool {
        self.untouched.is_empty() && self.coarse.is_empty()
    }

    /// Does one frame's work, or `raster_work` if that is more.
    pub fn advance(
        &mut self,
        raster_work: Work,
        mut raster: impl FnMut(usize, WorkLimit) -> RasterCost,
    ) {
        let is_first = self.untouched.start == 0;
        let work = raster_work.max(if is_first { self.first_frame } else { LATER_FRAME });
        let mut spent = self.debt;
        while spent < work
            && let Some(number) = self.untouched.next()
        {
            let whole = (work - spent).max(COARSE_PICTURE);
            let cost = raster(number, WorkLimit { whole, coarse: COARSE_PICTURE });
            self.coarse.extend(cost.full_work.map(|work| Reverse((work, number))));
            spent += cost.work;
            self.first_pass_left = self.first_pass_left.saturating_sub(cost.work);
            if self.first_pass_left == 0 {
                self.untouched.start = self.untouched.end;
            }
        }
        while spent < work
            && let Some(&Reverse((full_work, number))) = self.coarse.peek()
        {
            let share = (self.second_pass_left / self.coarse.len() as Work).min(MAX_DRAWING_WORK);
            // A frame that is long already doesn't overrun as well.
            if work > LATER_FRAME && spent + full_work.min(share) > work {
                break;
            }
            self.coarse.pop();
            if share > COARSE_PICTURE {
                let cost = raster(number, WorkLimit { whole: share, coarse: share });
                spent += cost.work;
                self.second_pass_left = self.second_pass_left.saturating_sub(cost.work);
            }
        }
        self.debt = spent.saturating_sub(work);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each frame's work, and the most that each picture got, for pictures that would take `costs`.
    fn run(costs: &[Work]) -> (Vec<Work>, Vec<Work>) {
        let (mut queue, mut frames, mut got) =
            (RasterQueue::of(costs.len()), Vec::new(), vec![0; costs.len()]);
        while !queue.is_done() {
            let mut spent = 0;
            queue.advance(0, |number, WorkLimit { whole, coarse }| {
                let fits = costs[number] <= whole.min(MAX_DRAWING_WORK);
                let work = if fits { costs[number] } else { coarse.min(MAX_DRAWING_WORK) };
                (spent, got[number]) = (spent + work, work.max(got[number]));
                RasterCost { work, full_work: (!fits).then_some(costs[number]) }
            });
            frames.push(spent);
        }
        (frames, got)
    }

    #[test]
    fn ordinary_art_is_whole_in_the_first_frame() {
        let costs = [3 * MILLISECOND; 100];
        assert_eq!(run(&costs), (vec![300 * MILLISECOND], costs.to_vec()));
    }

    #[test]
    fn a_costly_picture_is_coarse_at_once_and_fine_later_and_the_frames_after_it_rest() {
        let (frames, got) = run(&[MAX_DRAWING_WORK, MILLISECOND, MAX_DRAWING_WORK]);
        assert_eq!(frames[..3], [2 * COARSE_PICTURE + MILLISECOND, MAX_DRAWING_WORK, 0]);
        assert!(frames.len() as Work > MAX_DRAWING_WORK / LATER_FRAME);
        assert_eq!(got, [MAX_DRAWING_WORK, MILLISECOND, MAX_DRAWING_WORK]);
    }

    #[test]
    fn many_pictures_that_are_each_within_the_bound_share_one_total() {
        let (frames, got) = run(&[MAX_DRAWING_WORK; 200]);
        assert!(frames[1..].iter().all(|&work| work <= LATER_FRAME + SECOND_PASS / 200));
        assert!(got.iter().all(|&work| work == SECOND_PASS / 200), "{got:?}");
        let (frames, _) = run(&[MAX_DRAWING_WORK; 100_000]);
        assert!(frames.iter().sum::<Work>() <= FIRST_PASS + SECOND_PASS);
    }
}
