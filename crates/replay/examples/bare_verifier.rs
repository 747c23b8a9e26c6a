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
    struct IoBuffer {
        label: [u8; 16],
        capacity: usize,
        length: usize,
        bytes: [u8; CAPACITY],
    }

    static IO_BUFFER: Mutex<IoBuffer> = Mutex::new(IoBuffer {
        label: *b"wingmate i/o buf",
        capacity: CAPACITY,
        length: 0,
        bytes: [0; CAPACITY],
    });

    let mut buffer = std::hint::black_box(&IO_BUFFER).lock().expect("there is only one thread");
    let report = report_on(&buffer.bytes[..buffer.length]);
    buffer.bytes[..report.len()].copy_from_slice(report.as_bytes());
    buffer.length = report.len();
}
