//! An export that the theatre has started. It is `wingmate export` in a process of its own, since
//! SDL draws on one thread only and the window must not wait.

use super::Task;
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, TryRecvError};
use wingmate_sim::Tick;
use wingmate_store::DataDir;
use wingmate_view::platform::{Channel, ExportFormat, ExportNews, ExportRequest};

pub struct ExportJob {
    /// Closing it cancels the export. So does a crash of this program.
    _stdin: Option<ChildStdin>,
    /// Nothing comes on it. It closes when the view lets go.
    view: Receiver<()>,
}

impl ExportJob {
    /// If it can't be started, the view is told why.
    pub fn start(
        request: &ExportRequest,
        view: Channel<ExportNews, ()>,
        data: &DataDir,
    ) -> Option<ExportJob> {
        let (news, view) = view.into_parts();
        match ExportJob::spawn(request, news.clone(), data) {
            Ok(_stdin) => Some(ExportJob { _stdin, view }),
            Err(error) => {
                let _ = news.send(ExportNews::Ended(Err(error)));
                None
            }
        }
    }

    fn spawn(
        ExportRequest { replay, stretch, format }: &ExportRequest,
        news: Sender<ExportNews>,
        data: &DataDir,
    ) -> Result<Option<ChildStdin>> {
        let folder = std::path::absolute(data.exports())?;
        std::fs::create_dir_all(&folder)
            .with_context(|| format!("can't make {}", folder.display()))?;
        let output = unused_name(&folder, replay, stretch.start, *format);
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
        let stdin = child.stdin.take();
        let report =
            move || news.send(ExportNews::Ended(follow(child, &news).map(|()| output))).is_ok();
        std::thread::Builder::new().name("export".into()).spawn(report)?;
        Ok(stdin)
    }
}

impl Task for ExportJob {
    fn poll(&mut self) -> bool {
        self.view.try_recv() != Err(TryRecvError::Disconnected)
    }
}

fn unused_name(folder: &Path, replay: &Path, start: Tick, format: ExportFormat) -> PathBuf {
    let named = |copy: &str| {
        let mut name = OsString::from(replay.file_stem().unwrap_or_default());
        name.push(format!("-{start}{copy}.{}", format.extension()));
        folder.join(name)
    };
    let mut copies = (2..u32::MAX).map(|copy| named(&format!("-{copy}")));
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    Some(named("")).filter(is_free).or_else(|| copies.find(is_free)).unwrap_or_default()
}

fn follow(mut child: Child, news: &Sender<ExportNews>) -> Result<()> {
    let mut failure = None;
    let lines = child.stderr.take().into_iter().flat_map(|log| BufReader::new(log).lines());
    for line in lines.map_while(Result::ok) {
        if let Ok(percent) = line.parse::<u8>() {
            let _ = news.send(ExportNews::Progress(f32::from(percent) / 100.0));
        } else if let Some(cause) = line.strip_prefix("error: ") {
            failure = Some(anyhow!("{cause}"));
        }
    }
    match child.wait()? {
        status if status.success() => Ok(()),
        status => Err(failure.unwrap_or_else(|| anyhow!("the export failed ({status})"))),
    }
}
