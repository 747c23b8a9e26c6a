//! Keeps the counter `rooms` at the rooms that are open, plus those that allocations have reserved.
//!
//! An allocation reserves one by adding 1 to the count. So the server only ever adds and subtracts
//! too: setting the count would wipe out a reservation that it hasn't seen yet.

use super::rest::Rest;
use anyhow::{Context, Result};
use hyper::Method;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use wingmate_server::ServerStatus;

const PATH: &str = "/v1beta1/counters/rooms";
/// How long a player has to open their room.
const RESERVATION: Duration = Duration::from_secs(120);

pub struct RoomCounter {
    rest: Rest,
    max_rooms: i64,
    /// The count as we last left it. Allocations have added whatever is over that.
    known_count: Option<i64>,
    reservations: Reservations,
}

impl RoomCounter {
    pub fn new(rest: Rest, max_rooms: u32) -> RoomCounter {
        let reservations = Reservations::default();
        RoomCounter { rest, max_rooms: max_rooms.into(), known_count: None, reservations }
    }

    pub async fn update(&mut self, status: ServerStatus) -> Result<()> {
        let (count, capacity) = numbers(&self.rest.call(Method::GET, PATH, &Value::Null).await?)?;
        let rooms = status.rooms as i64;
        if status.is_stopping {
            // It says that it is full, so that no allocation picks it.
            if (count, capacity) != (rooms, rooms) {
                self.change("capacity", rooms).await?;
                self.change("count", rooms).await?;
            }
            return Ok(());
        }
        let allocations = count - self.known_count.replace(count).unwrap_or(count);
        let reserved = self.reservations.update(Instant::now(), allocations, status.rooms_opened);
        if capacity != self.max_rooms {
            self.change("capacity", self.max_rooms).await?;
        }
        let wanted = (rooms + reserved).min(self.max_rooms);
        if wanted != count {
            self.change("countDiff", wanted - count).await?;
            self.known_count = Some(wanted);
        }
        Ok(())
    }

    async fn change(&self, field: &str, number: i64) -> Result<()> {
        self.rest.call(Method::PATCH, PATH, &json!({ field: number.to_string() })).await.map(drop)
    }
}

/// The count and the capacity. In protobuf's JSON a 64-bit number is a string.
fn numbers(counter: &Value) -> Result<(i64, i64)> {
    let number = |field: &str| counter[field].as_str()?.parse::<u32>().ok().map(i64::from);
    number("count").zip(number("capacity")).context("the counter `rooms` can't be read")
}

#[derive(Default)]
struct Reservations {
    /// When each was made, oldest first.
    made: VecDeque<Instant>,
    rooms_opened: u64,
}

impl Reservations {
    /// Returns how many still stand. All players have the same invite, so any new room takes one up.
    fn update(&mut self, now: Instant, allocations: i64, rooms_opened: u64) -> i64 {
        self.made.retain(|&made| now - made < RESERVATION);
        self.made.extend((0..allocations).map(|_| now));
        let taken_up = rooms_opened - std::mem::replace(&mut self.rooms_opened, rooms_opened);
        self.made.drain(..self.made.len().min(taken_up as usize));
        self.made.len() as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reservation_stands_until_a_room_opens_or_its_time_is_up() {
        let (mut reservations, start) = (Reservations::default(), Instant::now());
        let mut after = |seconds, allocations, rooms_opened| {
            reservations.update(start + Duration::from_secs(seconds), allocations, rooms_opened)
        };
        assert_eq!(after(0, 0, 1), 0, "a room that nobody reserved takes up no later reservation");
        assert_eq!([after(1, 2, 1), after(2, 0, 2), after(60, 1, 2)], [2, 1, 2]);
        assert_eq!([after(120, 0, 2), after(121, 0, 2), after(180, 0, 2)], [2, 1, 0]);
    }
}
