use serde::Serialize;
use std::collections::{BTreeMap, HashMap, HashSet};
use wingmate_determinism::Fields;

/// Also checks that the hashes agree with the answer.
fn difference<T: Serialize>(expected: T, found: T) -> String {
    let [expected, found] = [expected, found].map(|state| Fields::of(&state).unwrap());
    let difference = expected.difference(&found);
    assert_eq!(difference.is_some(), expected.hash() != found.hash());
    difference.unwrap_or_default()
}

#[derive(Serialize)]
enum Order {
    Wait,
    Go { to: Option<Option<u8>> },
}

#[test]
fn floats_count_by_their_bits() {
    assert_eq!(difference(f32::NAN, f32::NAN), "");
    assert_eq!(difference(0.0, -0.0), "the state is -0.0, not 0.0");
    let [one, other] = [0x7fc0_0000, 0xffc0_0000].map(f32::from_bits);
    assert_eq!(difference([one], [other]), "[0] is NaN(0xffc00000), not NaN(0x7fc00000)");
}

#[test]
fn the_order_of_a_hash_map_or_set_is_harmless() {
    let set = || (0..100).collect::<HashSet<u8>>();
    let map = || (0..100).map(|key| (key, set())).collect::<HashMap<u8, _>>();
    assert_eq!(difference(map(), map()), "");
}

#[test]
fn every_other_order_counts() {
    struct InOrder([(u8, u8); 2]);
    impl Serialize for InOrder {
        fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_map(self.0)
        }
    }
    let found = difference(InOrder([(1, 0), (2, 0)]), InOrder([(2, 0), (1, 0)]));
    assert_eq!(found, "keys()[0] is 2, not 1 (also keys()[1])");
    let sets = |order: [u8; 2]| Vec::from(order.map(|it| HashSet::from([it])));
    assert_eq!(difference(sets([1, 2]), sets([2, 1])), "[0][0] is 2, not 1 (also [1][0])");
}

#[test]
fn a_path_goes_through_any_key_variant_or_option() {
    let orders = |order| BTreeMap::from([((1, 'a'), order)]);
    let go = |to| orders(Order::Go { to });
    assert_eq!(
        difference(go(Some(Some(1))), go(Some(Some(2)))),
        r#"[(1, "a")].Go.to.Some is 2, not 1"#
    );
    assert!(difference(go(Some(None)), go(None)).contains("to.is_some() is false, not true"));
    assert!(difference(go(None), orders(Order::Wait)).contains("] is Wait, not Go"));
    assert_eq!(difference(vec![1, 2], vec![1]), "len() is 1, not 2 (also [1])");
}
