//! What one filter costs, taking each of its steps to cover the whole layer.

use super::cost::Cost;
use usvg::filter::Filter;
use usvg::filtra_types::{Input, Primitive};
use usvg::tiny_skia_path::IntSize;

/// Planning a step, and making its tables.
const STEP: f64 = 15_000.0;
/// For each pixel of each input, which may have to change its colour space.
const INPUT: f64 = 1.0;
/// Later ones wouldn't show, and are skipped.
const MAX_OCTAVES: i32 = 24;
/// For the source, the step in hand, and its scratch space.
const BUFFERS: f64 = 4.0;

pub fn of(filter: &Filter, layer: IntSize) -> Cost {
    // Rows are worked on in whole vectors.
    let (width, height) = (f64::from(layer.width()) + 16.0, f64::from(layer.height()) + 8.0);
    let (mut work, mut kept, mut scratch) = (0.0, 0.0, 0.0_f64);
    for (index, step) in filter.nodes().iter().enumerate() {
        let own = match &step.primitive {
            Primitive::Morphology(_) => 8.0,
            Primitive::DropShadow(_) => 8.0,
            Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) => 15.0,
            Primitive::Turbulence(noise) => {
                8.0 * f64::from(noise.num_octaves.clamp(1, MAX_OCTAVES))
            }
            Primitive::ConvolveMatrix(matrix) => {
                // It keeps a row of floats for each row of weights, if there are as many as it says.
                let weights = matrix.kernel.len() as f64;
                let [columns, rows] =
                    [matrix.order_x, matrix.order_y].map(|it| f64::from(it).min(weights));
                scratch = scratch.max(16.0 * rows * (width + columns));
                work += 4.0 * (width + columns) * (height + rows);
                8.0 + weights / 2.0 + rows
            }
            _ => 4.0,
        };
        work += STEP + width * height * (own + INPUT * (1 + step.inputs.len()) as f64);
        // A result that isn't for the very next step waits, perhaps in both colour spaces.
        let waits = |input: &&Input| matches!(input, Input::Result(from) if from + 1 < index);
        kept += 2.0 * step.inputs.iter().filter(waits).count() as f64;
    }
    Cost { work, bytes: scratch + 4.0 * width * height * (BUFFERS + kept), measuring: 0.0 }
}
