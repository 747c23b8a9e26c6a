//! Any bytes as a replay, and again with their checksums made good, so that they get further.
//! Hardly any mutation of the header's rules would inflate, so they are left to the `pack` target.

#![no_main]

use wingmate_replay::{Verdict, Writer, verify};

const PREAMBLE_BYTES: usize = 8;
const CHECKSUM_BYTES: usize = 8;

fn resealed(bytes: &[u8]) -> Vec<u8> {
    let mut writer = Writer::default();
    let mut rest = bytes.get(PREAMBLE_BYTES..).unwrap_or_default();
    while let Some((&[tag, a, b, c, d, _], after)) = rest.split_first_chunk() {
        let size = u32::from_le_bytes([a, b, c, d]) as usize;
        let (body, after) = after.split_at(size.min(after.len()));
        writer.write_frame(tag, body);
        rest = after.get(CHECKSUM_BYTES..).unwrap_or_default();
    }
    writer.take_bytes()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (verdict, resealed) = (verify(bytes).verdict, resealed(bytes));
    if resealed != bytes {
        assert_ne!(verdict, Verdict::Verified, "`resealed` no longer knows the framing");
        verify(&resealed[..]);
    }
});
