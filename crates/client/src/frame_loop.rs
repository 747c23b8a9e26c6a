//! Updates the view and draws it, at the display's pace, until it closes.

use crate::render::Renderer;
use crate::shell::Shell;
use crate::typesetter::SystemFonts;
use anyhow::{Context, Result};
use sdl2::render::WindowCanvas;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use wingmate_protocol::Time;
use wingmate_view::AfterUpdate;
use wingmate_view::paint::Painter;

/// With nothing to draw, this is often enough to keep up with a game.
const UNSEEN_FRAME: Duration = Duration::from_millis(6);
/// And this, to stay in one that nobody here is looking at.
const MINIMISED_FRAME: Duration = Duration::from_millis(40);

/// Files that the command line wants written at the end.
#[derive(Default)]
pub struct OnExit {
    pub screenshot: Option<PathBuf>,
    pub report: Option<PathBuf>,
}

pub fn run((mut shell, canvas): (Shell, WindowCanvas), on_exit: &OnExit) -> Result<()> {
    let textures = canvas.texture_creator();
    let mut renderer = Renderer::new(canvas, &textures);
    let mut painter = Painter::new(renderer.backend()).setting_text_with(SystemFonts::default());
    let origin = Instant::now();

    let outcome = loop {
        let began = Instant::now();
        match shell.update(Time::from(began - origin)) {
            Ok(AfterUpdate::Draw) => {}
            Ok(AfterUpdate::UpdateAgain) => continue,
            Ok(AfterUpdate::Exit) => break Ok(()),
            Err(error) => break Err(error),
        }
        if std::mem::take(&mut shell.has_lost_textures) {
            painter.renew_textures();
        }
        let frame_time = if shell.desktop.is_minimised() {
            MINIMISED_FRAME
        } else if shell.desktop.is_seen {
            draw(&mut shell, &mut painter, &mut renderer)?;
            if std::mem::take(&mut shell.wants_screenshot) {
                save_screenshot(&mut shell, &renderer);
            }
            renderer.present();
            shell.desktop.shortest_frame()
        } else {
            UNSEEN_FRAME
        };
        std::thread::sleep(frame_time.saturating_sub(began.elapsed()));
    };

    let saved = on_exit.screenshot.as_ref().map_or(Ok(()), |path| {
        painter.wait_for_pictures();
        draw(&mut shell, &mut painter, &mut renderer)?;
        renderer.save_png(path)
    });
    let reported =
        on_exit.report.as_ref().zip(shell.app.report()).map_or(Ok(()), |(path, report)| {
            let json = serde_json::to_string(&report)? + "\n";
            std::fs::write(path, json).with_context(|| format!("can't write {}", path.display()))
        });
    outcome.and(reported).and(shell.app.finish()).and(saved)
}

fn draw(shell: &mut Shell, painter: &mut Painter, renderer: &mut Renderer) -> Result<()> {
    let list = painter.frame(renderer.size()?, |painter| shell.app.draw(painter));
    shell.desktop.follow_caret(list.caret);
    renderer.draw(list)
}

fn save_screenshot(Shell { app, services, .. }: &mut Shell, renderer: &Renderer) {
    let folder = services.library.0.screenshots();
    let path =
        wingmate_store::claim_path(|number| folder.join(format!("wingmate-{number:04}.png")));
    let saved = path.and_then(|path| {
        renderer.save_png(&path).inspect_err(|_| _ = std::fs::remove_file(&path)).map(|()| path)
    });
    match saved {
        Ok(path) => app.tell(format!("Saved {}", path.display())),
        Err(error) => app.warn(format!("the screenshot is not saved: {error:#}")),
    }
}
