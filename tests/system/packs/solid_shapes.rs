//! Polygons, ellipses, polylines and the collision editor's shapes, from format 2 on.

use crate::support::*;
use wingmate_content::{compile_rules, map};

const SOLID: &str = "<properties><property name='solid' type='bool' value='true'/></properties>";

fn tmx(inside: &str) -> String {
    format!("<map width='6' height='4' tilewidth='10' tileheight='10'>{inside}</map>")
}

fn object(attributes: &str, shape: &str) -> String {
    tmx(&format!("<objectgroup>{SOLID}<object {attributes}>{shape}</object></objectgroup>"))
}

/// The tile is 20 by 30, with a shape in its top left 10 by 10.
fn with_tile(layer: &str) -> String {
    tmx(&format!(
        "<tileset firstgid='1' tilewidth='20' tileheight='30'><image source='a.png'/><tile id='0'><objectgroup>
        <object x='0' y='0' width='10' height='10'/></objectgroup></tile></tileset>{layer}"
    ))
}

fn placed(gid: u32) -> String {
    let cells = format!("{}{gid},0,0,0,0", "0,".repeat(19));
    with_tile(&format!("<layer width='6' height='4'><data encoding='csv'>{cells}</data></layer>"))
}

fn walls(format: u32, tmx: &str) -> String {
    let manifest = format!("format = {format}\nname = 'a'\nplay = 'a'\nstages.a.steps = []");
    let rules = compile_rules(&files(&[("pack.toml", &manifest), ("a.tmx", tmx)])).unwrap();
    let row =
        |cells: &[bool]| cells.iter().map(|&it| if it { '#' } else { '.' }).collect::<String>();
    rules.maps.as_slice()[0].solid.chunks(6).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_shape_blocks_the_cells_that_it_covers_and_a_thin_one_leaves_no_gap() {
    for (tmx, expected) in [
        (object("x='0' y='0'", "<polygon points='0,0 38,0 0,38'/>"), "####.. ##.... #..... #....."),
        (object("x='0' y='0' width='60' height='40'", "<ellipse/>"), ".####. ###### ###### .####."),
        (
            object("x='10' y='12'", "<polyline points='0,0 32,0 32,28'/>"),
            "...... .####. ....#. ....#.",
        ),
        (
            object("x='12' y='0' rotation='90'", "<polygon points='0,0 40,0 40,1 0,1'/>"),
            ".#.... .#.... .#.... .#....",
        ),
        (object("x='21' y='11' width='2' height='2'", "<ellipse/>"), "...... ..#... ...... ......"),
        (placed(1), "...... .#.... ...... ......"),
        (placed(1 | 1 << 31 | 1 << 30), "...... ...... ...... ..#..."),
        (placed(1 | 1 << 31 | 1 << 29), "...... ...... ...#.. ......"),
        (
            with_tile(
                "<objectgroup><object gid='1' x='20' y='30' width='40' height='30'/></objectgroup>",
            ),
            "..##.. ...... ...... ......",
        ),
    ] {
        assert_eq!(
            [walls(2, &tmx), walls(1, &tmx)],
            [expected, "...... ...... ...... ......"],
            "{tmx}"
        );
    }
}

#[test]
fn a_map_by_itself_has_them_and_a_pack_of_format_1_is_told_how_to() {
    let tmx = object("x='0' y='0'", "<polygon points='0,0 38,0 0,38'/>");
    let mut files = files(&[("a.tmx", &tmx)]);
    assert!(map::check(&files, "a.tmx").unwrap().solid[0]);
    files.set("pack.toml", format!("{HEAD}stages.test.steps = []")).unwrap();
    let warnings = wingmate_content::Pack::compile(files).unwrap().warnings;
    assert_has(&warnings[0].mend, "write `format = 2` in pack.toml");
}

/// A map of a million cells loads with two of something, and not with `too_many`.
#[track_caller]
fn assert_bounded(too_many: usize, inside: impl Fn(usize) -> String) {
    let problems = |count| {
        let tmx = tmx(&inside(count)).replace("'6' height='4'", "'1000' height='1000'");
        let manifest = "format = 2\nname = 'a'\nplay = 'a'\nstages.a.steps = []";
        let rules = compile_rules(&files(&[("pack.toml", manifest), ("a.tmx", &tmx)]));
        rules.err().map(|problems| problems.to_string()).unwrap_or_default()
    };
    assert_eq!(problems(2), "");
    assert_has(&problems(too_many), "more than 40000000 cells");
}

fn tileset_with(shapes: &str) -> String {
    format!(
        "<tileset firstgid='1' tilewidth='10' tileheight='10'><image source='a.png'/>
        <tile id='0'><objectgroup>{shapes}</objectgroup></tile></tileset>"
    )
}

#[test]
fn the_cells_that_shapes_cover_are_bounded() {
    let whole_map = "<object><polygon points='0,0 9999,0 9999,9999 0,9999'/></object>";
    assert_bounded(25, |count| {
        format!("<objectgroup>{SOLID}{}</objectgroup>", whole_map.repeat(count))
    });
}

#[test]
fn the_rows_that_their_edges_cross_are_bounded() {
    let zigzag = |count| {
        format!("<object><polygon points='{}'/></object>", "0,0 0,9999 ".repeat(50).trim())
            .repeat(count)
    };
    assert_bounded(110, |count| format!("<objectgroup>{SOLID}{}</objectgroup>", zigzag(count)));
}

#[test]
fn their_corners_count_each_time_that_their_tile_is_an_object() {
    let tileset = tileset_with(&"<object width='1' height='1'><ellipse/></object>".repeat(400));
    assert_bounded(400, |count| {
        let objects = "<object gid='1' x='10' y='10' width='10' height='10'/>".repeat(count);
        format!("{tileset}<objectgroup>{objects}</objectgroup>")
    });
}

#[test]
fn their_cells_count_each_time_that_their_tile_is_in_a_layer() {
    let tileset = tileset_with("<object width='3000' height='3000'/>");
    assert_bounded(500, |count| {
        let cells = "1,".repeat(count) + &"0,".repeat(999_999 - count);
        format!("{tileset}<layer width='6' height='4'><data encoding='csv'>{cells}0</data></layer>")
    });
}
