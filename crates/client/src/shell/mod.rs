//! Joins the view to a window and to the services, for one update.

#[cfg(test)]
mod tests;

use crate::audio::Audio;
use crate::open_target;
use crate::services::Services;
use crate::window::{Desktop, Events, ShellEvent, Window};
use anyhow::Result;
use sdl2::render::WindowCanvas;
use wingmate_protocol::Time;
use wingmate_view::platform::WindowRequest;
use wingmate_view::screens::Notice;
use wingmate_view::{AfterUpdate, App};

pub struct Shell {
    // First, since the services wait for the view to let go of them.
    pub app: App,
    pub services: Services,
    events: Events,
    pub desktop: Desktop,
    audio: Audio,
    pub wants_screenshot: bool,
    pub has_lost_textures: bool,
}

impl Shell {
    /// It hands back the window's canvas.
    pub fn new(app: App, services: Services, window: Window) -> (Shell, WindowCanvas) {
        let Window { canvas, events, desktop, audio } = window;
        let (wants_screenshot, has_lost_textures) = (false, false);
        (
            Shell { app, services, events, desktop, audio, wants_screenshot, has_lost_textures },
            canvas,
        )
    }

    pub fn update(&mut self, now: Time) -> Result<AfterUpdate> {
        self.desktop.match_screen(self.app.mode(), &self.app.title());
        while let Some(event) = self.events.poll() {
            match event {
                ShellEvent::Input(event) => self.app.push_event(event),
                ShellEvent::Quit => return Ok(AfterUpdate::Exit),
                ShellEvent::TexturesLost => self.has_lost_textures = true,
                ShellEvent::Dropped(file) => self.open_dropped(&file),
            }
        }
        self.app.is_minimised = self.desktop.is_minimised();
        self.services.poll();
        let after = self.app.update(now);
        let has_answered = self.serve_requests();
        self.services.poll(); // So that this frame's inputs leave before it is drawn.
        self.audio.play(&mut self.app.speaker);
        Ok(match after? {
            AfterUpdate::Draw if has_answered => AfterUpdate::UpdateAgain,
            after => after,
        })
    }

    fn open_dropped(&mut self, file: &str) {
        // A game stands still beneath another screen, which online would cost the seat.
        if self.app.is_in_a_room() {
            return self.app.tell("Leave this game first, and then drop the file again.".into());
        }
        let (library, name) = (&self.services.library, self.app.player_name().to_owned());
        self.app.open(|context| {
            let screen = open_target::first_screen(Some(file.as_ref()), library, &name, context);
            screen.unwrap_or_else(|error| Box::new(Notice::new("Can't open it", &error)))
        });
    }

    /// Whether there were any.
    fn serve_requests(&mut self) -> bool {
        self.services.writer.warnings().for_each(|why| self.app.warn(why));
        let mut has_any = false;
        while let Some(request) = self.services.next_request() {
            has_any = true;
            if let Some(request) = self.services.serve(request, |why| self.app.warn(why)) {
                self.serve_window(request);
            }
        }
        has_any
    }

    fn serve_window(&mut self, request: WindowRequest) {
        match request {
            WindowRequest::SetFullScreen(is_full) => {
                if let Err(error) = self.desktop.set_full_screen(is_full) {
                    self.app
                        .warn(format!("the window can't change to or from full screen: {error}"));
                }
            }
            WindowRequest::SaveScreenshot => self.wants_screenshot = true,
            WindowRequest::Rumble(rumble) => {
                self.events.pads.iter_mut().for_each(|it| it.rumble(rumble))
            }
            WindowRequest::Copy(text, reply) => reply.send(self.desktop.copy(&text)),
            WindowRequest::Paste(reply) => reply.send(self.desktop.paste()),
        }
    }
}
