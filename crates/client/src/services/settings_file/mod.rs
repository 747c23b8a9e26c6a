//! `settings.toml`. Whatever is in it that can't be understood is kept, never overwritten.

#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow};
use std::path::PathBuf;
use wingmate_store::{DataDir, FileFormat, format_in_toml, set_aside};
use wingmate_view::settings::{Settings, text};

const FORMAT: FileFormat = FileFormat { newest: text::FORMAT, number_in: format_in_toml };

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

    /// Writes only what has changed here.
    pub fn save(&mut self, settings: &Settings, mut report: impl FnMut(String)) {
        let mut write = || {
            let stored = self.read(&mut report)?;
            let text =
                text::with_changes(stored.as_ref().unwrap_or(&self.known), &self.known, settings)?;
            FORMAT.write(&self.path, text.as_bytes())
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
        match text::parse(&FORMAT.read(&self.path)?) {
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
