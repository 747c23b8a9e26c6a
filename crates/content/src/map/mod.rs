//! Tiled maps: what the rules need of one ([`TileMap`]), and how it looks ([`MapPicture`]).
//!
//! `tmx` reads each file, XML or JSON, once into the `model`, and `layers` works out
//! both from that. `docs/authors/maps.md` is the reference.

mod budget;
mod cells;
mod layers;
mod listing;
mod loader;
mod model;
mod objects;
mod outlines;
mod paths;
mod picture;
mod place;
mod properties;
mod sheets;
mod solids;
mod tmx;
mod used_tiles;

pub use crate::parsed_map::{MapObject, Properties, TileMap};
pub use layout::{Content, Flip, Grid, Layer, MapLayout, Prop, Tile};
pub(crate) use paths::resolve as resolve_path;
pub use picture::{Cut, MapPicture};
pub(crate) use picture::{MapPictures, read_pictures};
pub(crate) use properties::{FLAGS, OF_THE_MAP};
pub use sheets::Sheet;
#[cfg(feature = "cli")]
pub(crate) use tmx::rewrite_references;

use crate::files::PackFiles;
use crate::format;
use crate::parsed_map::{Parsed, layout};
use crate::problem::{Problems, Report};
use budget::Budget;
use loader::TilesetCache;
use place::{Place, excerpt};
use std::collections::BTreeSet;

/// What scripts call a map: the name of its file, with no folder and no ending.
pub(crate) fn name_of(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// The map at `path`, which needs none of its images.
pub(crate) fn read<'a>(files: &'a PackFiles, path: &str, report: &Report) -> Option<&'a TileMap> {
    parsed(files, path, report).map(|(map, _)| map)
}

/// One map by itself, whether or not `files` make a game. Its images must be there.
pub fn check(files: &PackFiles, path: &str) -> Result<TileMap, Problems> {
    let report = Report::default();
    let alone;
    let found = match files.get(path) {
        // The pack passes over it, as it does JSON that nothing names.
        Some((path, _)) if !all_in(files).contains(&path) => {
            let (budget, cache) = (&mut Budget::default(), &mut TilesetCache::default());
            alone = parse(files, path, has_solid_shapes(files), budget, cache);
            reported(&alone, &report)
        }
        _ => parsed(files, path, &report),
    };
    if let Some((_, layout)) = found {
        picture::read_one(files, path, layout, &mut sheets::Sheets::default(), &report);
    }
    report.finish()?;
    Ok(found.expect("a map that can't be read has a problem").0.clone())
}

/// The paths of the tilesets and templates of whichever of `paths` are maps.
pub(crate) fn tilesets_and_templates(files: &PackFiles, paths: &BTreeSet<String>) -> Vec<String> {
    let maps = all_in(files).into_iter().filter(|path| paths.contains(*path));
    let layouts = maps.filter_map(|path| parsed(files, path, &Report::default()));
    layouts.flat_map(|(_, layout)| layout.sources.clone()).collect()
}

/// The paths of a pack's maps, in the order in which they are parsed.
pub(crate) fn all_in(files: &PackFiles) -> Vec<&str> {
    let paths = files.derived.maps.paths.get_or_make(|| listing::maps_in(files));
    paths.iter().map(String::as_str).collect()
}

fn parsed<'a>(files: &'a PackFiles, path: &str, report: &Report) -> Option<&'a Parsed> {
    let maps = files.derived.maps.by_path.get_or_make(|| {
        let (budget, cache) = (&mut Budget::default(), &mut TilesetCache::default());
        let has_solid_shapes = has_solid_shapes(files);
        let each = all_in(files).into_iter();
        each.map(|path| (path.into(), parse(files, path, has_solid_shapes, budget, cache)))
            .collect()
    });
    let Some(outcome) = files.get(path).and_then(|(path, _)| maps.get(path)) else {
        report.on_line(path, 1, "this map is missing", "save it from Tiled as a .tmx or .tmj file");
        return None;
    };
    reported(outcome, report)
}

fn has_solid_shapes(files: &PackFiles) -> bool {
    files.format() >= format::WITH_SOLID_SHAPES
}

fn reported<'a>(outcome: &'a Result<Parsed, Problems>, report: &Report) -> Option<&'a Parsed> {
    outcome.as_ref().inspect_err(|problems| problems.0.iter().for_each(|it| report.add(it))).ok()
}

fn parse(
    files: &PackFiles,
    path: &str,
    has_solid_shapes: bool,
    budget: &mut Budget,
    cache: &mut TilesetCache,
) -> Result<Parsed, Problems> {
    let loaded = loader::load(files, path, has_solid_shapes, budget, cache)?;
    layers::read(loaded, Place { file: path, line: 1 }, budget)
        .map_err(|problem| Problems(vec![problem]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(columns: u32) -> String {
        format!(
            "<map width='{columns}' height='1' tilewidth='8' tileheight='8'>
             <tileset firstgid='1' tilewidth='8' tileheight='8'><image source='a.png'/></tileset>
             </map>"
        )
    }

    #[test]
    fn the_rules_need_no_images_and_follow_a_change_of_file() {
        let (mut files, report) = (PackFiles::default(), Report::default());
        for columns in [2, 3] {
            files.set("art/A.tmx", map(columns)).unwrap();
            let found = read(&files, "art\\a.TMX", &report);
            assert_eq!(found.map(|map| map.columns), Some(columns));
            assert_eq!(read(&files.rules_only(), "art/a.tmx", &report), found);
        }
        assert_eq!(report.finish(), Ok(()));
    }

    #[test]
    fn maps_that_share_a_tileset_read_as_each_would_alone() {
        let shared = "<tileset tilewidth='8' tileheight='8'><image source='shared.png'/><tile id='0'>
            <properties><property name='solid' type='bool' value='true'/></properties></tile></tileset>";
        let own = "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='own.png'/></tileset>";
        let maps = [("a.tmx", ""), ("b.tmx", own), ("c.tmx", ""), ("d.tmx", own)].map(|(path, own)| {
            let text = format!(
                "<map width='1' height='1' tilewidth='8' tileheight='8'>{own}<tileset firstgid='5' source='s.tsx'/>
                 <layer width='1' height='1'><data encoding='csv'>5</data></layer></map>"
            );
            (path, text)
        });
        let images_and_walls = |maps: &[(&str, String)], path| {
            let mut files = PackFiles::default();
            files.set("s.tsx", shared).unwrap();
            maps.iter().for_each(|(path, text)| files.set(path, text.as_str()).unwrap());
            let (map, layout) = parsed(&files, path, &Report::default()).unwrap();
            let shown = layout
                .pieces
                .iter()
                .map(|piece| layout.images[piece.image.unwrap()].written.clone());
            (shown.collect::<Vec<_>>(), layout.images.len(), map.solid.clone())
        };
        for (index, (path, _)) in maps.iter().enumerate() {
            let alone = images_and_walls(&maps[index..=index], path);
            assert_eq!((&alone.0[..], &alone.2[..]), (&["shared.png".to_owned()][..], &[true][..]));
            assert_eq!(images_and_walls(&maps, path), alone);
        }
    }
}
