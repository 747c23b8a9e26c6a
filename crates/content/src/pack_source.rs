//! Where a guest looks for a room's game before fetching it.

use crate::{PackFiles, PackHash};

pub trait PackSource {
    /// The pack with this hash, which may be known by this name.
    fn find(&self, name: &str, hash: PackHash) -> Option<PackFiles>;

    /// Keeps a pack that has been fetched, for `find` to return next time.
    fn cache(&self, files: &PackFiles) -> anyhow::Result<()>;
}
