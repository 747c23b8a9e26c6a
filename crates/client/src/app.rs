//! The frame loop: events in, one screen updated, one picture out.

use crate::input::{Command, Keys};
use crate::paint::Painter;
use crate::pointer::Pointer;
use crate::screens::{Next, Screen};
use crate::sound::Speaker;
use crate::window::{self, Window};
use anyhow::Result;
use sdl2::EventPump;
use sdl2::event::{Event, WindowEvent};
use std::path::Path;
use std::time::{Duration, Instant};
use wingmate_content::store::Library;
use wingmate_protocol::Time;
use wingmate_server::HostArgs;
use wingmate_sim::Tick;

/// With nothing to draw, this is often enough to keep up with a game.
const UNSEEN_FRAME: Duration = Duration::from_millis(6);
/// A game that has nobody else in it doesn't rush to make up for a longer stall than this.
const LONGEST_FRAME: Time = Time::millis(100);

pub struct Context {
    pub library: Library,
    /// How a screen hosts.
    pub host: HostArgs,
    pub last_tick: Option<Tick>,
    /// Only the last frame is wanted, so whatever can run faster than real time should.
    pub skips_to_last_tick: bool,
}

pub struct Frame<'a> {
    pub now: Time,
    /// Since the last frame, leaving out long stalls.
    pub elapsed: Time,
    pub keys: &'a mut Keys,
    pub speaker: &'a mut Speaker,
    pub commands: &'a [Command],
    pub pointer: Pointer,
    pub context: &'a Context,
}

pub fn run(
    window: Window,
    first: Box<dyn Screen>,
    context: &Context,
    screenshot: Option<&Path>,
) -> Result<()> {
    let Window { canvas, mut events, is_seen, mut speaker } = window;
    let textures = canvas.texture_creator();
    let mut painter = Painter::new(canvas, &textures)?;
    let (mut screen, mut beneath) = (first, Vec::new());
    let (mut keys, mut commands) = (Keys::default(), Vec::new());
    let (origin, mut last_frame) = (Instant::now(), Time(0));

    let mut pointer = Pointer::default();
    let mut volume = 1.0;

    let outcome = loop {
        let began = Instant::now();
        let now = Time::from(began - origin);
        let elapsed = (now - std::mem::replace(&mut last_frame, now)).min(LONGEST_FRAME);
        if !gather_input(&mut events, &mut keys, &mut pointer, &mut commands) {
            break Ok(());
        }
        if commands.contains(&Command::Mute) {
            volume = 1.0 - volume;
            speaker.set_volumes(volume, volume);
        }
        match screen.update(&mut Frame {
            now,
            elapsed,
            keys: &mut keys,
            speaker: &mut speaker,
            commands: &commands,
            pointer,
            context,
        }) {
            Ok(Next::Stay) => {}
            Ok(Next::Open(above)) => beneath.push(std::mem::replace(&mut screen, above)),
            Ok(Next::Close) => match beneath.pop() {
                Some(below) => screen = below,
                None => break Ok(()),
            },
            Err(error) => break Err(error),
        }
        let is_drawn = is_seen && !painter.canvas().window().is_minimized();
        if is_drawn {
            painter.frame(|painter| screen.draw(painter))?;
            painter.present();
        }
        let frame_time =
            if is_drawn { window::shortest_frame(painter.canvas()) } else { UNSEEN_FRAME };
        std::thread::sleep(frame_time.saturating_sub(began.elapsed()));
    };

    let saved = screenshot.map_or(Ok(()), |path| {
        painter.frame(|painter| screen.draw(painter))?;
        painter.save_png(path)
    });
    outcome.and(screen.finish()).and(saved)
}

/// False if the window has been closed.
fn gather_input(
    events: &mut EventPump,
    keys: &mut Keys,
    pointer: &mut Pointer,
    commands: &mut Vec<Command>,
) -> bool {
    commands.clear();
    pointer.begin_frame();
    for event in events.poll_iter() {
        pointer.take_event(&event);
        match event {
            Event::Quit { .. } => return false,
            Event::Window { win_event: WindowEvent::FocusLost, .. } => {
                *keys = Keys::default();
                commands.push(Command::LostFocus);
            }
            Event::Window { win_event: WindowEvent::FocusGained, .. } => {
                commands.push(Command::GainedFocus)
            }
            event => commands.extend(keys.take_event(&event)),
        }
    }
    true
}
