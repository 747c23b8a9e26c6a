use super::*;
use crate::services::stored_samples::releases_with;
use std::fs;
use tempfile::TempDir;
use wingmate_sim::Difficulty;
use wingmate_store::DataDir;
use wingmate_view::input::{Axis, Button, Command, Key, MouseButton, Scheme, Source};
use wingmate_view::paint::Quality;

const CLEAN: &str = "format = 1\nname = \"Žofie 翼\"\ndifficulty = \"hard\"\nshake = false\n\
                     [controls.keyboard]\nfire = [\"LAlt\"]\n";

struct Home(TempDir);

impl Home {
    fn with(contents: impl AsRef<[u8]>) -> Home {
        let home = Home(tempfile::Builder::new().prefix("настройки ").tempdir().unwrap());
        fs::write(home.data().settings(), contents).unwrap();
        home
    }

    fn data(&self) -> DataDir {
        DataDir(self.0.path().into())
    }

    fn open(&self) -> (SettingsFile, Settings, String) {
        let mut reports = String::new();
        let (file, settings) = SettingsFile::open(&self.data(), |report| reports += &report);
        (file, settings, reports)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

fn no_report(report: String) {
    panic!("{report}");
}

#[test]
fn every_releases_settings_still_open_with_the_same_values() {
    use Command::*;
    for release in releases_with("settings.toml") {
        let stored = fs::read(release.join("settings.toml")).unwrap();
        let home = Home::with(&stored);
        let (_, settings, reports) = home.open();
        assert_eq!((reports.as_str(), home.read("settings.toml")), ("", stored));
        let has_newer_keys = !release.ends_with("0.1.0");
        let newer_keys = Settings {
            was_asked_for_name: true,
            mode: "classic".into(),
            ships: vec!["seeker".into(), String::new(), "tinker".into()],
            bots: 2,
            quality: Some(Quality::Low),
            relay: "https://relay.example.org/".parse().unwrap(),
            knows_of_relays: true,
            web_url: "https://games.example.org/".into(),
            announce: true,
            ..Settings::default()
        };
        let expected = Settings {
            name: "Žofie 翼".into(),
            guest_names: vec!["Ben".into(), String::new(), "D'Arcy".into()],
            game: "outpost".into(),
            difficulty: Difficulty::Hard,
            effects_volume: 85.try_into().unwrap(),
            music_volume: 40.try_into().unwrap(),
            full_screen: true,
            flashes: false,
            shake: false,
            colour_blind: true,
            dead_zone: 35.try_into().unwrap(),
            rumble: false,
            bind: "[::1]:7461".parse().unwrap(),
            public_host: "games.example.org".into(),
            router: "127.0.0.1:1901".parse().unwrap(),
            controls: settings.controls.clone(),
            ..if has_newer_keys { newer_keys } else { Settings::default() }
        };
        assert_eq!(settings, expected);

        let mouse = Source::Mouse(MouseButton::X1);
        let bound: [(Scheme, Command, &[Source]); 8] = [
            (
                Scheme::Keyboard,
                Fire,
                &[
                    Source::Key(Key::LAlt),
                    Source::Key(Key::Num1),
                    Source::Key(Key::Application),
                    mouse,
                ],
            ),
            (Scheme::Keyboard, Bomb, &[Source::Key(Key::NonUsBackslash), Source::Key(Key::RGui)]),
            (Scheme::Keyboard, Mute, &[]),
            (Scheme::Keyboard, TakeOver, &[Source::Key(Key::Semicolon)]),
            (Scheme::SecondKeyboard, Fire, &[Source::Key(Key::Kp0), Source::Key(Key::KpEnter)]),
            (Scheme::Pad, Up, &[Source::Tilt(Axis::RightY, false), Source::Button(Button::DPadUp)]),
            (Scheme::Pad, Fire, &[Source::Tilt(Axis::TriggerLeft, true)]),
            (Scheme::Pad, Bomb, &[Source::Button(Button::Paddle1), Source::Button(Button::Y)]),
        ];
        for (scheme, command, sources) in bound {
            assert_eq!(settings.controls.sources(scheme, command), sources, "{command:?}");
        }
        if has_newer_keys {
            for (command, key) in [(AimUp, Key::Y), (SignalThanks, Key::F4)] {
                assert_eq!(
                    settings.controls.sources(Scheme::Keyboard, command),
                    [Source::Key(key)]
                );
            }
        }
    }
}

#[test]
fn crlf_a_bom_and_other_letter_case_read_like_the_clean_file() {
    let (_, clean, _) = Home::with(CLEAN).open();
    assert_eq!(
        (&*clean.name, clean.difficulty, clean.shake),
        ("Žofie 翼", Difficulty::Hard, false)
    );
    assert_eq!(clean.controls.sources(Scheme::Keyboard, Command::Fire), [Source::Key(Key::LAlt)]);
    let shouted = CLEAN.to_uppercase().replace("ŽOFIE", "Žofie");
    let utf_16 = format!("\u{FEFF}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(" =", "\u{A0}="),
        format!("\u{FEFF}{CLEAN}"),
        shouted,
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf_16]) {
        let (_, settings, reports) = Home::with(bytes).open();
        assert_eq!((&settings, reports.as_str()), (&clean, ""));
    }
}

#[test]
fn settings_come_back_as_they_were_saved_whatever_a_name_holds() {
    let home = Home::with(CLEAN);
    let (mut file, mut settings, _) = home.open();
    settings.rename(2, "'A\" = #\\B".into());
    settings.music_volume.slide(-3);
    let pause = Scheme::Keyboard.bindables().find(|each| each.command == Command::Pause).unwrap();
    settings.controls.toggle(Scheme::Keyboard, pause, Source::Key(Key::NonUsBackslash));
    file.save(&settings, no_report);
    assert_eq!(home.open().1, settings);
    assert!(home.read("settings.toml").starts_with(b"format = 2\n"));
}

#[test]
fn one_wrong_line_costs_only_its_key_and_stays_in_the_file() {
    let (_, clean, _) = Home::with(CLEAN).open();
    let (top, controls) = CLEAN.split_once("[controls").unwrap();
    for (first, last, cause) in [
        ("music_volume = 900", "", "`music_volume` is wrong (give a number from 0 to 100)"),
        ("musik_volume = 9 # Quiet", "", "`musik_volume` is wrong (there is no such key)"),
        ("Game = Swarm", "", "line 5 is not TOML"),
        ("guest_names = [\"Ben\"", "", "line 5 is not TOML"),
        ("shake = true", "", "line 5 is not TOML, or repeats a key"),
        ("", "bomb = [\"Pad z\"]", "no key or button is called \"Pad z\""),
        ("", "[controls.padd]", "`controls.padd` is wrong"),
    ] {
        let text = format!("{top}{first}\n[controls{controls}{last}\n");
        let home = Home::with(&text);
        let (mut file, mut settings, reports) = home.open();
        assert_eq!(settings, clean);
        assert!(reports.contains(cause) && !reports.contains("more"), "{reports}");
        settings.shake = true;
        file.save(&settings, no_report);
        let expected =
            text.replace("format = 1", "format = 2").replace("shake = false", "shake = true");
        assert_eq!(String::from_utf8(home.read("settings.toml")).unwrap(), expected);
    }
}

#[test]
fn a_wrong_bind_never_opens_every_network_nor_a_wrong_relay_leads_to_another_unasked() {
    for line in
        ["bind = \"here\"", "BIND = 127.0.0.1:0", "bnid = '127.0.0.1:0'", "bind: \"\u{FFFD}\""]
    {
        assert!(Home::with(line).open().1.bind.ip().is_loopback(), "{line}");
    }
    assert!(Home::with("[network]\nbind = '127.0.0.1:0'").open().1.bind.ip().is_loopback());
    assert!(Home::with("shake = 3").open().1.bind.ip().is_unspecified());
    assert!(!Home::with("knows_of_relays = true\nrelay = 7").open().1.knows_of_relays);
}

#[test]
fn a_file_that_is_not_all_text_is_set_aside_each_time_and_its_good_keys_hold() {
    let damaged = b"name = \"\xE9\"\nshake = false";
    let home = Home::with(damaged);
    let (mut file, settings, reports) = home.open();
    assert!(!settings.shake && reports.contains("settings.toml.damaged"), "{reports}");
    assert_eq!(home.open().1, settings);
    fs::write(home.data().settings(), "\0\0").unwrap();
    file.save(&settings, drop);
    assert_eq!(home.read("settings.toml.damaged"), damaged);
    assert_eq!(home.read("settings.toml.damaged-2"), b"\0\0");
}

#[test]
fn a_newer_file_is_left_untouched() {
    // The second is valid TOML only until its keys are put in lower case.
    for newer in ["format = 3\nname = { first = \"Ana\" }\n", "format = 3\nA = 1\na = 2\n"] {
        let home = Home::with(newer);
        let (mut file, mut settings, mut reports) = home.open();
        assert!(reports.contains("newer Wingmate (format 3;"), "{reports}");
        settings.shake = false;
        file.save(&settings, |report| reports = report);
        assert!(reports.contains("not saved"), "{reports}");
        assert_eq!(home.read("settings.toml"), newer.as_bytes());
    }
}

#[test]
fn two_windows_keep_each_others_changes() {
    let home = Home::with(CLEAN);
    let [(mut one, first, _), (mut other, second, _)] = [home.open(), home.open()];
    one.save(&Settings { name: "Ana".into(), ..first }, no_report);
    other.save(&Settings { rumble: false, ..second }, no_report);
    let (_, both, _) = home.open();
    assert_eq!((&*both.name, both.rumble), ("Ana", false));
}
