//! Joins the view to the page and to the services, for one update.

use crate::audio::Audio;
use crate::page::{self, Page, PageEvent, ReplayUse, document, notice};
use crate::render::Renderer;
use crate::services::Services;
use anyhow::Result;
use wasmtimer::std::Instant;
use web_sys::console;
use wingmate_protocol::Time;
use wingmate_view::input::{InputEvent, Mode};
use wingmate_view::paint::{Backend, Painter};
use wingmate_view::platform::WindowRequest;
use wingmate_view::screens::{Notice, Play, Screen, Watch};
use wingmate_view::ui::text_format;
use wingmate_view::{AfterUpdate, App};

/// With no frame for this long, the ticker updates the view.
const OVERDUE: Time = Time::millis(30);

pub struct Shell {
    app: App,
    services: Services,
    page: Page,
    painter: Painter,
    /// `None` while the WebGL context is lost.
    renderer: Option<Renderer>,
    audio: Audio,
    origin: Instant,
    last_update: Time,
    wants_screenshot: bool,
    has_ended: bool,
}

impl Shell {
    pub fn new(
        app: App,
        services: Services,
        page: Page,
        renderer: Renderer,
        audio: Audio,
    ) -> Shell {
        Shell {
            app,
            services,
            page,
            painter: Painter::new(Backend::Gpu)
                .setting_text_with(crate::page::typesetter::BrowserFonts),
            renderer: Some(renderer),
            audio,
            origin: Instant::now(),
            last_update: Time(0),
            wants_screenshot: false,
            has_ended: false,
        }
    }

    /// False once the last screen has closed.
    pub fn run_frame(&mut self) -> bool {
        self.update();
        self.draw();
        !self.has_ended
    }

    pub fn update_if_overdue(&mut self) {
        if Time::from(self.origin.elapsed()) - self.last_update > OVERDUE {
            self.update();
        }
    }

    pub fn answer_press(&mut self) {
        self.audio.resume();
        let was_typing = self.app.mode() == Mode::Typing;
        self.update();
        if was_typing != (self.app.mode() == Mode::Typing) {
            self.draw(); // That places the text box.
        }
    }

    fn update(&mut self) {
        self.last_update = self.origin.elapsed().into();
        while !self.has_ended {
            match self.update_once() {
                Ok(AfterUpdate::Draw) => break,
                Ok(AfterUpdate::UpdateAgain) => {}
                Ok(AfterUpdate::Exit) => self.end(Ok(())),
                Err(error) => self.end(Err(error)),
            }
        }
        self.page.match_screen(self.app.mode(), self.app.title());
        // A phone would lock while its owner waits in a lobby, watches, or flies with a pad.
        self.page.wake_lock.keep(self.services.is_online() || self.app.mode() == Mode::Flying);
        self.audio.play(&mut self.app.speaker);
    }

    fn update_once(&mut self) -> Result<AfterUpdate> {
        for event in self.page.take_events() {
            self.take_event(event);
        }
        self.app.is_minimised = document().hidden();
        self.services.poll(|| self.app.seating());
        let after = self.app.update(self.last_update);
        while let Some(request) = self.services.next_request() {
            match self.services.serve(request) {
                Some(WindowRequest::SaveScreenshot) => self.wants_screenshot = true,
                Some(request) => self.page.serve(request),
                None => {}
            }
        }
        self.services.poll(|| self.app.seating()); // So that this frame's inputs leave with it.
        after
    }

    fn take_event(&mut self, event: PageEvent) {
        match event {
            PageEvent::Input(event) => {
                if matches!(event, InputEvent::PadDown(..)) {
                    self.audio.resume();
                }
                self.app.push_event(event);
            }
            PageEvent::Warning(clause) => self.app.warn(clause),
            PageEvent::FullScreen(is_full) => self.app.note_full_screen(is_full),
            PageEvent::ContextLost => {
                self.renderer = None;
                notice::show(
                    "The browser has taken the picture away, and the game goes on. If it doesn't come back, reload the page: your seat is held.",
                );
            }
            PageEvent::ContextRestored => {
                self.renderer = Renderer::new(&self.page.canvas).ok();
                self.renderer.iter().for_each(|_| notice::hide());
                self.painter.renew_textures();
            }
            PageEvent::File(file) => self.services.open_replay_file(file),
            // A game stands still beneath another screen, which online would cost the seat.
            PageEvent::Replay(..) if self.services.is_online() || self.app.is_in_a_room() => {
                self.app.tell("Leave this game first, and then open the replay.".into());
            }
            PageEvent::Replay(replay, purpose) => self.app.open(|context| {
                let screen = (*replay).and_then(|replay| -> Result<Box<dyn Screen>> {
                    Ok(match purpose {
                        ReplayUse::Watch(Some(tick)) => {
                            Box::new(Watch::new(replay, context).paused_at(tick))
                        }
                        ReplayUse::Watch(None) => Box::new(Watch::new(replay, context)),
                        ReplayUse::Race(pilots) => Box::new(Play::race(replay, &pilots, context)?),
                    })
                });
                screen.unwrap_or_else(|error| Box::new(Notice::new("Can't watch", &error)))
            }),
        }
    }

    fn draw(&mut self) {
        let Some(renderer) = &mut self.renderer else { return };
        let size = self.page.fit_canvas();
        let list = self.painter.frame(size, |painter| self.app.draw(painter));
        renderer.draw(list, size.pixels);
        self.page.text_box.show(list.text_box.as_ref());
        if std::mem::take(&mut self.wants_screenshot) {
            page::files::download_picture(&self.page.canvas);
        }
    }

    /// Only a bot's screen has none beneath it.
    fn end(&mut self, outcome: Result<()>) {
        self.has_ended = true;
        if let Some(Ok(report)) = self.app.report().as_ref().map(serde_json::to_string) {
            console::log_1(&report.into());
        }
        self.services.close();
        match outcome.and(self.app.finish()) {
            Ok(()) => notice::show("The run has ended."),
            Err(error) => {
                console::error_1(&format!("error: {error:#}").into());
                notice::show(&text_format::sentence(&format!("{error:#}")));
            }
        }
    }
}
