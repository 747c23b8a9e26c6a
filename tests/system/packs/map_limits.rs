//! Maps from strangers can't read outside their pack, hang, exhaust memory or panic.

use super::maps::*;
use crate::support::*;
use image::ImageFormat;
use wingmate_content::{Pack, PackFiles, builtin_game, map};
use wingmate_replay::record_bots;
use wingmate_sim::Setup;
use wingmate_sim::math::Random;

#[track_caller]
fn assert_refused(attributes: &str, body: &str, more: &[(&str, &str)], cause: &str) {
    assert_has(&problems(&map_files(&tmx(attributes, body), more)), cause);
}

#[track_caller]
fn assert_loads(attributes: &str, body: &str, more: &[(&str, &str)]) {
    assert_eq!(problems(&map_files(&tmx(attributes, body), more)), "none");
}

#[test]
fn a_million_cells_in_several_csv_layers_load_and_fit_a_replay() {
    let mut random = Random::seeded(1);
    let cells: Vec<String> = (0..1_000_000).map(|_| (1 + random.below(999)).to_string()).collect();
    let layer = csv(&cells.join(",")).replace("'4' height='2'", "'1000' height='1000'");
    let mut files = builtin_game("barrage").unwrap();
    let text = tmx("width='1000' height='1000'", &layer.repeat(5));
    map_files(&text, &[]).iter().for_each(|(path, bytes)| files.set(path, bytes).unwrap());
    assert_eq!(map::check(&files, "a.tmx").unwrap().tiles, 5_000_000);
    let replay = record_bots(&Pack::compile(files).unwrap(), Setup::seeded(1), 1, 10).0;
    let mut reader = wingmate_replay::Reader::new(&replay[..]).unwrap();
    assert!(matches!(reader.next_chunk(), Ok(Some(wingmate_replay::Chunk::Header(_)))));
}

#[test]
fn paths_cannot_leave_the_pack() {
    for path in ["../tiles", "/tiles", "a/../../tiles", "C:\\tiles", "\\\\host\\tiles"] {
        for (body, ending) in [
            (format!("<tileset firstgid='9' source='{path}.tsx'/>"), "tsx"),
            (objects(&format!("<object template='{path}.tx'/>")), "tx"),
            (format!("<imagelayer><image source='{path}.png'/></imagelayer>"), "png"),
        ] {
            let template = [("tiles.tx", "<template><object/></template>")];
            assert_refused("", &body, &template, &format!("`{path}.{ending}` is missing"));
        }
    }
}

#[test]
fn entities_deep_nesting_and_circles_are_refused() {
    let entity = format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", tmx("", ""));
    assert_has(&problems(&map_files(&entity, &[])), "XML entities are not allowed");
    assert_refused("", &"<group>".repeat(100_000), &[], "nested more than 48 deep");
    let nested = "<group>".repeat(47) + &"</group>".repeat(47);
    assert_loads("", &nested, &[]);

    let user = objects("<object template='a.tx'/>");
    let circle = [("a.tx", "<template><object template='a.tx'/></template>")];
    assert_refused("", &user, &circle, "a.tx:1: a template can't be made from a template");
    let through_a_tile = [
        ("a.tx", "<template><tileset firstgid='1' source='tiles.tsx'/><object/></template>"),
        ("tiles.tsx", &TILESET.replacen("</tile>", &format!("{user}</tile>"), 1)),
    ];
    assert_loads("", &user, &through_a_tile);
}

#[test]
fn a_layer_holds_exactly_the_cells_that_it_declares() {
    let bomb = vec![0; 16 << 20];
    for compression in ["zlib", "gzip", "zstd"] {
        let layer = format!("<layer width='4' height='2'>{}</layer>", packed(compression, &bomb));
        let files = map_files(&tmx("", &layer), &[]);
        let memory =
            allocation_counter::measure(|| assert_has(&problems(&files), "has more cells"));
        assert!(memory.bytes_max < 2 << 20, "{compression} took {memory:?}");
    }
    assert_refused("", &csv("1,2,3"), &[], "a.tmx:3: the layer is 4 by 2, but has only 3 cells");
    assert_refused("", &csv("1,x"), &[], "`x` is not a tile's number");
}

#[test]
fn huge_declared_sizes_are_refused_or_ignored() {
    const CELLS: &str = "more than 40000000 cells";
    assert_loads("width='2000'", "", &[]);
    assert_refused("width='2001'", "", &[], "the map is 32016 by 32 pixels");
    assert_refused("width='32000' height='32000' tilewidth='1' tileheight='1'", "", &[], CELLS);
    assert_refused("", &csv("1").replace("'4'", "'2000000000'"), &[], CELLS);
    let chunk = |at: i32| format!("<chunk x='{at}' y='{at}' width='1' height='1'>1</chunk>");
    assert_refused("infinite='1'", &csv(&(chunk(i32::MIN) + &chunk(i32::MAX))), &[], CELLS);
    let tileset = TILESET.replacen('>', " tilecount='4000000000' columns='0' margin='999'>", 1);
    assert_loads("", &csv("1,0,0,0,0,0,0,0"), &[("tiles.tsx", &tileset)]);
    assert_refused("", &objects("<object x='32001'/>"), &[], "a.tmx:3: the object is over 32000");
    assert_refused("", &objects("<object x='NaN'/>"), &[], "a.tmx:3: `x` can't be `NaN`");
}

#[test]
fn there_are_only_so_many_layers_tilesets_and_objects() {
    assert_refused("", &"<group/>".repeat(1001), &[], "more than 1000 layers");
    let tileset = "<tileset firstgid='1' source='tiles.tsx'/>";
    assert_refused("", &tileset.repeat(1000), &[], "more than 1000 tilesets");
    assert_refused("", &objects(&"<object/>".repeat(100_001)), &[], "more than 100000 objects");
    assert_refused("", &"<a/>".repeat(2_000_000), &[], "more than 2000000 XML elements");
    let error = PackFiles::default().insert("a.tmx", vec![b' '; 41 << 20]).unwrap_err();
    assert_has(&error.to_string(), "maps are larger than 40 MiB");
}

#[test]
fn what_is_small_in_the_file_but_large_in_memory_counts_in_full() {
    let long =
        format!("<properties><property name='a' value='{}'/></properties>", "a".repeat(1 << 20));
    let template = format!("<template><object>{long}</object></template>");
    let tileset = TILESET.replace("</tileset>", &format!("<tile id='0'>{long}</tile></tileset>"));
    let heavy = [("a.tx", &*template), ("tiles.tsx", &*tileset)];
    for heir in ["<object template='a.tx'/>", "<object gid='1'/>"] {
        assert_refused("", &objects(&heir.repeat(5000)), &heavy, "128000000 bytes of text");
    }
    let points = "0,0 ".repeat(1 << 18);
    let shape = format!("<template><object><polygon points='{points}'/></object></template>");
    let heirs = objects(&"<object template='a.tx'/>".repeat(200));
    assert_refused("", &heirs, &[("a.tx", &shape)], "128000000 bytes of text");
    let blankets = objects(&"<object gid='2' y='32000' width='32000' height='32000'/>".repeat(99));
    assert_refused("width='2000' height='2000'", &blankets, &[], "40000000 cells");
}

#[test]
fn the_limits_are_for_all_of_a_packs_maps_together() {
    let mut files = map_files(&tmx("", ""), &[]);
    for number in 0..20 {
        files.set(&format!("{number}.tmx"), tmx("width='2000' height='2000'", "")).unwrap();
    }
    assert_has(&Pack::compile(files).unwrap_err().to_string(), "more than 40000000 cells");
}

#[test]
fn huge_and_broken_images_are_refused() {
    let with_image = |bytes: Vec<u8>| {
        let mut files = map_files(&tmx("", &csv("1,0,0,0,0,0,0,0")), &[]);
        files.set("tiles.png", bytes).unwrap();
        problems(&files)
    };
    let claiming = |side: u32| {
        let mut bytes = picture(1, 1, ImageFormat::Bmp);
        bytes[18..26].copy_from_slice(&[side.to_le_bytes(); 2].concat());
        bytes
    };
    assert_has(&with_image(claiming(16_385)), "tiles.png:1: the image is 16385 by 16385 pixels");
    assert_has(&with_image(claiming(16_384)), "images have more than 67108864 pixels");
    assert_has(&with_image(picture(64, 16, ImageFormat::Png)[..60].into()), "not a valid image");

    let tile = |id| format!("<tile id='{id}' x='{id}'><image source='tiles.png'/></tile>");
    let tiles: String = (0..40).map(tile).collect();
    let tileset = format!("<tileset tilewidth='1' tileheight='1'>{tiles}</tileset>");
    let uses: String = (1..=40).map(|gid| format!("<object gid='{gid}'/>")).collect();
    let mut files = map_files(&tmx("", &objects(&uses)), &[("tiles.tsx", &tileset)]);
    files.set("tiles.png", picture(1024, 1024, ImageFormat::Png)).unwrap();
    assert_has(&problems(&files), "different tiles have more than 33554432 pixels");
}

#[test]
fn no_damage_to_a_map_makes_it_panic() {
    const ODD: [&str; 9] =
        ["", "0", "-1", "32000", "4294967295", "2147483647", "1e8", "inf", "é<&"];
    let body = format!(
        "<group offsetx='1' opacity='1' tintcolor='#fff000'>{}<layer width='1' height='1'>{}</layer>
         <layer><data encoding='csv'><chunk x='1' y='1' width='1' height='1'>2</chunk></data></layer>
         <objectgroup><object gid='2' x='1' y='1' width='1' height='1' rotation='1'/>
         <object template='a.tx'><polygon points='1,1'/></object></objectgroup></group>",
        csv("1,2,3,4,0,0,0,0"),
        packed("zstd", &[1, 0, 0, 0])
    );
    let tileset = TILESET
        .replacen('>', " margin='0' spacing='0'><tileoffset x='1' y='1'/>", 1)
        .replacen("</tile>", "<animation><frame tileid='1' duration='1'/></animation></tile>", 1);
    let template =
        "<template><tileset firstgid='1' source='tiles.tsx'/><object gid='3'/></template>";
    let whole =
        map_files(&tmx("infinite='1'", &body), &[("tiles.tsx", &tileset), ("a.tx", template)]);
    assert_eq!(problems(&whole), "none");
    let mut loads = Vec::new();
    for path in ["a.tmx", "tiles.tsx", "a.tx"] {
        let text = std::str::from_utf8(whole.get(path).unwrap().1).unwrap();
        let parts: Vec<&str> = text.split('\'').collect();
        let changed = (1..parts.len()).step_by(2).flat_map(|at| ODD.map(|odd| (at, odd)));
        let changed =
            changed.map(|(at, odd)| [&parts[..at], &[odd], &parts[at + 1..]].concat().join("'"));
        let holed = (0..text.len()).map(|at| [&text[..at], &text[at + 1..]].concat());
        for damaged in changed.chain(holed) {
            let mut files = whole.clone();
            files.set(path, damaged).unwrap();
            loads.push(problems(&files) == "none");
        }
    }
    assert!(loads.contains(&true) && loads.contains(&false));
}
