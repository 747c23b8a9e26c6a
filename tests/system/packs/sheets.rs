//! Frames from a grid, and from Aseprite's JSON.

use crate::support::*;
use image::{Rgba, RgbaImage};
use wingmate_content::Pack;
use wingmate_content::art::Picture;

/// Each cell is filled with a red that is its number, from 1.
fn pack_with(grid: [u32; 2], side: u32, more: &[(&str, &str)]) -> Pack {
    let mut files = files(more);
    files
        .set("pack.toml", format!("{HEAD}ship.look = 'hero/walk'\nstages.test.steps = []"))
        .unwrap();
    let number = |x, y| Rgba([(1 + x / side + y / side * grid[0]) as u8, 0, 0, 255]);
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(grid[0] * side, grid[1] * side, number)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    files.set("art/hero.png", png.into_inner()).unwrap();
    Pack::compile_used(files).unwrap()
}

/// The red at the top left of the frame that each tick of one playing shows, and the frame's size.
fn shown(pack: &Pack, look: &str) -> (Vec<u8>, [u32; 2]) {
    let look = pack.art.look(look).unwrap();
    let pixels = |picture: &Picture| {
        if let Picture::Raster(it) = picture { it.pixels().unwrap().clone() } else { panic!() }
    };
    let whole = match &look.image.picture {
        Picture::Collage(it) => it.assemble(&pixels(&it.sheet.picture)).unwrap(),
        other => pixels(other),
    };
    let size = [0, 1].map(|axis| look.image.size[axis] / look.frames.grid()[axis]);
    let cells =
        (0..look.frames.ticks()).map(|age| look.frames.cell(age, Default::default(), false));
    (cells.map(|[x, y]| whole[(x * size[0], y * size[1])][0]).collect(), size)
}

#[test]
fn a_look_is_any_run_of_a_grids_cells_and_a_large_sheet_loses_no_pixels() {
    let looks = "[looks]
        all = { image = 'hero', columns = 2, rows = 2, frame_time = 1 }
        'hero/walk' = { image = 'hero', columns = 16, rows = 16, first_frame = 15, frames = 3, frame_time = 2 }";
    let pack = pack_with([16, 16], 256, &[("art/looks.toml", looks)]);
    assert_eq!(shown(&pack, "all").0, [1, 9, 129, 137]);
    assert_eq!(shown(&pack, "hero/walk"), (vec![15, 15, 16, 16, 17, 17], [256, 256]));
    assert_eq!(pack.art.look("hero/walk").unwrap().image.size, [768, 256]);
}

#[test]
fn aseprites_frames_keep_their_order_times_trimming_and_tags() {
    let frame = |column: u32, trimmed: u32, millis: u32| {
        let (x, w) = (8 * column, 8 - trimmed);
        format!(
            r#"{{"frame": {{"x": {x}, "y": 0, "w": {w}, "h": 8}}, "spriteSourceSize": {{"x": {trimmed}, "y": 0, "w": {w}, "h": 8}},
            "sourceSize": {{"w": 8, "h": 8}}, "duration": {millis}}}"#
        )
    };
    let frames = [frame(0, 0, 33), frame(1, 0, 17), frame(2, 0, 17), frame(3, 2, 17)];
    let named = ["9", "10", "11", "12"]
        .iter()
        .zip(&frames)
        .map(|(name, it)| format!("\"hero {name}\": {it}"));
    let meta = r#"{"image": "C:\\art\\Hero.png", "frameTags": [{"name": "Walk", "from": 0, "to": 2, "direction": "pingpong"},
        {"name": "fall", "from": 1, "to": 2, "direction": "reverse"}]}"#;
    for frames in
        [format!("[{}]", frames.join(",")), format!("{{{}}}", named.collect::<Vec<_>>().join(","))]
    {
        let pack = pack_with(
            [4, 1],
            8,
            &[("art/hero.json", &format!("{{\"frames\": {frames}, \"meta\": {meta}}}"))],
        );
        assert_eq!(shown(&pack, "hero"), (vec![1, 1, 2, 3, 0], [8, 8]));
        assert_eq!(
            [shown(&pack, "hero/walk").0, shown(&pack, "hero/fall").0],
            [vec![1, 1, 2, 3, 2], vec![3, 2]]
        );
        assert!(pack.warnings.is_empty() && pack.files.get("art/hero.json").is_some());
    }
}

#[test]
fn a_little_text_cannot_ask_for_millions_of_frames() {
    let looks: String =
        (0..400).map(|it| format!("looks.a{it} = {{ image = 'a', frames = 1024 }}\n")).collect();
    let listing = [("art/looks.toml", &*looks), ("art/a.svg", "<svg viewBox='0 0 1024 1'/>")];
    assert_has(&super::problems::problems_in(&listing), "more than 400000 frames");
}
