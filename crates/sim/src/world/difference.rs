//! Names the field at which two worlds part.

use super::World;
use alloc::format;
use alloc::string::{String, ToString};
use core::fmt;
use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Such as `players[1].position.x`.
    pub field: String,
    pub left: String,
    pub right: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is {} in one world and {} in the other", self.field, self.left, self.right)
    }
}

impl Difference {
    /// Of any two trees, with an object's keys taken in the order that it keeps them.
    pub fn between(left: &Value, right: &Value) -> Option<Difference> {
        let mut difference = compare(left, right)?;
        difference.field = difference.field.trim_start_matches('.').into();
        Some(difference)
    }
}

impl World {
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("a world has no maps or floats")
    }

    pub fn first_difference(&self, other: &World) -> Option<Difference> {
        if self == other {
            return None;
        }
        Difference::between(&self.to_json(), &other.to_json())
    }
}

fn compare(left: &Value, right: &Value) -> Option<Difference> {
    let differ = |field: &str, left: &dyn ToString, right: &dyn ToString| Difference {
        field: field.into(),
        left: left.to_string(),
        right: right.to_string(),
    };
    let under =
        |step: String, inner: Difference| Difference { field: step + &inner.field, ..inner };
    match (left, right) {
        (Value::Object(left), Value::Object(right)) if left.keys().eq(right.keys()) => {
            let mut fields = left.iter().zip(right.values());
            fields.find_map(|((key, a), b)| compare(a, b).map(|d| under(format!(".{key}"), d)))
        }
        (Value::Array(left), Value::Array(right)) if left.len() != right.len() => {
            Some(differ(".length", &left.len(), &right.len()))
        }
        (Value::Array(left), Value::Array(right)) => {
            let mut items = left.iter().zip(right).enumerate();
            items.find_map(|(index, (a, b))| compare(a, b).map(|d| under(format!("[{index}]"), d)))
        }
        _ => (left != right).then(|| differ("", left, right)),
    }
}
