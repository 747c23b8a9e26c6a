//! Tells apart players who have one name.

use wingmate_protocol::{SeatStatus, Status};

/// The second Sam by seat is `Sam 2`, on every screen.
pub fn distinct_name(status: &Status, pilot: &SeatStatus) -> String {
    match status.pilots.iter().filter(|it| it.name == pilot.name && it.seat <= pilot.seat).count() {
        0 | 1 => pilot.name.clone(),
        number => format!("{} {number}", pilot.name),
    }
}
