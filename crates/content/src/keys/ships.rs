//! The keys of ships, weapons, powers and rewards.

use super::Kind::{Choice, Condition, Either, Flag, List, Name, Steps, Table, Text};
use super::{
    ACCELERATION, ANGLE, ASSIGNMENTS, DAMAGE, HEALTH, Keys, Kind, LOOK, NONE, POINTS, SPEED, Unit,
    key, new, number, pixels, plain, table, time, whole,
};

const OFFSET: Kind = pixels(-512, 512).pair();

#[rustfmt::skip]
pub static SHIP: Keys = Keys { includes: &[(&HANDLING, None), (&SHIP_SCRIPTS, None)], ..table("ship", &[
    key("look", LOOK, "Its picture").follows("`ship`, or its name in `ships`"),
    key("size", pixels(0, 512), "Its width. Its centre stays half of this inside the field.").or("48"),
    key("core", Either(&[pixels(0, 256), List(&pixels(0, 512), 2)]), "The part that can be hit: a radius, or `[width, height]`").or("3"),
    key("health", HEALTH, "At 0 it is a wreck. Health that a formula adds is given too.").or("100").live(),
    key("start", plain(0, 1).pair(), "Where the first player appears, as shares of the field. The others appear beside.").or("[0.5, 0.875]"),
    new("facing", ANGLE, "The way that it faces at first").or("north").but("walk", "south"),
    new("aims", Flag, "It faces where its player aims, apart from where it goes").or("false"),
    new("carried", Flag, "The scroll carries its shots, and a `direct` ship that isn't focusing").or("false").but("format 1", "true"),
    key("weapon", Either(&[Table(&WEAPON), NONE]), "What it fires"),
    key("focus_weapon", Either(&[Table(&WEAPON), NONE]), "Replaces `weapon` while focusing. It needs `focus_speed`."),
    key("bomb", Either(&[Table(&BOMB), NONE]), "Its bomb"),
    key("graze", Table(&GRAZE), "Points for near misses"),
    new("magnet", pixels(0, 8192), "Pickups that come this near are drawn to it").or("0").live(),
    new("link", pixels(0, 4096), "It is linked to each teammate that comes this near, until they are a quarter further off").or("0").live(),
    new("link_damage", DAMAGE, "Dealt ten times a second to each enemy that one of its links crosses. The ships at its ends take turns.").or("0").live(),
    new("multiplier", plain(0, 30_000), "Multiplies all the points that its player earns").or("1").live(),
    key("ram_damage", DAMAGE, "Dealt to an actor whose touch hurts the ship").or("0"),
    key("recoil", SPEED, "The speed at which such a touch throws the ship back").or("0"),
    new("crush_damage", DAMAGE, "Taken when terrain catches it against the field's edge").or("20"),
    key("safe_after_hit", time(0), "The time for which nothing else can hit it").or("1s"),
    key("safe_on_arrival", time(0), "The same, on joining or being revived").or("2s"),
    key("revive_reach", pixels(0, 4096), "How near it must come to revive a teammate").or("36").live(),
]) };

#[rustfmt::skip]
pub static SHIP_ON_OFFER: Keys = Keys { includes: &[(&SHIP, None)], ..table("ship_on_offer", &[
    new("title", Text, "What players see").follows("its name"),
    new("about", Text, "A line that describes it"),
    new("order", whole(0, 1000), "Ships are listed by this, and then as they are written. The first is the default.").or("0"),
]) };

#[rustfmt::skip]
static HANDLING: Keys = table("handling", &[
    key("handling", Choice(&["direct", "walk", "slide", "thrust"]), "How it answers the controls").or("direct").selects(),
    key("speed", SPEED.pair(), "Sideways, and up and down").or("4").live().with(&["direct"]),
    key("focus_speed", SPEED.pair(), "The same, while focusing").live().with(&["direct"]),
    key("speed", SPEED, "Its pace").or("1").live().with(&["walk"]),
    key("acceleration", ACCELERATION, "While it is steered, or thrusts").needed().live().with(&["slide", "thrust"]),
    key("friction", plain(0, 1), "The share of its speed that is *kept* each tick").needed().live().with(&["slide"]),
    key("turn", number(Unit::Turn, 0, 90), "How fast it turns").needed().live().with(&["thrust"]),
    key("top_speed", SPEED, "It goes no faster").or("16").live().with(&["thrust"]),
]);

#[rustfmt::skip]
static SHIP_SCRIPTS: Keys = table("ship_scripts", &[
    new("steps", Steps, "Runs from when its player joins, through every stage"),
    new("when_hit", Steps, "Runs at each hit that it takes"),
    new("when_down", Steps, "Runs when it becomes a wreck"),
    new("when_grazed", Steps, "Runs at each graze"),
    new("when_linked", Steps, "Runs when it gains a wingmate"),
    new("when_kills", Steps, "Runs for each enemy that it kills"),
]);

#[rustfmt::skip]
static BOMB: Keys = table("bomb", &[
    key("count", whole(0, 9), "How many it starts with, and can hold").or("3").live(),
    key("damage", DAMAGE, "To each enemy on screen").or("0").live(),
    key("safe", time(0), "The time that it keeps the ship safe").or("2s").live(),
    new("within", pixels(0, 8192), "It clears and hurts only this near the ship, and leaves lasers").live(),
    new("points_per_bullet", POINTS, "For each player, for each bullet that it clears").or("0").live(),
    new("free", Condition, "While this holds, it costs neither a bomb nor a phase's bonus"),
    new("steps", Steps, "Runs for the player who dropped it"),
]);

#[rustfmt::skip]
static GRAZE: Keys = table("graze", &[
    key("radius", pixels(0, 256), "A bullet that passes this near pays once, and a laser every 8 ticks").or("16"),
    key("points", POINTS, "What it pays").or("10"),
]);

#[rustfmt::skip]
pub static WEAPON: Keys = table("weapon", &[
    key("look", LOOK, "The shot's picture").follows("`shot`"),
    key("every", time(1), "The time between shots. Fractions of a tick carry over.").or("12").live(),
    key("per_press", Flag, "Holding the button fires only once").or("false"),
    key("damage", DAMAGE, "Of each shot").or("1").live(),
    key("speed", SPEED, "Of each shot").or("10").live(),
    key("radius", pixels(0, 256), "Of its hit shape").or("4"),
    key("box", pixels(0, 512).pair(), "An upright box, in place of `radius`"),
    key("jitter", number(Unit::Angle, 0, 179), "Each shot strays by up to this, either way").or("0").live(),
    key("life", time(1), "The time that a shot lasts").or("60s").live(),
    key("melee", Flag, "A shot strikes up to eight that it first meets, and stays for its `life`. Walls don't stop it.").or("false"),
    key("knockback", SPEED, "The speed at which it throws back what it hits").or("0").live(),
    key("muzzles", List(&Table(&MUZZLE), 32), "They fire together").follows("one"),
    new("count", whole(0, 64), "Shots from each muzzle, in a fan").or("1").live(),
    new("gap", number(Unit::Angle, 0, 180), "The angle between those").or("10").live(),
    new("pierce", whole(0, 1000), "How many enemies a shot passes through").or("0").live(),
    new("homing", number(Unit::Turn, 0, 180), "How fast a shot turns toward the nearest enemy").or("0").live(),
    new("beam", pixels(0, 4096), "Above 0, a shot is a beam of this length and of its `radius`, which hits at once and stays on its muzzle").or("0").live(),
    new("levels", List(&Table(&WEAPON), 15), "The weapon at levels 2, 3 and so on. Each changes some keys of the one before."),
    new("level", whole(1, 16), "The level that is fired, or else the highest").or("1").live(),
    new("also", List(&Table(&WEAPON), 4), "Other weapons that fire while the button is held, each at its own rate"),
]);

#[rustfmt::skip]
static MUZZLE: Keys = table("muzzle", &[
    key("offset", OFFSET, "From the centre of a ship that faces up").or("0"),
    key("angle", ANGLE, "From the way that it faces").or("0"),
]);

#[rustfmt::skip]
pub static POWER: Keys = table("power", &[
    key("title", Text, "What the panel calls it").follows("its name"),
    key("look", LOOK, "Its icon").follows("its name"),
    key("group", Text, "Picking it up drops the player's other powers of this group"),
    key("weapon", Table(&WEAPON), "Replaces both weapons. Keys left out are as in the first ship's `weapon`."),
    key("rate", plain(0, 16), "Multiplies the rate of fire").or("1"),
    key("speed", plain(0, 16), "Multiplies the ship's speed or acceleration").or("1"),
    key("shield", Flag, "A hit takes this power away, and spares the ship").or("false"),
    key("sidearms", Table(&SIDEARMS), "Followers that fire with the ship"),
]);

#[rustfmt::skip]
static SIDEARMS: Keys = table("sidearms", &[
    key("offsets", List(&OFFSET, 8), "Where each flies").needed(),
    key("look", LOOK, "Their picture").follows("`sidearm`"),
    key("weapon", Table(&WEAPON), "Keys left out are as in the first ship's `weapon`").follows("the ship's"),
]);

#[rustfmt::skip]
pub static REWARD: Keys = table("reward", &[
    key("points", POINTS, "Score").or("0").live(),
    key("health", DAMAGE, "Up to the ship's full health").or("0").live(),
    key("bombs", whole(0, 9), "Up to its bomb's `count`").or("0").live(),
    new("lives", whole(0, 99), "Up to 99 in all").or("0").live(),
    key("power", Name("powers"), "A power"),
    key("blast", DAMAGE, "Clears every bullet, and deals this to every enemy on screen").live(),
    new("add", ASSIGNMENTS, "Adds to these variables").live(),
]);
