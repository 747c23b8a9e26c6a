//! An MP4 with sound, encoded by ffmpeg. It runs in the export's own folder, on files of fixed
//! names, so no name of a user's can be taken for an option or an address.

use super::capture::Capture;
use super::progress::Progress;
use anyhow::{Context, Result, bail};
use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{ChildStdin, Command, Stdio};
use wingmate_sim::{TICKS_PER_SECOND, Tick};
use wingmate_view::sound::{ClipRenderer, Mixer, RATE, Speaker};

const SOUND_FILE: &str = "sound.wav";
const VIDEO_FILE: &str = "video.mp4";
const LOG_FILE: &str = "ffmpeg.log";
/// H.264 and AAC play everywhere. A player guesses at colours that a file doesn't name.
const ENCODING: &str = "-vf scale=out_color_matrix=bt709:out_range=tv,\
                        setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709 \
                        -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc bt709 \
                        -c:v h264 -pix_fmt yuv420p -crf 20 -preset veryfast \
                        -c:a aac -b:a 160k -movflags +faststart";
/// A WAV file holds 4 GB, which is a little more than this.
const MAX_HOURS: u32 = 6;

fn ffmpeg_command() -> Command {
    #[cfg_attr(not(windows), expect(unused_mut))]
    let mut command = Command::new("ffmpeg");
    #[cfg(windows)]
    {
        // The game has no console of its own, so Windows would open one for ffmpeg.
        const CREATE_NO_WINDOW: u32 = 0x0800_0000;
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NO_WINDOW);
    }
    command
}

pub fn check_for_ffmpeg() -> Result<()> {
    match ffmpeg_command().arg("-version").stdin(Stdio::null()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("video needs ffmpeg, which isn't installed; install it, or export a GIF")
        }
        result => result.map(drop).context("ffmpeg can't be run"),
    }
}

pub fn make(
    mut capture: Capture,
    stretch: Range<Tick>,
    folder: &Path,
    progress: &mut Progress,
) -> Result<PathBuf> {
    if stretch.end.since(stretch.start) > MAX_HOURS * 3600 * TICKS_PER_SECOND {
        bail!("a video can be {MAX_HOURS} hours long at most");
    }
    record_sound(&mut capture, &stretch, &folder.join(SOUND_FILE), progress)?;
    let [width, height] = capture.size;
    let arguments = format!(
        "-loglevel error -f rawvideo -pixel_format rgb24 -video_size {width}x{height} \
         -framerate {TICKS_PER_SECOND} -i pipe:0 -i {SOUND_FILE} {ENCODING} {VIDEO_FILE}"
    );
    let mut ffmpeg = ffmpeg_command()
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(File::create(folder.join(LOG_FILE))?)
        .spawn()
        .context("ffmpeg can't be run")?;
    let fed =
        ffmpeg.stdin.take().map_or(Ok(()), |pipe| feed(&mut capture, &stretch, pipe, progress));
    // Its input has closed either way, so it ends by itself.
    let status = ffmpeg.wait()?;
    progress.report(1.0)?;
    if !status.success() {
        let log = fs::read(folder.join(LOG_FILE)).unwrap_or_default();
        let log = String::from_utf8_lossy(&log);
        bail!("ffmpeg failed: {}", log.lines().next().unwrap_or(&status.to_string()));
    }
    fed.map(|()| folder.join(VIDEO_FILE))
}

fn ticks_of(stretch: &Range<Tick>) -> impl Iterator<Item = Tick> {
    (stretch.start.0 + 1..=stretch.end.0).map(Tick)
}

fn record_sound(
    capture: &mut Capture,
    stretch: &Range<Tick>,
    path: &Path,
    progress: &mut Progress,
) -> Result<()> {
    let cant_write = "the video's sound can't be written";
    let format = WavSpec {
        channels: 2,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = WavWriter::create(path, format).context(cant_write)?;
    let (mut speaker, mut renderer, mut mixer): (Speaker, ClipRenderer, Mixer) = Default::default();
    let mut frames = [[0.0; 2]; (RATE / TICKS_PER_SECOND) as usize];
    capture.seek_to(stretch.start);
    for tick in ticks_of(stretch) {
        progress.report(0.0)?;
        capture.play_to(tick);
        let player = &mut capture.player;
        player.scene.play_music(&mut speaker, player.world(), false);
        player.sound(&mut speaker);
        if let Some(request) = speaker.take_clip_request() {
            renderer.render(request, |clips| mixer.load(clips));
        }
        mixer.apply(&speaker.take_playback());
        mixer.fill(&mut frames);
        for sample in frames.as_flattened() {
            file.write_sample((sample * f32::from(i16::MAX)) as i16).context(cant_write)?;
        }
    }
    file.finalize().context(cant_write)
}

fn feed(
    capture: &mut Capture,
    stretch: &Range<Tick>,
    mut pipe: ChildStdin,
    progress: &mut Progress,
) -> Result<()> {
    capture.seek_to(stretch.start);
    for tick in ticks_of(stretch) {
        progress
            .report(tick.since(stretch.start) as f32 / stretch.end.since(stretch.start) as f32)?;
        capture.play_to(tick);
        if let Err(error) = pipe.write_all(capture.picture()?.as_flattened()) {
            bail!("ffmpeg stopped taking pictures: {error}");
        }
    }
    Ok(())
}
