//! The replays in a folder. Only those on show are read, on a thread: first what they say of
//! themselves, and then, by playing them, their scores.

use crate::film::{self, End, Survey};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::SystemTime;
use wingmate_sim::{Ending, Setup};

/// Past this many, what is known of replays that are out of sight is forgotten.
const MAX_KNOWN: usize = 4096;

pub struct Entry {
    pub path: PathBuf,
    pub modified: SystemTime,
}

#[derive(Clone)]
pub struct Details {
    pub title: String,
    pub setup: Setup,
    pub is_taken_over: bool,
    pub survey: Survey,
    /// The score and the ending, once it has been played through.
    pub result: Option<(u64, Option<Ending>)>,
}

/// The details of a replay, or why it can't be opened.
pub type Finding = Result<Details, String>;

pub struct Catalogue {
    /// The newest first.
    pub entries: Vec<Entry>,
    known: HashMap<PathBuf, Finding>,
    on_show: Vec<PathBuf>,
    requests: Sender<Vec<PathBuf>>,
    findings: Receiver<(PathBuf, Finding)>,
}

impl Catalogue {
    pub fn of(folder: &Path) -> Catalogue {
        let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|e| e.path());
        let mut entries: Vec<Entry> = paths
            .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("wmr")))
            .filter_map(|path| {
                let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
                Some(Entry { path, modified: metadata.modified().ok()? })
            })
            .collect();
        entries.sort_by_cached_key(|entry| Reverse((entry.modified, entry.path.clone())));

        let ((requests, asked), (found, findings)) = (mpsc::channel(), mpsc::channel());
        let reader = std::thread::Builder::new().name("replays".into());
        if let Err(error) = reader.spawn(move || serve(&asked, &found)) {
            tracing::warn!("replays are listed by name only: {error}");
        }
        Catalogue { entries, known: HashMap::new(), on_show: Vec::new(), requests, findings }
    }

    /// Call it on each frame, with the entries that are on show.
    pub fn look_at(&mut self, first: usize, count: usize) {
        for (path, finding) in self.findings.try_iter() {
            self.known.insert(path, finding);
        }
        let paths = self.entries.iter().skip(first).take(count).map(|entry| &entry.path);
        if paths.clone().eq(&self.on_show) {
            return;
        }
        self.on_show = paths.cloned().collect();
        if self.known.len() > MAX_KNOWN {
            self.known.retain(|path, _| self.on_show.contains(path));
        }
        let is_wanted = |path: &&PathBuf| {
            let is_unscored = |details: &Details| details.result.is_none();
            self.known.get(*path).is_none_or(|finding| finding.as_ref().is_ok_and(is_unscored))
        };
        self.requests.send(self.on_show.iter().filter(is_wanted).cloned().collect()).ok();
    }

    pub fn finding(&self, entry: &Entry) -> Option<&Finding> {
        self.known.get(&entry.path)
    }
}

/// A new request, or the end of the catalogue, which makes the work in hand pointless.
type Interruption = Option<Vec<PathBuf>>;

fn serve(requests: &Receiver<Vec<PathBuf>>, findings: &Sender<(PathBuf, Finding)>) {
    let mut request = requests.recv().ok();
    while let Some(paths) = request {
        let report = |path: &Path, finding| drop(findings.send((path.into(), finding)));
        request = match read(&paths, || carry_on(requests), report) {
            Ok(()) => requests.recv().ok(),
            Err(interruption) => interruption,
        };
    }
}

fn carry_on(requests: &Receiver<Vec<PathBuf>>) -> Result<(), Interruption> {
    match requests.try_recv() {
        Err(TryRecvError::Empty) => Ok(()),
        newer => Err(newer.ok()),
    }
}

fn read(
    paths: &[PathBuf],
    carry_on: impl Fn() -> Result<(), Interruption>,
    report: impl Fn(&Path, Finding),
) -> Result<(), Interruption> {
    let mut unscored = Vec::new();
    for path in paths {
        carry_on()?;
        let finding = describe(path);
        unscored.extend(finding.clone().map(|details| (path, details)));
        report(path, finding);
    }
    unscored.sort_by_key(|(_, details)| details.survey.length);
    for (path, mut details) in unscored {
        // Opened again, so that only one replay's rules are in memory at a time.
        let Ok(mut playback) = film::play_file(path) else { continue };
        details.survey.end = loop {
            carry_on()?;
            if let Err(stop) = playback.advance() {
                break End::from(stop);
            }
        };
        details.result = Some((playback.world.team_score(), playback.world.ending));
        report(path, Ok(details));
    }
    Ok(())
}

fn describe(path: &Path) -> Finding {
    let playback = film::play_file(path).map_err(|error| error.to_string())?;
    Ok(Details {
        title: playback.rules.title.clone(),
        setup: playback.header.setup,
        is_taken_over: playback.header.taken_over_at.is_some(),
        survey: Survey::of(path),
        result: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, Instant};
    use wingmate_content::{Pack, builtin_game};
    use wingmate_sim::Tick;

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

        let (mut catalogue, began) = (Catalogue::of(folder.path()), Instant::now());
        let is_scored = |finding: &&Finding| finding.as_ref().is_ok_and(|it| it.result.is_some());
        while catalogue.known.values().filter(is_scored).count() < 3 {
            assert!(began.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(2));
            catalogue.look_at(0, 4);
        }
        assert_eq!((catalogue.entries.len(), catalogue.known.len()), (3000, 4));
        let found = |index| catalogue.finding(&catalogue.entries[index]).unwrap().clone();
        let Details { title, survey, result, .. } = found(0).unwrap();
        assert_eq!((&*title, survey.length, survey.end), ("Swarm", Tick(600), End::Finished));
        assert_eq!(survey.names[1].as_deref(), Some("Bot 2"));
        assert_eq!(result, Some((world.team_score(), None)));
        assert_eq!(found(1).unwrap().survey.end, End::Unfinished);
        assert!(matches!(found(2).unwrap().survey.end, End::Fault(why) if why.contains("damaged")));
        assert_eq!(found(3).err().unwrap(), "it is not a Wingmate replay");
    }
}
