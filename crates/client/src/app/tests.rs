//! The real screens, worked by SDL's virtual controllers on a clock of the test's own.

use super::*;
use crate::input::{Pads, Scheme, Source};
use crate::online::router::stand_in::{StandIn, eventually};
use crate::screens::{Pilots, Play, Title};
use sdl2::JoystickSubsystem;
use sdl2::controller::Button::{self, A, B, DPadDown, DPadLeft, DPadRight, DPadUp, Start};
use std::path::PathBuf;
use std::sync::MutexGuard;
use tempfile::TempDir;
use wingmate_protocol::Invite;
use wingmate_replay::Playback;
use wingmate_store::DataDir;
use wingmate_virtual_pad::VirtualPad;

struct Arcade {
    app: App,
    console: Console,
    joysticks: JoystickSubsystem,
    now: Time,
    _home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Arcade {
    fn open() -> Arcade {
        let (_turn, home) = (wingmate_virtual_pad::take_turn(), tempfile::tempdir().unwrap());
        let library = Library(DataDir(home.path().into()));
        let router = Router::default();
        let mut app = App::new(Context {
            library,
            host: None,
            router,
            last_tick: None,
            skips_to_last_tick: false,
        });
        let (window, sdl) = (Window::open([640, 360], true).unwrap(), sdl2::init().unwrap());
        let window = Window { pads: Pads::open(&sdl).unwrap(), ..window };
        let (mut console, _) = Console::of(window, Box::new(Title::default()));
        app.apply_settings(&mut console);
        Arcade {
            app,
            console,
            joysticks: sdl.joystick().unwrap(),
            now: Time(0),
            _home: home,
            _turn,
        }
    }

    fn run(&mut self, frames: u32, each: Time) {
        for _ in 0..frames {
            self.now = self.now + each;
            self.app.update(&mut self.console, self.now, each).unwrap();
        }
    }

    fn wait(&mut self, millis: u32) {
        self.run(millis / 10, Time::millis(10));
    }

    /// For what another thread brings about.
    #[track_caller]
    fn wait_for(&mut self, screen: &str) {
        eventually(|| {
            self.wait(10);
            self.console.screens.title() == screen
        });
    }

    fn plug_in(&mut self) -> VirtualPad {
        let pad = VirtualPad::plug_in(&self.joysticks, c"Pad");
        self.wait(50);
        pad
    }

    /// Returns what is then showing.
    fn press(&mut self, pad: &VirtualPad, buttons: &[Button]) -> String {
        for (&button, is_held) in
            buttons.iter().flat_map(|button| [(button, true), (button, false)])
        {
            pad.set(button, is_held);
            self.wait(30);
        }
        self.console.screens.title()
    }

    fn replays(&self) -> Vec<PathBuf> {
        let files = std::fs::read_dir(self.app.context.library.0.replays()).unwrap();
        files.map(|file| file.unwrap().path()).collect()
    }

    /// The only replay, played to its end.
    fn replay(&self) -> Playback<std::fs::File> {
        played(&self.replays()[0])
    }
}

fn played(replay: &Path) -> Playback<std::fs::File> {
    let mut playback = Playback::open(std::fs::File::open(replay).unwrap()).unwrap();
    while playback.advance().is_ok() {}
    playback
}

#[test]
fn four_pads_take_four_seats_and_each_flies_its_own_ship() {
    let mut arcade = Arcade::open();
    let pads = [(); 5].map(|()| arcade.plug_in());
    assert_eq!(arcade.press(&pads[0], &[DPadDown, A]), "Couch co-op");
    arcade.press(&pads[4], &[A, B]);
    for pad in &pads[1..4] {
        assert_eq!(arcade.press(pad, &[A]), "Couch co-op");
    }
    assert_eq!(arcade.press(&pads[0], &[A, DPadUp, A, A, A]), "Barrage");

    for (pad, button) in pads.iter().zip([DPadUp, DPadRight, DPadDown, DPadLeft]) {
        pad.set(button, true);
    }
    pads[2].set(B, true);
    arcade.wait(1100);
    assert_eq!(pads.each_ref().map(|pad| pad.rumble() > 0), [false, false, true, false, false]);
    let [ana, .., spare] = &pads;
    assert_eq!(arcade.press(ana, &[Start]), "Barrage (Menu)");
    assert_eq!(arcade.press(spare, &[DPadUp, A]), "Get ready for Barrage");

    let players = arcade.replay().world.players;
    let at: Vec<_> = players.iter().map(|player| crate::scene::point(player.position)).collect();
    assert!(
        at[0].y < at[1].y && at[1].y < at[2].y && at[3].x < at[0].x && at[0].x < at[1].x,
        "{at:?}"
    );
    assert_eq!(players.iter().map(|player| player.bombs).collect::<Vec<_>>(), [3, 3, 2, 3]);
}

#[test]
fn a_game_waits_while_its_pad_is_away() {
    let mut arcade = Arcade::open();
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(&pad, &[A, A, A]), "Barrage");
    arcade.wait(1500);
    drop(pad);
    arcade.wait(10_000);
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(&pad, &[DPadUp, A]), "Get ready for Barrage");
    assert!((50..100).contains(&arcade.replay().world.tick.0));
}

#[test]
fn ten_seconds_of_play_are_as_many_ticks_at_any_refresh_rate() {
    let ticks = [50.0, 59.94, 144.0_f64].map(|rate| {
        let mut arcade = Arcade::open();
        let pad = arcade.plug_in();
        arcade.press(&pad, &[A, A, A]);
        arcade.run((10.0 * rate).round() as u32, Time((1e6 / rate) as i64));
        arcade.press(&pad, &[Start, DPadUp, A]);
        arcade.replay().world.tick.0
    });
    // The run's first half second is a countdown.
    assert!(
        ticks.iter().all(|count| count.abs_diff(ticks[0]) <= 1 && count.abs_diff(570) < 10),
        "{ticks:?}"
    );
}

#[test]
fn a_pad_alone_writes_a_name_and_rebinds_a_button_and_both_are_saved() {
    let mut arcade = Arcade::open();
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(&pad, &[DPadUp, DPadUp, A]), "Settings");
    let shift = [DPadUp, A];
    arcade.press(&pad, &[&[A][..], &shift, &[DPadDown, DPadDown, A, DPadRight, A, Start]].concat());
    assert_eq!(arcade.press(&pad, &[DPadUp, DPadUp, DPadUp, DPadUp, A]), "Controls");
    arcade.press(&pad, &[DPadDown; 7]);
    arcade.press(&pad, &[A, B]);

    let (_, saved) = SettingsFile::open(&arcade.app.context.library.0, |why| panic!("{why}"));
    let bound = |command| saved.controls.sources(Scheme::Pad, command).first();
    assert_eq!(saved.name, "AB");
    assert_eq!([Command::Fire, Command::Bomb].map(bound), [Some(&Source::Button(B)), None]);
}

/// A host on loopback, whose router is the stand-in, at the card with their invites.
fn inviting(router: &StandIn) -> (Arcade, VirtualPad) {
    let mut arcade = Arcade::open();
    arcade.app.settings.bind = "127.0.0.1:0".parse().unwrap();
    arcade.app.settings.router = router.address;
    let pad = arcade.plug_in();
    arcade.press(&pad, &[DPadDown, DPadDown, A]);
    arcade.wait_for("Barrage (Lobby)");
    assert_eq!(arcade.press(&pad, &[DPadUp, DPadUp, DPadUp, A]), "Invite friends");
    (arcade, pad)
}

#[test]
fn a_host_whose_router_refuses_is_led_to_a_server() {
    let router = StandIn::start();
    router.state().refusal = Some((606, "Action not authorized"));
    let (mut arcade, pad) = inviting(&router);
    arcade.press(&pad, &[DPadDown, A]);
    arcade.wait_for("The port is not open");
    assert_eq!(arcade.press(&pad, &[DPadDown, DPadDown, A]), "Join online");
    assert_eq!(arcade.press(&pad, &[B]), "");
}

#[test]
fn the_router_hears_nothing_until_the_host_asks_and_its_port_is_closed_when_they_leave() {
    let router = StandIn::start();
    let (mut arcade, pad) = inviting(&router);
    arcade.press(&pad, &[A]);
    let local: Invite = arcade.console.desktop.paste().parse().unwrap();
    assert_eq!((local.host.as_str(), router.state().searches), ("127.0.0.1", 0));

    arcade.press(&pad, &[DPadDown, A]);
    arcade.wait_for("Open to the internet");
    arcade.press(&pad, &[A]);
    let internet = Invite { host: "203.0.113.7".into(), ..local.clone() };
    assert_eq!(arcade.console.desktop.paste().parse(), Ok(internet));
    assert_eq!(router.state().mappings[&local.port].to, local.address());

    assert_eq!(arcade.press(&pad, &[B, B, B]), "");
    eventually(|| router.state().mappings.is_empty());
}

#[test]
fn a_host_ends_a_run_and_returns_to_the_lobby() {
    let mut arcade = Arcade::open();
    arcade.app.settings.bind = "127.0.0.1:0".parse().unwrap();
    arcade.app.settings.game = "sortie".into();
    let pad = arcade.plug_in();
    arcade.press(&pad, &[DPadDown, DPadDown, A]);
    arcade.wait_for("Sortie (Lobby)");
    arcade.press(&pad, &[A]);
    arcade.wait_for("Sortie");
    arcade.press(&pad, &[Start, DPadUp, DPadUp, A]);
    arcade.wait_for("Sortie (Results)");
    arcade.wait(1000);
    assert_eq!(arcade.press(&pad, &[B]), "Sortie (Lobby)");
}

/// A ship that stays where it is meets a wall after about two seconds.
const DOOMED: &str = r#"
format = 1
name = "doomed"
title = "TITLE"
play = "wait"
arena = { size = [320, 240] }
ship = { size = 16, speed = 3, health = 1, weapon = { every = 4, speed = 8 } }
actors.wall = { radius = 240, health = 1000, touch_damage = 100, motion = { type = "hold" } }
stages.wait.steps = [{ wait = 120 }, { spawn = "wall", x = 0.5, y = 0.5 }, { wait = "clear" }]
"#;

#[test]
fn saving_a_pack_keeps_a_pause_and_goes_on_from_where_the_run_was_lost() {
    let (mut arcade, pack) = (Arcade::open(), tempfile::tempdir().unwrap());
    let save =
        |title| std::fs::write(pack.path().join("pack.toml"), DOOMED.replace("TITLE", title));
    save("First").unwrap();
    let pilots = Pilots { names: vec!["Ana".into()], ..Pilots::default() };
    let play = Play::alone(pack.path(), Default::default(), pilots, &arcade.app.context);
    arcade.console.screens = Stack::of(Box::new(play.unwrap()));
    let pad = arcade.plug_in();
    arcade.wait(1000);
    assert_eq!(arcade.press(&pad, &[Start]), "First (Menu)");
    save("Draft").unwrap();
    arcade.wait_for("Draft (Menu)");
    save("Second").unwrap();
    arcade.wait_for("Second (Menu)");
    arcade.wait(20_000);
    assert_eq!(arcade.press(&pad, &[Start]), "Second");

    arcade.wait(20_000);
    assert_eq!(arcade.console.screens.title(), "Second (Results)");
    save("Third").unwrap();
    arcade.wait_for("Third");
    arcade.console.screens = Stack::of(Box::new(Title::default()));
    let runs: Vec<_> = arcade.replays().iter().map(|replay| played(replay)).collect();
    let length = |title| runs.iter().find(|run| run.rules.title == title).unwrap().world.tick;
    assert!(length("First") < Tick(60) && length("Third") >= length("Second"));
    assert_eq!(runs.len(), 3, "the draft, which only lasted from one save to the next, is gone");
}
