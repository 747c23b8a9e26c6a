//! The keys of bullets, lasers and guns.

use super::Kind::{Choice, Condition, Either, Flag, List, Name, Named, Table};
use super::{
    ARC, DAMAGE, Keys, Kind, LOOK, SPEED, TURN, Unit, key, new, number, pixels, plain, table, time,
};

const DIRECTION: Kind = number(Unit::Angle, -360, 360);
const FORMS: &[&str] = &["ring", "spiral", "fan", "aimed"];
pub const GUNS: Kind = List(&Either(&[Name("guns"), Table(&GUN)]), 16);

#[rustfmt::skip]
pub static BULLET: Keys = table("bullet", &[
    key("look", LOOK, "Its picture").follows("its name"),
    key("radius", pixels(0, 256), "Of its hit shape").or("4"),
    key("box", pixels(0, 512).pair(), "An upright box, in place of `radius`"),
    key("damage", DAMAGE, "To the ship or the ally that it hits").or("20").live(),
    key("pierces", Flag, "It flies on after a hit").or("false"),
    new("solid_to_map", Flag, "It ends in a solid cell of a map or of terrain. A laser never does.").or("false"),
    new("laser", Table(&LASER), "Makes it a laser"),
]);

#[rustfmt::skip]
static LASER: Keys = table("laser", &[
    new("curved", Flag, "Its head flies as a bullet does, and the rest follows. Otherwise it is a straight beam from its gun.").or("false"),
    new("length", pixels(1, 4096), "A curved one has this length at the speed that it is fired at, with up to 256 ticks of trail").or("1000").but("curved", "160").live(),
    new("width", pixels(1, 512), "Of its hit shape, whose ends are round").or("12").live(),
    new("warn", time(0), "The time for which it only shows where it will be").or("1s").but("curved", "0").live(),
    new("time", time(1), "The time for which it then burns, or for which its head flies").or("1s").but("curved", "10s").live(),
    new("turn", TURN, "How fast it sweeps, or curves, once it is lit").or("0").live(),
]);

#[rustfmt::skip]
pub static GUN: Keys = Keys { includes: &[(&FORM, None), (&PATTERN, Some("pattern"))], ..table("gun", &[
    new("like", Name("guns"), "Another gun, whose keys it has unless it gives its own; up to 8 deep"),
    key("bullet", Name("bullets"), "What it fires").needed(),
    key("offset", pixels(-4096, 4096).pair(), "From the actor's centre").or("0").live(),
    key("delay", time(0).range(), "The time before it starts, counted while the actor is on screen").or("0").live(),
    key("arc", ARC, "It aims no further than this from straight down").live(),
    key("carried", Flag, "The scroll is added to its bullets' speed").follows("true for a form with no `flight`"),
    key("then", Choice(&["repeat", "stop", "vanish"]), "When it is done. `vanish` removes the actor.").follows("`repeat`, or `stop` with `moves`"),
    key("rest", time(0), "The time before it repeats").or("0").always_live(),
]) };

#[rustfmt::skip]
static FORM: Keys = table("form", &[
    key("form", Choice(FORMS), "`ring` and `spiral` spread a volley round a circle; `fan` and `aimed` by `gap`").needed_without(&["pattern"]).selects(),
    key("count", plain(1, 100_000), "Bullets in a volley. It can't use `rand`.").or("1").but("ring", "16").always_live().with(FORMS),
    key("gap", number(Unit::Angle, 0, 360), "The angle between them").or("12").always_live().with(&["fan", "aimed"]),
    key("aim", Flag, "`direction` counts from the actor's target").or("false").but("aimed", "true").with(FORMS),
    key("direction", DIRECTION, "The middle of a fan, or the first bullet of a ring").follows("180, or 0 with `aim`").always_live().with(FORMS),
    key("turn", DIRECTION, "Added for each volley. With it, the gun aims only as it starts.").but("spiral", "6").always_live().with(FORMS),
    key("speed", SPEED, "Of the bullets").or("3").always_live().with(FORMS),
    key("every", time(0), "The time between volleys. It may be less than a tick.").or("30").always_live().with(FORMS),
    key("volleys", plain(1, 100_000), "How many it fires before it is done").follows("no end").always_live().with(FORMS),
    key("chance", plain(0, 1), "The chance that each volley is fired").follows("1").always_live().with(FORMS),
    new("flight", List(&Table(&FLIGHT), 16), "Changes that each bullet makes, one after another").with(FORMS),
]);

#[rustfmt::skip]
static FLIGHT: Keys = table("flight", &[
    new("after", time(0), "It first flies on for this long").or("0").live(),
    new("when", Condition, "And then until this holds"),
    new("time", time(0), "The time that the change takes").follows("0, or for good with `turn`").live(),
    new("speed", SPEED, "Its new speed. At 0 it hangs in the air.").live(),
    new("aim", Flag, "It turns toward the nearest player").or("false"),
    new("direction", DIRECTION, "Its new direction, or with `aim`, an angle added to that").live(),
    new("turn", TURN, "It keeps turning at this rate").live(),
    new("vanish", Flag, "It then goes").or("false"),
]);

#[rustfmt::skip]
static PATTERN: Keys = table("pattern", &[
    key("pattern", Name("pattern"), "The file's path from the pack's folder").needed(),
    key("labels", Named("", &Name("bullets")), "For each `<bullet>` label, the bullet to use in place of `bullet`"),
    key("moves", Flag, "The pattern's own changes of course, and its `<vanish>`, act on the actor").or("false"),
    key("heading", DIRECTION, "What the pattern takes its own direction to be at first").or("180").live(),
    key("speed", SPEED, "And its own speed").or("0").live(),
]);
