use super::*;
use sdl2::controller::Button;
use sdl2::{EventPump, JoystickSubsystem};
use std::ffi::CStr;
use std::sync::MutexGuard;
use wingmate_sim::Buttons;
use wingmate_virtual_pad::VirtualPad;

const FIRING: Controls = Controls { stick: Stick::CENTRED, buttons: Buttons::FIRE };

struct Desk {
    input: Input,
    settings: Settings,
    events: EventPump,
    joysticks: JoystickSubsystem,
    _turn: MutexGuard<'static, ()>,
}

fn heading(x: i32, y: i32) -> Controls {
    Controls { stick: Stick::toward(x, y), buttons: Buttons::NONE }
}

impl Desk {
    fn new(mode: Mode) -> Desk {
        let _turn = wingmate_virtual_pad::take_turn();
        let (sdl, settings) = (sdl2::init().unwrap(), Settings::default());
        let mut input = Input::with(Pads::open(&sdl).unwrap());
        input.configure(&settings);
        input.begin(Time(0), mode);
        let (events, joysticks) = (sdl.event_pump().unwrap(), sdl.joystick().unwrap());
        Desk { input, settings, events, joysticks, _turn }
    }

    fn poll(&mut self) -> Vec<Command> {
        self.events.poll_iter().filter_map(|event| self.input.take_event(&event)).collect()
    }

    fn plug_in(&mut self, model: &CStr) -> VirtualPad {
        let pad = VirtualPad::plug_in(&self.joysticks, model);
        self.poll();
        pad
    }

    fn controls<const PLAYERS: usize>(&mut self) -> [Controls; PLAYERS] {
        self.poll();
        std::array::from_fn(|player| self.input.take_controls(player))
    }

    fn press_printed(&mut self, key: Scancode, keycode: Option<Keycode>) -> Option<Command> {
        let (scancode, keymod, repeat) = (Some(key), Mod::NOMOD, false);
        let (timestamp, window_id) = (0, 0);
        self.input.take_event(&Event::KeyDown {
            timestamp,
            window_id,
            keycode,
            scancode,
            keymod,
            repeat,
        })
    }

    fn press(&mut self, key: Scancode) -> Option<Command> {
        self.press_printed(key, None)
    }

    fn release(&mut self, key: Scancode) {
        let (scancode, keycode, keymod, repeat) = (Some(key), None, Mod::NOMOD, false);
        let (timestamp, window_id) = (0, 0);
        self.input.take_event(&Event::KeyUp {
            timestamp,
            window_id,
            keycode,
            scancode,
            keymod,
            repeat,
        });
    }

    fn bind(&mut self, scheme: Scheme, command: Command, source: Source) -> Option<Command> {
        let target = scheme.bindables().find(|each| each.command == command).unwrap();
        let loser = self.settings.controls.toggle(scheme, target, source);
        self.input.configure(&self.settings);
        loser.first().map(|(_, loser)| loser.command)
    }
}

#[test]
fn losing_focus_releases_every_key() {
    let mut desk = Desk::new(Mode::Flying);
    desk.press(Scancode::Left);
    assert_eq!(desk.controls(), [heading(-1, 0)]);
    let lost = Event::Window { timestamp: 0, window_id: 0, win_event: WindowEvent::FocusLost };
    assert_eq!(desk.input.take_event(&lost), Some(Command::LostFocus));
    assert_eq!(desk.controls(), [Controls::default()]);
}

#[test]
fn a_key_works_by_its_place_whatever_is_printed_on_it() {
    let mut desk = Desk::new(Mode::Flying);
    desk.press_printed(Scancode::W, Some(Keycode::Z));
    assert_eq!(desk.controls(), [heading(0, -1)]);
}

#[test]
fn a_tap_between_two_ticks_counts_once() {
    let mut desk = Desk::new(Mode::Flying);
    desk.press(Scancode::Space);
    desk.release(Scancode::Space);
    assert_eq!([desk.controls(), desk.controls()], [[FIRING], [Controls::default()]]);
}

#[test]
fn typing_neither_flies_nor_gives_commands() {
    let mut desk = Desk::new(Mode::Typing);
    assert_eq!([Scancode::M, Scancode::W, Scancode::X].map(|key| desk.press(key)), [None; 3]);
    assert_eq!(desk.controls(), [Controls::default()]);
    assert_eq!(desk.press(Scancode::F12), Some(Command::Screenshot));
}

#[test]
fn a_rebound_key_leaves_its_old_command_but_menus_still_work() {
    let mut desk = Desk::new(Mode::Flying);
    let loser = desk.bind(Scheme::Keyboard, Command::Fire, Source::Key(Scancode::Up));
    assert_eq!((loser, Command::Fire.label()), (Some(Command::Up), "↑".into()));
    desk.press(Scancode::Up);
    assert_eq!(desk.controls(), [FIRING]);
    desk.input.begin(Time(0), Mode::Menu);
    assert_eq!(desk.press(Scancode::Up), Some(Command::Up));
}

#[test]
fn a_mouse_button_that_the_settings_could_not_name_is_no_press() {
    let mut desk = Desk::new(Mode::Binding);
    let pressed = [MouseButton::Unknown, MouseButton::X2].map(|mouse_btn| {
        let (timestamp, window_id, which, clicks, x, y) = Default::default();
        let click = Event::MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y };
        desk.input.take_event(&click);
        desk.input.pressed.map(|(_, source)| source)
    });
    assert_eq!(pressed, [None, Some(Source::Mouse(MouseButton::X2))]);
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
    assert_eq!([Scancode::D, Scancode::Left].map(|key| desk.press(key)), [None; 2]);
    assert_eq!(desk.controls(), [heading(1, 0), heading(-1, 0)]);
    assert_eq!(Command::Left.label(), Source::Key(Scancode::A).label());
}

#[test]
fn a_pad_that_comes_late_flies_with_its_stick_and_drift_moves_nothing() {
    let mut desk = Desk::new(Mode::Flying);
    let pad = desk.plug_in(c"Late pad");
    pad.tilt(Axis::LeftX, 0.15);
    pad.tilt(Axis::LeftY, -0.15);
    assert_eq!(desk.controls(), [Controls::default()]);
    pad.tilt(Axis::LeftX, 0.25);
    pad.tilt(Axis::LeftY, -0.55);
    pad.tilt(Axis::TriggerRight, 1.0);
    assert_eq!(desk.controls(), [Controls { stick: Stick::new(2, 2), ..FIRING }]);
}

#[test]
fn a_pad_can_be_rebound_to_its_other_stick() {
    let mut desk = Desk::new(Mode::Flying);
    let pad = desk.plug_in(c"Pad");
    desk.bind(Scheme::Pad, Command::Down, Source::Tilt(Axis::RightY, true));
    pad.tilt(Axis::RightY, 0.35);
    assert_eq!(desk.controls(), [Controls { stick: Stick::new(16, 1), buttons: Buttons::NONE }]);
}

#[test]
fn a_pad_that_slept_returns_to_its_player_though_another_is_of_the_same_model() {
    let mut desk = Desk::new(Mode::Flying);
    let [bens, cats] = [c"Twin", c"Twin"].map(|model| desk.plug_in(model));
    desk.input.guests = vec![Device::Pad(0), Device::Pad(1)];
    bens.set(Button::A, true);
    cats.set(Button::DPadLeft, true);
    assert_eq!(desk.controls(), [Controls::default(), FIRING, heading(-1, 0)]);

    drop(bens);
    assert_eq!(desk.poll(), [Command::LostPad]);
    assert_eq!(desk.controls(), [Controls::default(), Controls::default(), heading(-1, 0)]);
    let bens = desk.plug_in(c"Twin");
    bens.set(Button::A, true);
    assert_eq!(desk.controls(), [Controls::default(), FIRING, heading(-1, 0)]);
}

#[test]
fn pads_of_two_models_find_their_players_in_whichever_order_they_wake() {
    let mut desk = Desk::new(Mode::Flying);
    drop([c"Ben's", c"Cat's"].map(|model| desk.plug_in(model)));
    desk.input.guests = vec![Device::Pad(0), Device::Pad(1)];
    desk.poll();
    let [cats, _bens] = [c"Cat's", c"Ben's"].map(|model| desk.plug_in(model));
    cats.set(Button::A, true);
    assert_eq!(desk.controls(), [Controls::default(), Controls::default(), FIRING]);
}

#[test]
fn a_stick_works_menus_and_repeats_while_it_is_held() {
    let mut desk = Desk::new(Mode::Menu);
    let pad = desk.plug_in(c"Pad");
    let mut tilt = |share| {
        pad.tilt(Axis::LeftY, share);
        desk.poll()
    };
    assert_eq!([0.6, 0.5, 0.9].map(&mut tilt), [vec![Command::Down], vec![], vec![]]);
    let repeats = [100, 400, 450, 500].map(|at| desk.input.begin(Time::millis(at), Mode::Menu));
    assert_eq!(repeats, [None, Some(Command::Down), None, Some(Command::Down)]);
    assert_eq!(Command::labels(&[Command::Left, Command::Right]), "Stick ← →");
    pad.tilt(Axis::LeftY, 0.0);
    desk.poll();
    assert_eq!(desk.input.begin(Time::millis(900), Mode::Menu), None);
}

#[test]
fn the_button_that_closes_a_pause_drops_no_bomb() {
    let mut desk = Desk::new(Mode::Menu);
    let pad = desk.plug_in(c"Pad");
    pad.set(Button::B, true);
    assert_eq!(desk.poll(), [Command::Back]);
    desk.input.begin(Time(0), Mode::Flying);
    assert_eq!(desk.controls(), [Controls::default()]);
    pad.set(Button::B, false);
    desk.poll();
    pad.set(Button::B, true);
    assert_eq!(desk.poll(), []);
    assert_eq!(desk.controls::<1>()[0].buttons, Buttons::BOMB);
}

#[test]
fn only_the_pad_of_the_player_who_was_hit_rumbles_and_only_if_wanted() {
    let mut desk = Desk::new(Mode::Flying);
    let [anas, bens] = [c"Twin", c"Twin"].map(|model| desk.plug_in(model));
    desk.input.guests.push(Device::Pad(1));
    anas.set(Button::A, true);
    desk.poll();
    desk.input.rumble(1, 1.0, 60_000);
    assert_eq!([anas.rumble(), bens.rumble()], [0, u16::MAX]);
    desk.input.rumble(0, 0.5, 60_000);
    assert_eq!(anas.rumble(), u16::MAX / 2);
    desk.input.configure(&Settings { rumble: false, ..Settings::default() });
    desk.input.rumble(0, 1.0, 60_000);
    assert_eq!(anas.rumble(), u16::MAX / 2);
}
