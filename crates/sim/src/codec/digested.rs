//! A large value that seldom changes, and so is hashed only once.

use super::digest;
use alloc::sync::Arc;
use core::ops::Deref;
use serde::{Deserialize, Serialize};

/// `digest` skips what is in a newtype of this name.
pub(super) const UNHASHED: &str = "Unhashed";

/// Its copies share the value, and its digest stands for it in any other.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Digested<T> {
    /// First, so that a comparison names the field that differs.
    value: Unhashed<T>,
    digest: u64,
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Unhashed<T>(Arc<T>);

impl<T: Serialize> Digested<T> {
    pub fn new(value: T) -> Digested<T> {
        Digested { digest: digest(&value), value: Unhashed(Arc::new(value)) }
    }

    /// One that has been read may not be.
    pub fn is_valid(&self) -> bool {
        self.digest == digest(&**self)
    }
}

impl<T> Clone for Digested<T> {
    fn clone(&self) -> Digested<T> {
        Digested { value: Unhashed(self.value.0.clone()), digest: self.digest }
    }
}

impl<T> Deref for Digested<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_hashes_by_its_digest_alone_and_a_false_one_shows() {
        let [one, two] = [1u32, 2].map(Digested::new);
        assert_ne!(digest(&one), digest(&two));
        let forged = Digested { digest: one.digest, ..two };
        assert_eq!(digest(&forged), digest(&one));
        assert!(one.is_valid() && !forged.is_valid());
    }
}
