//! Prints the microseconds that one tick or frame of some work takes. Usage: timed-work NAME MILLISECONDS

use std::time::{Duration, Instant};
use wingmate_timed_work::Work;

fn main() {
    let argument = |index| std::env::args().nth(index).expect("a name, and milliseconds");
    let mut work = Work::named(&argument(1));
    let length = Duration::from_millis(argument(2).parse().expect("milliseconds"));
    // The first round only warms up.
    let [_, time] = [(); 2].map(|()| {
        let (began, mut count) = (Instant::now(), 0);
        while began.elapsed() < length {
            count += work.run();
        }
        began.elapsed().as_secs_f64() * 1e6 / f64::from(count)
    });
    println!("{time}");
}
