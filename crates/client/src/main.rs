//! `wingmate`: the program that people play. It is the only crate that links SDL2.
//!
//! It is a shell around `wingmate-view`, which has the screens. From the top down:
//!
//! | Modules | Job |
//! |---|---|
//! | `cli`, `launch`, `edited_files` | From a command line to the first screen |
//! | `export`, `key_command`, `list_scores` | The commands that open no window |
//! | `frame_loop`, `hang_up` | The pace of frames, and what ends them |
//! | `shell` | One update: events to the view, and its requests to the services |
//! | `open_target` | From a link or a file to its screen |
//! | `services` | Files, sockets and threads |
//! | `window`, `render`, `audio` | SDL |
//! | `typesetter`, `log` | The system's fonts, and standard error |

// So that a double-click opens no console. Tests keep theirs.
#![cfg_attr(not(test), windows_subsystem = "windows")]

mod audio;
mod cli;
mod edited_files;
mod export;
mod frame_loop;
#[cfg(unix)]
mod hang_up;
mod key_command;
mod launch;
mod list_scores;
mod log;
mod open_target;
mod render;
mod services;
mod shell;
mod typesetter;
mod window;

use std::process::ExitCode;
use wingmate_protocol::Invite;
use wingmate_view::online::Disconnected;

/// `open` takes a link with any other scheme for a file, and would show its name in the window.
fn takes_invite(argument: &str, value: &str) -> bool {
    argument == "invite" || (argument == "target" && Invite::is_meant_by(value))
}

fn main() -> ExitCode {
    #[cfg(windows)]
    let has_console = winsafe::AttachConsole(winsafe::PidParent::Parent).is_ok();
    let arguments = cli::opening_a_dropped_file(std::env::args_os().collect());
    let cli: cli::Cli = wingmate_cli::parse_arguments(arguments, takes_invite);
    #[cfg(windows)]
    let is_double_clicked = !has_console && std::env::args_os().len() == 1;
    log::log_to_stderr();
    #[cfg(unix)]
    if let Err(error) = hang_up::quit_on_hang_up() {
        return wingmate_cli::exit_code(Err(error.into()));
    }
    match launch::run(cli) {
        Err(error) if error.is::<Disconnected>() => {
            wingmate_cli::remark(format!("error: {error}"));
            ExitCode::from(1)
        }
        #[cfg(windows)]
        Err(error) if is_double_clicked => {
            use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
            let why = format!("{error:#}");
            let _ = show_simple_message_box(MessageBoxFlag::ERROR, "Wingmate", &why, None);
            wingmate_cli::exit_code(Err(error))
        }
        result => wingmate_cli::exit_code(result.map(|()| ExitCode::SUCCESS)),
    }
}
