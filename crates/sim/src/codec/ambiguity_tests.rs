//! An optional field that is unset adds nothing to a digest, and one that is set is marked only by
//! its place in its struct. So two values hash alike if, with one such field unset, the next thing
//! to be hashed can be another of the same place.

use super::{Layout, digest};
use crate::World;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// Optional fields, each by its place and its path.
type Marks = BTreeSet<(usize, String)>;

/// Returns the marks that `layout` and what follows it can begin with. `next` are those of what follows.
fn first_marks(layout: &Layout, path: &str, next: Marks, clashes: &mut BTreeSet<String>) -> Marks {
    match layout {
        Layout::Unknown | Layout::Plain(_) => {}
        Layout::Optional(inner) => _ = first_marks(inner, path, next, clashes),
        Layout::List(item) => {
            let of_next_item = first_marks(item, path, next.clone(), clashes);
            first_marks(item, path, &next | &of_next_item, clashes);
        }
        Layout::Enum(names, variants) => {
            for (name, variant) in names.iter().zip(variants) {
                first_marks(variant, &format!("{path}::{name}"), next.clone(), clashes);
            }
        }
        Layout::Tuple(parts) => {
            return parts.iter().rfold(next, |next, part| first_marks(part, path, next, clashes));
        }
        Layout::Struct(names, fields) => {
            return fields.iter().enumerate().rfold(next, |mut next, (place, field)| {
                let path = format!("{path}.{}", names[place]);
                let first = first_marks(field, &path, next.clone(), clashes);
                if !matches!(field, Layout::Optional(_)) {
                    return first;
                }
                let twins = next.iter().filter(|(other_place, _)| *other_place == place);
                clashes.extend(twins.map(|(_, other)| format!("{path} and {other}")));
                next.insert((place, path));
                next
            });
        }
    }
    // These begin with a number, a flag or a length.
    Marks::new()
}

fn clashes_in<T: DeserializeOwned>() -> Vec<String> {
    let mut clashes = BTreeSet::new();
    first_marks(&Layout::of::<T>(), "", Marks::new(), &mut clashes);
    clashes.into_iter().collect()
}

#[test]
fn no_two_optional_fields_of_a_world_can_be_mistaken_for_each_other() {
    assert_eq!(
        clashes_in::<World>(),
        [""; 0],
        "move the new field to another place in its struct, or wrap it in one"
    );
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Inner {
    health: u8,
    x: Option<u8>,
}

#[test]
fn a_last_field_that_has_the_place_of_the_next_one_outside_is_found() {
    #[derive(Serialize, Deserialize)]
    struct Outer {
        inner: Inner,
        y: Option<u8>,
    }
    let outer = |x, y| digest(&Outer { inner: Inner { health: 1, x }, y });
    assert_eq!(outer(Some(7), None), outer(None, Some(7)));
    assert_eq!(clashes_in::<Outer>(), [".inner.x and .y"]);
}

#[test]
fn so_is_one_behind_a_list_an_enum_and_another_optional_field() {
    #[derive(Serialize, Deserialize)]
    enum Part {
        Plain,
        Many(Vec<Inner>),
    }
    #[derive(Serialize, Deserialize)]
    struct Outer {
        part: Option<Part>,
        y: Option<u8>,
    }
    let outer = |x, y| digest(&Outer { part: Some(Part::Many(vec![Inner { health: 1, x }])), y });
    assert_eq!(outer(Some(7), None), outer(None, Some(7)));
    assert_eq!(clashes_in::<Outer>(), [".part::Many.x and .y"]);
}

#[test]
fn so_are_neighbours_in_a_list_that_have_nothing_between_them() {
    #[derive(Clone, Copy, Serialize, Deserialize)]
    struct Bare {
        x: Option<u8>,
    }
    let (set, unset) = (Bare { x: Some(7) }, Bare { x: None });
    assert_eq!(digest(&vec![set, unset]), digest(&vec![unset, set]));
    assert_eq!(clashes_in::<Vec<Bare>>(), [".x and .x"]);
    assert_eq!(clashes_in::<Vec<Inner>>(), [""; 0]);
}
