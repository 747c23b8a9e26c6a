use wingmate_determinism::{Check, Divergence, Passed, Simulation, check};

/// A counter with engines 1 to 4 as variants. `is_wrong` is given the engine, and whether it has
/// ever made a guess.
struct Counter {
    is_wrong: fn(u8, bool) -> bool,
}

impl Simulation for Counter {
    type State = u8;
    type Input = ();
    type Engine = (u8, bool);

    fn start(&self, _: u64) -> u8 {
        0
    }

    fn step(&self, count: &mut u8, _: &(), &mut (engine, has_guessed): &mut (u8, bool)) {
        *count = count.wrapping_add(1 + u8::from((self.is_wrong)(engine, has_guessed)));
    }

    fn guess(&self, _: &mut u8, _: &(), engine: &mut (u8, bool)) {
        engine.1 = true;
    }

    fn hash(&self, count: &u8) -> u64 {
        (*count).into()
    }

    fn save(&self, count: &u8) -> Vec<u8> {
        vec![*count]
    }

    fn restore(&self, bytes: &[u8]) -> Result<u8, String> {
        Ok(bytes[0])
    }

    fn variants(&self) -> Vec<(String, (u8, bool))> {
        (1..=4).map(|engine| (format!("engine {engine}"), (engine, false))).collect()
    }
}

fn eight_seeds(is_wrong: fn(u8, bool) -> bool) -> Vec<Result<Passed<()>, Divergence<()>>> {
    let case = |seed| {
        let mut inputs = std::iter::repeat_n((), 300);
        check(&Counter { is_wrong }, seed, |_, _| inputs.next())
    };
    (1..=8).map(case).collect()
}

#[test]
fn most_seeds_make_every_check_in_fewer_runs() {
    let passed: Vec<_> = eight_seeds(|_, _| false).into_iter().map(Result::unwrap).collect();
    assert!(passed.iter().all(|it| it.checks == passed[7].checks));
    assert_eq!(passed.iter().map(|it| it.reruns).collect::<Vec<_>>(), [5, 5, 5, 5, 5, 5, 5, 8]);
}

#[test]
fn a_wrong_variant_is_named_whatever_it_was_combined_with() {
    for case in eight_seeds(|engine, _| engine == 3) {
        assert_eq!(case.unwrap_err().check, Check::Variant("engine 3".into()));
    }
}

#[test]
fn a_fault_that_takes_a_variant_and_a_rollback_names_both() {
    let mut failures = eight_seeds(|engine, has_guessed| engine == 3 && has_guessed).into_iter();
    let found = failures.find_map(Result::err).unwrap();
    assert_eq!(found.check, Check::RolledBack);
    assert!(found.detail.starts_with("on engine 3, "), "{found}");
}

#[test]
fn the_default_engine_is_rolled_back_too() {
    let mut failures = eight_seeds(|engine, has_guessed| engine == 0 && has_guessed).into_iter();
    assert_eq!(failures.find_map(Result::err).unwrap().check, Check::RolledBack);
}
