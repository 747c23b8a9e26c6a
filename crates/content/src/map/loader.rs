//! Reads a map and the files that it names, and holds them to the limits, whatever their format.

use super::budget::{Budget, Cost, Weight};
use super::layout::ImageRef;
use super::model::{Colour, Image, Map, Object, Sources, Tileset, Tilesets};
use super::{Place, excerpt, paths, properties, tmx};
use crate::files::PackFiles;
use crate::problem::{Problem, Problems};
use std::collections::HashMap;
use std::rc::Rc;

const MAX_LAYERS: usize = 1000;
const MAX_TILESETS: usize = 1000;
const MAX_PROBLEMS: usize = 20;
/// A point of a shape is written in no fewer.
const POINT_BYTES: usize = "0,0 ".len();

pub struct Loaded {
    pub map: Map,
    pub sources: Sources,
    pub warnings: Vec<Problem>,
    pub has_solid_shapes: bool,
}

/// The tilesets that a pack's maps share, so that each is read once. They are found by path, and
/// by the number of their first image, which they hold.
#[derive(Default)]
pub struct TilesetCache(HashMap<(String, usize), CachedTileset>);

struct CachedTileset {
    tileset: Rc<Tileset>,
    images: Vec<ImageRef>,
    /// Each map that uses it pays this, so sharing changes no limit.
    cost: Budget,
}

pub fn load(
    files: &PackFiles,
    path: &str,
    has_solid_shapes: bool,
    budget: &mut Budget,
    cache: &mut TilesetCache,
) -> Result<Loaded, Problems> {
    let mut loader = Loader {
        files,
        has_solid_shapes,
        budget,
        cache,
        tilesets: HashMap::new(),
        templates: HashMap::new(),
        layers: 0,
        sources: Sources::default(),
        warnings: Vec::new(),
        problems: Vec::new(),
    };
    let (path, bytes) = files.get(path).unwrap_or((path, &[]));
    let map = tmx::read_map(&mut loader, path, bytes);
    let map = loader.carry_on(map);
    let Loader { mut sources, warnings, problems, .. } = loader;
    sources.paths.push(path.into());
    let map = map.filter(|_| problems.is_empty()).ok_or(Problems(problems))?;
    Ok(Loaded { map, sources, warnings, has_solid_shapes })
}

/// What a format's reader needs beyond the file in hand. A map can name templates and tilesets, a
/// template only a tileset, and a tileset neither, so files nest at most three deep.
pub struct Loader<'a> {
    files: &'a PackFiles,
    /// Otherwise tiles' collision shapes aren't even checked.
    pub has_solid_shapes: bool,
    pub budget: &'a mut Budget,
    cache: &'a mut TilesetCache,
    /// By path, those that this map has named. One that can't be read is blank.
    tilesets: HashMap<&'a str, Rc<Tileset>>,
    templates: HashMap<&'a str, (Rc<Object>, Weight)>,
    layers: usize,
    sources: Sources,
    warnings: Vec<Problem>,
    problems: Vec<Problem>,
}

impl<'a> Loader<'a> {
    /// Notes a part's problem, so that the parts after it can be checked too.
    pub fn carry_on<T>(&mut self, part: Result<T, Problem>) -> Option<T> {
        part.map_err(|problem| self.problems.push(problem)).ok()
    }

    pub fn has_enough_problems(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS
    }

    pub fn warn(&mut self, warnings: impl Iterator<Item = Problem>) {
        self.warnings.extend(warnings.take(MAX_PROBLEMS - self.warnings.len()));
    }

    pub fn count_layer(&mut self, place: Place) -> Result<(), Problem> {
        self.layers += 1;
        if self.layers == MAX_LAYERS + 1 {
            let cause = format!("the map has more than {MAX_LAYERS} layers");
            return Err(place.problem(cause, "merge some of them"));
        }
        Ok(())
    }

    /// One that can't be read still takes its ids, so that its tiles aren't reported as well.
    pub fn add_tileset(
        &mut self,
        tilesets: &mut Tilesets,
        first_gid: u32,
        place: Place,
        read: impl FnOnce(&mut Self) -> Result<Rc<Tileset>, Problem>,
    ) -> Result<(), Problem> {
        let tileset = if tilesets.0.len() == MAX_TILESETS {
            let cause = format!("the map has more than {MAX_TILESETS} tilesets");
            Err(place.problem(cause, "remove those that it doesn't use"))
        } else {
            read(self)
        };
        tilesets.0.push((first_gid, tileset.as_ref().cloned().unwrap_or_default()));
        tileset.map(drop)
    }

    pub fn image(
        &mut self,
        written: &str,
        size: [u32; 2],
        clear_colour: Option<Colour>,
        place: Place,
    ) -> Result<Image, Problem> {
        self.budget.spend(Cost::Parts, 4, place)?; // For the reference, which is kept.
        self.sources.images.push(ImageRef {
            written: written.into(),
            file: place.file.into(),
            line: place.line,
            clear_colour: clear_colour.map(|[red, green, blue, _]| [red, green, blue]),
        });
        Ok(Image { number: self.sources.images.len() - 1, size })
    }

    pub fn tileset(&mut self, written: &str, place: Place) -> Result<Rc<Tileset>, Problem> {
        let (path, bytes) = self.find(written, "tileset", [".tsx", ".tsj"], place)?;
        if let Some(known) = self.tilesets.get(path) {
            return Ok(known.clone());
        }
        let tileset = self.shared_tileset(path, bytes);
        self.tilesets.insert(path, tileset.clone());
        self.sources.paths.push(path.into());
        Ok(tileset)
    }

    fn shared_tileset(&mut self, path: &str, bytes: &[u8]) -> Rc<Tileset> {
        let (first_image, budget_before) = (self.sources.images.len(), *self.budget);
        let key = (path.to_owned(), first_image);
        // One that can't be paid for is read again, to find the line where the budget runs out.
        if let Some(known) = self.cache.0.get(&key)
            && self.budget.pay(known.cost)
        {
            self.sources.images.extend_from_slice(&known.images);
            return known.tileset.clone();
        }
        let tileset = tmx::read_tileset(self, path, bytes);
        let tileset = Rc::new(self.carry_on(tileset).unwrap_or_default());
        if self.problems.is_empty() {
            let images = self.sources.images[first_image..].to_vec();
            let cost = self.budget.since(budget_before);
            self.cache.0.insert(key, CachedTileset { tileset: tileset.clone(), images, cost });
        }
        tileset
    }

    /// Its object, with one more copy of that paid for.
    pub fn template(&mut self, written: &str, place: Place) -> Result<Rc<Object>, Problem> {
        let (path, bytes) = self.find(written, "template", [".tx", ".tj"], place)?;
        if !self.templates.contains_key(path) {
            let object = tmx::read_template(self, path, bytes);
            let object = self.carry_on(object).unwrap_or_default();
            let weight = weight_of(&object);
            self.templates.insert(path, (Rc::new(object), weight));
            self.sources.paths.push(path.into());
        }
        let (object, weight) = &self.templates[path];
        self.budget.spend_on_copy(*weight, place)?;
        Ok(object.clone())
    }

    fn find(
        &self,
        written: &str,
        what: &str,
        [xml, json]: [&str; 2],
        place: Place,
    ) -> Result<(&'a str, &'a [u8]), Problem> {
        let not_one = || {
            let cause = format!(
                "the {what} `{}` is not a {xml} or {json} file, or Tiled's JSON",
                excerpt(written)
            );
            place.problem(cause, "save it as one from Tiled, and choose that")
        };
        if ![xml, json, ".json"].iter().any(|ending| written.to_lowercase().ends_with(ending)) {
            return Err(not_one());
        }
        // Only rule files will do, since a replay carries no others.
        let (path, bytes) = paths::find(self.files, written, what, place)?;
        self.files.is_rule_file(path).then_some((path, bytes)).ok_or_else(not_one)
    }
}

/// Of what an object inherits from this one.
fn weight_of(object: &Object) -> Weight {
    let words: usize = [&object.name, &object.class].into_iter().flatten().map(String::len).sum();
    let points = object.points().map_or(0, |points| points.len() * POINT_BYTES);
    Weight::of_text(words + points) + properties::weight_of(&object.properties)
}
