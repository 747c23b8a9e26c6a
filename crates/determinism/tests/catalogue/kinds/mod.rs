//! Small simulations, each with one kind of nondeterminism. `tests/outside/catalogue` shares them.

pub mod builds;
pub mod control;
pub mod copies;
pub mod leftovers;
pub mod surroundings;

use serde::Serialize;
use serde::de::DeserializeOwned;
use wingmate_determinism::Harness;

pub const SEED: u64 = 1;
const TICKS: usize = 300;

pub trait Kind: Clone + Default + Serialize + DeserializeOwned + 'static {
    fn start(_seed: u64) -> Self {
        Self::default()
    }

    fn step(&mut self, input: &u8);
}

/// The same for every kind: none is told what to look for.
pub fn harness<K: Kind>() -> Harness<'static, K, u8> {
    with_inputs(Harness::new(K::start, K::step)).saves().processes()
}

pub fn with_inputs<State: Clone + Serialize>(harness: Harness<State, u8>) -> Harness<State, u8> {
    harness.seed(SEED).random_inputs(TICKS, |bits| bits as u8)
}

/// Whether a finding begins with this field, or a part of it.
pub fn names(detail: &str, field: &str) -> bool {
    detail.strip_prefix(field).is_some_and(|rest| rest.starts_with([' ', '.', '[']))
}

/// Hands `$then` each kind that shows within one build, and the field that it spoils.
macro_rules! within_one_build {
    ($then:ident) => {
        $then! {
            hash_map_order: surroundings::HashMapOrder => "health",
            addresses: surroundings::Addresses => "target",
            wall_clock: surroundings::WallClock => "fired_at",
            time_budget: surroundings::TimeBudget => "searched",
            thread_race: surroundings::ThreadRace => "hits",
            system_entropy: surroundings::SystemEntropy => "damage",
            process_wide_seed: surroundings::ProcessWideSeed => "lane",
            locale: surroundings::Locale => "banner",
            static_counter: leftovers::StaticCounter => "bullets",
            thread_local_scratch: leftovers::ThreadLocalScratch => "blast",
            memo_with_a_partial_key: leftovers::PartialMemoKey => "height",
            lazy_initialisation: leftovers::LazyInitialisation => "random",
            shallow_clone: copies::ShallowClone => "gold",
            incomplete_clone: copies::IncompleteClone => "score",
            spare_capacity: copies::SpareCapacity => "sparks",
            unsaved_cache: copies::UnsavedCache => "place",
            rounded_save: copies::RoundedSave => "place",
            sharing_lost_in_a_save: copies::LostSharing => "turret",
        }
    };
}
pub(crate) use within_one_build;
