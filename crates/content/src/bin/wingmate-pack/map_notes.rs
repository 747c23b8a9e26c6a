//! What does nothing on a map. These are only notes, since a pack may mean it, and 0.1.0 passed it.

use std::collections::{BTreeSet, HashSet};
use wingmate_content::Pack;
use wingmate_sim::rules::{Command, Id, Map, Reactions};
use wingmate_sim::{Rules, printable};

pub fn notes(pack: &Pack, left_out: &[String]) -> Vec<String> {
    let mut notes = Vec::new();
    for (id, map) in pack.rules.maps.iter() {
        notes.extend(missing_tiles(pack, &map.path));
        notes.extend(missing_markers(&pack.rules, id));
    }
    let projects = left_out.iter().filter(|path| path.ends_with(".tiled-project"));
    notes.extend(projects.map(|path| {
        format!(
            "{} isn't read, so the defaults of its classes do nothing; set them on the actor or a template",
            printable(path)
        )
    }));
    notes
}

/// One note for the whole map, since a sheet that has shrunk may lose hundreds.
pub fn missing_tiles(pack: &Pack, path: &str) -> Option<String> {
    let missing = pack.art.map(path)?.missing_tiles();
    let &(image, id) = missing.first()?;
    let tileset =
        image.map_or("a collection of images".into(), |it| format!("`{}`", printable(it)));
    Some(format!(
        "{path} shows tile {id} of {tileset}, which has no such tile; tiles that draw nothing: {}",
        missing.len()
    ))
}

/// Follows the scripts of the map's actors, and those that come to the map, until they leave it.
fn missing_markers(rules: &Rules, id: Id<Map>) -> BTreeSet<String> {
    let map = &rules.maps[id];
    let of_actors = map.placements.iter().flat_map(|placement| {
        let kind = &rules.actors[placement.kind];
        let Reactions { hit, killed, last_killed, touched, used } = kind.reactions;
        [kind.script, hit, killed, last_killed, touched, used].into_iter().flatten()
    });
    let arrivals = rules.commands.iter().filter_map(|(place, command)| {
        matches!(*command, Command::GoTo(Some(to), _) if to == id).then_some(place.plus(1))
    });
    let mut pending: Vec<Id<Command>> = of_actors.chain(arrivals).collect();
    let (mut seen, mut notes) = (HashSet::new(), BTreeSet::new());
    while let Some(place) = pending.pop() {
        let Some(command) = rules.commands.get(place).filter(|_| seen.insert(place.0)) else {
            continue;
        };
        let next = place.plus(1);
        match *command.plain() {
            Command::GoTo(None, label) if map.marker(label).is_none() => {
                notes.extend(rules.place_of(place).map(|place| {
                    format!(
                        "{place}: {} has no object called `{}`, so on that map this goes nowhere; \
                         to go to another, write `MAP:MARKER`",
                        map.path,
                        printable(&rules.labels[label].0)
                    )
                }));
                pending.push(next);
            }
            Command::GoTo(Some(_), _)
            | Command::BeginStage(_)
            | Command::NextStage(_)
            | Command::Return
            | Command::Win
            | Command::Lose(_) => {}
            Command::Jump(target) | Command::Forever(target) => pending.push(target),
            Command::Choose(ref options) => pending.extend(options),
            Command::Ask { prompt, .. } => {
                let prompt = &rules.prompts[prompt];
                pending.extend(prompt.options.iter().map(|it| it.script).chain([prompt.past]));
            }
            Command::If { otherwise: other, .. }
            | Command::Call(other)
            | Command::CallWith(other, _)
            | Command::Start { script: other, .. } => pending.extend([next, other]),
            _ => pending.push(next),
        }
    }
    notes
}
