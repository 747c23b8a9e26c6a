//! Watching replays, and exporting them.

use crate::replays::recording;
use crate::support::*;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage, imageops};
use std::fs::{self, File};
use std::io::BufReader;
use std::process::Command;

/// It holds `run.wmr`, of 600 ticks, and `bad.wmr`, which is damaged in its last seconds.
fn sandbox_with_replays() -> Sandbox {
    let (sandbox, mut replay) = (Sandbox::new(), recording(600));
    sandbox.write("run.wmr", &replay);
    let near_the_end = replay.len() - 100;
    replay[near_the_end] ^= 1;
    sandbox.write("bad.wmr", replay);
    sandbox
}

fn screenshot(sandbox: &Sandbox, arguments: &str) -> RgbaImage {
    sandbox.run(&format!("wingmate watch {arguments} --screenshot shot.png")).exits(0);
    image::open(sandbox.path("shot.png")).unwrap().into()
}

/// From 0 to 255, a channel.
fn mean_difference(left: &RgbaImage, right: &RgbaImage) -> f64 {
    assert_eq!(left.dimensions(), right.dimensions());
    let differences = left.iter().zip(right.iter()).map(|(a, b)| f64::from(a.abs_diff(*b)));
    differences.sum::<f64>() / left.len() as f64
}

fn leftovers(sandbox: &Sandbox) -> Vec<String> {
    let names = fs::read_dir(sandbox.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let names = names.map(|name| name.to_string_lossy().into_owned());
    names.filter(|name| name.starts_with(".export") || name.starts_with("out.")).collect()
}

#[test]
fn a_screenshot_skips_to_its_tick_and_minds_damage_only_on_the_way_there() {
    let sandbox = sandbox_with_replays();
    let whole = screenshot(&sandbox, "run.wmr --ticks 400");
    assert!(whole == screenshot(&sandbox, "bad.wmr --ticks 400"));
    assert!(whole != screenshot(&sandbox, "run.wmr --ticks 401"));
    let refused = sandbox.run("wingmate watch bad.wmr --ticks 600 --screenshot shot.png").exits(2);
    assert_has(&refused.stderr, "the replay can't be played to its end: it is damaged at byte");
}

#[test]
fn with_no_file_it_lists_the_replays_in_the_data_folder() {
    let sandbox = Sandbox::new();
    let empty = screenshot(&sandbox, "--ticks 5");
    sandbox.write("data/replays/odd\n\u{202e}name.wmr", "not a replay");
    sandbox.write("data/replays/run.wmr", recording(60));
    assert!(mean_difference(&empty, &screenshot(&sandbox, "--ticks 5")) > 1.0);
}

#[test]
fn a_gif_lasts_as_long_as_its_stretch_and_shows_what_the_window_does() {
    let sandbox = sandbox_with_replays();
    let line = "wingmate export run.wmr --start 400 --ticks 120 -o $(clip);.GIF";
    assert_eq!(sandbox.run(line).exits(0).stdout, "$(clip);.GIF\n");
    let file = BufReader::new(File::open(sandbox.path("$(clip);.GIF")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let millis: u32 = frames.iter().map(|frame| frame.delay().numer_denom_ms().0).sum();
    assert_eq!((frames.len(), millis), (40, 2000));

    let [then, earlier] = [518, 401].map(|tick| {
        let shot = screenshot(&sandbox, &format!("run.wmr --ticks {tick}"));
        mean_difference(frames[39].buffer(), &imageops::thumbnail(&shot, 640, 360))
    });
    assert!(then < 3.0 && then < earlier / 3.0, "{then} from its own tick, {earlier} from another");
}

#[test]
fn an_export_that_is_refused_or_cancelled_says_why_and_leaves_nothing() {
    let sandbox = sandbox_with_replays();
    sandbox.write("mine.gif", "precious");
    for (arguments, cause) in [
        ("run.wmr -o mine.gif", "mine.gif is already there"),
        ("run.wmr -o out.avi", "must end in .gif or .mp4"),
        ("run.wmr -o nowhere/out.gif", "can't write nowhere/out.gif"),
        ("run.wmr --start 600 -o out.gif", "it ends at tick 600"),
        ("run.wmr --height 9 -o out.gif", "144..=2160"),
        ("missing.wmr -o out.gif", "can't export missing.wmr"),
        ("mine.gif -o out.gif", "it is not a Wingmate replay"),
        ("bad.wmr -o out.gif", "it can be exported as far as tick 540"),
        // Its standard input is closed, which is how the theatre cancels.
        ("run.wmr --supervised -o out.gif", "the export was cancelled"),
    ] {
        assert_has(&sandbox.run(&format!("wingmate export {arguments}")).exits(2).stderr, cause);
        assert_eq!(leftovers(&sandbox), [""; 0]);
    }
    assert_eq!(sandbox.read("mine.gif"), "precious");
}

#[test]
fn a_video_has_every_tick_and_its_sound_or_else_says_that_it_needs_ffmpeg() {
    let sandbox = sandbox_with_replays();
    let export =
        sandbox.run("wingmate export run.wmr --start 400 --ticks 60 --height 180 -o pipe:1.mp4");
    let decoded = |format: &str| {
        let mut ffmpeg = Command::new("ffmpeg");
        ffmpeg.arg("-i").arg(sandbox.path("pipe:1.mp4")).args(format.split(' ')).arg("-");
        ffmpeg.output().map(|output| output.stdout)
    };
    let Ok(pictures) = decoded("-f rawvideo -pix_fmt gray") else {
        return assert_has(&export.exits(2).stderr, "video needs ffmpeg, which isn't installed");
    };
    export.exits(0);
    assert_eq!(pictures.len(), 60 * 320 * 180);
    let listing = Command::new("ffmpeg").arg("-i").arg(sandbox.path("pipe:1.mp4")).output();
    for words in ["Video: h264", "yuv420p(tv, bt709, ", "Audio: aac"] {
        assert_has(&String::from_utf8_lossy(&listing.as_ref().unwrap().stderr), words);
    }
    let sound = decoded("-f s16le -ac 1").unwrap();
    let samples = sound.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes));
    assert!(samples.len().abs_diff(44_100) < 2048, "{} samples", samples.len());
    assert!(samples.max().unwrap() > 2000, "it is silent");
}
