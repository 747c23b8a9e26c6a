//! Scrolling in any direction, terrain, and stages with rules of their own.

use super::*;

const HEADINGS: [&str; 4] = ["north", "east", "south", "west"];

#[test]
fn it_lines_up_its_shots_whichever_way_it_faces() {
    for (facing, [x, y]) in HEADINGS.into_iter().zip([[2, 1], [9, 2], [8, 9], [1, 8]]) {
        let lines = format!(
            "arena = {{ scroll = 1, heading = '{facing}' }}
            ship = {{ facing = '{facing}', weapon = {{}}, start = [0.5, 0.5] }}
            actors.post = {{}}
            stages.a.steps = [{{ spawn = 'post', x = 0.{x}, y = 0.{y} }}, {{ wait = 'clear' }}]"
        );
        win(&rules_with(&lines, None), 1, 4);
    }
}

/// Flown to the east. A ship that keeps to the middle comes to a dead end, and so does one at the top.
const CAVE: [&str; 12] = [
    "................................#######.....................",
    "......................................#.....................",
    "......................................#.....................",
    "................###########...........#.....................",
    "..........................#...........#......#..............",
    "..........................#...........#......#..............",
    "..........................#...........#......#..............",
    "..........................#.....#######......#..............",
    "................###########..................#..............",
    "..........................#..................#..............",
    "..........................#..................#..............",
    "..........................#..................#..............",
];

#[test]
fn it_finds_the_way_through_terrain_in_any_direction_and_is_never_crushed() {
    let east = CAVE.map(String::from).to_vec();
    let west = east.iter().map(|row| row.chars().rev().collect()).collect::<Vec<String>>();
    let turned = |rows: &[String]| -> Vec<String> {
        (0..60).map(|column| rows.iter().map(|row| &row[column..=column]).collect()).collect()
    };
    for (heading, rows) in
        HEADINGS.into_iter().zip([turned(&west), east.clone(), turned(&east), west])
    {
        let lines = format!(
            "arena = {{ size = [192, 192], scroll = 0.8, heading = '{heading}', terrain = 'land' }}
            ship = {{ facing = '{heading}', size = 12, core = 3, speed = 2, start = [0.5, 0.5] }}
            stages.a.steps = [{{ wait = 5 }}, {{ until = 'distance_left == 0' }}]"
        );
        let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
        let rules = rules_with(&lines, Some(&tmx_of(&rows, &[])));
        for players in [1, 4] {
            assert_eq!(win(&rules, players, 20).hits, 0, "{heading}, {players} players");
        }
    }
}

#[test]
fn it_takes_up_the_arena_and_the_handling_of_each_stage() {
    let rules = rules_with(
        "play = ['a', 'b', 'c']
        ship.weapon = {}
        actors.post = { radius = 10 }
        scripts.fight.steps = [{ spawn = 'post', x = 0.85, y = 0.3 }, { wait = 'clear' }]
        [stages]
        a.steps = { call = 'fight' }
        b.arena = { type = 'walled', size = [1280, 960] }
        b.ship = { handling = 'thrust', acceleration = 0.1, turn = 4 }
        b.steps = { call = 'fight' }
        c.arena = { type = 'walled', size = [320, 240] }
        c.ship = { handling = 'walk', speed = 2 }
        c.steps = { call = 'fight' }",
        None,
    );
    for players in [1, 4] {
        win(&rules, players, 15);
    }
}
