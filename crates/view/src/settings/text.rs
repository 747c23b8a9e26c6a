//! The settings as they are stored, in TOML.

use super::Settings;
use toml::Table;

/// Raise it with any new key, command or value, which an older Wingmate would take for damage.
pub const FORMAT: u16 = 2;

/// `stored`, with what has changed from `before` to `after`. So two windows don't undo each other's
/// choices.
pub fn with_changes(
    stored: &Settings,
    before: &Settings,
    after: &Settings,
) -> anyhow::Result<String> {
    let mut table = Table::try_from(stored)?;
    let (before, after) = (Table::try_from(before)?, Table::try_from(after)?);
    table.extend(after.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
    Ok(format!("format = {FORMAT}\n\n{table}"))
}

/// An error says how it is damaged.
pub fn parse(bytes: &[u8]) -> Result<Settings, String> {
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    let text = lower_case_outside_quotes(&text);
    let damaged = |error: toml::de::Error| {
        let before = error.span().and_then(|span| text.get(..span.start));
        match before {
            Some(before) => format!("line {}: {}", before.split('\n').count(), error.message()),
            None => error.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
        }
    };
    let mut table: Table = text.parse().map_err(damaged)?;
    match table.remove("format").map_or(Some(1), |format| format.as_integer()) {
        Some(1..) if is_garbled => Err("it is not UTF-8".into()),
        Some(1..) => table.try_into().map(Settings::tidied).map_err(damaged),
        _ => Err("`format` must be a whole number from 1, with no quotes".into()),
    }
}

/// TOML minds the case of keys, and of `true` and `false`. A player's own text keeps its case.
fn lower_case_outside_quotes(text: &str) -> String {
    let lines = text.split_inclusive('\n').map(|line| {
        let (bare, quoted) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
        bare.to_ascii_lowercase() + quoted
    });
    lines.collect()
}
