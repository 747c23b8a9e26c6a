//! `settings.toml`. Whatever is in it that can't be understood is kept, never overwritten.

#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow};
use std::path::PathBuf;
use wingmate_store::{DataDir, FileFormat, format_in_toml, set_aside};
use wingmate_view::settings::Settings;
use wingmate_view::settings::text::{self, Stored};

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
            Ok(None) => {}
            Ok(Some(Stored { settings, warning, .. })) => {
                warning
                    .into_iter()
                    .for_each(|it| report(format!("in {}, {it}", file.path.display())));
                file.known = settings;
            }
            Err(error) => report(format!("{error:#}; using the default settings")),
        }
        let settings = file.known.clone();
        (file, settings)
    }

    /// Writes only what has changed here.
    pub fn save(&mut self, settings: &Settings, mut report: impl FnMut(String)) {
        let mut write = || {
            let stored = self.read(&mut report)?.map_or_else(|| Stored::of(&self.known), Ok)?;
            FORMAT.write(&self.path, stored.with_changes(&self.known, settings)?.as_bytes())
        };
        match write() {
            Ok(()) => self.known = settings.clone(),
            Err(error) => report(format!("the settings are not saved: {error:#}")),
        }
    }

    /// `None` if there is no file. An error means that it must be left alone.
    fn read(&self, report: &mut impl FnMut(String)) -> Result<Option<Stored>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let stored = Stored::parse(&FORMAT.read(&self.path)?);
        if !stored.is_whole {
            let damage = format!("{} is damaged", self.path.display());
            let kept = set_aside(&self.path).map_err(|e| anyhow!("{damage}: {e:#}"))?;
            report(format!(
                "{damage}; it has been set aside as {kept}, and what could be read is kept"
            ));
            FORMAT.write(
                &self.path,
                stored.with_changes(&stored.settings, &stored.settings)?.as_bytes(),
            )?;
        }
        Ok(Some(stored))
    }
}
