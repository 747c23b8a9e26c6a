//! Plays a kind in GGRS's SyncTest, set up as in its `docs/sessions.md`.

use crate::kinds::{Kind, SEED};
use ggrs::{Config, GgrsError, GgrsRequest, PredictRepeatLast, SessionBuilder};
use std::error::Error;
use std::marker::PhantomData;
use wingmate_determinism::Fields;

const CHECK_DISTANCE: usize = 7;

struct Setup<Snapshot>(PhantomData<Snapshot>);

impl<Snapshot: 'static> Config for Setup<Snapshot> {
    type Input = u8;
    type InputPredictor = PredictRepeatLast;
    type State = Snapshot;
    type Address = ();
}

/// Its checksum is the very hash that the harness compares.
pub fn catches<K: Kind, Snapshot: Clone + 'static>(
    inputs: &[u8],
    save: fn(&K) -> Snapshot,
    load: fn(Snapshot) -> K,
) -> Result<bool, Box<dyn Error>> {
    let builder = SessionBuilder::<Setup<Snapshot>>::new().with_num_players(1)?;
    let mut session = builder.with_check_distance(CHECK_DISTANCE).start_synctest_session()?;
    let mut state = K::start(SEED);
    for &input in inputs {
        session.add_local_input(0, input)?;
        let requests = match session.advance_frame() {
            Err(GgrsError::MismatchedChecksum { .. }) => return Ok(true),
            requests => requests?,
        };
        for request in requests {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => {
                    cell.save(frame, Some(save(&state)), Some(Fields::of(&state)?.hash().into()));
                }
                GgrsRequest::LoadGameState { cell, .. } => {
                    state = load(cell.load().ok_or("the cell is empty")?);
                }
                GgrsRequest::AdvanceFrame { inputs } => state.step(&inputs[0].0),
            }
        }
    }
    Ok(false)
}
