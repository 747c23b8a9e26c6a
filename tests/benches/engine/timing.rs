//! Times several pieces of work in turns, so that each gets the same share of whatever else the
//! machine is doing.

use cpu_time::ThreadTime;
use std::time::Instant;

const WARM_UP_CALLS: u32 = 600;
const CALLS_A_ROUND: u32 = 200;
const ROUNDS: usize = 15;

/// Each call returns how many things it did. Gives the median nanoseconds of processor time
/// for one thing.
pub fn side_by_side<const N: usize>(mut works: [&mut dyn FnMut() -> u32; N]) -> [f64; N] {
    works.iter_mut().for_each(|work| (0..WARM_UP_CALLS).for_each(|_| _ = work()));
    let rounds = [(); ROUNDS].map(|()| works.each_mut().map(|work| time(*work)));
    std::array::from_fn(|column| {
        let mut times = rounds.map(|round| round[column]);
        times.sort_by(f64::total_cmp);
        times[ROUNDS / 2]
    })
}

/// For work that takes milliseconds or more. Gives the fewest nanoseconds that a call took, by
/// the clock.
pub fn best_of<const N: usize>(rounds: u32, mut works: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (work, best) in works.iter_mut().zip(&mut best) {
            let started = Instant::now();
            work();
            *best = best.min(started.elapsed().as_nanos() as f64);
        }
    }
    best
}

fn time(work: &mut dyn FnMut() -> u32) -> f64 {
    let started = ThreadTime::now();
    let things: u64 = (0..CALLS_A_ROUND).map(|_| u64::from(work())).sum();
    started.elapsed().as_nanos() as f64 / things as f64
}
