//! An export that the theatre has started. It is `wingmate export` in a process of its own, since
//! SDL draws on one thread only and the window must not wait.

use super::Format;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::thread::JoinHandle;
use wingmate_sim::Tick;
use wingmate_store::DataDir;

pub struct Job {
    /// Closing it cancels the export. So does dropping the job, or a crash of the theatre.
    _leash: Option<ChildStdin>,
    percent: Arc<AtomicU8>,
    follower: Option<JoinHandle<Result<PathBuf>>>,
}

impl Job {
    pub fn start(
        replay: &Path,
        stretch: Range<Tick>,
        format: Format,
        data: &DataDir,
    ) -> Result<Job> {
        let folder = std::path::absolute(data.exports())?;
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("can't make {}", folder.display()))?;
        let output = unused_name(&folder, replay, stretch.start, format);
        let ticks = stretch.end.since(stretch.start).max(1);
        let mut child = Command::new(std::env::current_exe()?)
            .args(["export", "--supervised"])
            .args([format!("--start={}", stretch.start), format!("--ticks={ticks}")])
            .arg("--output")
            .args([&output, &std::path::absolute(replay)?])
            .env("WINGMATE_DATA_DIR", &data.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .context("the export can't be started")?;
        let (leash, percent) = (child.stdin.take(), Arc::new(AtomicU8::new(0)));
        let shared = percent.clone();
        let follower = std::thread::Builder::new()
            .name("export".into())
            .spawn(move || follow(child, &shared).map(|()| output))?;
        Ok(Job { _leash: leash, percent, follower: Some(follower) })
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        f32::from(self.percent.load(Ordering::Relaxed)) / 100.0
    }

    /// Where it was saved, or why it wasn't; once only, when it has ended.
    pub fn outcome(&mut self) -> Option<Result<PathBuf>> {
        self.follower.take_if(|follower| follower.is_finished())?.join().ok()
    }
}

fn unused_name(folder: &Path, replay: &Path, start: Tick, format: Format) -> PathBuf {
    let named = |copy: &str| {
        let mut name = OsString::from(replay.file_stem().unwrap_or_default());
        name.push(format!("-{start}{copy}.{}", format.extension()));
        folder.join(name)
    };
    let mut copies = (2..u32::MAX).map(|copy| named(&format!("-{copy}")));
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    Some(named("")).filter(is_free).or_else(|| copies.find(is_free)).unwrap_or_default()
}

fn follow(mut child: Child, percent: &AtomicU8) -> Result<()> {
    let mut failure = None;
    let lines = child.stderr.take().into_iter().flat_map(|log| BufReader::new(log).lines());
    for line in lines.map_while(Result::ok) {
        if let Ok(number) = line.parse() {
            percent.store(number, Ordering::Relaxed);
        } else if let Some(cause) = line.strip_prefix("error: ") {
            failure = Some(anyhow!("{cause}"));
        }
    }
    match child.wait()? {
        status if status.success() => Ok(()),
        status => Err(failure.unwrap_or_else(|| anyhow!("the export failed ({status})"))),
    }
}
