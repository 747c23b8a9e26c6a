//! The part of a recording that its tags say is to repeat.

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
