//! The packs, scores and other files that players and authors kept from each release.

use crate::support::*;
use std::fs;
use std::path::{Path, PathBuf};
use wingmate_content::disk::{Library, read_whole_folder};
use wingmate_content::{Pack, PackFiles, PackSource};
use wingmate_sim::{Change, Difficulty, Events, Setup, TickInput, World, codec, step};
use wingmate_store::{DataDir, ScoreTable, Tally};

const GAME: &str = "keepsake";
const INSTALLED: &str = "data/packs/keepsake.wmpack";

fn releases() -> Vec<Sandbox> {
    releases_with("pack")
}

fn only_file_under(folder: &Path) -> PathBuf {
    let [file] = files_under(folder).try_into().unwrap();
    file
}

fn library(sandbox: &Sandbox) -> Library {
    Library(DataDir(sandbox.path("data")))
}

fn folder(sandbox: &Sandbox) -> PackFiles {
    Pack::used_files(read_whole_folder(&sandbox.path("data/pack")).unwrap())
}

/// The end of a run in which one player touches nothing.
fn stand_still(files: PackFiles) -> World {
    let rules = Pack::compile(files).unwrap().rules;
    let mut world = World::new(&rules, Setup::seeded(1));
    let mut input = TickInput::from_iter([Change::Join(ANA)]);
    while world.ending.is_none() && world.tick.0 < 1000 {
        step(&mut world, &rules, &std::mem::take(&mut input), &mut Events::default());
    }
    world
}

#[test]
fn every_releases_pack_has_its_rules_map_art_and_sound_and_plays_as_it_did() {
    for sandbox in releases() {
        let pack = Pack::compile(folder(&sandbox)).unwrap();
        assert_eq!((pack.rules.title.as_str(), &pack.warnings[..]), ("A Keepsake", &[][..]));
        let yard = &pack.rules.maps.as_slice()[0];
        let walls = yard.solid.iter().filter(|&&is_solid| is_solid).count();
        assert_eq!((yard.title.as_str(), yard.cells, walls), ("The Yard", [8, 3], 18));
        assert_eq!(pack.art.map(&yard.path).unwrap().cuts.iter().flatten().count(), 2);
        let spark = pack.art.look("spark").unwrap();
        assert_eq!((spark.size(), &spark.colours[..]), ([6.0; 2], &[[0xFF, 0x3F, 0xA4]][..]));
        let (_, chime) = pack.sounds.effects().find(|&(name, _)| name == "chime").unwrap();
        assert!(chime.seconds() == 0.125 && pack.sounds.has_theme("theme"));

        let end = stand_still(pack.files);
        let hits: u32 = end.players.iter().map(|player| player.hits).sum();
        assert_eq!((end.tick.0, end.team_score(), hits), (121, 750, 1));
    }
}

#[test]
fn every_releases_installed_and_received_packs_hold_the_same_files_as_the_folder() {
    for sandbox in releases() {
        let (library, files) = (library(&sandbox), folder(&sandbox));
        assert_eq!(library.named(GAME).unwrap(), files);
        sandbox.run("wingmate play keepsake --ticks 5").exits(0);
        fs::remove_file(sandbox.path(INSTALLED)).unwrap();
        assert_eq!(library.find(GAME, files.hash()), Some(files));
    }
}

#[test]
fn every_releases_high_score_stays_in_view_beside_new_ones() {
    for sandbox in releases() {
        let (data, end) = (library(&sandbox).0, stand_still(folder(&sandbox)));
        let place = table(&sandbox).submit(&end, vec!["Ana".into()], None, |_| {});
        assert_eq!(place.unwrap(), Some(1));
        let tables = data.standings(GAME, Difficulty::Normal, |why| panic!("{why}"));
        let mut scores = tables.into_iter().flat_map(|table| table.scores);
        let kept = scores.find(|score| score.names == ["Zoë"]).unwrap();
        assert_eq!((kept.score, kept.ticks), (750, 121));
        assert!(kept.replay.unwrap().ends_with(".wmr"));
    }
}

#[test]
fn every_releases_exported_zip_installs_whole() {
    for sandbox in releases_with("keepsake.zip") {
        fs::remove_file(sandbox.path(INSTALLED)).unwrap();
        sandbox.run("wingmate-pack install data/keepsake.zip").exits(0);
        assert_eq!(library(&sandbox).named(GAME).unwrap(), folder(&sandbox));
    }
}

#[test]
fn every_releases_history_of_attacks_is_added_to() {
    for sandbox in releases_with("attacks") {
        let data = library(&sandbox).0;
        data.add_attacks("barrage", &data.attack_history("barrage").unwrap()).unwrap();
        let tally = data.attack_history("barrage").unwrap().of("normal/lanternfish/Lure");
        assert_eq!(tally, Tally { tries: 2, clean: 0 });
    }
}

#[test]
fn every_releases_corpus_still_leads_to_a_win_with_no_exploring() {
    for sandbox in releases_with("corpus") {
        let line = "wingmate-replay fuzz data/pack --corpus data/corpus --rounds 0 --json";
        let found = sandbox.run(line).exits(0).json();
        assert_eq!(found["coverage"]["content"]["endings"]["reached"][0], "won");
    }
}

fn table(sandbox: &Sandbox) -> ScoreTable {
    let pack = Pack::compile(folder(sandbox)).unwrap();
    library(sandbox).0.scores(&pack.score_category(&Setup::default(), 1))
}

#[test]
fn a_newer_folder_is_refused_for_that_alone_whatever_else_is_new_in_it() {
    for sandbox in releases() {
        let newer = sandbox.read("data/pack/pack.toml").replace("format = ", "format = 90");
        sandbox.write("data/pack/pack.toml", &newer);
        for novelty in ["more.toml", "maps/yard.tmx", "art/looks.toml", "sound/sounds.toml"] {
            sandbox.write(&format!("data/pack/{novelty}"), "something new");
        }
        let installed = fs::read(sandbox.path(INSTALLED)).unwrap();
        for command in ["wingmate play", "wingmate-pack install", "wingmate-pack check"] {
            let outcome = sandbox.run(&format!("{command} data/pack")).exits(2);
            let said = outcome.stdout + &outcome.stderr;
            assert_has(&said, "pack.toml:1: this pack has format 90");
            assert_eq!(said.matches("mend:").count(), 1, "{said}");
        }
        assert_eq!(sandbox.read("data/pack/pack.toml"), newer);
        assert_eq!(fs::read(sandbox.path(INSTALLED)).unwrap(), installed);
    }
}

#[test]
fn a_newer_stored_pack_is_refused_by_name_and_never_written_over() {
    for sandbox in releases() {
        let stored = fs::read(sandbox.path(INSTALLED)).unwrap();
        let (head, bundle) = stored.split_at(8);
        let listing = vec![("a.novelty", &b""[..]), ("pack.toml", b"format = 98")];
        let newer_file = [&head[..6], &[99, 0], bundle].concat();
        let newer_inside = [head, &codec::pack(&listing)].concat();
        let received = only_file_under(&sandbox.path("data/cache"));
        for (bytes, format) in [(newer_file, "format 99"), (newer_inside, "format 98")] {
            sandbox.write(INSTALLED, &bytes);
            fs::write(&received, &bytes).unwrap();
            for command in ["wingmate play keepsake", "wingmate-pack install data/pack"] {
                let said = sandbox.run(command).exits(2).stderr;
                assert_has(&said, "keepsake.wmpack is from a newer Wingmate");
                assert_has(&said, format);
            }
            let (library, files) = (library(&sandbox), folder(&sandbox));
            assert_eq!(library.find(GAME, files.hash()), None);
            assert_has(&library.cache(&files).unwrap_err().to_string(), format);
            assert_eq!(fs::read(sandbox.path(INSTALLED)).unwrap(), bytes);
            assert_eq!(fs::read(&received).unwrap(), bytes);
        }
    }
}

#[test]
fn a_damaged_installed_pack_is_named_and_installing_again_mends_it() {
    for sandbox in releases() {
        let stored = fs::read(sandbox.path(INSTALLED)).unwrap();
        for length in [0, 7, stored.len() - 1] {
            sandbox.write(INSTALLED, &stored[..length]);
            let error = library(&sandbox).named(GAME).unwrap_err().to_string();
            assert_has(&error, "keepsake.wmpack is damaged");
        }
        sandbox.run("wingmate-pack install data/pack").exits(0);
        assert_eq!(library(&sandbox).named(GAME).unwrap(), folder(&sandbox));
    }
}

#[test]
fn a_newer_high_score_is_refused_by_name_and_never_written_over() {
    for sandbox in releases() {
        let table = table(&sandbox);
        let end = stand_still(folder(&sandbox));
        let submit = || table.submit(&end, Vec::new(), Some("a.wmr".as_ref()), |_| {}).unwrap();
        fs::remove_dir_all(sandbox.path("data/scores")).unwrap();
        submit();
        let file = only_file_under(&sandbox.path("data/scores"));
        let newer = r#"{ "format": 99, "score": { "team": 750 } }"#;
        fs::write(&file, newer).unwrap();

        let mut said = String::new();
        assert_eq!(table.best(|why| said += &why), []);
        assert_has(&said, &format!("{} is from a newer Wingmate (format 99", file.display()));
        submit();
        assert_eq!(
            fs::read_to_string(only_file_under(&sandbox.path("data/scores"))).unwrap(),
            newer
        );
    }
}

#[test]
fn installing_over_a_pack_says_so_and_its_replays_still_find_the_old_one() {
    for sandbox in releases() {
        let (library, old) = (library(&sandbox), folder(&sandbox));
        let install = || sandbox.run("wingmate-pack install data/pack").exits(0).stdout;
        sandbox.write("data/pack/pack.toml", sandbox.read("data/pack/pack.toml") + "\n# New");
        assert_has(&install(), "It replaces another `keepsake`, which is kept as");
        assert!(!install().contains("replaces"));

        fs::remove_dir_all(sandbox.path("data/cache")).unwrap();
        assert_eq!(library.named(GAME).unwrap(), folder(&sandbox));
        assert_eq!(library.find(GAME, old.hash()), Some(old));
    }
}

#[test]
fn a_score_is_kept_however_long_its_modes_name_is() {
    for sandbox in releases() {
        let (data, end) = (library(&sandbox).0, stand_still(folder(&sandbox)));
        let pack = Pack::compile(folder(&sandbox)).unwrap();
        // The first fills a folder's name exactly, and is how the second begins.
        let full = "翼".repeat(31) + "a";
        for mode in [full.clone(), full + "b", "🚀".repeat(60)] {
            let mut category = pack.score_category(&Setup::default(), 1);
            category.mode = Some(mode);
            data.scores(&category).submit(&end, Vec::new(), None, |_| {}).unwrap();
            let tables = data.standings(GAME, Difficulty::Normal, |why| panic!("{why}"));
            let table = tables.iter().find(|table| table.category == category).unwrap();
            assert_eq!(table.scores.len(), 1);
        }
    }
}
