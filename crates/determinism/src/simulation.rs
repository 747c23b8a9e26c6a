//! What the checks need of a simulation.

use crate::Fields;

/// What [`check`](crate::check()) needs of a simulation.
///
/// ```
/// use wingmate_determinism::{Check, Simulation, check};
///
/// /// Its state is a place and a speed, and its `save` forgets the speed.
/// struct Cart;
///
/// impl Simulation for Cart {
///     type State = [u8; 2];
///     type Input = u8;
///     type Engine = ();
///
///     fn start(&self, seed: u64) -> [u8; 2] {
///         [seed as u8, 0]
///     }
///     fn step(&self, [place, speed]: &mut [u8; 2], push: &u8, _: &mut ()) {
///         *speed = speed.wrapping_add(*push);
///         *place = place.wrapping_add(*speed);
///     }
///     fn hash(&self, state: &[u8; 2]) -> u64 {
///         u16::from_le_bytes(*state).into()
///     }
///     fn save(&self, state: &[u8; 2]) -> Vec<u8> {
///         vec![state[0]]
///     }
///     fn restore(&self, bytes: &[u8]) -> Result<[u8; 2], String> {
///         Ok([*bytes.first().ok_or("it is empty")?, 0])
///     }
/// }
///
/// let mut pushes = (0..1000).map(|tick| (tick % 7) as u8);
/// let found = check(&Cart, 1, |_, _| pushes.next()).unwrap_err();
/// assert_eq!((found.check, found.inputs.len()), (Check::Restored, 1));
/// ```
pub trait Simulation {
    /// A rollback copies it with `clone_from`.
    type State: Clone;
    /// One tick's. The default should mean that nothing happens, as shrinking puts it in.
    type Input: Clone + Default + PartialEq;
    /// Whatever a step uses that must not affect its result, such as scratch memory. May be `()`.
    type Engine: Default;

    fn start(&self, seed: u64) -> Self::State;
    fn step(&self, state: &mut Self::State, input: &Self::Input, engine: &mut Self::Engine);
    fn hash(&self, state: &Self::State) -> u64;
    fn save(&self, state: &Self::State) -> Vec<u8>;
    fn restore(&self, bytes: &[u8]) -> Result<Self::State, String>;

    /// A step that is going to be rolled back.
    fn guess(&self, state: &mut Self::State, input: &Self::Input, engine: &mut Self::Engine) {
        self.step(state, input, engine);
    }

    /// Names the first field that differs, if any. Each restored state is checked with it, so it
    /// also finds a field that is neither saved nor hashed.
    fn difference(&self, _expected: &Self::State, _found: &Self::State) -> Option<String> {
        None
    }

    /// Says which rule of the simulation this state breaks, if any. It is asked after each tick of
    /// the first run.
    fn broken_rule(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// Lets a [`Trace`](crate::Trace) name the field that differs in another process or build.
    /// For a state that is `Serialize`, it is `Fields::of(state).ok()`.
    fn fields(&self, _state: &Self::State) -> Option<Fields> {
        None
    }

    /// If not, `save` and `restore` are never called.
    fn can_restore(&self) -> bool {
        true
    }

    /// Engines that must play as the default one does, each with a name.
    fn variants(&self) -> Vec<(String, Self::Engine)> {
        Vec::new()
    }

    /// Uses `engine` for something else, such as another game.
    fn distract(&self, _engine: &mut Self::Engine, _seed: u64) {}

    /// Records a run and plays the recording back, showing the state after each tick for as long
    /// as `show` returns true. `None` if there is no such thing as a recording.
    fn play_back(
        &self,
        _seed: u64,
        _inputs: &[Self::Input],
        _show: &mut dyn FnMut(&Self::State) -> bool,
    ) -> Option<Result<(), String>> {
        None
    }
}
