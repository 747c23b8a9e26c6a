//! The view with the real services, worked by SDL's virtual controllers on a clock of the test's own.

use super::*;
use crate::edited_files::NamedGame;
use crate::launch::Launch;
use crate::services::router::mock::{MockRouter, eventually};
use crate::window::Pads;
use sdl2::JoystickSubsystem;
use sdl2::controller::Axis;
use sdl2::controller::Button::{self, A, B, DPadDown, DPadUp, Start};
use std::path::Path;
use std::sync::MutexGuard;
use tempfile::TempDir;
use wingmate_content::disk::Library;
use wingmate_protocol::Invite;
use wingmate_replay::Playback;
use wingmate_sim::Tick;
use wingmate_store::DataDir;
use wingmate_view::scene::point;
use wingmate_view::screens::{Pilots, Play, Screen, Title};
use wingmate_virtual_pad::VirtualPad;

struct Arcade {
    shell: Shell,
    joysticks: JoystickSubsystem,
    now: Time,
    home: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Arcade {
    fn open(first: impl FnOnce(&mut Launch, Library) -> Box<dyn Screen>) -> Arcade {
        let (_turn, home) = (wingmate_virtual_pad::take_turn(), tempfile::tempdir().unwrap());
        let library = Library(DataDir(home.path().into()));
        let mut launch = Launch::new(library.clone(), None);
        let (mut window, sdl) = (Window::open([640, 360], true).unwrap(), sdl2::init().unwrap());
        window.events.pads = Some(Pads::open(&sdl).unwrap());
        let first = first(&mut launch, library);
        let (shell, _) = launch.show(first, window);
        Arcade { shell, joysticks: sdl.joystick().unwrap(), now: Time(0), home, _turn }
    }

    fn wait(&mut self, millis: u32) {
        for _ in 0..millis / 10 {
            self.now = self.now + Time::millis(10);
            while self.shell.update(self.now).unwrap() == AfterUpdate::UpdateAgain {}
        }
    }

    /// For what another thread brings about.
    #[track_caller]
    fn wait_for(&mut self, screen: &str) {
        eventually(|| {
            self.wait(10);
            self.shell.app.title() == screen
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
        self.shell.app.title()
    }

    /// Each played to its end.
    fn close_and_read_replays(self) -> Vec<Playback<std::fs::File>> {
        drop(self.shell);
        let files = std::fs::read_dir(self.home.path().join("replays")).unwrap();
        files.map(|file| played(&file.unwrap().path())).collect()
    }
}

fn played(replay: &Path) -> Playback<std::fs::File> {
    let mut playback = Playback::open(std::fs::File::open(replay).unwrap()).unwrap();
    while playback.advance().is_ok() {}
    playback
}

#[test]
fn a_pad_flies_rumbles_and_is_waited_for_when_it_is_unplugged() {
    let mut arcade = Arcade::open(|_, _| Box::new(Title::default()));
    let pad = arcade.plug_in();
    assert_eq!(arcade.press(&pad, &[A, A, A]), "Barrage");
    pad.tilt(Axis::LeftX, -1.0);
    pad.set(B, true);
    arcade.wait(1100);
    assert!(pad.rumble() > 0);
    drop(pad);
    arcade.wait(50);
    assert_eq!(arcade.shell.app.title(), "Barrage (Menu)");
    let run = arcade.close_and_read_replays().remove(0);
    assert!(point(run.world.players[0].position).x < point(run.rules.arena.size).x / 3.0);
}

/// A host on loopback, whose router is the mock, at the card with their invites.
fn inviting(router: &MockRouter) -> (Arcade, VirtualPad) {
    let mut arcade = Arcade::open(|launch, _| {
        launch.settings.bind = "127.0.0.1:0".parse().unwrap();
        launch.settings.router = router.address;
        launch.settings.name = "Ana".into();
        Box::new(Title::default())
    });
    let pad = arcade.plug_in();
    arcade.press(&pad, &[DPadDown, DPadDown, A]);
    arcade.wait_for("Barrage (Lobby)");
    assert_eq!(arcade.press(&pad, &[DPadUp, DPadUp, DPadUp, A]), "Invite friends");
    (arcade, pad)
}

#[test]
fn a_host_whose_router_refuses_is_led_to_a_server() {
    let router = MockRouter::start();
    router.state().refusal = Some((606, "Action not authorized"));
    let (mut arcade, pad) = inviting(&router);
    arcade.press(&pad, &[DPadUp, DPadUp, A]);
    arcade.wait_for("The port is not open");
    assert_eq!(arcade.press(&pad, &[DPadDown, A]), "Join online");
    assert_eq!(arcade.press(&pad, &[B]), "");
}

#[test]
fn the_router_hears_nothing_until_the_host_asks_and_its_port_is_closed_when_they_leave() {
    let router = MockRouter::start();
    let (mut arcade, pad) = inviting(&router);
    arcade.press(&pad, &[DPadDown, DPadDown, A]);
    let local: Invite = arcade.shell.desktop.paste().parse().unwrap();
    assert_eq!((local.host.as_str(), router.state().searches), ("127.0.0.1", 0));

    arcade.press(&pad, &[DPadDown, DPadDown, A]);
    arcade.wait_for("Open to the internet");
    arcade.press(&pad, &[A]);
    let internet = Invite { host: "203.0.113.7".into(), ..local.clone() };
    assert_eq!(arcade.shell.desktop.paste().parse(), Ok(internet));
    assert_eq!(router.state().mappings[&local.port].to, local.address());

    assert_eq!(arcade.press(&pad, &[B, B, B]), "");
    eventually(|| router.state().mappings.is_empty());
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
    let pack = tempfile::tempdir().unwrap();
    let save =
        |title| std::fs::write(pack.path().join("pack.toml"), DOOMED.replace("TITLE", title));
    save("First").unwrap();
    let pilots = Pilots { names: vec!["Ana".into()], ..Pilots::default() };
    let mut arcade = Arcade::open(|launch, library| {
        let game = NamedGame { game: pack.path().into(), run: Default::default(), library };
        let (config, reloads) = launch.reload(game).unwrap();
        Box::new(Play::alone(config, Some(reloads), &pilots, &launch.context))
    });
    let pad = arcade.plug_in();
    arcade.wait(1000);
    assert_eq!(arcade.press(&pad, &[Start]), "First (Menu)");
    save("Draft").unwrap();
    arcade.wait_for("Draft (Menu)");
    save("Second").unwrap();
    arcade.wait_for("Second (Menu)");
    arcade.wait(20_000);
    assert_eq!(arcade.press(&pad, &[Start]), "Second");

    arcade.press(&pad, &[A]); // An idle ship would pause the run, not lose it.
    arcade.wait(20_000);
    assert_eq!(arcade.shell.app.title(), "Second (Results)");
    save("Third").unwrap();
    arcade.wait_for("Third");
    drop(pad);
    let runs = arcade.close_and_read_replays();
    let length = |title| runs.iter().find(|run| run.rules.title == title).unwrap().world.tick;
    assert!(length("First") < Tick(60) && length("Third") >= length("Second"));
    assert_eq!(runs.len(), 3, "the draft, which only lasted from one save to the next, is gone");
}

#[test]
fn a_dropped_pack_is_played_but_not_over_another_game() {
    let mut arcade = Arcade::open(|_, _| Box::new(Title::default()));
    let file = arcade.home.path().join("gift.zip");
    let files = wingmate_content::builtin_game("swarm").unwrap();
    wingmate_content::disk::StoredPack::export(&files, &file).unwrap();
    let drop_file = |arcade: &mut Arcade, file: &Path| {
        arcade.shell.open_dropped(&file.to_string_lossy());
        arcade.wait(200);
        arcade.shell.app.title()
    };
    assert_eq!(drop_file(&mut arcade, Path::new("missing.wmr")), "Can't open it");
    assert_eq!(drop_file(&mut arcade, &file), "Swarm");
    assert_eq!(drop_file(&mut arcade, Path::new("missing.wmr")), "Swarm");
}
