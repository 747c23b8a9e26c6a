//! `wingmate`: the program that people play. It is the only crate that links SDL2.
//!
//! It holds no rules of play: it hands controls to a session, and shows the worlds that come back.
//! From the top down:
//!
//! | Modules | Job |
//! |---|---|
//! | `cli`, `launch`, `open` | From a command line or a link to the first screen |
//! | `app`, `hang_up` | The frame loop, what ends it, and all that outlasts a screen |
//! | `screens` | The title, the menus, playing, the preview and the theatre |
//! | `online`, `film`, `export`, `reload`, `settings` | What screens work with: rooms, replays and files |
//! | `menu` | How a list of choices looks |
//! | `render`, `audio`, `input`, `window` | SDL |

mod app;
mod audio;
mod cli;
mod export;
mod film;
#[cfg(unix)]
mod hang_up;
mod input;
mod launch;
mod list_scores;
mod log;
mod menu;
mod online;
mod open;
mod reload;
mod render;
mod screens;
mod settings;
mod token_file;
mod window;

use std::process::ExitCode;
use wingmate_view::{paint, scene, sound, ui};

/// `open` takes a link with any other scheme for a file, and would show its name in the window.
fn takes_invite(argument: &str, value: &str) -> bool {
    argument == "invite" || (argument == "target" && value.to_lowercase().starts_with("wingmate:"))
}

fn main() -> ExitCode {
    let cli = wingmate_cli::parse_command_line(takes_invite);
    log::log_to_stderr();
    #[cfg(unix)]
    if let Err(error) = hang_up::quit_on_hang_up() {
        return wingmate_cli::exit_code(Err(error.into()));
    }
    match launch::run(cli) {
        Err(error) if error.is::<online::Disconnected>() => {
            wingmate_cli::remark(format!("error: {error}"));
            ExitCode::from(1)
        }
        result => wingmate_cli::exit_code(result.map(|()| ExitCode::SUCCESS)),
    }
}
