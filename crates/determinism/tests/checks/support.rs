use serde::{Deserialize, Serialize};
use wingmate_determinism::{Divergence, Failure, Fields, Harness, Simulation};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Race {
    pub ticks: u32,
    pub places: Vec<u32>,
}

/// Stands for one build. In its third tick, the last of its cars goes `bonus` further.
pub struct Build {
    pub bonus: u32,
    pub cars: usize,
}

impl Build {
    pub fn harness(&self) -> Harness<'_, Race, u8> {
        Harness::new(|seed| self.start(seed), |race, push| self.step(race, push, &mut ()))
            .inputs([1; 5])
    }
}

impl Simulation for Build {
    type State = Race;
    type Input = u8;
    type Engine = ();

    fn start(&self, _: u64) -> Race {
        Race { ticks: 0, places: vec![0; self.cars] }
    }

    fn step(&self, race: &mut Race, &push: &u8, _: &mut ()) {
        race.ticks += 1;
        race.places.iter_mut().for_each(|place| *place += u32::from(push));
        race.places[self.cars - 1] += if race.ticks == 3 { self.bonus } else { 0 };
    }

    fn hash(&self, race: &Race) -> u64 {
        Fields::of(race).unwrap().hash()
    }

    fn fields(&self, race: &Race) -> Option<Fields> {
        Fields::of(race).ok()
    }

    fn save(&self, race: &Race) -> Vec<u8> {
        serde_json::to_vec(race).unwrap()
    }

    fn restore(&self, bytes: &[u8]) -> Result<Race, String> {
        serde_json::from_slice(bytes).map_err(|error| error.to_string())
    }
}

#[track_caller]
pub fn diverged<T, Input>(result: Result<T, Failure<Input>>) -> Divergence<Input> {
    match result.err() {
        Some(Failure::Diverged(found)) => found,
        other => panic!("{other:?}"),
    }
}

#[track_caller]
pub fn assert_unchecked<T, Input>(result: Result<T, Failure<Input>>, words: &str) {
    match result.err() {
        Some(Failure::Unchecked(reason)) => assert!(reason.contains(words), "{reason}"),
        other => panic!("{other:?}"),
    }
}
