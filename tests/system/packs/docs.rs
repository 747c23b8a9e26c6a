//! The manual's examples compile, and its reference leaves no key out.

use crate::support::*;
use std::collections::BTreeSet;
use wingmate_content::{Pack, PackFiles, bot_playtest, builtin_game};
use wingmate_sim::{Difficulty, Ending, Setup};

const RULE_PAGES: [&str; 6] =
    ["packs.md", "ship.md", "guns.md", "actors.md", "stages.md", "art.md"];

fn page(name: &str) -> String {
    std::fs::read_to_string(repository().join("docs").join(name)).unwrap()
}

/// Each example, with the file that the rest of its opening fence names.
fn examples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap());
    let sources = blocks.filter(|(fence, _)| {
        ["toml", "xml", "svg"].iter().any(|language| fence.starts_with(language))
    });
    sources
        .map(|(fence, text)| {
            (fence.split_once(' ').unwrap_or_else(|| panic!("no file for:\n{text}")).1, text)
        })
        .collect()
}

fn compile(files: &PackFiles) -> Pack {
    let pack = Pack::compile(files.clone()).unwrap_or_else(|problems| panic!("{problems}"));
    assert_eq!(pack.warnings, []);
    pack
}

/// Applies one part's examples to a copy of `game`, compiling after each, and lets a bot play.
fn follow_tutorial(part: usize, game: &str, stage: &str) -> bot_playtest::Trial {
    let (tutorial, mut files) = (page("tutorial.md"), builtin_game(game).unwrap());
    for (path, text) in
        examples(tutorial.split("## A map, a villager and a cutscene").nth(part).unwrap())
    {
        files.set(path, text).unwrap();
        compile(&files);
    }
    let rules = compile(&files).rules;
    let start = wingmate_content::find_start(&rules, stage).unwrap();
    bot_playtest::play(
        &rules,
        Setup { start, difficulty: Difficulty::Easy, ..Setup::seeded(1) },
        1,
        20_000,
    )
}

#[test]
fn the_tutorial_compiles_at_every_step_and_ends_in_a_stage_that_can_be_won() {
    let trial = follow_tutorial(0, "barrage", "garden");
    assert!(
        trial.ending == Some(Ending::Won) && trial.score > 5000 && trial.peak_bullets > 50,
        "{trial:?}"
    );
}

#[test]
fn its_second_part_ends_in_a_map_with_a_villager_and_a_cutscene_that_can_be_won() {
    let trial = follow_tutorial(1, "outpost", "picnic");
    assert!(trial.ending == Some(Ending::Won) && trial.ticks.0 > 300, "{trial:?}");
}

#[test]
fn the_references_examples_make_a_game() {
    let (reference, mut files) = (RULE_PAGES.map(page).concat(), PackFiles::default());
    examples(&reference)
        .into_iter()
        .for_each(|(path, text)| files.insert(path, text.into()).unwrap());
    let trial = bot_playtest::play(
        &compile(&files).rules,
        Setup { harmless: true, ..Setup::seeded(1) },
        2,
        20_000,
    );
    assert!(trial.ending == Some(Ending::Won) && trial.caps.is_empty(), "{trial:?}");
}

#[test]
fn the_reference_has_every_key_that_the_compiler_reads() {
    let mut keys = BTreeSet::new();
    for entry in walkdir::WalkDir::new(repository().join("crates/content/src")) {
        let source = std::fs::read_to_string(entry.unwrap().path()).unwrap_or_default();
        for opening in [".get(\"", ".require(\""] {
            keys.extend(
                source
                    .split(opening)
                    .skip(1)
                    .map(|rest| rest.split('"').next().unwrap().to_owned()),
            );
        }
    }
    let reference = RULE_PAGES.map(page).concat() + &page("maps.md") + &page("sound.md");
    let missing: Vec<_> =
        keys.iter().filter(|key| !reference.contains(&format!("`{key}`"))).collect();
    assert!(keys.len() > 80 && missing.is_empty(), "{missing:?}");
}
