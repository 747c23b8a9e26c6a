//! Storage for threads, which are too large to shuffle whenever an older one ends.

use alloc::vec::Vec;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool<T> {
    items: Vec<Option<T>>,
    free: Vec<u32>,
}

clone_in_place!(Pool<T> { items, free });

impl<T> Default for Pool<T> {
    fn default() -> Pool<T> {
        Pool { items: Vec::new(), free: Vec::new() }
    }
}

impl<T> Pool<T> {
    #[inline]
    pub fn insert(&mut self, make: impl FnOnce() -> T) -> u32 {
        let Some(key) = self.free.pop() else {
            self.items.push(Some(make()));
            return self.items.len() as u32 - 1;
        };
        self.items[key as usize] = Some(make());
        key
    }

    #[inline]
    pub fn get_mut(&mut self, key: u32) -> Option<&mut T> {
        self.items.get_mut(key as usize)?.as_mut()
    }

    #[inline]
    pub fn remove(&mut self, key: u32) {
        if let Some(item @ Some(_)) = self.items.get_mut(key as usize) {
            *item = None;
            self.free.push(key);
        }
        if self.free.len() == self.items.len() {
            self.clear();
        }
    }

    pub fn clear(&mut self) {
        self.items.clear();
        self.free.clear();
    }

    pub fn is_valid(&self) -> bool {
        self.free.iter().all(|&key| matches!(self.items.get(key as usize), Some(None)))
    }
}
