//! What a desktop asks us to open: a link, a replay or a pack.

use crate::services::replay_file;
use anyhow::{Result, anyhow};
use std::ffi::OsStr;
use std::path::PathBuf;
use url::Url;
use wingmate_content::RunOptions;
use wingmate_content::disk::{Library, StoredPack};
use wingmate_protocol::Invite;
use wingmate_room::RoomConfig;
use wingmate_view::Context;
use wingmate_view::screens::{Join, Pilots, Play, Screen, Title, Watch};

#[derive(Debug, PartialEq)]
enum Target {
    Link(Invite),
    File(PathBuf),
}

impl Target {
    fn parse(argument: &OsStr) -> Result<Target> {
        let text = argument.to_string_lossy();
        let scheme = text.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
        Ok(match scheme.as_deref() {
            _ if Invite::is_meant_by(&text) => Target::Link(text.parse()?),
            Some("file") => {
                // On Windows, a URL with a host is a file share, and opening it would dial that.
                let url = Url::parse(&text).ok().filter(|url| url.host().is_none());
                let path = url.and_then(|url| url.to_file_path().ok());
                Target::File(path.ok_or_else(|| anyhow!("{text:?} is not a local file"))?)
            }
            _ => Target::File(argument.into()),
        })
    }
}

/// A link may come from anyone, so it leads only to a question.
pub fn first_screen(
    argument: Option<&OsStr>,
    library: &Library,
    player: &str,
    context: &Context,
) -> Result<Box<dyn Screen>> {
    Ok(match argument.map(Target::parse).transpose()? {
        None => Box::new(Title::default()),
        Some(Target::Link(invite)) => Box::new(Join::by_link(invite)),
        Some(Target::File(file)) if file.is_dir() || StoredPack::is_one_file(&file) => {
            let (pack, _) = StoredPack::read(&file)?.compile()?;
            let run = RunOptions { seed: fastrand::u64(..), ..RunOptions::default() };
            let config = RoomConfig::new(pack.into(), run)?;
            let pilots = Pilots { names: vec![player.into()], ..Pilots::default() };
            Box::new(Play::alone(config, None, &pilots, context))
        }
        Some(Target::File(file)) => {
            Box::new(Watch::new(replay_file::watch(&file, library)?, context))
        }
    })
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_replay_may_be_a_path_or_a_file_url_and_a_bad_link_is_never_quoted() {
        let parse = |text: &str| Target::parse(text.as_ref()).map_err(|why| why.to_string());
        for text in
            ["/runs/é 1.wmr", "file:///runs/%C3%A9%201.wmr", "file://localhost/runs/é 1.wmr"]
        {
            assert_eq!(parse(text), Ok(Target::File("/runs/é 1.wmr".into())));
        }
        assert_eq!(parse("12:30.wmr"), Ok(Target::File("12:30.wmr".into())));
        assert!(parse("file://elsewhere/1.wmr").unwrap_err().contains("not a local file"));
        let why = parse("WINGMATE://127.0.0.1:7460/abab").unwrap_err();
        assert!(why.contains("has no fingerprint") && !why.contains("abab"), "{why}");
    }
}
