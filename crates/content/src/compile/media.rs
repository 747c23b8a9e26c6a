//! The looks and sounds that rules name. A game plays without them, so a missing one only warns.

use super::Compiler;
use crate::art::{self, STYLES_FILE};
use crate::files::{RECORDING_ENDINGS, SOUND_FOLDER, without_ending};
use crate::reader::{Fields, Value};
use crate::sound::SOUNDS_FILE;
use wingmate_sim::rules::{Id, Look, LookId, Text};

/// Reports the tables of looks and sounds that are in a `file` of rules.
pub(super) fn refuse_media_tables(file: &Fields<'_>) {
    for entry in file.origin.entries() {
        let key = entry.key.to_lowercase();
        let home = match key.as_str() {
            "looks" | "scenery" => STYLES_FILE,
            "effects" | "instruments" | "themes" => SOUNDS_FILE,
            _ => continue,
        };
        entry.complain(format!("`{key}` belongs in {home}"), "move it there");
        file.excuse_the_rest();
    }
}

impl<'a> Compiler<'a> {
    pub(super) fn effect(&mut self, value: Value<'a>) -> Option<Id<Text>> {
        self.sound(value, "sound", self.media.map(|(_, all)| all.effect_names().collect()))
    }

    pub(super) fn theme(&mut self, value: Value<'a>) -> Option<Id<Text>> {
        self.sound(value, "theme", self.media.map(|(_, all)| all.theme_names().collect()))
    }

    fn sound(
        &mut self,
        value: Value<'a>,
        kind: &str,
        known: Option<Vec<&str>>,
    ) -> Option<Id<Text>> {
        let name = value.text()?.to_lowercase();
        if let Some(known) = known.filter(|known| !known.contains(&name.as_str())) {
            let stem = without_ending(name.trim_start_matches(SOUND_FOLDER), &RECORDING_ENDINGS);
            let mend = self.warnings.suggest(stem, known, &format!("add it to {SOUNDS_FILE}"));
            self.warn(value, format!("there is no {kind} called `{name}`"), mend);
        }
        Some(self.rules.texts.add(name))
    }

    pub(super) fn look_or_none(&mut self, value: Value<'a>) -> Option<LookId> {
        (!value.is_word("none")).then(|| self.look(value, ""))
    }

    /// A scene or a look. Rules know either only by its name.
    pub(super) fn backdrop(&mut self, value: Value<'a>) -> LookId {
        let name = value.text().unwrap_or_default().to_lowercase();
        let Some((art, _)) = self.media.filter(|(art, _)| art.scenes.names().next().is_some())
        else {
            return self.look(value, "");
        };
        if value.is_text() && art.scenes.get(&name).is_none() && !art.has_look(&name) {
            let known = art.scenes.names().chain(art.names());
            let mend = self.warnings.suggest(&name, known, "add it to art/scenes.toml");
            self.warn(value, format!("there is no scene or look called `{name}`"), mend);
        }
        self.look_called(name)
    }

    /// The look that `value` names, or with none given, the one called `otherwise`.
    pub(super) fn look(&mut self, value: Value<'a>, otherwise: &str) -> LookId {
        let name = value.text().unwrap_or(otherwise).to_lowercase();
        if let Some((art, _)) = self.media
            && value.is_text()
            && !art.has_look(&name)
        {
            art::no_picture::<()>(value.reporting_to(self.warnings), &name, art.names());
        }
        self.look_called(name)
    }

    fn look_called(&mut self, name: String) -> LookId {
        *self
            .look_ids
            .entry(name)
            .or_insert_with_key(|name| self.rules.looks.add(Look(name.clone())))
    }
}
