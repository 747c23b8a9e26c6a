//! Replays, as a platform stores, lists and exports them. A path only names one.

use crate::replay::ReplayDetails;
use anyhow::Result;
use std::ops::Range;
use std::path::PathBuf;
use wingmate_room::RunSummary;
use wingmate_sim::Tick;

pub enum RecorderCommand {
    /// Names the files of the runs to come.
    SetGame(String),
    Append(Vec<u8>),
    /// Ends this run's file. With a summary, the run is logged too.
    Close(Option<RunSummary>),
    /// Deletes it instead.
    Discard,
}

pub enum RecorderNews {
    /// Why a run isn't recorded, once for each such run.
    Failed(String),
    /// The answer to `Close`: the file's path, if it was written whole.
    Closed(Option<String>),
}

pub struct ReplayEntry {
    pub path: PathBuf,
    /// When it was last written, in the player's time zone.
    pub date: String,
}

/// The details of a replay, or why it can't be opened.
pub type ReplayDescription = Result<ReplayDetails, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Gif,
    Video,
}

impl ExportFormat {
    pub fn extension(self) -> &'static str {
        match self {
            ExportFormat::Gif => "gif",
            ExportFormat::Video => "mp4",
        }
    }
}

pub struct ExportRequest {
    pub replay: PathBuf,
    pub stretch: Range<Tick>,
    pub format: ExportFormat,
}

pub enum ExportNews {
    /// From 0 to 1.
    Progress(f32),
    /// Where it was saved, or why it wasn't.
    Ended(Result<PathBuf>),
}
