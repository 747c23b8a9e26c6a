//! Names the field at which two worlds part.

use super::World;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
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
        let mut found = Vec::new();
        compare(left, right, &mut String::new(), &mut found, 1);
        found.pop()
    }
}

impl World {
    pub fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("a world has no maps or floats")
    }

    pub fn first_difference(&self, other: &World) -> Option<Difference> {
        self.differences(other, 1).pop()
    }

    /// At `most` so many.
    pub fn differences(&self, other: &World, most: usize) -> Vec<Difference> {
        let mut found = Vec::new();
        if self != other {
            compare(&self.to_json(), &other.to_json(), &mut String::new(), &mut found, most);
        }
        found
    }
}

fn compare(
    left: &Value,
    right: &Value,
    path: &mut String,
    found: &mut Vec<Difference>,
    most: usize,
) {
    if left == right || found.len() >= most {
        return;
    }
    let mut under = |step: String, left: &Value, right: &Value| {
        let length = path.len();
        path.push_str(&step);
        compare(left, right, path, found, most);
        path.truncate(length);
    };
    match (left, right) {
        (Value::Object(left), Value::Object(right)) if left.keys().eq(right.keys()) => {
            left.iter()
                .zip(right.values())
                .for_each(|((key, a), b)| under(format!(".{key}"), a, b));
        }
        (Value::Array(left), Value::Array(right)) if left.len() != right.len() => {
            under(".length".into(), &left.len().into(), &right.len().into())
        }
        (Value::Array(left), Value::Array(right)) => {
            left.iter()
                .zip(right)
                .enumerate()
                .for_each(|(index, (a, b))| under(format!("[{index}]"), a, b));
        }
        _ => found.push(Difference {
            field: path.trim_start_matches('.').into(),
            left: left.to_string(),
            right: right.to_string(),
        }),
    }
}
