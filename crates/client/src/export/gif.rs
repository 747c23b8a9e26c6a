//! A GIF with one palette, chosen from the stretch itself, whose frames hold only what has changed.

use super::capture::{Capture, Rgb};
use super::progress::Progress;
use anyhow::{Context, Result};
use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use wingmate_sim::{TICKS_PER_SECOND, Tick};

/// A GIF counts in hundredths of a second, and this is the fewest ticks that make whole ones.
const TICKS_PER_FRAME: u32 = 3;
const PALETTE_SAMPLES: u32 = 12;
/// The palette's last entry, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// A pixel is left as it is unless redrawing would take more than this off its squared error.
/// Otherwise a slowly drifting backdrop would be most of the file.
const UNNOTICED_ERROR: u32 = 60;
/// Colours that agree in their top six bits a channel count as one.
const SHADES: usize = 1 << 18;

pub fn make(
    mut capture: Capture,
    stretch: Range<Tick>,
    folder: &Path,
    progress: &mut Progress,
) -> Result<PathBuf> {
    let length = stretch.end.since(stretch.start);
    let pictures = PALETTE_SAMPLES + length.div_ceil(TICKS_PER_FRAME);
    let mut report = |taken: u32| progress.report(taken as f32 / pictures as f32);
    let mut histogram = vec![0u32; SHADES];
    for sample in 0..PALETTE_SAMPLES {
        report(sample)?;
        capture.seek_to(stretch.start.plus(1 + (length - 1) * sample / (PALETTE_SAMPLES - 1)));
        capture.picture()?.into_iter().for_each(|colour| histogram[shade_of(colour)] += 1);
    }
    let mut palette = Palette::for_histogram(&histogram);

    let (path, [width, height]) = (folder.join("picture.gif"), capture.size);
    let cant_write = "the GIF can't be written";
    let file = BufWriter::new(File::create(&path).context(cant_write)?);
    let mut encoder = Encoder::new(file, width, height, &palette.colours.concat())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![None; usize::from(width) * usize::from(height)];
    capture.seek_to(stretch.start);
    for played in (1..=length).step_by(TICKS_PER_FRAME as usize) {
        report(PALETTE_SAMPLES + played / TICKS_PER_FRAME)?;
        capture.play_to(stretch.start.plus(played));
        let pixels = capture.picture()?.into_iter().zip(&mut shown);
        let frame = Frame {
            width,
            height,
            delay: (100 * TICKS_PER_FRAME / TICKS_PER_SECOND) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: pixels.map(|(wanted, shown)| palette.redraw(wanted, shown)).collect(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).context(cant_write)?;
    }
    encoder.into_inner().context(cant_write)?.flush().context(cant_write)?;
    Ok(path)
}

fn shade_of(colour: Rgb) -> usize {
    colour.iter().fold(0, |shade, &channel| shade << 6 | usize::from(channel >> 2))
}

fn colour_of(shade: usize) -> Rgb {
    [12, 6, 0].map(|shift| ((shade >> shift) as u8) << 2 | 2)
}

fn squared_error(a: Rgb, b: Rgb) -> u32 {
    a.iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

struct Palette {
    colours: Vec<Rgb>,
    /// By shade, as they are met.
    nearest: Vec<Option<u8>>,
}

impl Palette {
    /// `histogram` counts the pixels of each shade.
    fn for_histogram(histogram: &[u32]) -> Palette {
        // By plain numbers, dark space would take the palette and leave none for the bullets.
        let votes = histogram.iter().enumerate().flat_map(|(shade, &count)| {
            let [red, green, blue] = colour_of(shade);
            std::iter::repeat_n([red, green, blue, u8::MAX], (count as f32).powf(0.65) as usize)
        });
        let mut votes: Vec<[u8; 4]> = votes.collect();
        // The quantiser learns a little from each vote, so a plain picture must vote many times.
        votes = votes.repeat(200_000usize.div_ceil(votes.len().max(1)));
        let quantiser = NeuQuant::new(1, UNCHANGED.into(), votes.as_flattened());
        let mut colours = quantiser.color_map_rgb().as_chunks().0.to_vec();
        colours.push([0; 3]);
        Palette { colours, nearest: vec![None; SHADES] }
    }

    /// The entry that brings a pixel from what is `shown` to about what is `wanted`.
    fn redraw(&mut self, wanted: Rgb, shown: &mut Option<Rgb>) -> u8 {
        let (shade, colours) = (shade_of(wanted), &self.colours);
        let entry = *self.nearest[shade].get_or_insert_with(|| {
            let error = |entry: &u8| squared_error(colours[usize::from(*entry)], colour_of(shade));
            (0..UNCHANGED).min_by_key(error).unwrap_or_default()
        });
        let best = colours[usize::from(entry)];
        let tolerated = squared_error(best, wanted) + UNNOTICED_ERROR;
        if shown.is_some_and(|shown| squared_error(shown, wanted) <= tolerated) {
            return UNCHANGED;
        }
        *shown = Some(best);
        entry
    }
}
