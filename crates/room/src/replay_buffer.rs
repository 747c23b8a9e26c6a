//! The replays of a room's latest runs, so that every player can be sent the whole of each. What is
//! safely on disk is discarded, and read back for whoever needs it.

use crate::{ClientId, Effect, ReplayRead};
use std::collections::VecDeque;
use wingmate_protocol::{REPLAY_WINDOW_BYTES, ReplayPart, Route, ToClient};

/// A client that is more runs behind than this goes without the oldest.
pub const RUNS_KEPT: usize = 4;
/// This much stays at hand, for clients that are a few seconds behind.
const TAIL_BYTES: usize = 4096;

#[derive(Default)]
pub struct ReplayBuffer(VecDeque<BufferedReplay>);

struct BufferedReplay {
    run: u32,
    /// How many bytes come before `tail`.
    discarded: usize,
    tail: Vec<u8>,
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
    awaits_read: bool,
}

impl Cursor {
    /// What was already on its way under an `earlier` request isn't sent again.
    pub fn after(earlier: Option<Cursor>, run: u32, from: u32, is_entitled: bool) -> Cursor {
        let sent = earlier
            .filter(|earlier| earlier.run == run)
            .map_or(from as usize, |earlier| earlier.sent);
        let limit = from.saturating_add(REPLAY_WINDOW_BYTES) as usize;
        let awaits_read = earlier.is_some_and(|earlier| earlier.awaits_read);
        Cursor { run, sent, is_entitled, limit, awaits_read }
    }
}

impl ReplayBuffer {
    pub fn record(&mut self, run: u32, bytes: &[u8], is_last: bool) {
        if self.0.back().is_none_or(|replay| replay.run != run) {
            self.0.drain(..self.0.len().saturating_sub(RUNS_KEPT - 1));
            self.0.push_back(BufferedReplay {
                run,
                discarded: 0,
                tail: Vec::new(),
                is_whole: false,
            });
        }
        if let Some(replay) = self.0.back_mut() {
            replay.tail.extend(bytes);
            replay.is_whole = is_last;
        }
    }

    /// The first `stored` bytes of a run's replay are on disk.
    pub fn discard_stored(&mut self, run: u32, stored: usize) {
        let Some(replay) = self.0.iter_mut().find(|replay| replay.run == run) else { return };
        let count = stored.saturating_sub(replay.discarded + TAIL_BYTES);
        if (TAIL_BYTES..replay.tail.len()).contains(&count) {
            replay.tail = replay.tail.split_off(count);
            replay.discarded += count;
        }
    }

    /// What is due to a client now.
    pub fn next_for(&self, client: ClientId, place: &mut Option<Cursor>) -> Option<Effect> {
        let cursor = place.as_mut().filter(|cursor| !cursor.awaits_read)?;
        let Some(replay) =
            self.0.iter().find(|replay| replay.run == cursor.run && cursor.is_entitled)
        else {
            return send(client, place, Vec::new(), true);
        };
        let length = replay.discarded + replay.tail.len();
        let (start, end) = (cursor.sent, length.min(cursor.limit));
        if start < end.min(replay.discarded) {
            cursor.awaits_read = true;
            return Some(Effect::ReadReplay(ReplayRead {
                client,
                run: replay.run,
                range: start..end.min(replay.discarded),
            }));
        }
        let bytes = if start < end {
            &replay.tail[start - replay.discarded..end - replay.discarded]
        } else {
            &[]
        };
        send(client, place, bytes.to_vec(), replay.is_whole && end == length)
    }
}

/// With no `bytes` the file is gone, and the client's copy ends where it is.
pub fn forward(read: ReplayRead, bytes: Vec<u8>, place: &mut Option<Cursor>) -> Option<Effect> {
    let cursor = place.as_mut()?;
    cursor.awaits_read = false;
    let is_last = bytes.is_empty();
    let is_still_wanted = (cursor.run, cursor.sent) == (read.run, read.range.start);
    is_still_wanted.then(|| send(read.client, place, bytes, is_last))?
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
