//! The keys of `art/looks.toml`.

use super::Kind::{Colour, Either, Flag, List, Name, Named, Table, Text};
use super::effects::{BOSS, DECORATION, SKIN, VISUALS};
use super::{Keys, Kind, LOOK, SPEED, TURN, key, pixels, plain, table, time, whole};

const CELLS: Kind = whole(1, 1024);

#[rustfmt::skip]
pub static LOOKS_FILE: Keys = table("looks_file", &[
    key("looks", Named("", &Table(&STYLE)), "Restyles pictures, and makes new looks from them"),
    key("scenery", Table(&SCENERY), "What lies behind the action, and how things blow up"),
    key("visuals", Table(&VISUALS), "Light, fire and shock waves"),
    key("palette", Named("", &Colour), "Up to 32 named colours, for looks' `tints`"),
    key("bosses", Named("actors", &Table(&BOSS)), "Gives these actors an entrance, a card for each named phase, and a long death"),
    key("portraits", Named("", &LOOK), "The picture beside each speech that is `by` one of these"),
    key("skin", Table(&SKIN), "The art and the colours round the field"),
]);

#[rustfmt::skip]
static STYLE: Keys = Keys { includes: &[(&DECORATION, None)], ..table("look", &[
    key("image", Name("picture"), "The picture").follows("its name"),
    key("color", List(&Colour, 8), "An SVG's `currentColor`, and the colour of its fragments or its laser. Of several, each actor gets one.").follows("red"),
    key("scale", plain(0, 64), "Multiplies its size").or("1"),
    key("turns", Flag, "Its top points the way that it is going").or("false"),
    key("flips", Flag, "It is drawn facing right, and is mirrored while it goes left. A ship that aims or faces sideways then stays upright.").or("false"),
    key("spin", TURN, "How fast it turns").or("0"),
    key("frames", CELLS, "The picture is so many frames side by side").follows("1, or the rest of the grid"),
    key("frame_time", time(1), "The time for which each is shown").or("4"),
    key("columns", CELLS, "The picture is a grid, read row by row"),
    key("rows", CELLS, "The same"),
    key("first_frame", CELLS, "The cell that the look begins at, so that one grid can hold several looks").follows("1"),
    key("sheet", Flag, "The picture is a walker's sheet, in place of `frames`").or("false"),
    key("wire", Either(&[List(&pixels(-256, 256).pair(), 64), Table(&LUMPS)]), "A closed outline of glowing lines, in place of a picture"),
]) };

#[rustfmt::skip]
static LUMPS: Keys = table("lumps", &[
    key("corners", whole(3, 64), "How many it has, evenly round a circle").needed(),
    key("radii", pixels(0, 256).range(), "How far out each is. Each actor draws its own.").needed(),
]);

#[rustfmt::skip]
pub static SCENERY: Keys = table("scenery", &[
    key("stars", List(&Table(&STARS), 8), "Layers of stars").follows("one layer"),
    key("backdrop_speed", SPEED, "How fast a stage's backdrop scrolls").or("0.1"),
    key("fragments", whole(0, 2000), "Specks that a kill bursts into").or("200"),
    key("bangs", Flag, "A kill has a flash and a shock wave").or("true"),
    key("pieces", whole(0, 8), "The dead are cut into this many pieces each way, which drift apart").or("0"),
    key("hit_look", LOOK, "It plays once where a shot hits"),
    key("death_look", LOOK, "It plays once where anything dies"),
    key("wreck_spin", time(0), "The time for which a destroyed ship spins").or("0"),
    key("pixel_art", Flag, "The field is shown at a whole-number scale, with everything on whole pixels").or("false"),
    key("caption", Text, "A sentence or two, shown under the game's picture in the picker"),
]);

#[rustfmt::skip]
static STARS: Keys = table("stars", &[
    key("count", whole(0, 2000), "How many the layer has").needed(),
    key("speed", SPEED, "At which they pass").or("0"),
    key("brightness", plain(0, 1), "How bright its brightest are").or("1"),
]);
