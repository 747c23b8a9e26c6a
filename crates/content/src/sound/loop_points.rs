//! The part of a recording that its file says is to repeat.

use std::ops::Range;

/// In frames. The end is `u64::MAX` if only the start is given.
pub fn in_tags(tags: &[(String, String)], rate: u32) -> Option<Range<u64>> {
    let frames = |wanted: &str| {
        let (_, value) = tags.iter().find(|(name, _)| name.replace(['_', '-'], "") == wanted)?;
        frames_in(value.trim(), rate)
    };
    let (start, length, end) = (frames("LOOPSTART"), frames("LOOPLENGTH"), frames("LOOPEND"));
    start.or(length).or(end)?;
    let start = start.unwrap_or(0);
    Some(start..length.map(|length| start.saturating_add(length)).or(end).unwrap_or(u64::MAX))
}

/// A count of frames, or a time such as `1:02.5`.
fn frames_in(text: &str, rate: u32) -> Option<u64> {
    text.parse().ok().or_else(|| {
        let add = |sum: f64, part: &str| Some(60.0 * sum + part.parse::<f64>().ok()?);
        Some((text.split(':').try_fold(0.0, add)? * f64::from(rate)).round() as u64)
    })
}

/// The first loop of a WAV file's `smpl` chunk, which Symphonia doesn't read.
pub fn in_wav(file: &[u8]) -> Option<Range<u64>> {
    let word = |bytes: &[u8], at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?));
    let mut rest = file.strip_prefix(b"RIFF")?.get(8..)?;
    while !rest.starts_with(b"smpl") {
        let size = word(rest, 4)?.checked_next_multiple_of(2)?;
        rest = rest.get(8..)?.get(size as usize..)?;
    }
    let (loops, first, last) = (word(rest, 36)?, word(rest, 52)?, word(rest, 56)?);
    (loops > 0).then(|| first.into()..u64::from(last) + 1)
}
