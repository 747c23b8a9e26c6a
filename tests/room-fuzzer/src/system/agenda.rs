//! Things that are due at given times. Those due together keep the order in which they were added.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use wingmate_protocol::Time;

pub struct Agenda<T> {
    /// Each time, its order of adding, and its place in `items`. Items are too large to sift.
    due: BinaryHeap<Reverse<(Time, u64, usize)>>,
    items: Vec<Option<T>>,
    free: Vec<usize>,
    added: u64,
}

impl<T> Agenda<T> {
    pub fn new() -> Agenda<T> {
        Agenda { due: BinaryHeap::new(), items: Vec::new(), free: Vec::new(), added: 0 }
    }

    pub fn add(&mut self, at: Time, item: T) {
        let place = self.free.pop().unwrap_or_else(|| {
            self.items.push(None);
            self.items.len() - 1
        });
        self.items[place] = Some(item);
        self.due.push(Reverse((at, self.added, place)));
        self.added += 1;
    }

    /// The first that is due by `limit`.
    pub fn take_until(&mut self, limit: Time) -> Option<(Time, T)> {
        let &Reverse((at, _, place)) = self.due.peek().filter(|first| first.0.0 <= limit)?;
        self.due.pop();
        self.free.push(place);
        Some((at, self.items[place].take()?))
    }
}
