//! A world as JSON, and the place where two such dumps part.

mod names;
mod naming;

pub(crate) use names::opening;
pub use naming::put_in_names;

use serde::Serialize;
use serde_json::{Value, json};
use std::fmt;
use wingmate_sim::{Difference, Rules, World, printable};

/// A value is cut to this, since it may be a whole list.
const MAX_VALUE_CHARS: usize = 200;

/// Every field of the world, with its hash added, and the pack's names in place of numbers.
pub fn dump(world: &World, rules: &Rules) -> Value {
    let mut tree = world.to_json();
    tree["hash"] = world.hash().to_string().into();
    put_in_names(&mut tree, rules);
    tree
}

/// Its text is fit for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mismatch {
    /// Whose field it is, such as `actor 12 (drone)`, `the player in seat 2` or a script.
    pub actor: Option<String>,
    /// Such as `actors[3].position.x`.
    pub field: String,
    pub left: String,
    pub right: String,
}

impl Mismatch {
    /// Of two dumps.
    pub fn between(mut left: Value, mut right: Value) -> Option<Mismatch> {
        fill_in_missing(&mut left, &right);
        fill_in_missing(&mut right, &left);
        // The tick and the set-up explain all else, and the hash explains nothing.
        let [hashes, setups, ticks] = ["hash", "setup", "tick"].map(|key| {
            [&mut left, &mut right].map(|tree| json!({ key: tree.get_mut(key).map(Value::take) }))
        });
        let parts = [ticks.each_ref(), setups.each_ref(), [&left, &right], hashes.each_ref()];
        let difference = parts.into_iter().find_map(|[a, b]| Difference::between(a, b))?;
        let shown = |text: &str| printable(text).chars().take(MAX_VALUE_CHARS).collect();
        Some(Mismatch {
            actor: owner(&difference.field, &left, &right).as_deref().map(shown),
            field: shown(&difference.field),
            left: shown(&difference.left),
            right: shown(&difference.right),
        })
    }

    pub fn of_worlds(left: &World, right: &World, rules: [&Rules; 2]) -> Option<Mismatch> {
        (left != right).then(|| Mismatch::between(dump(left, rules[0]), dump(right, rules[1])))?
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Mismatch { actor, field, left, right } = self;
        let owner = actor.as_ref().map_or(String::new(), |actor| format!("{actor}: "));
        write!(f, "{owner}{field} is {left} in the first and {right} in the second")
    }
}

/// An older release's dump lacks the optional fields that came later.
fn fill_in_missing(tree: &mut Value, other: &Value) {
    match (tree, other) {
        (Value::Object(fields), Value::Object(others)) => {
            for (key, other) in others {
                fill_in_missing(fields.entry(key).or_insert(Value::Null), other);
            }
        }
        (Value::Array(items), Value::Array(others)) => {
            items.iter_mut().zip(others).for_each(|(item, other)| fill_in_missing(item, other));
        }
        _ => {}
    }
}

fn owner(field: &str, left: &Value, right: &Value) -> Option<String> {
    let actor = |actor: &Value| {
        Some(format!("actor {} ({})", actor["id"], actor["name"].as_str().unwrap_or("unknown")))
    };
    if field == "actors.length" {
        return actor(odd_one_out(left["actors"].as_array()?, right["actors"].as_array()?)?);
    }
    let (list, rest) = field.split_once('[')?;
    let item = &left[list][rest.split_once(']')?.0.parse::<usize>().ok()?];
    match list {
        "actors" => actor(item),
        "players" => Some(format!("the player in seat {}", item["seat"].as_u64()?.checked_add(1)?)),
        "runners" => Some(format!("the script {}", item["name"].as_str()?)),
        _ => None,
    }
}

/// The oldest actor that is in only one of the lists, each of which is in order of id.
fn odd_one_out<'a>(left: &'a [Value], right: &'a [Value]) -> Option<&'a Value> {
    let shared = left.iter().zip(right).take_while(|(a, b)| a["id"] == b["id"]).count();
    left.get(shared).into_iter().chain(right.get(shared)).min_by_key(|actor| actor["id"].as_u64())
}
