//! Changes a pack's `pack.toml`, and keeps its author's layout and comments.

use anyhow::{Context, Result};
use toml::de::DeTable;
use wingmate_content::PackFiles;

/// A key that isn't there is left so.
pub fn replace(files: &mut PackFiles, key: &str, value: impl Into<toml::Value>) -> Result<()> {
    let (_, manifest) = files.get("pack.toml").context("the game has no pack.toml")?;
    let mut manifest = wingmate_store::decode_text(manifest).into_owned();
    let table = DeTable::parse(&manifest)?.into_inner();
    let found = table.iter().find(|(other, _)| other.get_ref().eq_ignore_ascii_case(key));
    if let Some(span) = found.map(|(_, old)| old.span()) {
        manifest.replace_range(span, &value.into().to_string());
    }
    Ok(files.set("pack.toml", manifest)?)
}
