//! A WAV file's chunks. Real files have wrong sizes and untidy tags, for which Symphonia refuses
//! them, and it doesn't read their loops.

use std::ops::Range;

const MP3_FORMAT: [u8; 2] = [0x55, 0];

fn word(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// As much of the first of this name as there is.
fn chunk<'a>(file: &'a [u8], wanted: &[u8; 4]) -> Option<&'a [u8]> {
    let mut rest = file.get(8..)?.strip_prefix(b"WAVE").filter(|_| !file.starts_with(b"RIFX"))?;
    loop {
        let (size, after) = (word(rest, 4)? as usize, rest.get(8..)?);
        let (body, next) = after.split_at(size.min(after.len()));
        if rest.starts_with(wanted) {
            return Some(body);
        }
        // Not every writer pads an odd size.
        rest = next.strip_prefix(&[0]).filter(|_| size % 2 == 1).unwrap_or(next);
    }
}

/// A file of only its format and its samples. MP3's frames are a file as they are.
pub fn bare(file: &[u8]) -> Option<Vec<u8>> {
    if chunk(file, b"fmt ")?.starts_with(&MP3_FORMAT) {
        return chunk(file, b"data").map(Vec::from);
    }
    let framed = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let [format, data] = [b"fmt ", b"data"].map(|name| Some(framed(name, chunk(file, name)?)));
    Some(framed(b"RIFF", &[&b"WAVE"[..], &format?, &data?].concat()))
}

/// In frames.
pub fn first_loop(file: &[u8]) -> Option<Range<u64>> {
    let sampler = chunk(file, b"smpl")?;
    let (loops, first, last) = (word(sampler, 28)?, word(sampler, 44)?, word(sampler, 48)?);
    (loops > 0).then(|| first.into()..u64::from(last) + 1)
}
