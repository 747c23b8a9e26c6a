//! The verifier and nothing else: a replay's bytes go in, and its report comes out as JSON.
//! `scripts/cross-check` builds it for each target.

fn report_on(replay: impl std::io::Read) -> String {
    serde_json::to_string(&wingmate_replay::verify(replay)).expect("a report is plain data")
}

#[cfg(not(target_family = "wasm"))]
fn main() {
    println!("{}", report_on(std::io::stdin().lock()));
}

/// Bare wasm has no input or output, and exporting a function takes `unsafe`. So the host finds
/// this by its label in our memory, fills it, calls `main`, and reads the report from it.
#[cfg(target_family = "wasm")]
fn main() {
    use std::sync::Mutex;

    const CAPACITY: usize = 4 << 20;

    #[repr(C)]
    struct Mailbox {
        label: [u8; 16],
        capacity: usize,
        length: usize,
        bytes: [u8; CAPACITY],
    }

    static MAILBOX: Mutex<Mailbox> = Mutex::new(Mailbox {
        label: *b"wingmate mailbox",
        capacity: CAPACITY,
        length: 0,
        bytes: [0; CAPACITY],
    });

    let mut mailbox = std::hint::black_box(&MAILBOX).lock().expect("there is only one thread");
    let report = report_on(&mailbox.bytes[..mailbox.length]);
    mailbox.bytes[..report.len()].copy_from_slice(report.as_bytes());
    mailbox.length = report.len();
}
