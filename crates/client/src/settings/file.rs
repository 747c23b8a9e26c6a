//! `settings.toml`. Whatever is in it that can't be understood is kept, never overwritten.

use super::Settings;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use toml::Table;
use wingmate_store::{DataDir, FileFormat, format_in_toml, set_aside};

/// Raise it with any new key, command or value, which an older Wingmate would take for damage.
const FORMAT: FileFormat = FileFormat { newest: 1, number_in: format_in_toml };

pub struct SettingsFile {
    path: PathBuf,
    /// As this program last read or wrote them.
    known: Settings,
}

impl SettingsFile {
    /// With a file that can't be used, it reports why and gives the defaults.
    pub fn open(data: &DataDir, mut report: impl FnMut(String)) -> (SettingsFile, Settings) {
        let mut file = SettingsFile { path: data.settings(), known: Settings::default() };
        match file.read(&mut report) {
            Ok(stored) => file.known = stored.unwrap_or_default(),
            Err(error) => report(format!("{error:#}; using the default settings")),
        }
        let settings = file.known.clone();
        (file, settings)
    }

    /// Writes only what has changed here, so that two windows don't undo each other's choices.
    pub fn save(&mut self, settings: &Settings, mut report: impl FnMut(String)) {
        let mut write = || {
            let stored = self.read(&mut report)?;
            let mut table = Table::try_from(stored.as_ref().unwrap_or(&self.known))?;
            let (before, after) = (Table::try_from(&self.known)?, Table::try_from(settings)?);
            table.extend(after.into_iter().filter(|(key, value)| before.get(key) != Some(value)));
            FORMAT.write(&self.path, format!("format = {}\n\n{table}", FORMAT.newest).as_bytes())
        };
        match write() {
            Ok(()) => self.known = settings.clone(),
            Err(error) => report(format!("the settings are not saved: {error:#}")),
        }
    }

    /// `None` if there is no file, or no longer one. An error means that it must be left alone.
    fn read(&self, report: &mut impl FnMut(String)) -> Result<Option<Settings>> {
        let path = self.path.display();
        if !self.path.exists() {
            return Ok(None);
        }
        match parse(&FORMAT.read(&self.path)?) {
            Ok(settings) => Ok(Some(settings)),
            Err(why) => {
                let damage = format!("{path} is damaged ({why})");
                let kept = set_aside(&self.path).map_err(|e| anyhow!("{damage}: {e:#}"))?;
                report(format!("{damage}, and has been set aside as {kept}"));
                Ok(None)
            }
        }
    }
}

/// An error says how it is damaged.
fn parse(bytes: &[u8]) -> Result<Settings, String> {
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
