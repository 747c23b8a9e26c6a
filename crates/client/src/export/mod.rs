//! A stretch of a replay, as a GIF or as a video. It needs no display and no audio device.

mod capture;
mod gif;
mod progress;
mod video;

use crate::services::replay_file;
use anyhow::{Context, Result, bail, ensure};
use capture::{Capture, HiddenWindow};
use progress::Progress;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;
use wingmate_content::disk::Library;
use wingmate_sim::Tick;
use wingmate_view::platform::ExportFormat;
use wingmate_view::replay::{LoadedReplay, ReplayEnd};

#[derive(Clone, clap::Args)]
pub struct ExportArgs {
    /// A .wmr file
    file: PathBuf,
    /// Where to save it, ending in .gif or .mp4. It must not be there already
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The tick to start from; there are 60 to a second
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    start: u32,
    /// Of the picture, in pixels [default: 360 for a GIF, 720 for a video]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(144..=2160))]
    height: Option<u16>,
    /// For the theatre: prints progress as numbers, and stops when standard input closes
    #[arg(long, hide = true)]
    supervised: bool,
}

fn format_of(path: &Path) -> Option<ExportFormat> {
    let ending = path.extension()?;
    [ExportFormat::Gif, ExportFormat::Video]
        .into_iter()
        .find(|it| ending.eq_ignore_ascii_case(it.extension()))
}

fn usual_height(format: ExportFormat) -> u16 {
    match format {
        ExportFormat::Gif => 360,
        ExportFormat::Video => 720,
    }
}

/// Exports so many `ticks`, or all that there are, and prints the path that it saved.
pub fn run(args: &ExportArgs, ticks: Option<u32>, library: &Library) -> Result<()> {
    let (output, shown) = (&args.output, args.output.display());
    let format = format_of(output)
        .with_context(|| format!("{shown} must end in .gif or .mp4, to say which to make"))?;
    ensure!(output.symlink_metadata().is_err(), "{shown} is already there; give another name");
    if format == ExportFormat::Video {
        video::check_for_ffmpeg()?;
    }
    let cant_export = || format!("can't export {}", args.file.display());
    let replay = replay_file::open(&args.file, library).with_context(cant_export)?;

    let HiddenWindow { canvas, events, size } =
        HiddenWindow::open(args.height.unwrap_or(usual_height(format)))?;
    let mut progress = Progress::new(events, args.supervised);
    let start = Tick(args.start);
    let stretch = load(&replay, start..start.plus(ticks.unwrap_or(u32::MAX)), &mut progress)
        .with_context(cant_export)?;

    // Made beside its place and then moved there, so that a failure leaves nothing behind.
    let cant_write = || format!("can't write {shown}");
    let folder = output.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
    let temp_dir =
        tempfile::Builder::new().prefix(".export-").tempdir_in(folder).with_context(cant_write)?;
    let textures = canvas.texture_creator();
    let capture = Capture::new(canvas, &textures, size, &replay);
    let made = match format {
        ExportFormat::Gif => gif::make(capture, stretch, temp_dir.path(), &mut progress)?,
        ExportFormat::Video => video::make(capture, stretch, temp_dir.path(), &mut progress)?,
    };
    let made = tempfile::TempPath::try_from_path(made).with_context(cant_write)?;
    made.persist_noclobber(output).map_err(|failure| failure.error).with_context(cant_write)?;
    progress.finish(output)
}

/// Waits for the replay to load as far as `wanted`, and returns the part of it that there is.
fn load(
    replay: &LoadedReplay,
    wanted: Range<Tick>,
    progress: &mut Progress,
) -> Result<Range<Tick>> {
    while !replay.loaded().is_ready_for(wanted.end) {
        progress.report(0.0)?;
        std::thread::sleep(Duration::from_millis(10));
    }
    let loaded = replay.loaded();
    let last = loaded.index.end();
    if let Some(ReplayEnd::Fault(fault)) = loaded.end.as_ref().filter(|_| last < wanted.end) {
        bail!("{fault}; it can be exported as far as tick {last}");
    }
    ensure!(
        wanted.start < last,
        "it ends at tick {last}, so nothing follows tick {}",
        wanted.start
    );
    Ok(wanted.start..wanted.end.min(last))
}
