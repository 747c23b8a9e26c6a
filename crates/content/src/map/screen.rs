//! Makes copies of a map, its tilesets and its templates that are safe for the `tiled` crate.
//!
//! A copy holds only what `schema` lists, with checked values. Files and images are named by
//! number in it, so the crate never handles a path. Cells are left out, for `cells` to decode: the
//! crate inflates them without limit, indexes past short ones, and can't read XML or, without C,
//! zstd.

use super::budget::{Budget, Cost, Weight};
use super::markup::{self, Element};
use super::plan::{Grid, ImageUse};
use super::shelf::{CleanCopy, ScreenedTileset, Shelf};
use super::{Place, cells, excerpt, paths, properties, schema};
use crate::files::PackFiles;
use crate::problem::{Problem, Problems};
use quick_xml::escape::escape;
use std::collections::HashMap;
use std::io;
use std::path::Path;

const MAX_LAYERS: usize = 1000;
const MAX_TILESETS: usize = 1000;
const MAX_PROBLEMS: usize = 20;

/// The crate's reading of a map, and what it wasn't shown or doesn't keep.
pub struct Screened {
    pub map: tiled::Map,
    pub notes: Notes,
}

/// Each list is in the order of the map's own.
#[derive(Default)]
pub struct Notes {
    pub first_gids: Vec<u32>,
    /// The line and the cells of each tile layer. They hold Tiled's global ids.
    pub grids: Vec<(usize, Grid)>,
    pub object_lines: Vec<usize>,
    pub images: Vec<ImageUse>,
    /// The paths of the map, its tilesets and its templates.
    pub sources: Vec<String>,
    pub warnings: Vec<Problem>,
}

/// Which of [`Notes::images`] this is.
pub fn image_number(image: &tiled::Image) -> Option<usize> {
    number_in(&image.source)
}

fn number_in(path: &Path) -> Option<usize> {
    path.to_str()?.parse().ok()
}

pub fn screen(
    files: &PackFiles,
    path: &str,
    budget: &mut Budget,
    shelf: &mut Shelf,
) -> Result<Screened, Problems> {
    let mut screener = Screener {
        files,
        budget,
        shelf,
        numbers: HashMap::new(),
        notes: Notes::default(),
        is_infinite: false,
        layers: 0,
        problems: Vec::new(),
    };
    let (path, bytes) = files.get(path).unwrap_or((path, &[]));
    let number = screener.file(path, bytes, "map");
    let Screener { shelf: Shelf { copies, parsed, .. }, notes, problems, .. } = screener;
    if !problems.is_empty() {
        return Err(Problems(problems));
    }
    let reader = |path: &Path| {
        let copy = number_in(path).and_then(|number| copies.get(number));
        copy.map(|copy| copy.text.as_bytes()).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    let mut loader = tiled::Loader::with_cache_and_reader(std::mem::take(parsed), reader);
    let loaded = loader.load_tmx_map(number.to_string());
    *parsed = loader.into_inner().0;
    match loaded {
        Ok(map) => Ok(Screened { map, notes }),
        Err(error) => {
            let cause = format!("the map can't be read: {}", excerpt(&error.to_string()));
            let place = Place { file: path, line: 1 };
            Err(Problems(vec![place.problem(cause, "save it again from Tiled")]))
        }
    }
}

struct Screener<'a> {
    files: &'a PackFiles,
    budget: &'a mut Budget,
    shelf: &'a mut Shelf,
    /// Of the copies, by path and root element.
    numbers: HashMap<(&'a str, &'static str), usize>,
    notes: Notes,
    is_infinite: bool,
    layers: usize,
    problems: Vec<Problem>,
}

type Attributes = Vec<(&'static str, String)>;

impl<'a> Screener<'a> {
    /// Returns the number of its copy. A map can name templates and tilesets, a template only a
    /// tileset, and a tileset neither, so this nests at most three deep.
    fn file(&mut self, path: &'a str, bytes: &[u8], kind: &'static str) -> usize {
        if let Some(&number) = self.numbers.get(&(path, kind)) {
            return number;
        }
        let number = match kind {
            "tileset" => self.shared_tileset(path, bytes),
            _ => self.new_copy(path, bytes, kind),
        };
        self.numbers.insert((path, kind), number);
        self.notes.sources.push(path.into());
        number
    }

    fn shared_tileset(&mut self, path: &str, bytes: &[u8]) -> usize {
        let (first_image, budget_before) = (self.notes.images.len(), *self.budget);
        let key = (path.to_owned(), first_image);
        // One that can't be paid for is read again, to find the line where the budget runs out.
        if let Some(known) = self.shelf.tilesets.get(&key)
            && self.budget.pay(known.bill)
        {
            self.notes.images.extend_from_slice(&known.images);
            return known.number;
        }
        let number = self.new_copy(path, bytes, "tileset");
        if self.problems.is_empty() {
            let images = self.notes.images[first_image..].to_vec();
            let bill = self.budget.since(budget_before);
            self.shelf.tilesets.insert(key, ScreenedTileset { number, images, bill });
        }
        number
    }

    fn new_copy(&mut self, path: &str, bytes: &[u8], kind: &str) -> usize {
        let mut copy = CleanCopy::default();
        match markup::parse(path, bytes, self.budget) {
            Ok(root) if root.name == kind => self.copy("", root, path, &mut copy),
            Ok(root) => self.problems.push(Place { file: path, line: root.line }.problem(
                format!("this is not a Tiled {kind}: it begins with <{}>", excerpt(&root.name)),
                format!("use a {kind} that Tiled saved"),
            )),
            Err(problem) => self.problems.push(problem),
        }
        self.shelf.copies.push(copy);
        self.shelf.copies.len() - 1
    }

    fn copy(&mut self, parent: &str, mut element: Element, file: &str, copy: &mut CleanCopy) {
        let is_blank_image = element.name == "image"
            && element.filled("source").is_none()
            && element.child("data").is_none();
        if !schema::is_read(parent, &element)
            || is_blank_image
            || self.problems.len() >= MAX_PROBLEMS
        {
            return;
        }
        let place = Place { file, line: element.line };
        let attributes = match self.attributes(parent, &mut element, place) {
            Ok(attributes) => attributes,
            Err(problem) => return self.problems.push(problem),
        };
        let room = MAX_PROBLEMS - self.notes.warnings.len();
        self.notes.warnings.extend(properties::slips_in(&element, place).take(room));
        copy.parts += 1 + attributes.len() as u64;
        copy.text.extend(["<", &element.name]);
        for (name, value) in attributes {
            copy.text.extend([" ", name, "=\"", &escape(&value), "\""]);
        }
        // The crate loses its place after a reference to a tileset that has a closing tag.
        if element.children.is_empty() {
            return copy.text.push_str("/>");
        }
        copy.text.push('>');
        for child in element.children {
            self.copy(&element.name, child, file, copy);
        }
        copy.text.extend(["</", &element.name, ">"]);
    }

    fn attributes(
        &mut self,
        parent: &str,
        element: &mut Element,
        place: Place,
    ) -> Result<Attributes, Problem> {
        if element.name == "tileset" {
            return self.tileset(parent, element, place);
        }
        let mut attributes = schema::checked_attributes(parent, element, place)?;
        match element.name.as_str() {
            "map" => self.map(element, place)?,
            "template" if element.child("object").is_none() => {
                return Err(place.problem("the template has no object", "save it again from Tiled"));
            }
            "layer" | "objectgroup" | "imagelayer" | "group" => {
                attributes.extend(self.layer(element, place)?);
            }
            "object" => attributes.extend(self.object(parent, element, place)?),
            "tile" => attributes.extend(class(element)),
            "image" => attributes.push(("source", self.image(element, place)?.to_string())),
            "property" | "item" => attributes = properties::checked_attributes(element, place)?,
            _ => {}
        }
        Ok(attributes)
    }

    fn map(&mut self, map: &mut Element, place: Place) -> Result<(), Problem> {
        if let Some(other) = map.filled("orientation").filter(|&name| name != "orthogonal") {
            return Err(place.problem(
                format!("the map is {}, and only orthogonal maps can be played", excerpt(other)),
                "in Tiled, set Orientation to Orthogonal under Map Properties",
            ));
        }
        self.is_infinite = map.get("infinite").and_then(schema::number) == Some(1.0);
        // Ids are looked up among the tilesets that came before, taken to be in order.
        map.children.sort_by_cached_key(|child| match child.name.as_str() {
            "tileset" => (0, schema::whole(child, "firstgid", 1, place).ok()),
            _ => (1, None),
        });
        Ok(())
    }

    fn tileset(
        &mut self,
        parent: &str,
        tileset: &mut Element,
        place: Place,
    ) -> Result<Attributes, Problem> {
        let mut attributes = Attributes::new();
        if !parent.is_empty() {
            let first_gid = schema::whole(tileset, "firstgid", 1, place)?.unsigned_abs();
            attributes.push(("firstgid", first_gid.to_string()));
            self.notes.first_gids.extend((parent == "map").then_some(first_gid));
            if self.notes.first_gids.len() == MAX_TILESETS + 1 {
                let cause = format!("the map has more than {MAX_TILESETS} tilesets");
                return Err(place.problem(cause, "remove those that it doesn't use"));
            }
            if let Some(written) = tileset.filled("source") {
                attributes.push(("source", self.follow(written, "tileset", place)?.to_string()));
                tileset.children.clear();
                return Ok(attributes);
            }
        }
        attributes.extend(schema::checked_attributes(parent, tileset, place)?);
        if tileset.child("image").is_some() {
            schema::whole(tileset, "tilewidth", 1, place)?;
            schema::whole(tileset, "tileheight", 1, place)?;
        }
        // The crate allocates by these. Tiled works them out from the image, and so do we.
        attributes.extend([("tilecount", "0".into()), ("columns", "0".into())]);
        Ok(attributes)
    }

    fn layer(&mut self, layer: &Element, place: Place) -> Result<Attributes, Problem> {
        self.layers += 1;
        if self.layers == MAX_LAYERS + 1 {
            let cause = format!("the map has more than {MAX_LAYERS} layers");
            return Err(place.problem(cause, "merge some of them"));
        }
        Ok(match layer.name.as_str() {
            "layer" => {
                let grid = cells::read(layer, self.is_infinite, place, self.budget)?;
                self.notes.grids.push((place.line, grid));
                vec![("width", "0".into()), ("height", "0".into())]
            }
            // Before Tiled 0.15, an image layer had a position instead of an offset.
            "imagelayer" if layer.get("offsetx").or(layer.get("offsety")).is_none() => {
                let old = |(name, was)| Some((name, schema::number(layer.get(was)?)?.to_string()));
                [("offsetx", "x"), ("offsety", "y")].into_iter().filter_map(old).collect()
            }
            _ => Vec::new(),
        })
    }

    fn object(
        &mut self,
        parent: &str,
        object: &Element,
        place: Place,
    ) -> Result<Attributes, Problem> {
        let mut attributes = Attributes::from_iter(class(object));
        if parent == "objectgroup" {
            self.budget.spend(Cost::Objects, 1, place)?;
            self.notes.object_lines.push(place.line);
            let gid = object.get("gid").and_then(|gid| gid.trim().parse::<u32>().ok());
            let number = gid.unwrap_or(0) & cells::ID_BITS;
            if number != 0 && self.notes.first_gids.first().is_none_or(|&first| number < first) {
                return Err(cells::in_no_tileset(number, place));
            }
        }
        if let Some(written) = object.filled("template") {
            if parent == "template" {
                let cause = "a template can't be made from a template";
                return Err(place.problem(cause, "remove the `template` attribute"));
            }
            let number = self.follow(written, "template", place)?;
            let CleanCopy { text, parts } = &self.shelf.copies[number];
            self.budget.spend_on_copy(Weight { text: text.len() as u64, parts: *parts }, place)?;
            attributes.push(("template", number.to_string()));
        }
        Ok(attributes)
    }

    fn image(&mut self, image: &Element, place: Place) -> Result<usize, Problem> {
        let written = image.filled("source").ok_or_else(|| {
            place.problem("the image is embedded in this file", "save it as a PNG, and choose that")
        })?;
        self.budget.spend(Cost::Parts, 4, place)?; // For the note, which is kept.
        self.notes.images.push(ImageUse {
            written: written.into(),
            file: place.file.into(),
            line: place.line,
            clear_colour: image
                .get("trans")
                .and_then(|colour| colour.parse().ok())
                .map(|colour: tiled::Color| [colour.red, colour.green, colour.blue]),
        });
        Ok(self.notes.images.len() - 1)
    }

    fn follow(
        &mut self,
        written: &str,
        kind: &'static str,
        place: Place,
    ) -> Result<usize, Problem> {
        let ending = if kind == "tileset" { ".tsx" } else { ".tx" };
        // Only rule files will do, since a replay carries no others.
        if !written.to_lowercase().ends_with(ending) {
            let cause = format!("the {kind} `{}` is not a {ending} file", excerpt(written));
            return Err(place.problem(cause, "save it as one from Tiled, and choose that"));
        }
        let (path, bytes) = paths::find(self.files, written, kind, place)?;
        Ok(self.file(path, bytes, kind))
    }
}

/// Tiled 1.9 writes `class`, and other versions `type`. Only `type` overrides a template's in
/// the crate.
fn class(element: &Element) -> Option<(&'static str, String)> {
    Some(("type", element.filled("type").or(element.filled("class"))?.into()))
}
