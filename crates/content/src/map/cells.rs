//! Decodes a tile layer's cells, never to more than the layer says that it has.

use super::budget::{Budget, Cost};
use super::layout::Grid;
use super::model::ID_BITS;
use super::{Place, excerpt};
use crate::problem::Problem;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::Read;

/// Tiled keeps an infinite map in blocks of this many cells a side, and its bounds are theirs.
const BLOCK: i64 = 16;
/// Setting up to decode a chunk costs about as much as this many cells.
const LEAST_CHUNK_COST: u64 = 64;

/// One grid over all the blocks that hold a tile.
pub fn join(chunks: &[Grid], place: Place, budget: &mut Budget) -> Result<Grid, Problem> {
    let (mut low, mut high) = ([i64::MAX; 2], [i64::MIN; 2]);
    for (at, _) in chunks.iter().flat_map(Grid::filled) {
        low = [0, 1].map(|axis| low[axis].min(at[axis].div_euclid(BLOCK) * BLOCK));
        high = [0, 1].map(|axis| high[axis].max((at[axis].div_euclid(BLOCK) + 1) * BLOCK));
    }
    if low > high {
        return Ok(Grid::default());
    }
    let [columns, rows] = [0, 1].map(|axis| high[axis].abs_diff(low[axis]));
    budget.spend(Cost::Cells, columns.saturating_mul(rows), place)?;
    let mut cells = vec![0; (columns * rows) as usize];
    for ([x, y], gid) in chunks.iter().flat_map(Grid::filled) {
        cells[(y.abs_diff(low[1]) * columns + x.abs_diff(low[0])) as usize] = gid;
    }
    Ok(Grid { corner: low, size: [columns as u32, rows as u32], cells })
}

/// `decode` is told how many cells there should be.
pub fn grid(
    size @ [columns, rows]: [u32; 2],
    place: Place,
    budget: &mut Budget,
    decode: impl FnOnce(usize) -> Result<Vec<u32>, String>,
) -> Result<Grid, Problem> {
    let count = u64::from(columns) * u64::from(rows);
    budget.spend(Cost::Cells, count.max(LEAST_CHUNK_COST), place)?;
    let count = count as usize;
    let cause = match decode(count) {
        Ok(mut cells) if cells.len() == count => {
            cells.iter_mut().filter(|gid| **gid & ID_BITS == 0).for_each(|gid| *gid = 0);
            return Ok(Grid { corner: [0; 2], size, cells });
        }
        Ok(cells) if cells.len() < count => {
            format!("the layer is {columns} by {rows}, but has only {} cells", cells.len())
        }
        Ok(_) => format!("the layer is {columns} by {rows}, but has more cells than that"),
        Err(cause) => format!("the layer's cells can't be read: {}", excerpt(&cause)),
    };
    Err(place.problem(cause, "save the map again from Tiled"))
}

/// Like [`from_base64`], it gives at least one cell too many if there are more than `count`.
pub fn from_csv(text: &str, count: usize) -> Result<Vec<u32>, String> {
    // A set of one, since searching for a lone `char` is slow to start, and cells are short.
    let cells = text.trim().split_terminator([',']).take(count + 1).map(str::trim_ascii);
    cells.map(|cell| cell.parse().map_err(|_| format!("`{cell}` is not a tile's number"))).collect()
}

pub fn from_base64(
    text: &str,
    compression: Option<&str>,
    count: usize,
) -> Result<Vec<u32>, String> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?;
    let limit = 4 * (count + 1);
    let bytes = match compression {
        None => packed,
        Some("zlib") => inflate(ZlibDecoder::new(&packed[..]), limit)?,
        Some("gzip") => inflate(GzDecoder::new(&packed[..]), limit)?,
        Some("zstd") => from_zstd(&packed, limit)?,
        Some(other) => return Err(format!("`{other}` is not a compression")),
    };
    Ok(bytes.as_chunks().0.iter().map(|&gid| u32::from_le_bytes(gid)).collect())
}

fn inflate(decoder: impl Read, limit: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    decoder.take(limit as u64).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Not through `Read`, which fills a window of the file's choosing before it gives a byte.
fn from_zstd(mut packed: &[u8], limit: usize) -> Result<Vec<u8>, String> {
    let mut decoder = FrameDecoder::new();
    let is_whole = decoder
        .init(&mut packed)
        .and_then(|()| decoder.decode_blocks(&mut packed, BlockDecodingStrategy::UptoBytes(limit)))
        .map_err(|error| error.to_string())?;
    Ok(if is_whole { decoder.collect().unwrap_or_default() } else { vec![0; limit] })
}
