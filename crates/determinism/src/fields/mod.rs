//! A state as named fields, which can be hashed and compared.

mod listing;
mod node;
mod serializer;

pub(crate) use listing::Listing;

use node::Node;
use serde::Serialize;
use twox_hash::XxHash3_64;

/// All that a state serialises, in a form that is the same on every platform.
///
/// Floats count by their bits, so a NaN equals itself and `-0.0` isn't `0.0`. The order of a
/// `HashMap` or a `HashSet` doesn't count, until a step lets it change something else. Every other
/// order does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fields(Node);

impl Fields {
    /// Fails only if the state's own `Serialize` does.
    pub fn of(state: &(impl Serialize + ?Sized)) -> Result<Fields, String> {
        serializer::to_node(state).map(Fields).map_err(|error| error.0)
    }

    pub fn hash(&self) -> u64 {
        let mut bytes = Vec::new();
        self.0.encode(&mut bytes);
        XxHash3_64::oneshot(&bytes)
    }

    /// Names the first field that differs, as in `ships[2].x is 1.5, not 1.25`.
    pub fn difference(&self, found: &Fields) -> Option<String> {
        (self != found).then(|| {
            let named = found.values().difference(&self.values(), |path, found, expected| {
                format!("{path} is {found}, not {expected}")
            });
            named.unwrap_or_else(|| "the same values are in another order or of other types".into())
        })
    }

    /// Each value under its path, such as `ships[2].x`.
    pub(crate) fn values(&self) -> Listing {
        listing::values(&self.0)
    }

    /// A hash for each field of all the elements of a collection together, such as `ships[..].x`.
    pub(crate) fn columns(&self) -> Listing {
        listing::columns(&self.0)
    }
}
