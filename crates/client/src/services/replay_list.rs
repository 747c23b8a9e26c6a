//! The replays in a folder. Only those on show are read, on a thread: first what they say of
//! themselves, and then, by playing them, their scores.

use super::replay_file;
use jiff::{Timestamp, tz::TimeZone};
use std::cmp::Reverse;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use wingmate_replay::{Playback, ReadError};
use wingmate_view::platform::{Channel, ReplayDescription, ReplayEntry};
use wingmate_view::replay::{ReplayDetails, ReplayOutline};

/// The newest first.
pub fn list(folder: &Path) -> Vec<ReplayEntry> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path());
    let mut files: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wmr")))
        .filter_map(|path| {
            let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
            Some(Reverse((metadata.modified().ok()?, path)))
        })
        .collect();
    files.sort();
    let zone = TimeZone::system();
    let date =
        |time: Timestamp| time.to_zoned(zone.clone()).strftime("%-d %b %Y, %H:%M").to_string();
    let entry = |Reverse((modified, path))| ReplayEntry {
        path,
        date: Timestamp::try_from(modified).map(date).unwrap_or_default(),
    };
    files.into_iter().map(entry).collect()
}

pub fn describe_on_a_thread(view: Channel<(PathBuf, ReplayDescription), Vec<PathBuf>>) {
    let (descriptions, requests) = view.into_parts();
    let reader = std::thread::Builder::new().name("replays".into());
    if let Err(error) = reader.spawn(move || serve(&requests, &descriptions)) {
        tracing::warn!("replays are listed by name only: {error}");
    }
}

/// A new request, or the closing of the list, which makes the work in hand pointless.
type Interruption = Option<Vec<PathBuf>>;

fn serve(requests: &Receiver<Vec<PathBuf>>, descriptions: &Sender<(PathBuf, ReplayDescription)>) {
    let mut request = requests.recv().ok();
    while let Some(paths) = request {
        let report = |path: &Path, description| drop(descriptions.send((path.into(), description)));
        request = match read(&paths, || check_interrupted(requests), report) {
            Ok(()) => requests.recv().ok(),
            Err(interruption) => interruption,
        };
    }
}

fn check_interrupted(requests: &Receiver<Vec<PathBuf>>) -> Result<(), Interruption> {
    match requests.try_recv() {
        Err(TryRecvError::Empty) => Ok(()),
        newer => Err(newer.ok()),
    }
}

fn read(
    paths: &[PathBuf],
    check_interrupted: impl Fn() -> Result<(), Interruption>,
    report: impl Fn(&Path, ReplayDescription),
) -> Result<(), Interruption> {
    let mut unscored = Vec::new();
    for path in paths {
        check_interrupted()?;
        let description = describe(path);
        unscored.extend(description.clone().map(|details| (path, details)));
        report(path, description);
    }
    unscored.sort_by_key(|(_, details)| details.outline.length);
    for (path, mut details) in unscored {
        // Opened again, so that only one replay's rules are in memory at a time.
        let Ok(mut playback) = play(path) else { continue };
        while details.play_tick(&mut playback) {
            check_interrupted()?;
        }
        report(path, Ok(details));
    }
    Ok(())
}

fn play(path: &Path) -> Result<Playback<impl Read>, ReadError> {
    Playback::open(replay_file::read(path)?)
}

fn describe(path: &Path) -> ReplayDescription {
    let playback = play(path).map_err(|error| error.to_string())?;
    let source = replay_file::read(path).map_err(|error| error.to_string())?;
    Ok(ReplayDetails::new(&playback, ReplayOutline::of(source)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashMap;
    use std::time::{Duration, SystemTime};
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::{Setup, Tick};
    use wingmate_view::replay::ReplayEnd;

    #[test]
    fn of_thousands_of_replays_only_the_newest_are_read_and_the_bad_ones_say_so() {
        let pack = Pack::compile(builtin_game("swarm").unwrap()).unwrap();
        let (whole, world) = wingmate_replay::record_bots(&pack, Setup::seeded(1), 2, 600);
        let mut damaged = whole.clone();
        damaged[whole.len() - 100] ^= 1;
        let newest = [&whole[..], &whole[..whole.len() - 100], &damaged, b"words"];
        let folder = tempfile::tempdir().unwrap();
        for age in 0..3000 {
            let path = folder.path().join(format!("{age}.wmr"));
            std::fs::write(&path, newest.get(age).unwrap_or(&&b""[..])).unwrap();
            let time = SystemTime::now() - Duration::from_secs(60 * age as u64);
            std::fs::File::options().write(true).open(path).unwrap().set_modified(time).unwrap();
        }

        let (entries, (view, ours)) = (list(folder.path()), Channel::pair());
        describe_on_a_thread(view);
        let (requests, descriptions) = ours.into_parts();
        requests.send(entries[..4].iter().map(|entry| entry.path.clone()).collect()).unwrap();
        let next = |_| descriptions.recv_timeout(Duration::from_secs(60)).unwrap();
        let known: HashMap<PathBuf, ReplayDescription> = (0..4 + 3).map(next).collect();
        drop(requests);
        assert_eq!((entries.len(), descriptions.iter().count()), (3000, 0));
        let found = |index: usize| known[&entries[index].path].clone();
        let ReplayDetails { title, outline, result, .. } = found(0).unwrap();
        assert_eq!(
            (&*title, outline.length, outline.end),
            ("Swarm", Tick(600), ReplayEnd::Finished)
        );
        assert_eq!(outline.names[1].as_deref(), Some("Bot 2"));
        assert_eq!(result, Some((world.team_score(), None)));
        assert_eq!(found(1).unwrap().outline.end, ReplayEnd::Unfinished);
        assert!(
            matches!(found(2).unwrap().outline.end, ReplayEnd::Fault(why) if why.contains("damaged"))
        );
        assert_eq!(found(3).err().unwrap(), "it is not a Wingmate replay");
    }
}
