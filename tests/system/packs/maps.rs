//! Tiled maps, as people save them.

use crate::support::*;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use image::{ImageFormat, RgbImage};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use std::io::{Cursor, Read};
use wingmate_content::disk::LooseMap;
use wingmate_content::map::{self, MapObject, TileMap};
use wingmate_content::{Pack, PackFiles, builtin_game, compile_rules, preview};

const SOLID: &str = "<properties><property name='Solid' type='bool' value='true'/></properties>";
/// Tile 1 is floor, 2 is a wall, and 3 is a bat.
pub const TILESET: &str = "<tileset tilewidth='16' tileheight='16'>
<image source='tiles.png'/>
<tile id='1'><properties><property name='SOLID' type='bool' value='true'/></properties></tile>
<tile id='2' class='bat'><properties><property name='health' type='int' value='3'/>
<property name='speed' type='float' value='0.1'/></properties></tile>
</tileset>";

pub fn picture(width: u32, height: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(width, height).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Four cells by two, unless `attributes` say otherwise. The body begins on line 3.
pub fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<map {attributes} width='4' height='2' tilewidth='16' tileheight='16'>
<tileset firstgid='1' source='tiles.tsx'/>\n{body}\n</map>"
    )
}

pub fn csv(cells: &str) -> String {
    format!("<layer width='4' height='2'><data encoding='csv'>{cells}</data></layer>")
}

pub fn objects(objects: &str) -> String {
    format!("<objectgroup>{objects}</objectgroup>")
}

/// `a.tmx`, with its tileset.
pub fn map_files(tmx: &str, more: &[(&str, &str)]) -> PackFiles {
    let mut files = files(&[("a.tmx", tmx), ("tiles.tsx", TILESET)]);
    files.set("tiles.png", picture(64, 16, ImageFormat::Png)).unwrap();
    more.iter().for_each(|(path, text)| files.set(path, *text).unwrap());
    files
}

pub fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut packed = Vec::new();
    match compression {
        "zlib" => drop(ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "gzip" => drop(GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed)),
        "zstd" => packed = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => packed = bytes.into(),
    }
    let text = BASE64_STANDARD.encode(packed);
    format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
}

pub fn problems(files: &PackFiles) -> String {
    map::check(files, "a.tmx").map_or_else(|problems| problems.to_string(), |_| "none".into())
}

#[track_caller]
fn load(tmx: &str, more: &[(&str, &str)]) -> TileMap {
    map::check(&map_files(tmx, more), "a.tmx").unwrap_or_else(|problems| panic!("{problems}"))
}

fn walls(map: &TileMap) -> String {
    let row = |row: &[bool]| row.iter().map(|&solid| if solid { '#' } else { '.' }).collect();
    map.solid.chunks(map.columns as usize).map(row).collect::<Vec<String>>().join(" ")
}

fn place(object: &MapObject) -> [f32; 4] {
    [object.centre.x, object.centre.y, object.size.x, object.size.y].map(|part| part.to_f32())
}

#[test]
fn a_flipped_tile_keeps_its_solidity_and_properties_in_layers_and_on_objects() {
    for flags in 0..16u32 {
        let [wall, bat] = [2, 3].map(|gid| flags << 28 | gid);
        let body = csv(&format!("{wall},1,0,0,0,0,0,0"))
            + &objects(&format!("<object gid='{bat}'/><object gid='{wall}' x='48' y='32'/>"));
        let map = load(&tmx("", &body), &[]);
        assert_eq!((walls(&map).as_str(), map.tiles), ("#... ...#", 2));
        assert_eq!(map.objects[0].class, "bat");
        assert_eq!(map.objects[0].properties["health"].as_integer(), Some(3));
    }
}

#[test]
fn a_path_resolves_from_the_file_that_mentions_it_and_a_missing_file_is_named() {
    let text = tmx("", &csv("1,0,0,0,0,0,0,0")).replace("tiles.tsx", "sets\\Town.tsx");
    let tileset = TILESET.replace("tiles.png", "../pictures/town.png");
    assert_has(
        &problems(&map_files(&text, &[])),
        "a.tmx:2: the tileset `sets\\Town.tsx` is missing",
    );
    let mut files = map_files(&text, &[("sets/town.tsx", &tileset)]);
    assert_eq!(
        problems(&files),
        "sets/town.tsx:2: the image `../pictures/town.png` is missing\n  \
         mend: put it at `pictures/town.png`, or choose another in Tiled"
    );
    files.set("pictures/town.png", picture(16, 16, ImageFormat::Png)).unwrap();
    assert_eq!(problems(&files), "none");
}

#[test]
fn all_encodings_give_the_same_tiles() {
    let gids = [2u32, 0, 1, 0x8000_0002, 0, 2, 1, 1];
    let expected = load(&tmx("", &csv(&gids.map(|gid| gid.to_string()).join(",\n"))), &[]);
    assert_eq!((walls(&expected).as_str(), expected.tiles), ("#..# .#..", 6));
    let bytes = gids.map(u32::to_le_bytes).concat();
    let elements = gids.map(|gid| format!(" <tile gid='{gid}'/>\n").replace(" gid='0'", ""));
    let encoded = ["", "zlib", "gzip", "zstd"].map(|compression| packed(compression, &bytes));
    for data in encoded.into_iter().chain([format!("<data>{}</data>", elements.concat())]) {
        assert_eq!(
            load(&tmx("", &format!("<layer width='4' height='2'>{data}</layer>")), &[]),
            expected
        );
    }
}

#[test]
fn an_infinite_map_loads_its_chunks_at_negative_coordinates_too() {
    let body = "<layer width='4' height='2'><data encoding='csv'>
        <chunk x='-16' y='-32' width='2' height='1'>0,2</chunk>
        <chunk x='15' y='-1' width='1' height='1'>2</chunk>
        <chunk x='900' y='900' width='1' height='1'>0</chunk></data></layer>"
        .to_owned()
        + &objects("<object x='-250' y='0'><point/></object>");
    let map = load(&tmx("infinite='1'", &body), &[]);
    assert_eq!((map.columns, map.rows, map.tiles), (32, 32, 2));
    assert!(map.solid[1] && map.solid[32 * 32 - 1]);
    assert_eq!(place(&map.objects[0]), [6.0, 512.0, 0.0, 0.0]);
}

#[test]
fn class_and_type_both_work_and_objects_inherit_from_templates_and_tiles() {
    let template = "<template><tileset firstgid='1' source='../tiles.tsx'/>
        <object name='Fang' type='elder' gid='3' width='32' height='32'><properties>
        <property name='Health' type='int' value='9'/><property name='says' value='eek'/>
        </properties></object></template>";
    let body = objects(
        "<object type='sign'/>\n<object id='7' name='gate' class='door'/>\n<object gid='3'/>
        <object template='things/fang.tx' y='32'/>
        <object template='things/fang.tx' class='ghost'><properties>
        <property name='SAYS'>boo\nhoo</property><property name='opens' type='object' value='7'/>
        <property name='shade' type='color' value=''/></properties></object>",
    );
    let map = load(&tmx("", &body), &[("things/fang.tx", template)]);
    let found: Vec<_> = map.objects.iter().map(|it| (&*it.name, &*it.class, it.line)).collect();
    assert_eq!(
        found,
        [
            ("", "sign", 3),
            ("gate", "door", 4),
            ("", "bat", 5),
            ("Fang", "elder", 6),
            ("Fang", "ghost", 7)
        ]
    );
    assert_eq!(place(&map.objects[3]), [16.0, 16.0, 32.0, 32.0]);
    assert_eq!(
        serde_json::to_value(&map.objects[4].properties).unwrap(),
        serde_json::json!({ "health": 9, "opens": "gate", "says": "boo\nhoo", "shade": "", "speed": 0.1 })
    );
}

#[test]
fn objects_are_where_tiled_shows_them() {
    let placed = |tileset: &str, object: &str| {
        let body = format!(
            "<group offsetx='100'><objectgroup offsety='200'><object x='32' y='32' {object}</object>
             </objectgroup></group>"
        );
        let tileset = TILESET.replacen('>', tileset, 1);
        place(&load(&tmx("", &body), &[("tiles.tsx", &tileset)]).objects[0])
    };
    assert_eq!(placed(">", "width='16' height='8'>"), [140.0, 236.0, 16.0, 8.0]);
    assert_eq!(placed(">", "gid='1'>"), [140.0, 224.0, 16.0, 16.0]);
    assert_eq!(placed(">", "gid='1' width='32' rotation='90'>"), [140.0, 248.0, 16.0, 32.0]);
    assert_eq!(placed(" objectalignment='center'>", "gid='1'>"), [132.0, 232.0, 16.0, 16.0]);
    assert_eq!(
        placed("><tileoffset x='1' y='2'/>", "gid='1' width='32'>"),
        [150.0, 226.0, 32.0, 16.0]
    );
    assert_eq!(placed(">", "><polygon points='0,0 -8,4 2,10'/>"), [129.0, 237.0, 10.0, 10.0]);
    let slanted = placed(">", "width='10' rotation='-330'>");
    assert_eq!(slanted.map(|part| (part * 100.0).round()), [13633.0, 23450.0, 866.0, 500.0]);
}

#[test]
fn layers_and_plain_rectangles_can_be_solid_too() {
    let walls_of = |body: &str| walls(&load(&tmx("", body), &[]));
    let hidden = csv("1,0,0,0,0,0,1,1").replace("<layer", "<layer visible='0' offsetx='15'");
    assert_eq!(walls_of(&format!("<group>{SOLID}{hidden}</group>")), ".#.. ...#");
    let solid = |object: &str| walls_of(&objects(&format!("<object {object}{SOLID}</object>")));
    assert_eq!(solid("x='15' y='-1' width='35' height='18'>"), ".##. ....");
    assert_eq!(solid("x='33' width='2' height='99'>"), "..#. ..#.");
    assert_eq!(solid("width='45' height='1' rotation='45'>"), "##.. ##..");
    assert_eq!(solid("width='16' height='16' type='door'>"), ".... ....");
    assert_eq!(solid("width='16' height='16'><ellipse/>"), "#... ....");
}

#[test]
fn other_orientations_get_a_refusal_that_says_so() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let files = map_files(&tmx(&format!("orientation='{orientation}'"), ""), &[]);
        assert_has(
            &problems(&files),
            &format!("a.tmx:1: the map is {orientation}, and only orthogonal"),
        );
    }
}

#[test]
fn a_map_saved_on_windows_is_the_same_map() {
    let object = "<object><properties><property name='a'>b\nc</property></properties></object>";
    let clean = tmx("", &(csv("\n2,0,0,0,\n0,0,0,1\n") + &objects(object)));
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n").replace("tiles.", ".\\Tiles."));
    assert_eq!(load(&windows, &[]), load(&clean, &[]));
}

#[test]
fn a_pack_has_a_picture_of_each_map_with_images_of_any_kind_in_any_folder() {
    for ending in ["png", "jpg", "gif", "bmp"] {
        let (mut files, image) = (builtin_game("barrage").unwrap(), format!("art/wide.{ending}"));
        files.set("Town.tmx", tmx("", &csv("1,0,0,0,0,0,0,999"))).unwrap();
        files.set("tiles.tsx", TILESET.replace("tiles.png", &image)).unwrap();
        files.set(&image, picture(4096, 16, ImageFormat::from_extension(ending).unwrap())).unwrap();
        let carried = files.rules_only();
        assert!(carried.get("town.tmx").and(carried.get("tiles.tsx")).is_some());
        assert!(carried.get(&image).is_none());
        let pack = Pack::compile(files).unwrap();
        let cuts = &pack.art.map("town.TMX").unwrap().cuts;
        assert_eq!(cuts.iter().map(Option::is_some).collect::<Vec<_>>(), [true, false]);
    }
}

#[test]
fn a_loose_map_brings_its_files_from_other_folders_and_can_be_checked() {
    let sandbox = Sandbox::new();
    let body = "<tileset firstgid='9' source='tiles.tsx'/>".to_owned()
        + &csv("2,0,0,0,0,0,0,10")
        + &objects("<object/>");
    sandbox.write("maps/a.tmx", tmx("", &body).replacen("tiles.tsx", "..\\.sets\\Tiles.tsx", 1));
    sandbox.write("maps/tiles.tsx", TILESET.replace("SOLID", "soft"));
    sandbox.write(".sets/tiles.tsx", TILESET);
    sandbox.write(".sets/tiles.png", picture(64, 16, ImageFormat::Png));
    let report = sandbox.run("wingmate-pack check maps/a.tmx --json").exits(2).json();
    assert_has(report["problems"][0]["cause"].as_str().unwrap(), "is missing");

    sandbox.write("maps/tiles.png", picture(64, 16, ImageFormat::Png));
    let report = sandbox.run("wingmate-pack check maps/a.tmx --json").exits(0).json();
    assert_eq!([&report["tiles"], &report["objects"], &report["solid_cells"]], [2, 1, 1]);
    assert_eq!(LooseMap::find(&sandbox.path("maps/a.tmx")).unwrap().source().len(), 5);
}

#[test]
fn checking_a_map_in_a_pack_checks_the_pack() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/pack.toml", "format = ");
    sandbox.write("pack/maps/a.tmx", "<map width='1' height='1' tilewidth='8' tileheight='8'/>");
    let report = sandbox.run("wingmate-pack check pack/maps/a.tmx --json").exits(2).json();
    assert_eq!(
        (&report["problems"][0]["file"], &report["tiles"]),
        (&"pack.toml".into(), &0.into())
    );
}

#[test]
fn solid_may_be_written_as_text_but_must_be_true_or_false() {
    let layer = |value: &str| {
        let property = format!("<properties><property name='solid' value='{value}'/></properties>");
        tmx("", &format!("<group>{property}{}</group>", csv("1,0,0,0,0,0,0,0")))
    };
    assert_eq!(walls(&load(&layer("True"), &[])), "#... ....");
    assert_has(&problems(&map_files(&layer("yes"), &[])), "a.tmx:3: `solid` can't be `yes`");
}

#[test]
fn a_map_with_no_start_is_entered_on_open_ground_that_has_a_tile_if_there_is_any() {
    for (cells, feet) in [
        ("1,1,1,1,1,1,1,1", (40.0, 24.0)),
        ("1,2,0,0,0,0,0,0", (8.0, 8.0)),
        ("0,0,0,0,0,0,2,0", (40.0, 8.0)),
    ] {
        let (pack, _) = preview::walk(map_files(&tmx("", &csv(cells)), &[]), "a.tmx").unwrap();
        assert_near(pack.rules.maps.as_slice()[0].markers[0].1, feet);
    }
}

#[test]
fn an_object_takes_from_its_template_what_it_leaves_out() {
    let templates = [
        ("box.tx", "<template><object x='9' width='8' height='4' rotation='90'/></template>"),
        (
            "line.tx",
            "<template><object width='50'><polyline points='0,0 6,2'/></object></template>",
        ),
    ];
    let body = objects(
        "<object template='box.tx'/><object template='box.tx' height='2' rotation='0'/>
         <object template='line.tx' x='10'/><object template='line.tx' height='6'><ellipse/></object>",
    );
    let places: Vec<_> = load(&tmx("", &body), &templates).objects.iter().map(place).collect();
    let expected = [[-2., 4., 4., 8.], [4., 1., 8., 2.], [13., 1., 6., 2.], [0., 3., 0., 6.]];
    assert_eq!(places, expected);
}

#[test]
fn a_wrong_key_of_an_actor_is_reported_on_the_line_of_its_object() {
    let problems_with = |property: &str| {
        let body = objects(&format!(
            "<object name='start'/>\n\n<object type='pot'><properties>\n{property}</properties></object>"
        ));
        let mut files = map_files(&tmx("", &body), &[]);
        let rules = "arena.type = 'maps'\nactors.pot = {}\nstages.test.steps = { go_to = 'a' }";
        files.set("pack.toml", format!("{HEAD}{rules}")).unwrap();
        compile_rules(&files).map_or_else(|problems| problems.to_string(), |_| "none".into())
    };
    assert_eq!(problems_with("<property name='radius' type='float' value='0.5'/>"), "none");
    for (property, problem) in [
        (
            "name='radius' type='float' value='-2'",
            "a.tmx:5: `radius` is -2.0, which is out of range",
        ),
        ("name='radius' type='bool'", "a.tmx:5: `radius` has a value of the wrong type (boolean)"),
        ("name='helth' value='1'", "a.tmx:5: `helth` is not a key of `object`"),
        ("name='text' value='caf\u{FFFD}'", "a.tmx:5: this is not UTF-8 text"),
    ] {
        assert_has(&problems_with(&format!("<property {property}/>")), problem);
    }
}
