//! A value that follows from a pack's files, worked out when it is first wanted.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// A copy shares whatever has been worked out so far.
pub(crate) struct Memo<T>(OnceLock<Arc<T>>);

impl<T> Memo<T> {
    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> &T {
        self.0.get_or_init(|| Arc::new(make()))
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Memo<T> {
        Memo(OnceLock::new())
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Memo<T> {
        Memo(self.0.clone())
    }
}

/// It holds nothing but what follows from the files.
impl<T> PartialEq for Memo<T> {
    fn eq(&self, _: &Memo<T>) -> bool {
        true
    }
}

impl<T> Eq for Memo<T> {}

impl<T> fmt::Debug for Memo<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}
