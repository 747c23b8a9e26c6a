//! `check`, for a Tiled map.

use crate::map_notes::missing_tiles;
use crate::tally::tally;
use anyhow::Result;
use serde_json::json;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use wingmate_content::disk::LooseMap;
use wingmate_content::map::{self, TileMap};
use wingmate_content::{Pack, Problem, Severity, preview};

/// Exits 2 if the map has problems, or the pack that it lies in. Outside a pack, a warning fails nothing.
pub fn run(path: &Path, as_json: bool) -> Result<ExitCode> {
    let loose = LooseMap::find(path)?;
    let (files, inside) = loose.files()?;
    let (map, mut problems) = match map::check(&files, &inside) {
        Ok(map) => (Some(map), Vec::new()),
        Err(problems) => (None, problems.0),
    };
    let is_in_pack = loose.is_in_pack();
    let pack = if is_in_pack {
        Pack::compile(files).map_err(|found| problems.extend(found.0)).ok()
    } else {
        preview::walk(files, &inside).ok().map(|(walked, _)| walked)
    };
    let note = pack.as_ref().and_then(|pack| missing_tiles(pack, &inside));
    problems.extend(pack.into_iter().flat_map(|pack| pack.warnings));
    if is_in_pack {
        problems.sort();
        problems.dedup();
    }
    let is_ok = problems.iter().all(|it| !is_in_pack && it.severity == Severity::Warning);
    let map = map.as_ref();
    let report = if as_json {
        json_report(map, &problems, note, is_ok)
    } else {
        text_report(map, &problems, note)
    };
    writeln!(std::io::stdout(), "{report}")?;
    Ok(if is_ok { ExitCode::SUCCESS } else { ExitCode::from(2) })
}

fn text_report(map: Option<&TileMap>, problems: &[Problem], note: Option<String>) -> String {
    let mut lines: Vec<String> = problems.iter().map(Problem::to_string).collect();
    if let Some(map @ TileMap { columns, rows, tile_size: [width, height], tiles, .. }) = map {
        lines.push(format!(
            "{columns} by {rows} cells of {width} by {height} pixels; \
             tiles: {tiles}, solid cells: {}, objects: {}",
            solid_cells(map),
            map.objects.len()
        ));
    }
    lines.extend(note.map(|note| format!("note: {note}")));
    lines.push(tally(problems));
    lines.join("\n")
}

fn json_report(
    map: Option<&TileMap>,
    problems: &[Problem],
    note: Option<String>,
    is_ok: bool,
) -> String {
    let report = json!({
        "ok": is_ok,
        "problems": problems,
        "notes": note.as_slice(),
        "columns": map.map(|map| map.columns),
        "rows": map.map(|map| map.rows),
        "tile_size": map.map(|map| map.tile_size),
        "tiles": map.map(|map| map.tiles),
        "solid_cells": map.map(solid_cells),
        "objects": map.map(|map| map.objects.len()),
    });
    report.to_string()
}

fn solid_cells(map: &TileMap) -> usize {
    map.solid.iter().filter(|&&is_solid| is_solid).count()
}
