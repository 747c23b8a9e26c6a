//! Reads any program's command line, without ever repeating an invite that is on it.

use crate::exit::remark;
use crate::secrets::{hide_secrets, holds_an_invite};
use clap::error::ErrorKind;
use clap::{Arg, ArgMatches, Command, Parser};
use std::ffi::OsString;
use std::path::Path;

/// Is given an argument's id and its value, and says whether an invite belongs there.
pub type TakesInvite = fn(&str, &str) -> bool;

/// Bad input ends the program, as does `--help`.
pub fn parse_command_line<Cli: Parser>(takes_invite: TakesInvite) -> Cli {
    parse_arguments(std::env::args_os(), takes_invite)
}

/// The same, with these arguments in place of the program's own.
pub fn parse_arguments<Cli: Parser>(
    arguments: impl IntoIterator<Item = OsString>,
    takes_invite: TakesInvite,
) -> Cli {
    let matches = match_arguments(Cli::command(), arguments, takes_invite);
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| exit(&error))
}

/// The same, for a command that is put together at run time.
pub fn match_arguments(
    mut command: Command,
    arguments: impl IntoIterator<Item = OsString>,
    takes_invite: TakesInvite,
) -> ArgMatches {
    let matches = command.try_get_matches_from_mut(arguments);
    let matches = matches.unwrap_or_else(|error| exit(&error));
    // Refused here, it can't become a file's name, a line of output or a message to a server.
    if let Some(arg) = misplaced_invite(&command, &matches, takes_invite) {
        let advice = "to use one, run: wingmate join INVITE";
        let message = format!("an invite can't be the value of '{arg}'; {advice}\n");
        exit(&clap::Error::raw(ErrorKind::InvalidValue, message));
    }
    matches
}

fn misplaced_invite<'c>(
    command: &'c Command,
    matches: &ArgMatches,
    takes_invite: TakesInvite,
) -> Option<&'c Arg> {
    let here = command.get_arguments().find(|arg| {
        let id = arg.get_id().as_str();
        matches.try_get_raw(id).ok().flatten().into_iter().flatten().any(|value| {
            let text = value.to_string_lossy();
            holds_an_invite(&text) && !takes_invite(id, &text) && !Path::new(value).exists()
        })
    });
    here.or_else(|| {
        let (name, matches) = matches.subcommand()?;
        misplaced_invite(command.find_subcommand(name)?, matches, takes_invite)
    })
}

fn exit(error: &clap::Error) -> ! {
    let text = error.to_string();
    if hide_secrets(&text) == text {
        error.exit()
    }
    remark(text.trim_end());
    std::process::exit(error.exit_code())
}
