//! Tiled's JSON reads as its XML does.

use crate::support::*;
use wingmate_content::disk::LooseMap;
use wingmate_content::map::{self, TileMap};

const TMX: &str = "<map width='3' height='2' tilewidth='16' tileheight='8' parallaxoriginx='5'>
    <properties><property name='title' value='Cave'/></properties>
    <tileset firstgid='1' tilewidth='16' tileheight='8'><image source='dot.png' width='32' height='24'/>
      <tile id='1'><objectgroup><object width='16' height='8'/></objectgroup></tile></tileset>
    <group offsetx='16'><layer width='3' height='2'><data encoding='csv'>2,1,0,0,0,0</data></layer></group>
    <objectgroup><object id='1' name='door' type='exit' x='1.5' y='2' width='4' height='6'><properties>
      <property name='once' type='bool' value='true'/><property name='speed' type='float' value='2'/>
      <property name='motion' type='class'><properties><property name='turn' type='int' value='3'/></properties></property>
    </properties></object>
    <object id='2' y='12'><properties><property name='solid' type='bool' value='true'/></properties>
      <polyline points='0,0 30.5,0'/></object></objectgroup></map>";

const TILESET: &str = r#"{"type": "tileset", "tilewidth": 16, "tileheight": 8, "image": "..\/dot.png", "imagewidth": 32, "imageheight": 24,
    "tiles": [{"id": 1, "objectgroup": {"type": "objectgroup", "objects": [{"x": 0, "y": 0, "width": 16, "height": 8}]}}]}"#;

const TEMPLATE: &str = r#"{"type": "template", "object": {"name": "door", "type": "exit", "width": 4, "height": 6,
    "properties": [{"name": "once", "type": "bool", "value": true}]}}"#;

fn json(layer: &str) -> String {
    format!(
        r#"{{"type": "map", "width": 3, "height": 2, "tilewidth": 16.0, "tileheight": 8, "infinite": false,
    "properties": [{{"name": "title", "type": "string", "value": "Cave"}}],
    "tilesets": [{{"firstgid": 1, "source": "parts\/rock.json"}}],
    "layers": [{{"type": "group", "offsetx": 16, "layers": [{{"type": "tilelayer", "width": 3, "height": 2, {layer}}}]}},
      {{"type": "objectgroup", "objects": [
        {{"id": 1, "template": "parts/door.tj", "x": 1.5, "y": 2, "properties": [
          {{"name": "speed", "type": "float", "value": 2}}, {{"name": "motion", "type": "class", "value": {{"turn": 3}}}}]}},
        {{"id": 2, "x": 0, "y": 12, "properties": [{{"name": "solid", "type": "bool", "value": true}}],
          "polyline": [{{"x": 0, "y": 0}}, {{"x": 30.5, "y": 0}}]}}]}}]}}"#
    )
}

fn read(name: &str, text: &str) -> Result<TileMap, String> {
    let sandbox = Sandbox::new();
    sandbox.write("dot.png", sample("art/dot.png"));
    [("parts/rock.json", TILESET), ("parts/door.tj", TEMPLATE), (name, text)]
        .iter()
        .for_each(|(path, text)| sandbox.write(path, text));
    let (files, inside) = LooseMap::find(&sandbox.path(name)).unwrap().files().unwrap();
    let mut map = map::check(&files, &inside).map_err(|problems| problems.to_string())?;
    map.objects.iter_mut().for_each(|object| object.line = 0);
    Ok(map)
}

#[test]
fn a_map_its_tileset_and_its_template_read_the_same_in_json() {
    let expected = read("a.tmx", TMX).unwrap();
    assert_eq!(expected.solid, [false, true, false, true, true, false]);
    for (name, layer) in [
        ("a.tmj", "\"data\": [2, 1, 0,\n 0, 0, 0]"),
        ("a.tmj", "\"data\": [2.0, 1.0 , 0, 0, 0, 0.0\n]"),
        (
            "a.JSON",
            r#""encoding": "base64", "compression": "", "data": "AgAAAAEAAAAAAAAAAAAAAAAAAAAAAAAA""#,
        ),
        ("a.tmj", r#""chunks": [{"x": 0, "y": 0, "width": 2, "height": 1, "data": [2, 1]}]"#),
    ] {
        assert_eq!(
            read(name, &format!("\u{FEFF}{}", json(layer).replace('\n', "\r\n"))).as_ref(),
            Ok(&expected),
            "{layer}"
        );
    }
}

#[test]
fn a_mistake_is_on_its_line_and_no_damage_is_a_panic() {
    let whole = json("\"data\": [2, 1, 0, 0, 0, 0]");
    assert_has(
        &read("a.tmj", &whole.replace("1.5", "\"far\"")).unwrap_err(),
        "a.tmj:6: `x` can't be `far`",
    );
    assert_has(
        &read("a.tmj", &whole.replace("1.5", "")).unwrap_err(),
        "a.tmj:6: this is not valid JSON",
    );
    assert_has(
        &read("a.tmj", &whole.replace("tilelayer", "tiles")).unwrap_err(),
        "`type` can't be `tiles`",
    );
    let deep =
        format!(r#"{{"layers": {}[]{}}}"#, r#"[{"layers": "#.repeat(5000), "}]".repeat(5000));
    assert_has(&read("a.tmj", &deep).unwrap_err(), "nested more than");
    let mut files = files(&[("parts/rock.json", TILESET), ("parts/door.tj", TEMPLATE)]);
    files.set("dot.png", sample("art/dot.png")).unwrap();
    let mut loads = Vec::new();
    for (at, _) in whole.match_indices(": ") {
        for value in ["null", "[]", "{}", "-1e99", "\"\""] {
            let damaged = format!("{}: {value}, \"old\"{}", &whole[..at], &whole[at..]);
            files.set("a.tmj", damaged).unwrap();
            loads.push(map::check(&files, "a.tmj").is_ok());
        }
    }
    assert!(loads.contains(&true) && loads.contains(&false));
}

#[test]
fn a_game_goes_to_a_json_map_and_its_replay_carries_that() {
    let cave = r#"{"width": 9, "height": 9, "tilewidth": 16, "tileheight": 16, "parallaxoriginx": 5, "tilesets": [], "layers": []}"#;
    let manifest = format!("{HEAD}arena.type = 'maps'\nstages.test.steps = [{{ go_to = 'cave' }}]");
    let pack = wingmate_content::Pack::compile_used(files(&[
        ("pack.toml", &manifest),
        ("art/cave.json", cave),
    ]))
    .unwrap();
    assert_eq!(pack.art.map("art/cave.json").unwrap().layout.parallax_centre, [-5.0, 0.0]);
    let (replay, _) = wingmate_replay::record_bots(&pack, wingmate_sim::Setup::seeded(1), 1, 9);
    assert_eq!(wingmate_replay::verify(&replay[..]).verdict, wingmate_replay::Verdict::Verified);
}

#[test]
fn a_map_that_its_pack_passes_over_can_still_be_checked() {
    let export = r#"{"type": "map", "width": 5, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": []}"#;
    let tmx = "<map width='2' height='1' tilewidth='8' tileheight='8'/>";
    let files = files(&[("a.tmx", tmx), ("a.tmj", export)]);
    assert_eq!(["a.tmx", "A.tmj"].map(|path| map::check(&files, path).unwrap().columns), [2, 5]);
}
