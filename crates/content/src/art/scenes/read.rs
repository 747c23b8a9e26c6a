//! Reads `art/scenes.toml`, and the files in `art/scenes/`.

use super::layers::{LayerReader, triple, wave};
use super::{Fog, Form, Layer, Place, Pose, SceneFile, Scenes};
use crate::art::Art;
use crate::files::PackFiles;
use crate::keys::{Kind, SCENES_FILE};
use crate::problem::{Report, Source};
use crate::reader::{Document, Fields, Value};
use std::collections::BTreeMap;
use std::sync::Arc;

static KEYS: Kind = Kind::Table(&SCENES_FILE);

/// Tiles and props within a scene's fog, ahead and behind. Each is looked at in every frame.
const MAX_THINGS: f32 = 10_000.0;

/// `None` for a layer that has a problem.
type NamedLayers = BTreeMap<String, Option<Arc<Layer>>>;

pub fn is_scenes_file(path: &str) -> bool {
    let path = path.to_lowercase();
    path == "art/scenes.toml" || (path.starts_with("art/scenes/") && path.ends_with(".toml"))
}

pub fn read(files: &PackFiles, art: &Art, report: &Report) -> Scenes {
    let (mut scenes, mut layers) = (Scenes::default(), LayerReader::new(art));
    for (path, bytes) in files.iter().filter(|(path, _)| is_scenes_file(path)) {
        let source = Source::decode(path, bytes);
        let Some(document) = Document::parse(&source, report) else { continue };
        let mut names = Vec::new();
        document
            .root(report)
            .media_fields(&KEYS, |file| names = read_file(file, &mut layers, &mut scenes));
        let pictures = std::mem::take(&mut layers.named);
        scenes.files.push(SceneFile { path: path.into(), scenes: names, pictures });
    }
    Scenes { pictures: layers.pictures, ..scenes }
}

/// Gives the names of its scenes.
fn read_file(file: &Fields, reader: &mut LayerReader, scenes: &mut Scenes) -> Vec<String> {
    let mut names = Vec::new();
    let named: NamedLayers = (file.get("layers").entries().into_iter())
        .filter_map(|layer| Some((layer.name()?, reader.read(layer, layer.key))))
        .collect();
    for definition in file.get("scenes").entries() {
        let place = definition.fields(|table| {
            let layers = (table.get("layers").list().into_iter().enumerate())
                .filter_map(|(number, layer)| match layer.is_table() {
                    true => reader.read(layer, &number.to_string()),
                    false => find_layer(layer, &named),
                })
                .collect();
            read_place(table, layers)
        });
        let Some((name, place)) = definition.name().zip(place) else { continue };
        check_crowding(definition, &place);
        names.push(name.clone());
        if scenes.places.insert(name, place).is_some() {
            let cause = format!("there are two scenes called `{}`", definition.key);
            definition.complain(cause, "rename one");
        }
    }
    names
}

fn find_layer(reference: Value, named: &NamedLayers) -> Option<Arc<Layer>> {
    let name = reference.text()?.to_lowercase();
    named.get(&name).cloned().unwrap_or_else(|| {
        let known = named.keys().map(String::as_str);
        let mend = reference.report.suggest(&name, known, "define it under [layers] in this file");
        reference.problem(format!("there is no layer called `{name}`"), mend)
    })
}

fn read_place(table: &Fields, layers: Vec<Arc<Layer>>) -> Place {
    let camera = table.get("camera").fields_or_none(|it| read_pose(it, Pose::default()));
    let opening = table.get("opening").fields(|opening| {
        opening.set_inherits(true);
        read_pose(opening, camera)
    });
    Place {
        layers,
        speed: table.get("speed").float().unwrap_or_default(),
        camera,
        opening: opening.unwrap_or(camera),
        opening_time: table.get("opening_time").float().unwrap_or(1.0),
        spin: table.get("spin").float().unwrap_or_default().to_radians(),
        winding: wave(table.get("winding")),
        radius: table.get("radius").float(),
        fog: table.get("fog").fields_or_none(read_fog),
        sky: table.get("sky").colour(),
        light: table.get("light").colour().unwrap_or_default(),
        sun: (table.get("sun"))
            .fields(|sun| sun.get("color").colour().zip(Some(triple(sun.get("from")))))
            .flatten(),
        lightning: (table.get("lightning"))
            .fields(|it| it.get("color").colour().zip(it.get("every").float()))
            .flatten(),
    }
}

fn read_pose(table: &Fields, base: Pose) -> Pose {
    let angle = |key, otherwise| table.get(key).float().map_or(otherwise, f32::to_radians);
    Pose {
        height: table.get("height").float().unwrap_or(base.height),
        pitch: angle("pitch", base.pitch),
        yaw: angle("yaw", base.yaw),
        roll: angle("roll", base.roll),
        view: angle("view", base.view),
    }
}

fn read_fog(table: &Fields) -> Fog {
    let [from, to] = ["from", "to"].map(|key| table.get(key).float());
    if let Some((from, to)) = from.zip(to).filter(|(from, to)| from >= to) {
        let cause = format!("the fog begins at {from}, which is no nearer than its end, {to}");
        table.origin.complain(cause, "make `from` less than `to`");
    }
    let colour = table.get("color").colour().unwrap_or_default();
    Fog { colour, from: from.unwrap_or_default(), to: to.unwrap_or_default() }
}

fn check_crowding(definition: Value, place: &Place) {
    let things = |layer: &Arc<Layer>| {
        let on_one_side = match &layer.form {
            Form::Surface(surface) => {
                let across: f32 = surface.spans().map(|(_, tiles)| tiles as f32).sum();
                across * (2.0 * place.fog.to / surface.tile[1] + 1.0)
            }
            Form::Props(props) => {
                let repeats = |every| 2.0 * (place.fog.to + props.reach()) / every;
                props.count as f32 * (props.every.map_or(0.0, repeats) + 1.0)
            }
        };
        on_one_side * layer.sides().len() as f32
    };
    let total: f32 = place.layers.iter().map(things).sum();
    let worst = (1..).zip(place.layers.iter().map(things)).max_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((number, most)) = worst.filter(|_| total > MAX_THINGS) {
        definition.complain(
            format!(
                "`{}` has {total:.0} tiles and props within its fog, and {most:.0} are in its layer {number}",
                definition.key
            ),
            format!("keep to {MAX_THINGS}: raise `tile` or `every`, or lower `count` or the fog's `to`"),
        );
    }
}
