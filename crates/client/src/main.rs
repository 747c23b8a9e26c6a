//! `wingmate`: the window, drawing, input and menus. The only crate that links SDL2.

mod app;
mod attract;
mod cli;
mod export;
mod film;
mod input;
mod launch;
mod menu;
mod online;
mod open;
mod paint;
mod pointer;
mod reload;
mod scene;
mod screens;
mod settings;
mod sound;
mod toasts;
mod window;

use clap::Parser;
use std::process::ExitCode;
use wingmate_content::store;

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    wingmate_server::log_to_stderr();
    match launch::run(cli) {
        Err(error) if error.is::<online::Disconnected>() => {
            eprintln!("error: {error}");
            ExitCode::from(1)
        }
        result => store::exit_code(result.map(|()| ExitCode::SUCCESS)),
    }
}
