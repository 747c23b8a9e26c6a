use super::*;
use glam::vec2;
use wingmate_sim::math::Angle;
use wingmate_sim::{Buttons, Controls, Stick};

const FIRING: Controls = Controls { stick: Stick::CENTRED, buttons: Buttons::FIRE };
const DEAD_ZONE: f32 = 0.2;

struct Desk {
    input: Input,
    bindings: Bindings,
    pads_plugged_in: u32,
}

fn heading(x: i32, y: i32) -> Controls {
    Controls { stick: Stick::toward(x, y), buttons: Buttons::NONE }
}

impl Desk {
    fn new(mode: Mode) -> Desk {
        let (mut input, bindings) = (Input::default(), Bindings::default());
        input.configure(&bindings, DEAD_ZONE, true);
        input.begin(Time(0), mode);
        Desk { input, bindings, pads_plugged_in: 0 }
    }

    fn plug_in(&mut self, model: &str) -> PadId {
        self.pads_plugged_in += 1;
        let id = PadId(self.pads_plugged_in);
        self.input.take_event(InputEvent::PadConnected {
            id,
            model: model.into(),
            name: model.into(),
        });
        id
    }

    fn unplug(&mut self, pad: PadId) -> Option<Command> {
        self.input.take_event(InputEvent::PadDisconnected(pad))
    }

    fn push(&mut self, pad: PadId, button: Button) -> Option<Command> {
        self.input.take_event(InputEvent::PadDown(pad, button))
    }

    fn tilt(&mut self, pad: PadId, axis: Axis, share: f32) -> Option<Command> {
        self.input.take_event(InputEvent::PadAxis(pad, axis, share))
    }

    fn controls<const PLAYERS: usize>(&mut self) -> [Controls; PLAYERS] {
        std::array::from_fn(|player| self.input.take_controls(player))
    }

    fn press(&mut self, key: Key) -> Option<Command> {
        self.input.take_event(InputEvent::KeyDown(key.into()))
    }

    fn release(&mut self, key: Key) {
        self.input.take_event(InputEvent::KeyUp(key));
    }

    fn bind(&mut self, scheme: Scheme, command: Command, source: Source) -> Option<Command> {
        let target = scheme.bindables().find(|each| each.command == command).unwrap();
        let loser = self.bindings.toggle(scheme, target, source);
        self.input.configure(&self.bindings, DEAD_ZONE, true);
        loser.first().map(|(_, loser)| loser.command)
    }
}

#[test]
fn losing_focus_releases_every_key() {
    let mut desk = Desk::new(Mode::Flying);
    desk.press(Key::Left);
    assert_eq!(desk.controls(), [heading(-1, 0)]);
    assert_eq!(desk.input.take_event(InputEvent::FocusLost), Some(Command::LostFocus));
    assert_eq!(desk.controls(), [Controls::default()]);
}

#[test]
fn a_key_works_by_its_place_whatever_is_printed_on_it() {
    let mut desk = Desk::new(Mode::Flying);
    desk.input.take_event(InputEvent::KeyboardLayout([(Key::W, "Z".into())].into()));
    desk.input.take_event(InputEvent::KeyDown(KeyPress { letter: Some('z'), ..Key::W.into() }));
    assert_eq!((desk.controls(), Source::Key(Key::W).label()), ([heading(0, -1)], "Z".into()));
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut desk = Desk::new(Mode::Flying);
    desk.press(Key::Space);
    desk.release(Key::Space);
    assert_eq!([desk.controls(), desk.controls()], [[FIRING], [Controls::default()]]);
}

#[test]
fn typing_neither_flies_nor_gives_commands() {
    let mut desk = Desk::new(Mode::Typing);
    assert_eq!([Key::M, Key::W, Key::X].map(|key| desk.press(key)), [None; 3]);
    assert_eq!(desk.controls(), [Controls::default()]);
    assert_eq!(desk.press(Key::F12), Some(Command::Screenshot));
}

#[test]
fn a_rebound_key_leaves_its_old_command_but_menus_still_work() {
    let mut desk = Desk::new(Mode::Flying);
    let loser = desk.bind(Scheme::Keyboard, Command::Fire, Source::Key(Key::Up));
    assert_eq!((loser, Command::Fire.label()), (Some(Command::Up), "↑".into()));
    desk.press(Key::Up);
    assert_eq!(desk.controls(), [FIRING]);
    desk.input.begin(Time(0), Mode::Menu);
    assert_eq!(desk.press(Key::Up), Some(Command::Up));
}

#[test]
fn no_two_commands_that_meet_start_with_the_same_key() {
    for (scheme, bindings) in Scheme::ALL.map(|scheme| (scheme, Bindings::default())) {
        for one in scheme.bindables() {
            for &source in bindings.sources(scheme, one.command) {
                let meets = |other: &&Bindable| other.scope.overlaps(one.scope);
                assert_eq!(
                    bindings.meanings(scheme, source).filter(meets).count(),
                    1,
                    "{source:?}"
                );
            }
        }
    }
}

#[test]
fn two_can_share_a_keyboard() {
    let mut desk = Desk::new(Mode::Flying);
    desk.input.guests.push(Device::SecondKeyboard);
    assert_eq!([Key::D, Key::Left].map(|key| desk.press(key)), [None; 2]);
    assert_eq!(desk.controls(), [heading(1, 0), heading(-1, 0)]);
    assert_eq!(Command::Left.label(), Source::Key(Key::A).label());
}

#[test]
fn a_pad_that_comes_late_flies_with_its_stick_and_drift_moves_nothing() {
    let mut desk = Desk::new(Mode::Flying);
    let pad = desk.plug_in("Late pad");
    desk.tilt(pad, Axis::LeftX, 0.15);
    desk.tilt(pad, Axis::LeftY, -0.15);
    assert_eq!(desk.controls(), [Controls::default()]);
    desk.tilt(pad, Axis::LeftX, 0.25);
    desk.tilt(pad, Axis::LeftY, -0.55);
    desk.tilt(pad, Axis::TriggerRight, 1.0);
    assert_eq!(desk.controls(), [Controls { stick: Stick::new(2, 2), ..FIRING }]);
}

#[test]
fn a_pad_can_be_rebound_to_its_other_stick() {
    let mut desk = Desk::new(Mode::Flying);
    let pad = desk.plug_in("Pad");
    desk.bind(Scheme::Pad, Command::Down, Source::Tilt(Axis::RightY, true));
    desk.tilt(pad, Axis::RightY, 0.35);
    assert_eq!(desk.controls(), [Controls { stick: Stick::new(16, 1), buttons: Buttons::NONE }]);
}

#[test]
fn a_pad_that_slept_returns_to_its_player_though_another_is_of_the_same_model() {
    let mut desk = Desk::new(Mode::Flying);
    let [bens, cats] = ["Twin", "Twin"].map(|model| desk.plug_in(model));
    desk.input.guests = vec![Device::Pad(0), Device::Pad(1)];
    desk.push(bens, Button::A);
    desk.push(cats, Button::DPadLeft);
    assert_eq!(desk.controls(), [Controls::default(), FIRING, heading(-1, 0)]);

    assert_eq!(desk.unplug(bens), Some(Command::LostPad));
    assert_eq!(desk.controls(), [Controls::default(), Controls::default(), heading(-1, 0)]);
    let bens = desk.plug_in("Twin");
    desk.push(bens, Button::A);
    assert_eq!(desk.controls(), [Controls::default(), FIRING, heading(-1, 0)]);
}

#[test]
fn pads_of_two_models_find_their_players_in_whichever_order_they_wake() {
    let mut desk = Desk::new(Mode::Flying);
    let asleep = ["Ben's", "Cat's"].map(|model| desk.plug_in(model));
    desk.input.guests = vec![Device::Pad(0), Device::Pad(1)];
    asleep.into_iter().for_each(|pad| _ = desk.unplug(pad));
    let [cats, _bens] = ["Cat's", "Ben's"].map(|model| desk.plug_in(model));
    desk.push(cats, Button::A);
    assert_eq!(desk.controls(), [Controls::default(), Controls::default(), FIRING]);
}

#[test]
fn a_stick_works_menus_and_repeats_while_it_is_held() {
    let mut desk = Desk::new(Mode::Menu);
    let pad = desk.plug_in("Pad");
    let commands = [0.6, 0.5, 0.9].map(|share| desk.tilt(pad, Axis::LeftY, share));
    assert_eq!(commands, [Some(Command::Down), None, None]);
    let repeats = [100, 400, 450, 500].map(|at| desk.input.begin(Time::millis(at), Mode::Menu));
    assert_eq!(repeats, [None, Some(Command::Down), None, Some(Command::Down)]);
    assert_eq!(Command::labels(&[Command::Left, Command::Right]), "Stick ← →");
    desk.tilt(pad, Axis::LeftY, 0.0);
    assert_eq!(desk.input.begin(Time::millis(900), Mode::Menu), None);
}

#[test]
fn the_button_that_closes_a_pause_drops_no_bomb() {
    let mut desk = Desk::new(Mode::Menu);
    let pad = desk.plug_in("Pad");
    assert_eq!(desk.push(pad, Button::B), Some(Command::Back));
    desk.input.begin(Time(0), Mode::Flying);
    assert_eq!(desk.controls(), [Controls::default()]);
    desk.input.take_event(InputEvent::PadUp(pad, Button::B));
    assert_eq!(desk.push(pad, Button::B), None);
    assert_eq!(desk.controls::<1>()[0].buttons, Buttons::BOMB);
}

#[test]
fn only_the_pad_of_the_player_who_was_hit_rumbles_and_only_if_wanted() {
    let mut desk = Desk::new(Mode::Flying);
    let [anas, bens] = ["Twin", "Twin"].map(|model| desk.plug_in(model));
    desk.input.guests.push(Device::Pad(1));
    desk.push(anas, Button::A);
    let mut rumbled = |player, is_wanted| {
        desk.input.configure(&desk.bindings, DEAD_ZONE, is_wanted);
        desk.input.rumble(player, 0.5, 100);
        desk.input.take_rumbles().iter().map(|rumble| rumble.pad).collect::<Vec<_>>()
    };
    assert_eq!(
        [rumbled(1, true), rumbled(0, true), rumbled(0, false)],
        [vec![bens], vec![anas], vec![]]
    );
}

/// At (100, 100) in the window.
fn turret() -> FlownShip {
    FlownShip { aims: true, on_screen: Some(vec2(100.0, 100.0)), ..FlownShip::default() }
}

fn aiming(eighths: u32, buttons: Buttons) -> Controls {
    Controls { stick: Stick::CENTRED.aiming(Some(Angle(eighths << 29))), buttons }
}

#[test]
fn keys_and_the_right_stick_aim_and_fire_but_only_in_a_ship_that_aims() {
    let mut desk = Desk::new(Mode::Flying);
    let pad = desk.plug_in("Pad");
    desk.input.guests = vec![Device::SecondKeyboard, Device::Pad(0)];
    for key in [Key::I, Key::L, Key::Kp4] {
        desk.press(key);
    }
    desk.tilt(pad, Axis::RightY, 0.8);
    assert_eq!(desk.controls(), [Controls::default(); 3]);
    (0..3).for_each(|player| desk.input.follow(player, turret()));
    assert_eq!(desk.controls(), [1, 6, 4].map(|way| aiming(way, Buttons::FIRE)));
    desk.press(Key::A);
    assert_eq!(desk.controls::<1>()[0].stick, Stick::toward(-1, 0).aiming(Some(Angle(1 << 29))));
}

#[test]
fn aiming_answers_no_prompt_but_the_fire_key_does() {
    let mut desk = Desk::new(Mode::Flying);
    desk.input.follow(0, FlownShip { is_prompted: true, ..turret() });
    desk.press(Key::L);
    assert_eq!(desk.controls(), [aiming(2, Buttons::NONE)]);
    desk.press(Key::Space);
    assert_eq!(desk.controls(), [aiming(2, Buttons::FIRE)]);
}

#[test]
fn the_mouse_aims_from_when_it_moves_until_a_key_does_and_fires_by_its_button() {
    let mut desk = Desk::new(Mode::Flying);
    desk.input.follow(0, turret());
    let moved_to = |desk: &mut Desk, x, y| {
        desk.input.take_event(InputEvent::MouseMoved(vec2(x, y)));
        desk.controls::<1>()[0]
    };
    assert_eq!(moved_to(&mut desk, 300.0, 300.0), Controls::default());
    assert_eq!(moved_to(&mut desk, 200.0, 100.0), aiming(2, Buttons::NONE));
    desk.press(Key::K);
    desk.release(Key::K);
    assert_eq!(desk.controls(), [aiming(4, Buttons::FIRE)]);
    assert_eq!(moved_to(&mut desk, 201.0, 102.0), Controls::default());
    desk.input.take_event(InputEvent::MouseDown(MouseButton::Left, vec2(20.0, 100.0)));
    assert_eq!(desk.controls(), [aiming(6, Buttons::FIRE)]);
    desk.input.follow(0, FlownShip { aims: false, ..turret() });
    assert_eq!(desk.controls(), [FIRING]);
}

#[test]
fn the_aim_keys_shadow_nothing_that_a_player_had_bound_to_them() {
    let mut desk = Desk::new(Mode::Flying);
    let stored = "keyboard = { mute = ['J'], restart = ['L'] }\nsecond_keyboard.fire = ['K']";
    desk.input.configure(&toml::from_str(stored).unwrap(), DEAD_ZONE, true);
    assert_eq!(
        [Key::J, Key::L].map(|key| desk.press(key)),
        [Command::Mute, Command::Restart].map(Some)
    );
    desk.release(Key::L);
    desk.controls::<1>();
    desk.input.follow(0, turret());
    desk.press(Key::K);
    assert_eq!(desk.input.last_device(), Device::SecondKeyboard);
    assert_eq!(desk.controls(), [Controls::default()]);
}
