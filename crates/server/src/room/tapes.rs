//! The replays of a room's latest runs, kept so that every player can be sent the whole of each.

use std::collections::VecDeque;
use wingmate_protocol::{REPLAY_WINDOW_BYTES, ReplayPart};

/// A client that is more runs behind than this goes without the oldest.
const RUNS_KEPT: usize = 4;

#[derive(Default)]
pub struct Tapes(VecDeque<Tape>);

struct Tape {
    run: u32,
    bytes: Vec<u8>,
    is_whole: bool,
}

/// How far one client has been sent the replay that it has asked for.
#[derive(Clone, Copy)]
pub struct Cursor {
    run: u32,
    sent: usize,
    limit: usize,
    /// Otherwise it is told that the replay has ended, with none of it.
    is_entitled: bool,
}

impl Cursor {
    /// What was already on its way under an `earlier` request isn't sent again.
    pub fn after(earlier: Option<Cursor>, run: u32, from: u32, is_entitled: bool) -> Cursor {
        let sent = earlier
            .filter(|earlier| earlier.run == run)
            .map_or(from as usize, |earlier| earlier.sent);
        Cursor { run, sent, is_entitled, limit: from.saturating_add(REPLAY_WINDOW_BYTES) as usize }
    }
}

impl Tapes {
    pub fn record(&mut self, run: u32, bytes: &[u8], is_last: bool) {
        if self.0.back().is_none_or(|tape| tape.run != run) {
            self.0.drain(..self.0.len().saturating_sub(RUNS_KEPT - 1));
            self.0.push_back(Tape { run, bytes: Vec::new(), is_whole: false });
        }
        if let Some(tape) = self.0.back_mut() {
            tape.bytes.extend(bytes);
            tape.is_whole = is_last;
        }
    }

    /// What is due to a client now. After the last part its cursor is taken away.
    pub fn next_part(&self, cursor: &mut Option<Cursor>) -> Option<ReplayPart> {
        let Cursor { run, sent, limit, is_entitled } = cursor.as_mut()?;
        let (bytes, is_last) = self.0.iter().find(|tape| tape.run == *run && *is_entitled).map_or(
            (&[][..], true),
            |tape| {
                let end = tape.bytes.len().min(*limit);
                (
                    tape.bytes.get(*sent..end).unwrap_or_default(),
                    tape.is_whole && end == tape.bytes.len(),
                )
            },
        );
        *sent += bytes.len();
        let part = (is_last || !bytes.is_empty()).then(|| ReplayPart {
            run: *run,
            bytes: bytes.to_vec().into(),
            is_last,
        });
        cursor.take_if(|_| is_last);
        part
    }
}
