//! The controls screen.

use super::{Backdrop, Next, Screen};
use crate::frame::Frame;
use crate::input::{Bindable, Command, Input, Mode, Scheme};
use crate::menu::{Item, Menu, Picked, step_through};
use crate::paint::{Colour, Painter};
use crate::settings::Settings;
use crate::ui::{Card, Layout, Row, theme};
use anyhow::Result;
use wingmate_protocol::Time;

/// Every button of a pad can be bound, so none is left to cancel with: it waits only this long.
const PATIENCE: Time = Time::millis(5000);

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Scheme,
    DeadZone,
    Rumble,
    Bind(Command),
    Reset,
}

pub struct Rebind {
    scheme: Scheme,
    menu: Menu<Action>,
    /// The command that the next press goes to, and for how much longer.
    awaited: Option<(&'static Bindable, Time)>,
}

impl Rebind {
    pub fn new(input: &Input) -> Rebind {
        let is_pad = input.last_device().scheme() == Scheme::Pad;
        let scheme = if is_pad { Scheme::Pad } else { Scheme::Keyboard };
        Rebind { scheme, menu: Menu::default(), awaited: None }
    }

    fn items(&self, settings: &Settings) -> Vec<Item<Action>> {
        let (name, help) = match self.scheme {
            Scheme::Keyboard => ("Keyboard and mouse", "Keys keep their places in any layout."),
            Scheme::SecondKeyboard => {
                ("Second player's keys", "They are that player's alone while two share a keyboard.")
            }
            Scheme::Pad => ("Pads", "All pads share these."),
        };
        let mut items = vec![Item::new(Action::Scheme, "For").choice(name).help(help)];
        if self.scheme == Scheme::Pad {
            items.extend([
                Item::new(Action::DeadZone, "Dead zone")
                    .slider(settings.dead_zone)
                    .help("Raise it if a ship drifts by itself."),
                Item::new(Action::Rumble, "Rumble").switch(settings.rumble),
            ]);
        }
        items.extend(self.scheme.bindables().map(|Bindable { command, title, .. }| {
            let sources = settings.controls.sources(self.scheme, *command).iter();
            Item::new(Action::Bind(*command), *title)
                .keys(sources.map(|source| source.label()).collect())
                .help("Choose it to add a key or button, or to take one away.")
        }));
        items.extend([Item::new(Action::Reset, "Reset these controls"), Item::back("Back")]);
        items
    }

    fn await_press(&mut self, target: &'static Bindable, left: Time, frame: &mut Frame) {
        let pressed = frame.keys.pressed.map(|(_, source)| source);
        let fitting = pressed
            .filter(|&source| (Scheme::of(source) == Scheme::Pad) == (self.scheme == Scheme::Pad));
        if frame.commands.contains(&Command::Back) || left <= Time(0) {
            return;
        }
        let Some(source) = fitting else {
            self.awaited = Some((target, left - frame.elapsed));
            return;
        };
        frame.speaker.play("menu_pick", 0.0);
        for (lost, by) in frame.settings.controls.toggle(self.scheme, target, source) {
            frame.toasts.tell(format!("{} no longer means “{}”", lost.label(), by.title));
        }
    }
}

impl Screen for Rebind {
    fn update(&mut self, frame: &mut Frame) -> Result<Next> {
        if let Some((target, left)) = self.awaited.take() {
            self.await_press(target, left, frame);
            return Ok(Next::Stay);
        }
        match self.menu.update(self.items(frame.settings), frame) {
            Some(Picked::Item(action, steps)) => match action {
                Action::Scheme => {
                    self.scheme =
                        step_through(&Scheme::ALL, &self.scheme, steps).unwrap_or_default();
                }
                Action::DeadZone => frame.settings.dead_zone.slide(steps),
                Action::Rumble => frame.settings.rumble ^= true,
                Action::Bind(command) => {
                    let target = self.scheme.bindables().find(|each| each.command == command);
                    self.awaited = target.map(|target| (target, PATIENCE));
                }
                Action::Reset => frame.settings.controls.reset(self.scheme),
            },
            Some(_) => return Ok(Next::Close),
            None => {}
        }
        Ok(Next::Stay)
    }

    fn draw(&mut self, painter: &mut Painter) {
        self.menu.draw_in(painter, Card::new("Controls", theme::ACCENT));
        if let Some((target, left)) = self.awaited {
            let layout = Layout::for_menus(painter);
            let what =
                if self.scheme == Scheme::Pad { "a button, or push a stick," } else { "a key" };
            let text = format!("Press {what} to add it.\nPress one that it has to take that away.");
            painter.fill(layout.field, Colour::BLACK.faded(0.55));
            Card::new(target.title, theme::GOLD)
                .with(Row::Text(text))
                .with(Row::Progress(left.0 as f32 / PATIENCE.0 as f32))
                .with(Row::Keys(vec![("Esc".into(), "cancel")]))
                .draw(painter, &layout);
        }
    }

    fn title(&self) -> String {
        "Controls".into()
    }

    fn mode(&self) -> Mode {
        if self.awaited.is_some() { Mode::Binding } else { Mode::Menu }
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Demo
    }
}
