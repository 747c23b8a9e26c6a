use super::*;
use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};
use std::io::Cursor;

/// Half a second at 22,050 Hz.
const TONE: &[u8] = include_bytes!("test_tone.ogg");
const BEEP: &str = "instruments.beep.layers = [{ wave = 'sine', sustain = 1 }]";

fn compile(files: &[(&str, &[u8])]) -> Result<Sounds, Problems> {
    let mut pack = PackFiles::default();
    files.iter().for_each(|(path, bytes)| pack.insert(path, bytes.to_vec()).unwrap());
    Sounds::compile(&pack)
}

#[track_caller]
fn assert_refused(path: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let problems = compile(&[(path, bytes.as_ref())]).map(drop).unwrap_err().to_string();
    assert!(problems.contains(expected), "expected {expected:?} in:\n{problems}");
}

/// The pattern `a` starts on line 6.
fn theme(order: &str, tracks: &str) -> String {
    format!("{BEEP}\n[themes.t]\ntempo = 120\norder = [{order}]\n[themes.t.patterns.a]\n{tracks}")
}

/// Each note's start, length and key.
fn notes_of(text: &str) -> Vec<(u32, u32, i32)> {
    let sounds = compile(&[(SOUNDS_FILE, text.as_bytes())]).unwrap();
    let ThemeSource::Score(score) = &sounds.theme("t").unwrap().source else { panic!() };
    score.parts[0].notes.iter().map(|note| (note.start, note.steps, note.key.0)).collect()
}

fn wav(channels: u16, sample_rate: u32, frames: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 8, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..frames * u32::from(channels)).for_each(|_| writer.write_sample(0_i8).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// The tone with its packets edited and a claim of its own, under good checksums.
fn forged_ogg(frames: u64, edit: impl FnOnce(&mut Vec<Vec<u8>>)) -> Vec<u8> {
    let mut reader = PacketReader::new(Cursor::new(TONE));
    let mut packets: Vec<_> =
        std::iter::from_fn(|| reader.read_packet().unwrap()).map(|packet| packet.data).collect();
    edit(&mut packets);
    let (last, mut writer) = (packets.pop().unwrap(), PacketWriter::new(Vec::new()));
    for packet in packets {
        writer.write_packet(packet, 1, PacketWriteEndInfo::EndPage, 0).unwrap();
    }
    writer.write_packet(last, 1, PacketWriteEndInfo::EndStream, frames).unwrap();
    writer.into_inner()
}

#[test]
fn every_cue_has_a_built_in_effect() {
    let cues = "big_kill bomb bonus checkpoint choose continue cursor deflect door enemy_shot graze \
        hit item juggle kill laser_lit link lose menu_move menu_pick phase pickup revive shield \
        ship_down ship_down_after ship_hit shot switch talk teleport thrust wave win";
    let sounds = Sounds::default();
    assert_eq!(sounds.effect_names().collect::<Vec<_>>().join(" "), cues);
    assert_eq!(sounds.theme_names().count(), 0);
}

#[test]
fn a_recording_is_a_theme_and_if_short_an_effect_in_place_of_the_built_in_one() {
    let long = wav(1, 8000, 88_000);
    let sounds = compile(&[("sound/Shot.OGG", TONE), ("sound/march.wav", &long)]).unwrap();
    assert_eq!(sounds.effects["shot"].seconds(), 0.5);
    assert!(sounds.has_effect("KILL") && sounds.has_theme("March") && !sounds.has_effect("march"));
}

#[test]
fn a_track_has_notes_chords_holds_rests_beats_and_repeats() {
    assert_eq!(
        notes_of(&theme("'a'", "beep = ['a4:3 . c#4+Eb4 -:2', 'x-. *2']")),
        [(0, 3, 69), (4, 3, 61), (4, 3, 63), (7, 2, 60), (10, 2, 60)]
    );
}

#[test]
fn sections_follow_each_other_and_short_tracks_repeat_to_fill_them() {
    let text = theme("'a b', 'a -12'", "beep = 'c4:2'\n[themes.t.patterns.b]\nbeep = '.:4'");
    assert_eq!(notes_of(&text), [(0, 2, 60), (2, 2, 60), (4, 2, 48)]);
}

#[test]
fn a_mistake_in_a_theme_is_reported_with_its_line_and_mend() {
    for (order, tracks, expected) in [
        ("'a'", "beep = ['c4',\n'h4']", "toml:7: `h4` is not a note"),
        ("'a'", "beep = 'é'", "`é` is not a note"),
        ("'a'", "beep = 'c4:16 | c4:3 |'", "toml:6: a `|` falls 3 steps into bar 2"),
        ("'a'", "beep = '. -'", "`-` has no note to hold"),
        ("'a'", "beep = 'c4:0'", "`c4:0` has no proper count"),
        ("'a'", "beep = ''", "`beep` is empty"),
        ("'a'", "beap = 'c4'", "no instrument called `beap`\n  mend: write `beep`"),
        ("'a'", "", "`a` has no tracks"),
        ("'chorus'", "beep = 'c4'", "toml:4: there is no pattern called `chorus`"),
        ("'a +99'", "beep = 'c4'", "`+99` is not a transposition"),
        ("'+1'", "beep = 'c4'", "names no pattern"),
        ("", "beep = 'c4'", "`order` is empty"),
        ("'a b'", "beep = 'c4:3'\n[themes.t.patterns.b]\nbeep = 'c4:4'", "in a section of 4"),
    ] {
        assert_refused(SOUNDS_FILE, theme(order, tracks), expected);
    }
}

#[test]
fn a_mistake_in_an_effect_is_reported() {
    for (keys, expected) in [
        ("layers = [{ wave = 'sqare', pitch = 440 }]", "write `square`"),
        ("layers = [{ wave = 'saw' }]", "this layer has no pitch"),
        ("layers = [{ wave = 'saw', pitch = nan }]", "`pitch` can't be `nan`"),
        ("layers = [{ wave = 'noise', decoy = 3 }]", "write `decay`"),
        ("file = 'boom.wav'", "there is no recording called `boom`"),
        ("volume = 1", "has no `layers`"),
    ] {
        assert_refused(SOUNDS_FILE, format!("[effects.e]\n{keys}"), expected);
    }
    assert_refused("sound/music.toml", "", "into sound/sounds.toml");
}

#[test]
fn a_little_text_cannot_ask_for_much_work() {
    let effect = |name, keys| format!("effects.{name}.layers = [{{ wave = 'noise', {keys} }}]\n");
    let chord = |notes| vec!["c4"; notes].join("+");
    for (text, expected) in [
        (effect(0, "decay = '11s'"), "from 0 to 600 ticks, which is 10 s"),
        (effect(0, "decay = '6s', delay = '6s'"), "keep an effect to 10 s"),
        (effect(0, "decay = '5s', notes = 'x *9'"), "add up to 45 s"),
        (effect(0, "notes = 'x *65'"), "too many notes"),
        ((0..70).map(|name| effect(name, "decay = '9s'")).collect(), "keep to 600 s"),
        ((0..129).map(|name| effect(name, "decay = 1")).collect(), "too many entries"),
        (theme("'a'", "beep = 'x *1024 *1024'"), "over 1024 steps"),
        (theme("'a', 'a'", "beep = 'x:1024'"), "lasts 256 s"),
        (theme("'a'", &format!("beep = '{}:1024'", chord(30))), "too long to synthesise"),
        (theme("'a a a a'", &format!("beep = '{} *1024'", chord(60))), "too many notes"),
        ("\n".repeat(MAX_SOUNDS_FILE_BYTES + 1), "over 256 KiB"),
    ] {
        assert_refused(SOUNDS_FILE, text, expected);
    }
}

#[test]
fn a_wav_with_a_wrong_size_or_untidy_tags_is_read_whole() {
    let whole = wav(1, 8000, 4000);
    for (size, tags) in [
        (0, &b""[..]),
        (36, b""),
        (9000, b"LIST\0\0\0\0"),
        (9000, b"LIST\x0D\0\0\0INFOINAM\x01\0\0\0a"),
    ] {
        let file = [&b"RIFF"[..], &u32::to_le_bytes(size), b"WAVE", tags, &whole[12..]].concat();
        assert_eq!(compile(&[("sound/a.wav", &file)]).unwrap().effects["a"].seconds(), 0.5);
    }
}

#[test]
fn a_bad_wav_is_refused() {
    assert_refused("sound/a.wav", "<html>", "sound/a.wav:1: this can't be read as sound");
    assert_refused("sound/a.wav", wav(1, 8000, 8000 * 901), "it lasts over 900 s");
    assert_refused("sound/a.wav", wav(6, 8000, 10), "6 channels");
    assert_refused("sound/a.wav", wav(1, 1, 10), "1 Hz");
    assert_refused("sound/a.wav", wav(1, 8000, 0), "no sound");
    let twins = compile(&[("sound/a.wav", &wav(1, 8000, 10)), ("sound/a.ogg", TONE)]);
    assert!(twins.unwrap_err().to_string().contains("two recordings called `a`"));
}

#[test]
fn an_ogg_is_refused_before_it_can_cost_much() {
    assert!(compile(&[("sound/a.ogg", &forged_ogg(11_025, |_| ()))]).is_ok());
    let drawn_out = |all: &mut Vec<Vec<u8>>| all.extend(vec![all[8].clone(); 200_000]);
    assert_refused("sound/a.ogg", forged_ogg(1, drawn_out), "it lasts over 900 s");
    assert_refused(
        "sound/a.ogg",
        forged_ogg(11_025, |all| all[0][1] = b'V'),
        "can't be read as sound",
    );
    let huge_codebook =
        forged_ogg(11_025, |packets| packets[2][11..16].copy_from_slice(&[32, 0, 0, 0, 2]));
    assert_refused("sound/a.ogg", huge_codebook, "can't be read as sound");
}

#[test]
fn no_damage_to_a_recording_makes_reading_it_panic() {
    let wav = wav(2, 8000, 20);
    for (at, byte) in (0..wav.len()).flat_map(|at| [0, 1, 0x80, 0xff].map(|byte| (at, byte))) {
        let mut damaged = wav.clone();
        damaged[at] = byte;
        compile(&[("sound/a.wav", &damaged)]).ok();
    }
    for at in (0..2000).step_by(7) {
        assert!(compile(&[("sound/a.ogg", &TONE[..at])]).is_err());
        compile(&[("sound/a.ogg", &forged_ogg(11_025, |packets| packets[2][at] ^= 0xff))]).ok();
    }
}
