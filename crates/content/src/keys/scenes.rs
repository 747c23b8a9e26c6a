//! The keys of a file of scenes.

use super::Kind::{Choice, Colour, Either, Flag, List, Name, Named, Table};
use super::{Keys, Kind, LOOK, Unit, key, number, plain, table, time, whole};

const PLACE: Kind = plain(-30_000, 30_000);
const LENGTH: Kind = plain(1, 30_000);
const SPACING: Kind = plain(0, 30_000);
const DEGREES: Kind = number(Unit::Angle, -360, 360);
const PROPS: &[&str] = &["sprite", "upright", "flat", "solid"];

#[rustfmt::skip]
pub static SCENES_FILE: Keys = table("scenes_file", &[
    key("scenes", Named("", &Table(&SCENE)), "Places to fly through, for a `backdrop` to name"),
    key("layers", Named("", &Table(&LAYER)), "Layers for this file's scenes to share"),
]);

#[rustfmt::skip]
static SCENE: Keys = table("scene", &[
    key("layers", List(&Either(&[Name("layers"), Table(&LAYER)]), 48), "All that is in it").needed(),
    key("speed", number(Unit::Speed, 0, 32), "How fast the camera flies").or("2"),
    key("camera", Table(&CAMERA), "Where it is, and which way it looks"),
    key("opening", Table(&CAMERA), "The camera starts so, and glides from there"),
    key("opening_time", time(60), "How long that takes").or("8s"),
    key("spin", number(Unit::Turn, -1, 1), "How fast the camera rolls").or("0"),
    key("winding", Table(&WINDING), "The whole scene bends left and right, and the camera follows"),
    key("radius", plain(100, 1_000_000), "The ground curves away like a planet of this radius"),
    key("fog", Table(&FOG), "What distant things fade into"),
    key("sky", Colour, "Overhead. At the horizon it has the fog's colour.").follows("the fog's"),
    key("light", Colour, "What falls on everything alike").or("#ffffff"),
    key("sun", Table(&SUN), "More light, on what faces it"),
    key("lightning", Table(&LIGHTNING), "A brief light on everything, now and then"),
]);

#[rustfmt::skip]
static CAMERA: Keys = table("scene_camera", &[
    key("height", PLACE, "Its y").or("300"),
    key("pitch", number(Unit::Angle, -90, 90), "Degrees that it looks down").or("45"),
    key("yaw", DEGREES, "Degrees that it looks to the right of its flight").or("0"),
    key("roll", DEGREES, "Degrees that it leans to the right").or("0"),
    key("view", number(Unit::Angle, 20, 100), "Degrees from the field's top to its bottom").or("55"),
]);

#[rustfmt::skip]
static WINDING: Keys = table("winding", &[
    key("by", plain(0, 4096), "How far to each side").needed(),
    key("every", plain(2000, 100_000), "The length of a bend to both sides").needed(),
]);

#[rustfmt::skip]
static FOG: Keys = table("fog", &[
    key("color", Colour, "It also fills the field behind everything").or("#000000"),
    key("from", SPACING, "The distance at which it begins").or("0"),
    key("to", plain(100, 30_000), "The distance at which it hides all").or("2000"),
]);

#[rustfmt::skip]
static SUN: Keys = table("sun", &[
    key("color", Colour, "Its light").needed(),
    key("from", List(&PLACE, 3), "The way toward it").or("[0, 1, 0]"),
]);

#[rustfmt::skip]
static LIGHTNING: Keys = table("lightning", &[
    key("color", Colour, "Its light").needed(),
    key("every", time(120), "It strikes once in each such time").needed(),
]);

#[rustfmt::skip]
static LAYER: Keys = table("scene_layer", &[
    key("shape", Choice(&["surface", "sprite", "upright", "flat", "solid"]), "An endless surface, or a kind of prop").needed().selects(),
    key("look", List(&LOOK, 8), "Its picture. Of several, each tile or prop gets one.").needed(),
    key("color", List(&Colour, 8), "Multiplies the picture's. Of several, each prop gets one.").or("#ffffff"),
    key("opacity", plain(0, 1), "How much it hides, or adds").or("1"),
    key("blend", Choice(&["cover", "add"]), "Whether it hides what is behind it, or adds its light to that").or("cover"),
    key("lit", Flag, "It takes the scene's light").follows("true, unless it adds"),
    key("mirror", Flag, "It is on the other side too").or("false"),
    key("drift", List(&number(Unit::Speed, -32, 32), 3), "Its own velocity. A surface drifts only along z.").or("[0, 0, 0]"),
    key("pulse", Table(&PULSE), "It dims and brightens"),
    key("with_lightning", Flag, "It shows only while lightning strikes").or("false"),
    key("level", whole(-8, 8), "It is drawn over all of a lower level").or("0"),
    key("detail", Flag, "A slow machine may leave it out").or("false"),
    key("profile", List(&PLACE.pair(), 24), "Its cross-section, as `[x, y]` corners from left to right").needed().with(&["surface"]),
    key("tile", LENGTH.pair(), "The picture's size on it, across and along").or("256").with(&["surface"]),
    key("relief", plain(0, 4096), "The height of its hills and hollows").or("0").with(&["surface"]),
    key("size", List(&LENGTH, 3), "Its picture's width and height, and then its depth. One value keeps the picture's proportions.").follows("the picture's").with(PROPS),
    key("at", List(&PLACE, 3), "Where the first is").or("[0, 0, 0]").with(PROPS),
    key("every", SPACING, "It comes again at this distance along z, or with 0, never").or("0").with(PROPS),
    key("count", whole(1, 256), "How many come each time").or("1").with(PROPS),
    key("step", List(&PLACE, 3), "From each of those to the next").or("[0, 0, 0]").with(PROPS),
    key("scatter", List(&SPACING, 3), "Each is up to this far either way from its place. Drifting in x or y, it goes round within that.").or("[0, 0, 0]").with(PROPS),
    key("chance", plain(0, 1), "The share of them that are there").or("1").with(PROPS),
    key("vary", plain(0, 1), "Each is up to this share smaller").or("0").with(PROPS),
    key("turn", List(&DEGREES, 3), "Degrees that its top leans ahead, that it faces right, and that its top leans right").or("[0, 0, 0]").with(PROPS),
    key("askew", number(Unit::Angle, 0, 180), "Each is turned up to this far either way, about the axis of its `spin`").or("0").with(PROPS),
    key("spin", number(Unit::Turn, -4, 4), "How fast a picture turns about its middle, or a solid about its upright").or("0").with(PROPS),
    key("rock", Table(&ROCK), "It leans from side to side").with(PROPS),
    key("orbit", Table(&ORBIT), "Its `count` go round its place, evenly spaced, in the plane that `turn` tilts").with(PROPS),
    key("lamp", Table(&LAMP), "It lights what is near it").with(PROPS),
    key("distant", Flag, "It keeps its place ahead of the camera, and no fog hides it").or("false").with(PROPS),
    key("slices", whole(1, 8), "So many copies, ever darker, fill its depth").or("1").with(&["upright", "flat"]),
    key("sides", whole(3, 24), "Up to 8 have a picture each, and more share one").or("4").with(&["solid"]),
    key("outline", Either(&[Choice(&["ball"]), List(&plain(0, 1).pair(), 16)]), "Shares of its width and of its height, as pairs from the bottom up").follows("straight sides").with(&["solid"]),
    key("top", LOOK, "A picture that lies on it").with(&["solid"]),
]);

#[rustfmt::skip]
static PULSE: Keys = table("pulse", &[
    key("by", plain(0, 1), "The share of its opacity that it loses").needed(),
    key("every", time(60), "The time from one to the next").needed(),
]);

#[rustfmt::skip]
static ROCK: Keys = table("rock", &[
    key("by", number(Unit::Angle, 0, 90), "Degrees each way").needed(),
    key("every", time(60), "The time of a swing to both sides").needed(),
]);

#[rustfmt::skip]
static ORBIT: Keys = table("scene_orbit", &[
    key("by", LENGTH, "Its radius").needed(),
    key("every", time(120), "The time of one round").needed(),
]);

#[rustfmt::skip]
static LAMP: Keys = table("lamp", &[
    key("color", Colour, "Its light").needed(),
    key("reach", LENGTH, "How far that goes").needed(),
]);
