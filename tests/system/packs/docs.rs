//! The manual's examples compile, and its tables of keys are those of the declarations.

use crate::support::*;
use std::path::PathBuf;
use wingmate_content::keys::{all_tables, reference_table};
use wingmate_content::{Pack, PackFiles, bot_playtest, disk, find_mode, formula_names};
use wingmate_sim::{Ending, Setup};

const REFERENCE: [&str; 11] = [
    "packs.md",
    "formulas.md",
    "ship.md",
    "guns.md",
    "actors.md",
    "stages.md",
    "art.md",
    "scenes.md",
    "effects.md",
    "sound.md",
    "maps.md",
];

fn path_of(page: &str) -> PathBuf {
    repository().join("docs/authors").join(page)
}

fn page(name: &str) -> String {
    std::fs::read_to_string(path_of(name)).unwrap()
}

/// The words of each block's opening fence, and its text. A file's fence names its path.
fn blocks(page: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    blocks.map(|(fence, text)| (fence.split(' ').collect(), text))
}

/// The files of all the reference's examples.
pub fn sampler() -> PackFiles {
    let (reference, mut files) = (REFERENCE.map(page).concat(), PackFiles::default());
    for (fence, text) in blocks(&reference) {
        match fence[..] {
            ["sh" | "text"] => {}
            [_, path] => files.insert(path, text.into()).unwrap(),
            _ => panic!("no file for:\n{text}"),
        }
    }
    files
}

fn compile(files: PackFiles) -> Pack {
    let pack = Pack::compile(files).unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(pack.warnings, []);
    pack
}

/// Saves a part's files in `folder` and runs its `wingmate-pack` commands, as a reader would.
/// Returns what `check` then says of the bots' trials.
fn follow_tutorial(part: usize, folder: &str) -> Vec<serde_json::Value> {
    let (tutorial, sandbox) = (page("tutorial.md"), Sandbox::new());
    let part = tutorial.split("## A map, a villager and a cutscene").nth(part).unwrap();
    for (fence, text) in blocks(part) {
        let path = format!("{folder}/{}", fence.get(1).unwrap_or(&""));
        match fence[..] {
            ["text"] => continue,
            ["sh"] => {
                let commands = text.lines().filter(|line| line.starts_with("wingmate-pack"));
                commands.for_each(|command| _ = sandbox.run(command).exits(0));
            }
            [_, _] => sandbox.write(&path, text),
            [_, _, "line"] => {
                let (key, file) = (text.split_inclusive('=').next().unwrap(), sandbox.read(&path));
                let old = file.split_inclusive('\n').find(|line| line.starts_with(key)).unwrap();
                sandbox.write(&path, file.replace(old, text));
            }
            _ => panic!("no file for:\n{text}"),
        }
        let awaits_its_map = text.contains("go_to") && !sandbox.path(folder).join("maps").exists();
        if !awaits_its_map {
            compile(disk::read_whole_folder(&sandbox.path(folder)).unwrap());
        }
    }
    let report = sandbox.run(&format!("wingmate-pack check {folder} --strict --json")).exits(0);
    report.json()["trials"].as_array().unwrap().clone()
}

#[test]
fn the_tutorial_compiles_at_every_step_and_ends_in_a_game_that_can_be_won() {
    let trials = follow_tutorial(0, "mygame");
    assert_eq!(trials.len(), 2, "every stage is in `play`");
    assert!(trials.iter().all(|it| it["score"].as_u64() > Some(5000)), "{trials:?}");
}

#[test]
fn its_second_part_ends_in_a_map_with_a_villager_and_a_cutscene_that_can_be_won() {
    let trials = follow_tutorial(1, "myquest");
    assert_eq!(trials.len(), 2, "every stage is in `play`");
    assert!(trials.iter().all(|it| it["score"].as_u64() >= Some(500)), "{trials:?}");
}

#[test]
fn the_references_examples_make_a_game() {
    let rules = compile(sampler()).rules;
    let story = Setup { harmless: true, ..Setup::seeded(1) };
    let trial = bot_playtest::play(&rules, story, 2, 20_000);
    assert!(trial.ending == Some(Ending::Won) && trial.caps.is_empty(), "{trial:?}");
    let convoy = Setup { mode: find_mode(&rules, "convoy").unwrap(), ..story };
    let trial = bot_playtest::play(&rules, convoy, 2, 1200);
    assert!(trial.wave > 1, "{trial:?}");
}

/// Each table follows a line such as `<!-- keys: ship bomb -->`, and keeps its first heading.
fn with_fresh_tables(page: &str, shown: &mut Vec<&'static str>) -> String {
    let (mut lines, mut fresh, tables) = (page.lines().peekable(), String::new(), all_tables());
    while let Some(line) = lines.next() {
        fresh += &format!("{line}\n");
        let Some(names) = line.strip_prefix("<!-- keys: ") else { continue };
        let find = |name| {
            *tables.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no table `{name}`"))
        };
        let listed: Vec<_> = names.trim_end_matches(" -->").split(' ').map(find).collect();
        let heading = lines.peek().and_then(|row| row.split('|').nth(1)).unwrap_or("Key").trim();
        fresh += &reference_table(heading, &listed);
        while lines.next_if(|row| row.starts_with('|')).is_some() {}
        shown.extend(listed.iter().map(|table| table.name));
    }
    fresh
}

#[test]
fn the_reference_has_each_table_of_keys_once_and_as_it_is_declared() {
    let (mut shown, mut stale) = (Vec::new(), Vec::new());
    for name in REFERENCE {
        let fresh = with_fresh_tables(&page(name), &mut shown);
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path_of(name), &fresh).unwrap();
        }
        stale.extend((!page(name).lines().eq(fresh.lines())).then_some(name));
    }
    assert!(stale.is_empty(), "run `UPDATE_DOCS=1 scripts/test docs`, to rewrite {stale:?}");
    for table in all_tables() {
        let (name, times) = (table.name, shown.iter().filter(|&&it| it == table.name).count());
        assert_eq!(times, 1, "one table must be called `{name}`, with one `<!-- keys: {name} -->`");
    }
}

#[test]
fn the_page_of_formulas_has_every_name_and_function_and_each_that_it_shows_compiles() {
    let page = page("formulas.md");
    let language = &page[page.find("## Formulas").unwrap()..page.find("### Whom").unwrap()];
    let first_cells = language.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    let shown: Vec<&str> = first_cells.flat_map(|it| it.split('`').skip(1).step_by(2)).collect();
    let with_formulas = |formulas: &[&str]| {
        let steps: String = formulas.iter().map(|it| format!("{{ until = '{it}' }},")).collect();
        let mut files = sampler();
        let rules = format!("variables = {{ a = 1, b = 2 }}\nactors.test.steps = [{steps}]");
        files.insert("test.toml", rules.into()).unwrap();
        files
    };
    compile(with_formulas(&shown));

    let refusal = Pack::compile(with_formulas(&["unheard_of()"])).unwrap_err().0.remove(0).mend;
    let functions: Vec<&str> = refusal.split('`').skip(1).step_by(2).collect();
    assert!(functions.contains(&"clamp"), "{refusal}");
    for word in formula_names().map(String::from).chain(functions.iter().map(|it| format!("{it}(")))
    {
        let is_it = |it: &&str| *it == word || (word.ends_with('(') && it.starts_with(&word));
        assert!(shown.iter().any(is_it), "docs/authors/formulas.md lacks `{word}`");
    }
}
