//! A small game whose players a test moves, and what a screen shows of it.

use super::test_game::RED;
use super::{Scene, Sidebar, WorldView, draw_author_overlay};
use crate::paint::{
    Area, Backend, Colour, Command, DrawnText, Form, Painter, Primitive, Vertex, WindowSize,
};
use crate::ui::Layout;
use glam::{Vec2, vec2};
use wingmate_content::{Pack, PackFiles};
use wingmate_sim::{Buttons, Change, Controls, Events, Seat, Setup, Stick, TickInput, World, step};

/// One of each form.
pub const WINDOWS: [Vec2; 3] = [vec2(1280.0, 720.0), vec2(844.0, 390.0), vec2(390.0, 844.0)];

pub struct TestScreen {
    pub scene: Scene,
    pub world: World,
    pub painter: Painter,
    pub window: Vec2,
    pub ours: Vec<Seat>,
    pub share: f32,
    pub shows_overlay: bool,
    /// Whether events have their effects.
    pub is_animated: bool,
}

pub struct Shown {
    pub layout: Layout,
    pub texts: Vec<DrawnText>,
    pub vertices: Vec<Vertex>,
    /// Without a GPU: where bullets are copied to, and the tints of other copies.
    pub bullet_corners: Vec<[i32; 2]>,
    pub copy_tints: Vec<Colour>,
    pub fills: Vec<Area>,
    /// Whether any of it was drawn on a texture first.
    pub has_targets: bool,
}

/// It plays the stage `test`, and has the picture `red`.
pub fn files(rules: &str, others: &[(&str, &str)]) -> PackFiles {
    let manifest = format!("format = 2\nname = 'test'\nplay = 'test'\n{rules}");
    let red = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 20 20'>{RED}</svg>");
    let mut files = PackFiles::default();
    for &(path, text) in [("pack.toml", &*manifest), ("art/red.svg", &red)].iter().chain(others) {
        files.set(path, text).unwrap();
    }
    files
}

impl TestScreen {
    /// Each player takes the ship of their seat's number. The screen is the first player's.
    pub fn of(players: u8, rules: &str, others: &[(&str, &str)]) -> TestScreen {
        TestScreen::of_files(players, files(rules, others))
    }

    pub fn of_files(players: u8, files: PackFiles) -> TestScreen {
        let pack = Pack::compile(files).unwrap_or_else(|problems| panic!("{problems}"));
        let mut screen = TestScreen {
            scene: Scene::of(&pack),
            world: World::new(&pack.rules, Setup { harmless: true, ..Setup::seeded(1) }),
            painter: Painter::new(Backend::Gpu).recording_text(),
            window: WINDOWS[0],
            ours: vec![Seat::FIRST],
            share: 1.0,
            shows_overlay: false,
            is_animated: false,
        };
        screen.step(
            Seat::all().zip(0..players).map(|(seat, ship)| Change::joining(seat, ship)).collect(),
        );
        screen
    }

    fn step(&mut self, input: TickInput) {
        let mut events = Events::default();
        step(&mut self.world, &self.scene.rules, &input, &mut events);
        if self.is_animated {
            self.scene.animate(events.as_slice(), &self.world, 1.0);
        }
    }

    pub fn animated(self) -> TestScreen {
        TestScreen { is_animated: true, ..self }
    }

    pub fn wait(&mut self, ticks: u32) -> &mut TestScreen {
        (0..ticks).for_each(|_| self.step(TickInput::default()));
        self
    }

    pub fn hold(&mut self, seat: Seat, stick: Stick, buttons: Buttons) -> &mut TestScreen {
        self.step([Change::Controls(seat, Controls { stick, buttons })].into_iter().collect());
        self
    }

    pub fn look(&mut self) -> Shown {
        let view = WorldView { world: &self.world, share: self.share, ours: &self.ours };
        let names = ["Ana", "Ben", "Cy", "Di"].map(String::from);
        let (sidebar, mut layout) = (Sidebar { names, ..Sidebar::default() }, None);
        self.painter.display.form = Form::of(self.window);
        let window = WindowSize::new(self.window.x as u32, self.window.y as u32);
        let list = self.painter.frame(window, |painter| {
            let layout = layout.insert(self.scene.draw(painter, view, &sidebar));
            if self.shows_overlay {
                draw_author_overlay(painter, layout, view.world, &self.scene.rules);
            }
        });
        let (texts, vertices) = (list.texts.clone(), list.mesh.vertices.clone());
        let has_targets = list.commands.iter().any(|it| matches!(it, Command::Target(_)));
        let copy_tints = list.commands.iter().filter_map(|command| match *command {
            Command::Primitive(Primitive::Copy { tint, .. }, _) => Some(tint),
            _ => None,
        });
        let (bullet_corners, copy_tints) = (list.corners.clone(), copy_tints.collect());
        let fills = list.commands.iter().filter_map(|command| match *command {
            Command::Primitive(Primitive::Fill(area, _), _) => Some(area),
            _ => None,
        });
        let (layout, fills) = (layout.unwrap(), fills.collect());
        Shown { layout, texts, vertices, bullet_corners, copy_tints, fills, has_targets }
    }
}

impl Shown {
    /// The place of each text that has these words in it.
    pub fn all(&self, words: &str) -> Vec<Area> {
        self.texts.iter().filter(|it| it.text.contains(words)).map(|it| it.area).collect()
    }

    #[track_caller]
    pub fn find(&self, words: &str) -> Area {
        let texts: Vec<&String> = self.texts.iter().map(|it| &it.text).collect();
        self.all(words).pop().unwrap_or_else(|| panic!("no `{words}` in {texts:?}"))
    }

    /// The box round all that has just this tint in the field, in the field's pixels.
    pub fn tinted(&self, colour: Colour) -> Option<Area> {
        let Layout { field, zoom, .. } = self.layout;
        let tinted = self.vertices.iter().filter(|it| it.colour == colour);
        let places = tinted.map(|it| it.position).filter(|at| at.x < field.at(1.0, 0.0).x);
        Some(Area::bounding(places.map(|at| (at - field.corner) / zoom)))
            .filter(|it| it.size.x > 0.0)
    }
}

pub fn is_inside(inner: Area, outer: Area) -> bool {
    inner.within(outer.grown(1.0)).is_some_and(|seen| seen.size.abs_diff_eq(inner.size, 0.01))
}
