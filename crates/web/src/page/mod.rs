//! The document: its canvas, what the player does to it, and what the view asks of a window.

mod clipboard;
pub mod files;
mod keyboard;
pub mod notice;
mod pads;
mod pointer;
mod text_box;
pub mod typesetter;
mod wake_lock;

use anyhow::{Context, Result, anyhow};
use clipboard::Clipboard;
use glam::{DVec2, UVec2};
use pads::Pads;
use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender};
use text_box::TextBox;
use wake_lock::WakeLock;
use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Document, Event, EventTarget, File, HtmlCanvasElement, Window,
};
use wingmate_sim::Tick;
use wingmate_view::input::{InputEvent, Mode};
use wingmate_view::paint::WindowSize;
use wingmate_view::platform::WindowRequest;
use wingmate_view::replay::LoadedReplay;
use wingmate_view::screens::Pilots;

/// What has happened between two updates.
pub enum PageEvent {
    Input(InputEvent),
    Warning(String),
    FullScreen(bool),
    ContextLost,
    ContextRestored,
    /// Dropped or chosen.
    File(File),
    Replay(Box<Result<LoadedReplay>>, ReplayUse),
}

pub enum ReplayUse {
    /// With the tick to wait at.
    Watch(Option<Tick>),
    Race(Pilots),
}

#[derive(Clone)]
pub struct EventSender(Sender<PageEvent>);

impl EventSender {
    pub fn send(&self, event: PageEvent) {
        let _ = self.0.send(event); // The receiver lasts as long as the page.
    }

    pub fn input(&self, event: InputEvent) {
        self.send(PageEvent::Input(event));
    }

    /// `clause` has no capital and no full stop.
    pub fn warn(&self, clause: String) {
        self.send(PageEvent::Warning(clause));
    }
}

pub struct Page {
    pub canvas: HtmlCanvasElement,
    pub text_box: TextBox,
    pub wake_lock: WakeLock,
    sender: EventSender,
    events: Receiver<PageEvent>,
    pads: Pads,
    clipboard: Clipboard,
    mode: Rc<Cell<Mode>>,
    title: String,
}

impl Page {
    pub fn open() -> Result<Page> {
        let (canvas, (sender, events)) = (element::<HtmlCanvasElement>("game")?, mpsc::channel());
        let (sender, mode) = (EventSender(sender), Rc::default());
        keyboard::listen_to_keys(&sender, &mode);
        pointer::listen_to_pointers(&canvas, &sender);
        files::listen_for_files(&sender)?;
        let forward = |target: &EventTarget, name, event: fn(Event) -> PageEvent| {
            let sender = sender.clone();
            listen(target, name, move |it| sender.send(event(it)));
        };
        forward(&window(), "blur", |_| PageEvent::Input(InputEvent::FocusLost));
        forward(&window(), "focus", |_| PageEvent::Input(InputEvent::FocusGained));
        forward(&document(), "visibilitychange", |_| {
            PageEvent::Input(if document().hidden() {
                InputEvent::FocusLost
            } else {
                InputEvent::FocusGained
            })
        });
        for name in ["fullscreenchange", "fullscreenerror"] {
            forward(&document(), name, |_| PageEvent::FullScreen(is_full_screen()));
        }
        forward(&canvas, "webglcontextlost", |event| {
            event.prevent_default(); // Or it would never be restored.
            PageEvent::ContextLost
        });
        forward(&canvas, "webglcontextrestored", |_| PageEvent::ContextRestored);
        // Another link to this page changes only what follows the #.
        listen(&window(), "hashchange", |_: Event| _ = window().location().reload());
        let (text_box, clipboard) = (TextBox::open(&sender)?, Clipboard::open(&sender));
        let (wake_lock, pads, title) = Default::default();
        Ok(Page { canvas, text_box, wake_lock, sender, events, pads, clipboard, mode, title })
    }

    pub fn sender(&self) -> EventSender {
        self.sender.clone()
    }

    pub fn take_events(&mut self) -> Vec<PageEvent> {
        self.pads.poll(&self.sender);
        self.events.try_iter().collect()
    }

    pub fn match_screen(&mut self, mode: Mode, title: String) {
        if self.mode.replace(mode) != mode {
            self.canvas.set_class_name(if mode == Mode::Flying { "flying" } else { "" });
        }
        if self.title != title {
            document().set_title(&if title.is_empty() {
                "Wingmate".into()
            } else {
                format!("Wingmate: {title}")
            });
            self.title = title;
        }
    }

    /// Gives the canvas one pixel for each of the display's.
    pub fn fit_canvas(&self) -> WindowSize {
        let bounds = self.canvas.get_bounding_client_rect();
        let points = DVec2::new(bounds.width(), bounds.height());
        let whole =
            |size: DVec2| size.round().as_uvec2().clamp(UVec2::splat(64), UVec2::splat(8192));
        let pixels = whole(points * window().device_pixel_ratio());
        if pixels != UVec2::new(self.canvas.width(), self.canvas.height()) {
            self.canvas.set_width(pixels.x);
            self.canvas.set_height(pixels.y);
        }
        WindowSize { pixels, points: whole(points) }
    }

    pub fn serve(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::SetFullScreen(is_full) => self.set_full_screen(is_full),
            WindowRequest::Rumble(rumble) => pads::rumble(rumble),
            WindowRequest::Copy(text, reply) => clipboard::copy(text, reply),
            WindowRequest::Paste(reply) => self.clipboard.paste(reply),
            WindowRequest::SaveScreenshot => {}
        }
    }

    fn set_full_screen(&self, is_full: bool) {
        match (is_full_screen(), is_full) {
            (true, false) => document().exit_fullscreen(),
            (false, true)
                if document()
                    .document_element()
                    .is_none_or(|it| it.request_fullscreen().is_err()) =>
            {
                self.sender.warn(
                    "this browser has no full screen; add the page to your home screen instead"
                        .into(),
                );
                self.sender.send(PageEvent::FullScreen(false));
            }
            _ => {}
        }
    }
}

fn is_full_screen() -> bool {
    document().fullscreen_element().is_some()
}

/// Whether the device is worked mainly by fingers.
pub fn is_touch_first() -> bool {
    window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

pub fn window() -> Window {
    web_sys::window().expect("this runs in a page")
}

pub fn document() -> Document {
    window().document().expect("a page has a document")
}

fn element<T: JsCast>(id: &str) -> Result<T> {
    let found = document().get_element_by_id(id).and_then(|element| element.dyn_into().ok());
    found.with_context(|| format!("the page has no `{id}`"))
}

/// For as long as the page lasts. The handler may prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &str, mut handler: impl FnMut(E) + 'static) {
    let closure =
        Closure::<dyn FnMut(JsValue)>::new(move |event: JsValue| handler(event.unchecked_into()));
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    let _ = target.add_event_listener_with_callback_and_add_event_listener_options(
        name,
        closure.into_js_value().unchecked_ref(),
        &options,
    );
}

/// Turns what JavaScript has thrown into an error.
pub trait OrExplain<T> {
    fn or_explain(self) -> Result<T>;
}

impl<T> OrExplain<T> for Result<T, JsValue> {
    fn or_explain(self) -> Result<T> {
        self.map_err(|thrown| {
            anyhow!("{}", String::from(thrown.unchecked_into::<js_sys::Error>().to_string()))
        })
    }
}
