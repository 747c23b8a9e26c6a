//! The keys of `art/looks.toml` for effects, animated looks, bosses and the panel.

use super::Kind::{Colour, Either, Flag, List, Name, Table, Text};
use super::{Keys, LOOK, TURN, Unit, key, number, pixels, plain, table, time};

#[rustfmt::skip]
pub static VISUALS: Keys = table("visuals", &[
    key("bloom", plain(0, 2), "How much light spills from bright things, and from beneath bullets").or("0"),
    key("bend", plain(0, 2), "How far the shock waves of bombs and large kills bend the picture").or("0"),
    key("fire", Colour, "Kills burn in this colour, with smoke and debris"),
    key("flourish", Flag, "Bullets appear and are cleared in a puff of their colour. Those that score fly to the ships. A ship that focuses has a ring.").or("false"),
]);

#[rustfmt::skip]
pub static DECORATION: Keys = table("decoration", &[
    key("tints", Either(&[Flag, List(&Name("tint"), 32)]), "Also makes a look for each of these colours of the `palette`, or for all, such as `rose_orb` from `orb`"),
    key("glow", plain(0, 4), "The size of a halo beneath an actor or a shot, beside its own").or("0"),
    key("trail", number(Unit::Time, 0, 60), "It leaves a trail of its colour, which lasts this long").or("0"),
    key("trail_width", pixels(1, 64), "Of that trail").or("8"),
    key("fire", Colour, "It burns in this colour when it is killed").follows("that of `visuals`"),
    key("layers", List(&Table(&LAYER), 12), "Other looks that are drawn with its picture, and move about it"),
]);

#[rustfmt::skip]
static LAYER: Keys = table("look_layer", &[
    key("look", LOOK, "Its picture. With no `color`, it has that of the look that it is part of.").needed(),
    key("offset", pixels(-1024, 1024).pair(), "Where its pivot is, from the centre of the whole").or("0"),
    key("pivot", pixels(-1024, 1024).pair(), "The point that it turns about, from its own centre").or("0"),
    key("spin", TURN, "How fast it turns").or("0"),
    key("sway", number(Unit::Angle, -180, 180), "How far it swings each way").or("0"),
    key("bob", pixels(-256, 256).pair(), "How far it moves each way").or("0"),
    key("pulse", plain(-1, 1), "The share of its size by which it swells and shrinks").or("0"),
    key("period", time(20), "The time that one round of those three takes").or("2s"),
    key("delay", time(0), "How far behind other layers that round is").or("0"),
    key("mirror", Flag, "A mirror image of it is on the other side").or("false"),
    key("under", Flag, "It is beneath the look's own picture").or("false"),
    key("light", Flag, "It adds its light to what is there").or("false"),
]);

#[rustfmt::skip]
pub static BOSS: Keys = table("boss", &[
    key("title", Text, "What players know it as. A speech `by` this has its portrait.").needed(),
    key("subtitle", Text, "A line beneath that, in its entrance"),
    key("portrait", LOOK, "It is shown on each attack's card").follows("its own look"),
    key("color", Colour, "Of its bar, its cards and its seal").follows("its look's"),
    key("seal", LOOK, "It turns behind the boss during an attack").follows("a built-in one"),
    key("dim", plain(0, 1), "How far the scenery darkens during an attack").or("0.4"),
    key("entrance", number(Unit::Time, 0, 600), "How long it is announced for, from its spawn").or("3s"),
    key("death", number(Unit::Time, 0, 600), "How long it burns before it bursts. The stage doesn't wait for that.").or("2.5s"),
]);

#[rustfmt::skip]
pub static SKIN: Keys = table("skin", &[
    key("background", LOOK, "It covers the window, behind the field and the panel"),
    key("logo", LOOK, "It is shown in place of the game's title"),
    key("accent", Colour, "Of the title, the party's meters and banners").follows("light blue"),
    key("ink", Colour, "Of figures").follows("white"),
    key("dim_ink", Colour, "Of labels").follows("grey"),
    key("score", Colour, "Of the score, and each player's meters").follows("gold"),
    key("card", Colour, "Of each player's card").follows("dark blue"),
    key("edge", Colour, "Of the lines round the field and the cards").follows("slate"),
    key("speech", Colour, "Of the boxes of speeches and prompts, whose edges then have the `accent`").follows("blue"),
]);
