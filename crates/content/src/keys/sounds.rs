//! The keys of `sound/sounds.toml`.

use super::Kind::{Choice, Either, List, Name, Named, Table, Text};
use super::{Key, Keys, Kind, Unit, key, number, plain, table, whole};

/// Up to 10 s.
const TIME: Kind = number(Unit::Time, 0, 600);
/// Frequencies in hertz, or notes.
const SWEEP: Kind = List(&Either(&[plain(10, 20_000), Text]), 8);
const TRACK: Kind = List(&Text, 64);

const fn volume(meaning: &'static str) -> Key {
    key("volume", plain(0, 2), meaning).or("1")
}

#[rustfmt::skip]
pub static SOUNDS_FILE: Keys = table("sounds_file", &[
    key("effects", Named("", &Table(&EFFECT)), "The sounds of cues, and those that scripts play"),
    key("instruments", Named("", &Table(&INSTRUMENT)), "What themes are played on"),
    key("themes", Named("", &Table(&THEME)), "Music"),
]);

#[rustfmt::skip]
static EFFECT: Keys = table("sound_effect", &[
    key("layers", List(&Table(&EFFECT_LAYER), 8), "They sound together. An empty list silences the cue.").needed_without(&["file"]),
    key("file", Name("recording"), "A recording, in place of `layers`"),
    volume("About 0.1 suits a constant sound, and 0.5 an explosion"),
    key("gap", TIME, "The cue is ignored for this long after it starts, and for 10 ms at least").or("40ms"),
    key("vary", plain(0, 12), "Each playing is off pitch by up to so many semitones").or("0"),
]);

#[rustfmt::skip]
static EFFECT_LAYER: Keys = Keys { includes: &[(&LAYER, None)], ..table("sound_effect_layer", &[
    key("length", TIME, "How long it is held, or the time of one step of `notes`").or("100ms"),
    key("notes", TRACK, "A track for it to play"),
]) };

#[rustfmt::skip]
static LAYER: Keys = table("sound_layer", &[
    key("wave", Choice(&["sine", "triangle", "square", "saw", "noise"]), "Its shape").needed(),
    key("duty", plain(0, 1), "The high part of a square wave's cycle").or("0.5"),
    key("pitch", SWEEP, "A sweep. In an instrument it makes a drum, which ignores the note.").follows("the note played"),
    key("transpose", plain(-48, 48), "Semitones. A fraction detunes.").or("0"),
    key("vibrato", Table(&VIBRATO), "Makes the pitch waver"),
    key("fm", Table(&FM), "Frequency modulation, for bells and metal"),
    key("lowpass", SWEEP, "A sweep for that filter"),
    key("highpass", SWEEP, "The same"),
    key("bandpass", SWEEP, "The same"),
    key("resonance", plain(0, 10), "The filters' Q. Less than 0.5 counts as 0.5.").or("0.7"),
    key("slide", TIME, "The time that the sweeps take").follows("the whole sound"),
    key("attack", TIME, "The time to rise to full").or("2ms"),
    key("decay", TIME, "The time to fall from there to `sustain`").or("200ms"),
    key("sustain", plain(0, 1), "The level while the note is held. At 0 it lasts `attack` plus `decay`, however long it is held.").or("0"),
    key("release", TIME, "The time that a sustained note takes to die away").or("50ms"),
    key("delay", TIME, "The time before it starts").or("0"),
    volume("Relative to the other layers"),
    key("pan", plain(-1, 1), "From the left to the right").or("0"),
]);

#[rustfmt::skip]
static VIBRATO: Keys = table("vibrato", &[
    key("rate", plain(0, 100), "In hertz").needed(),
    key("depth", plain(0, 24), "In semitones").needed(),
]);

#[rustfmt::skip]
static FM: Keys = table("fm", &[
    key("ratio", plain(0, 100), "Of its frequency to the pitch").needed(),
    key("depth", plain(0, 24), "In radians, at the envelope's peak").needed(),
]);

#[rustfmt::skip]
static INSTRUMENT: Keys = table("instrument", &[
    key("layers", List(&Table(&LAYER), 8), "They sound for each note").needed(),
    volume("Relative to the other instruments"),
    key("echo", plain(0, 1), "The level of the first of four echoes").or("0"),
]);

#[rustfmt::skip]
static THEME: Keys = table("theme", &[
    key("file", Name("recording"), "A recording to loop, in place of all but `volume`"),
    volume("Relative to the other themes"),
    key("tempo", plain(30, 300), "Beats a minute").needed_without(&["file"]),
    key("beat", whole(1, 12), "Steps in a beat").or("4"),
    key("bar", whole(1, 96), "Steps in a bar").follows("4 beats"),
    key("echo_steps", whole(1, 16), "Steps between echoes").or("3"),
    key("patterns", Named("", &Named("instruments", &TRACK)), "Each gives some instruments a track").needed_without(&["file"]),
    key("order", List(&Text, 64), "The loop's sections. Each names patterns to play together, and may add semitones, such as `+5`.").needed_without(&["file"]),
]);
