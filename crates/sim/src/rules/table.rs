//! Lists addressed by typed ids.

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;
use core::ops::{Index, IndexMut};
use serde::{Deserialize, Serialize};

/// A place in a [`Table`] of `T`.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Id<T>(pub u32, #[serde(skip)] PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub const fn new(number: u32) -> Id<T> {
        Id(number, PhantomData)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The id `places` further on.
    pub fn plus(self, places: u32) -> Id<T> {
        Id::new(self.0.wrapping_add(places))
    }
}

// By hand, because the derives would ask the same of `T`.
impl<T> Copy for Id<T> {}
impl<T> Clone for Id<T> {
    fn clone(&self) -> Id<T> {
        *self
    }
}
impl<T> Default for Id<T> {
    fn default() -> Id<T> {
        Id::new(0)
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Id<T>) -> bool {
        self.0 == other.0
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Table<T>(Vec<T>);

impl<T> Default for Table<T> {
    fn default() -> Table<T> {
        Table(Vec::new())
    }
}

impl<T> Table<T> {
    pub fn add(&mut self, item: T) -> Id<T> {
        let id = self.next_id();
        self.0.push(item);
        id
    }

    /// The id that the next item added will have.
    pub fn next_id(&self) -> Id<T> {
        Id::new(self.0.len() as u32)
    }

    pub fn get(&self, id: Id<T>) -> Option<&T> {
        self.0.get(id.index())
    }

    pub fn has(&self, id: Id<T>) -> bool {
        id.index() < self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &T)> + Clone {
        (0..).map(Id::new).zip(&self.0)
    }

    pub fn as_slice(&self) -> &[T] {
        &self.0
    }
}

impl<T> Index<Id<T>> for Table<T> {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Table<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}
