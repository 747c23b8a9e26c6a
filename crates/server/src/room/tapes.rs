//! The replays of a room's latest runs, so that every player can be sent the whole of each. What is
//! safely on disk is let go, and read back for whoever needs it.

use super::{ClientId, Effect};
use std::collections::VecDeque;
use std::ops::Range;
use wingmate_protocol::{REPLAY_WINDOW_BYTES, ReplayPart, Route, ToClient};

/// A client that is more runs behind than this goes without the oldest.
pub const RUNS_KEPT: usize = 4;
/// This much stays at hand, for clients that are a few seconds behind.
const TAIL_BYTES: usize = 4096;

#[derive(Default)]
pub struct Tapes(VecDeque<Tape>);

struct Tape {
    run: u32,
    /// How many bytes come before `tail`.
    let_go: usize,
    tail: Vec<u8>,
    is_whole: bool,
}

/// Bytes of a replay that a client needs from the disk.
#[derive(Debug)]
pub struct Recall {
    pub client: ClientId,
    pub run: u32,
    pub range: Range<usize>,
}

/// How far one client has been sent the replay that it has asked for.
#[derive(Clone, Copy)]
pub struct Cursor {
    run: u32,
    sent: usize,
    limit: usize,
    /// Otherwise it is told that the replay has ended, with none of it.
    is_entitled: bool,
    awaits_recall: bool,
}

impl Cursor {
    /// What was already on its way under an `earlier` request isn't sent again.
    pub fn after(earlier: Option<Cursor>, run: u32, from: u32, is_entitled: bool) -> Cursor {
        let sent = earlier
            .filter(|earlier| earlier.run == run)
            .map_or(from as usize, |earlier| earlier.sent);
        let limit = from.saturating_add(REPLAY_WINDOW_BYTES) as usize;
        let awaits_recall = earlier.is_some_and(|earlier| earlier.awaits_recall);
        Cursor { run, sent, is_entitled, limit, awaits_recall }
    }
}

impl Tapes {
    pub fn record(&mut self, run: u32, bytes: &[u8], is_last: bool) {
        if self.0.back().is_none_or(|tape| tape.run != run) {
            self.0.drain(..self.0.len().saturating_sub(RUNS_KEPT - 1));
            self.0.push_back(Tape { run, let_go: 0, tail: Vec::new(), is_whole: false });
        }
        if let Some(tape) = self.0.back_mut() {
            tape.tail.extend(bytes);
            tape.is_whole = is_last;
        }
    }

    /// The first `stored` bytes of a run's replay are on disk.
    pub fn let_go(&mut self, run: u32, stored: usize) {
        let Some(tape) = self.0.iter_mut().find(|tape| tape.run == run) else { return };
        let count = stored.saturating_sub(tape.let_go + TAIL_BYTES);
        if (TAIL_BYTES..tape.tail.len()).contains(&count) {
            tape.tail = tape.tail.split_off(count);
            tape.let_go += count;
        }
    }

    /// What is due to a client now.
    pub fn next_for(&self, client: ClientId, place: &mut Option<Cursor>) -> Option<Effect> {
        let cursor = place.as_mut().filter(|cursor| !cursor.awaits_recall)?;
        let Some(tape) = self.0.iter().find(|tape| tape.run == cursor.run && cursor.is_entitled)
        else {
            return send(client, place, Vec::new(), true);
        };
        let length = tape.let_go + tape.tail.len();
        let (start, end) = (cursor.sent, length.min(cursor.limit));
        if start < end.min(tape.let_go) {
            cursor.awaits_recall = true;
            return Some(Effect::Recall(Recall {
                client,
                run: tape.run,
                range: start..end.min(tape.let_go),
            }));
        }
        let bytes =
            if start < end { &tape.tail[start - tape.let_go..end - tape.let_go] } else { &[] };
        send(client, place, bytes.to_vec(), tape.is_whole && end == length)
    }
}

/// With no `bytes` the file is gone, and the client's copy ends where it is.
pub fn pass_on(recall: Recall, bytes: Vec<u8>, place: &mut Option<Cursor>) -> Option<Effect> {
    let cursor = place.as_mut()?;
    cursor.awaits_recall = false;
    let is_last = bytes.is_empty();
    let is_still_wanted = (cursor.run, cursor.sent) == (recall.run, recall.range.start);
    is_still_wanted.then(|| send(recall.client, place, bytes, is_last))?
}

/// After the last part the cursor is taken away.
fn send(
    client: ClientId,
    place: &mut Option<Cursor>,
    bytes: Vec<u8>,
    is_last: bool,
) -> Option<Effect> {
    let cursor = place.as_mut().filter(|_| is_last || !bytes.is_empty())?;
    cursor.sent += bytes.len();
    let part = ReplayPart { run: cursor.run, bytes: bytes.into(), is_last };
    place.take_if(|_| is_last);
    Some(Effect::Send(client, Route::Ordered, ToClient::ReplayPart(part)))
}
