//! Tells apart players who have one name.

use wingmate_protocol::{SeatStatus, Status};

/// The second Sam by seat is `Sam 2`, on every screen, or `Sam 3` if someone has that name.
pub fn distinct_name(status: &Status, pilot: &SeatStatus) -> String {
    let earlier = status.pilots.iter().filter(|it| it.name == pilot.name && it.seat < pilot.seat);
    let numbered = (2..).map(|number| format!("{} {number}", pilot.name));
    let unused = numbered.filter(|name| status.pilots.iter().all(|it| it.name != *name));
    unused.take(earlier.count()).last().unwrap_or_else(|| pilot.name.clone())
}

#[cfg(test)]
mod tests {
    use super::*;
    use wingmate_sim::Seat;

    #[test]
    fn a_namesake_gets_no_number_that_is_in_another_players_name() {
        let pilot = |(seat, name): (Seat, &str)| SeatStatus {
            seat,
            name: name.into(),
            key: None,
            ship: None,
            ready: false,
            asks_for_pause: false,
            connected: true,
            bot: false,
            owner: false,
            ping_millis: 0,
            is_relayed: false,
        };
        for (names, shown) in [
            (["Sam", "Ana", "Sam", "Sam"], ["Sam", "Ana", "Sam 2", "Sam 3"]),
            (["Sam", "Sam", "Sam 2", "Sam"], ["Sam", "Sam 3", "Sam 2", "Sam 4"]),
            (["Sam 2", "Sam 2", "Sam", "Sam"], ["Sam 2", "Sam 2 2", "Sam", "Sam 3"]),
        ] {
            let pilots = Seat::all().zip(names).map(pilot).collect();
            let status = Status { pilots, ..Status::default() };
            let distinct = status.pilots.iter().map(|pilot| distinct_name(&status, pilot));
            assert_eq!(distinct.collect::<Vec<_>>(), shown);
        }
    }
}
