//! The pack compiler.

mod archives;
mod checking;
mod colour_profiles;
mod docs;
mod examples;
mod formula_problems;
mod json_maps;
mod map_limits;
mod maps;
mod picture_cost;
mod problems;
mod schema;
mod sheets;
mod solid_shapes;
mod stored;
mod strangers;
mod stray_files;
mod unused_files;

use crate::support::*;
use wingmate_content::{Pack, PackFiles, builtin_game, builtin_names};
use wingmate_replay::record_bots;
use wingmate_sim::Setup;

#[test]
fn each_built_in_game_holds_every_file_of_its_folder_and_has_all_its_art() {
    for name in builtin_names() {
        let folder = repository().join("crates/content/games").join(name);
        assert_eq!(
            builtin_game(name).unwrap(),
            Pack::used_files(wingmate_content::disk::read_whole_folder(&folder).unwrap())
        );
        let pack = builtin(name);
        assert_eq!((pack.rules.name.as_str(), &pack.warnings[..]), (name, &[][..]));
    }
}

#[test]
fn files_as_people_save_them_play_like_the_clean_ones() {
    type Resave = fn(&str) -> Vec<u8>;
    let ways: [Resave; 4] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\n\n{}", text.replace('\n', "  \n\n")).into(),
        |text| {
            "\u{FEFF}"
                .encode_utf16()
                .chain(text.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    let hash = |pack: &Pack| {
        let start = wingmate_content::find_start(&pack.rules, "1:2").unwrap();
        record_bots(pack, Setup { start, ..Setup::seeded(1) }, 1, 400).1.hash()
    };
    let clean = builtin("barrage");
    for resave in ways {
        let mut files = PackFiles::default();
        for (path, bytes) in clean.files.iter() {
            files
                .insert(&path.to_uppercase(), resave(std::str::from_utf8(bytes).unwrap()))
                .unwrap();
        }
        let pack = Pack::compile(files).unwrap();
        assert_eq!(
            (hash(&pack), pack.art.names().count()),
            (hash(&clean), clean.art.names().count())
        );
    }
}

#[test]
fn letter_case_and_spaces_do_not_matter_in_keys_names_and_units() {
    let rules = "[ACTORS.Drone]\nMotion = { Type = ' FLY ', Speed = '120 /S' }";
    assert_near(
        Game::of(rules, "{ Wait = '50 MS' }, { SPAWN = 'dRONE', y = 0 }").run(4).world.actors[0]
            .position,
        (320.0, 2.0),
    );
}
