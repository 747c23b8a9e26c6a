//! What a pack calls the things that a world knows by number.

use std::collections::HashSet;
use wingmate_sim::rules::{Command, Holder, Id, PLACEHOLDER, Table};
use wingmate_sim::{Rules, printable};

const MAX_OPENING_CHARS: usize = 32;

/// By number. No two are the same in a list that stands in for numbers, so a name hides no difference.
pub type List = Vec<String>;

pub struct Names {
    pub actors: List,
    /// The same, but alike for the kinds that spawns and maps have varied.
    pub families: List,
    pub bullets: List,
    pub commands: List,
    /// The same, but alike for the commands of one line.
    pub steps: List,
    pub flags: List,
    pub guns: List,
    pub looks: List,
    pub maps: List,
    pub modes: List,
    pub motions: List,
    pub phases: List,
    pub powers: List,
    pub prompts: List,
    /// Of each prompt.
    pub options: Vec<List>,
    pub ships_on_offer: List,
    pub speeches: List,
    pub stages: List,
    pub starts: List,
    pub texts: List,
    pub party_variables: List,
    pub player_variables: List,
    pub actor_variables: List,
}

impl Names {
    pub fn of(rules: &Rules) -> Names {
        let variables = |holder| {
            let held = rules.variables.as_slice().iter().filter(|it| it.holder == holder);
            distinct(held.map(|variable| variable.name.clone()))
        };
        let steps = steps(rules);
        let options = rules.prompts.as_slice().iter();
        Names {
            actors: each(&rules.actors, |kind| kind.name.clone()),
            families: rules.actors.as_slice().iter().map(|kind| printable(&kind.name)).collect(),
            bullets: each(&rules.bullets, |kind| kind.name.clone()),
            commands: distinct(steps.iter().cloned()),
            steps,
            flags: each(&rules.flags, |flag| flag.0.clone()),
            guns: some_of(&rules.guns, &rules.names.guns),
            looks: each(&rules.looks, |look| look.0.clone()),
            maps: each(&rules.maps, |map| map.path.clone()),
            modes: each(&rules.modes, |mode| mode.name.clone()),
            motions: some_of(&rules.paths, &rules.names.motions),
            phases: each(&rules.phases, |phase| phase.name.clone()),
            powers: some_of(&rules.powers, &rules.names.powers),
            prompts: each(&rules.prompts, |prompt| opening(&prompt.text.text)),
            options: options
                .map(|prompt| distinct(prompt.options.iter().map(|it| opening(&it.text.text))))
                .collect(),
            ships_on_offer: distinct(rules.ship_choices.iter().map(|ship| ship.name.clone())),
            speeches: each(&rules.speeches, |speech| opening(&speech.lines.join(" "))),
            stages: each(&rules.stages, |stage| stage.name.clone()),
            starts: each(&rules.starts, |start| match start.phase {
                Some(phase) => rules.phases[phase].name.clone(),
                None => rules.stages[start.stage].name.clone(),
            }),
            texts: each(&rules.texts, |text| opening(text)),
            party_variables: variables(Holder::Party),
            player_variables: variables(Holder::Player),
            actor_variables: variables(Holder::Actor),
        }
    }
}

/// A text's first words.
pub fn opening(text: &str) -> String {
    text.replace(PLACEHOLDER, "…").chars().take(MAX_OPENING_CHARS).collect()
}

fn each<T>(table: &Table<T>, name: impl Fn(&T) -> String) -> List {
    distinct(table.as_slice().iter().map(name))
}

fn some_of<T>(table: &Table<T>, named: &[(Id<T>, String)]) -> List {
    let mut names = vec![String::new(); table.as_slice().len()];
    named.iter().for_each(|(id, name)| names[id.index()].clone_from(name));
    distinct(names.into_iter())
}

/// Such as `ambush at stages.toml:12`.
fn steps(rules: &Rules) -> List {
    let stages = rules.stages.as_slice().iter().map(|stage| (stage.command, &stage.name));
    let scripts: Vec<_> =
        stages.chain(rules.names.scripts.iter().map(|(first, name)| (*first, name))).collect();
    let script_from = |id: Id<Command>| scripts.binary_search_by_key(&id.0, |(first, _)| first.0);
    let steps = rules.commands.iter().map(|(id, command)| {
        // A script is entered by a jump that lies outside it.
        let entered =
            if let Command::Jump(target) = command { script_from(*target).ok() } else { None };
        let within = || script_from(id).map_or_else(|next| next.checked_sub(1), Some);
        let place = rules.place_of(id).unwrap_or_default();
        match entered.or_else(within) {
            Some(script) => format!("{} at {place}", scripts[script].1),
            None => place,
        }
    });
    steps.map(|step| printable(&step)).collect()
}

/// A name that is empty, or that an earlier thing has, is followed by `#` and its number.
fn distinct(names: impl Iterator<Item = String>) -> List {
    let mut taken = HashSet::new();
    let numbered = names.enumerate().map(|(number, name)| {
        let mut name = printable(&name);
        while name.is_empty() || !taken.insert(name.clone()) {
            name = format!("{name} #{number}").trim_start().into();
        }
        name
    });
    numbered.collect()
}
