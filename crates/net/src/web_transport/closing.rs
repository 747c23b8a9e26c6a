//! How either end of a session says why it ends.
//!
//! Firefox neither sends WebTransport's own code and reason, nor passes them on. So they go ahead in a
//! datagram, a farewell. Without it, leaving would look like a loss, and so would every refusal.

use crate::connection::{CloseCode, Closed};
use crate::time::sleep;
use std::time::Duration;

/// No message begins with it.
const FAREWELL: u8 = 0xFF;
const COPIES: u32 = 3;
const INTERVAL: Duration = Duration::from_millis(40);
/// It fits any browser's datagram.
const MAX_REASON_BYTES: usize = 900;

/// Sends farewells, and then calls `close` with WebTransport's own code and reason.
pub async fn close_with_farewell(
    code: CloseCode,
    mut reason: String,
    send: impl Fn(&[u8]),
    close: impl FnOnce(u32, &str),
) {
    reason.truncate(reason.floor_char_boundary(MAX_REASON_BYTES));
    // A browser closes with 0 by itself when its page goes, as in a reload. That is not leaving.
    let number = code as u8 + 1;
    for _ in 0..COPIES {
        send(&[&[FAREWELL, number], reason.as_bytes()].concat());
        sleep(INTERVAL).await;
    }
    close(number.into(), &reason);
}

/// `None` for any other datagram.
pub fn read_farewell(datagram: &[u8]) -> Option<Closed> {
    let [FAREWELL, number @ 1..=4, ref reason @ ..] = *datagram else { return None };
    Some(closed_with(number.into(), String::from_utf8_lossy(reason).into()))
}

pub fn closed_with(number: u32, reason: String) -> Closed {
    match number.checked_sub(1) {
        Some(code) => Closed::ByPeer(CloseCode::from_number(code.into()), reason),
        None => Closed::Lost("the other end has gone".into()),
    }
}
