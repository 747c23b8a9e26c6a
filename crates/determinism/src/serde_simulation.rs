//! A [`Simulation`] made of two functions and a state's `Serialize`.

use crate::{Fields, Simulation};
use serde::Serialize;
use std::cell::OnceCell;

type Step<'a, State, Input> = dyn Fn(&mut State, &Input) + 'a;
type Rule<'a, State> = dyn Fn(&State) -> Option<String> + 'a;
type Save<'a, State> = dyn Fn(&State) -> Result<Vec<u8>, String> + 'a;
type Restore<'a, State> = dyn Fn(&[u8]) -> Result<State, String> + 'a;
type Saves<'a, State> = (Box<Save<'a, State>>, Box<Restore<'a, State>>);

pub struct SerdeSimulation<'a, State, Input> {
    pub start: Box<dyn Fn(u64) -> State + 'a>,
    pub step: Box<Step<'a, State, Input>>,
    pub rules: Vec<Box<Rule<'a, State>>>,
    pub saves: Option<Saves<'a, State>>,
    /// The first failure to serialise or save, for which the trait has no room. It voids any verdict.
    pub error: OnceCell<String>,
}

impl<State, Input> SerdeSimulation<'_, State, Input> {
    fn note<T>(&self, result: Result<T, String>) -> Option<T> {
        result.map_err(|error| self.error.set(error)).ok()
    }
}

impl<State, Input> Simulation for SerdeSimulation<'_, State, Input>
where
    State: Clone + Serialize,
    Input: Clone + Default + PartialEq,
{
    type State = State;
    type Input = Input;
    type Engine = ();

    fn start(&self, seed: u64) -> State {
        (self.start)(seed)
    }

    fn step(&self, state: &mut State, input: &Input, _: &mut ()) {
        (self.step)(state, input);
    }

    fn hash(&self, state: &State) -> u64 {
        self.fields(state).map_or(0, |fields| fields.hash())
    }

    fn fields(&self, state: &State) -> Option<Fields> {
        self.note(Fields::of(state))
    }

    fn difference(&self, expected: &State, found: &State) -> Option<String> {
        self.fields(expected)?.difference(&self.fields(found)?)
    }

    fn broken_rule(&self, state: &State) -> Option<String> {
        self.rules.iter().find_map(|rule| rule(state))
    }

    fn can_restore(&self) -> bool {
        self.saves.is_some()
    }

    fn save(&self, state: &State) -> Vec<u8> {
        self.saves.as_ref().and_then(|(save, _)| self.note(save(state))).unwrap_or_default()
    }

    fn restore(&self, bytes: &[u8]) -> Result<State, String> {
        let (_, restore) = self.saves.as_ref().ok_or("it has no saves")?;
        restore(bytes).map_err(|error| format!("its save couldn't be restored: {error}"))
    }
}
