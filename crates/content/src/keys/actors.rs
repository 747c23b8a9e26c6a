//! The keys of actors, their motions and their phases.

use super::Kind::{Choice, Condition, Either, Flag, List, Name, Steps, Table, Template, Text};
use super::guns::GUNS;
use super::{
    ACCELERATION, ANGLE, ARC, ASSIGNMENTS, DAMAGE, HEALTH, Keys, Kind, LOOK, NONE, POINTS, SPEED,
    TURN, VELOCITY, key, new, pixels, plain, ships, steps, table, time,
};

pub const FACING: Kind = Choice(&["south", "west", "north", "east"]);
pub const ANY_MOTION: Kind = Either(&[Name("motions"), Table(&MOTION)]);
pub const LOOK_OR_NONE: Kind = Either(&[LOOK, NONE]);
pub const LINES: Kind = List(&Template, 6);
const EDGE: Kind = Choice(&["pass", "leave", "stop", "bounce", "wrap"]);

#[rustfmt::skip]
pub static ACTOR: Keys = Keys { includes: &[(&TRAITS, None)], ..table("actor", &[
    key("like", Name("actors"), "Another actor to start from, its look included; up to 8 deep"),
    new("type", Choice(&["craft", "walker"]), "Whose defaults it has").follows("`walker` if the pack's arena is of maps"),
    key("steps", Steps, "A script that starts at its birth, and ends with it"),
    key("phases", List(&Table(&PHASE), 32), "Makes it a boss"),
    new("parts", List(&Table(&PART), 32), "Spawns that it makes at its birth, each `attached` to it"),
]) };

#[rustfmt::skip]
static PART: Keys = Keys { includes: &[(&steps::SPAWN, None)], ..table("part", &[
    new("spawn", Name("actors"), "The actor that it is").needed(),
]) };

/// The properties of a map's object.
#[rustfmt::skip]
pub static OBJECT: Keys = Keys { includes: &[(&TRAITS, None)], ..table("object", &[
    key("class", Name("actors"), "The actor that stands there"),
    key("if", Condition, "It is there only if this holds when the party comes"),
    key("unless", Condition, "Or doesn't"),
]) };

#[rustfmt::skip]
pub static TRAITS: Keys = Keys { includes: &[(&BODY, None), (&SIDES, None), (&REACTIONS, None), (&USES, None)], ..table("traits", &[
    key("look", LOOK_OR_NONE, "Its picture, or `none` to be unseen").follows("its name"),
    key("name", Name("label"), "What steps and formulas call it. Of several, they mean the oldest."),
    key("radius", pixels(0, 1024), "Of its hit shape").follows("24"),
    key("box", pixels(0, 2048).pair(), "An upright box, in place of `radius`").but("walker", "14"),
    key("facing", FACING, "The way that it faces at first").or("south"),
    key("health", Either(&[HEALTH, NONE]), "Worked out by whatever spawns it. `none` stops shots and is never hurt.").or("1").but("walker", "10").live(),
    key("points", POINTS, "For whoever kills or collects it").or("0").live(),
    key("touch_damage", DAMAGE, "To a ship or an ally that it touches").or("20").but("walker", "1").live(),
    key("motion", ANY_MOTION, "How it moves"),
    key("pace", plain(0, 16), "Multiplies its motion's speed. It is worked out by whatever spawns it.").follows("1").always_live(),
    key("guns", GUNS, "What it fires with"),
    new("variables", ASSIGNMENTS, "Values of its own variables, worked out by whatever spawns it").live(),
]) };

#[rustfmt::skip]
static SIDES: Keys = table("sides", &[
    key("friendly", Flag, "It hurts nobody, shots don't hurt it, and `wait = \"clear\"` ignores it").or("false").but("walker", "true"),
    key("optional", Flag, "An enemy that `wait = \"clear\"` ignores").or("false"),
    new("ally", Flag, "It is friendly, but enemies' bullets, lasers and touches hurt it, twice a second at most").or("false"),
    new("wingmate", Flag, "It is friendly, and a ship within `link` of it is linked to it").or("false"),
    new("target", Either(&[Choice(&["players", "allies", "anyone", "enemies"]), Name("place")]), "What it seeks and aims at: the nearest of these, or a named actor or marker. With none there, the nearest player.").or("players"),
    new("weapon", Table(&ships::WEAPON), "It fires this at the nearest enemy, as a ship would"),
    new("belongs_to", Choice(&["nobody", "player", "each"]), "Only its player can touch it, and it seeks and scores for them. `each` spawns one for each player.").or("nobody"),
    key("dies_with_master", Flag, "It is killed, or leaves, when its master does").follows("as `attached`"),
    new("attached", Flag, "It keeps the place beside its master that it was spawned at").or("false"),
    new("shields_master", Flag, "Nothing hurts its master while it lives").or("false"),
]);

#[rustfmt::skip]
static BODY: Keys = table("body", &[
    key("friction", plain(0, 1), "The share of a push or knock-back that is *kept* each tick").or("1").but("walker", "0.85"),
    key("weight", plain(0, 10_000), "Divides a knock-back. Less than 1/16 counts as 1/16.").or("1"),
    key("bounces", Flag, "Off other actors that bounce").or("false"),
    key("solid_to_map", Flag, "Solid cells stop it").or("false").but("walker", "true"),
    key("solid_to_actors", Flag, "It blocks ships and other solid actors, and they block it").or("false").but("walker", "true"),
    key("edges", Table(&EDGES), "What it does at the field's edges"),
    key("roam", pixels(0, 4096), "It is dropped once it is this far out of sight").or("32"),
]);

#[rustfmt::skip]
static EDGES: Keys = table("edges", &[
    key("sides", EDGE, "At the left and the right").follows("`pass`, or `bounce` if the pack's arena is walled"),
    key("top", EDGE, "At the top").follows("the same"),
    key("bottom", EDGE, "At the bottom").follows("the same"),
]);

#[rustfmt::skip]
static REACTIONS: Keys = table("reactions", &[
    key("when_hit", Steps, "It is hurt, and lives"),
    key("when_killed", Steps, "It is killed"),
    key("when_last_killed", Steps, "It is killed with no other enemy left, or still to come in a spawn's `count`"),
    key("when_touched", Steps, "A player comes to it. Being put on it by `go_to` or `move_to` doesn't count, unless it is a pickup."),
    key("when_used", Steps, "A player faces it and presses fire, which then doesn't fire. Only for a friendly actor."),
    key("text", LINES, "Short for a `say` at the start of `when_used`"),
    key("to", Name("destination"), "Short for a `go_to` at the start of `when_touched`"),
]);

#[rustfmt::skip]
static USES: Keys = table("uses", &[
    key("pickup", Table(&ships::REWARD), "For the player who touches it. It then goes."),
    new("magnetic", Flag, "A ship's `magnet` draws the pickup").or("true"),
    key("juggle", Table(&JUGGLE), "A shot knocks it up"),
    key("switch", Name("flag"), "A flag that it sets: when used if it is solid to actors, and otherwise when touched"),
    key("stays", time(0), "The switch clears its flag this long after it was last worked, or when the party leaves the map"),
    key("look_on", LOOK, "The switch's picture while its flag is set"),
    key("opens", Condition, "The actor goes as soon as this holds"),
    key("once", Flag, "It goes when `when_touched` starts. A map doesn't bring it back, however it went.").or("false"),
]);

#[rustfmt::skip]
static JUGGLE: Keys = table("juggle", &[
    key("speed", SPEED, "At which it is knocked up").needed(),
    key("spared_within", pixels(0, 4096), "Shots pass through it while a player is this near").or("0"),
]);

#[rustfmt::skip]
static PHASE: Keys = table("phase", &[
    key("name", Text, "Shown to the players, and used by `--from`").needed(),
    key("health", HEALTH, "It is beaten when this is gone").needed().live(),
    key("time", time(1), "Or else it ends after this").needed().live(),
    key("motion", ANY_MOTION, "It begins and ends with the phase, as do the next two"),
    key("guns", GUNS, "What the boss fires with"),
    key("steps", Steps, "A script"),
    new("when_beaten", Steps, "Runs if it is beaten in time"),
    key("bonus", POINTS, "For each player who sees it beaten with no hit and no bomb").or("0").live(),
    key("points_per_bullet", POINTS, "For each player, for each bullet in the air when it is beaten").or("10").live(),
]);

#[rustfmt::skip]
pub static MOTION: Keys = Keys { includes: &[(&LEG, None)], ..table("sequence", &[
    key("sequence", List(&Table(&TIMED_LEG), 64), "Motions, one after another, in place of a `type`"),
    key("repeat", Flag, "The sequence starts again. Otherwise its last goes on for good.").or("false"),
]) };

#[rustfmt::skip]
static TIMED_LEG: Keys = Keys { includes: &[(&LEG, None)], ..table("timed_motion", &[
    key("time", time(1).range(), "How long it lasts").follows("needed, unless it goes on for good").live(),
    key("motion", Name("motions"), "A named motion that is no sequence, in place of a `type`"),
]) };

#[rustfmt::skip]
static LEG: Keys = table("motion", &[
    key("type", Choice(&["ride", "hold", "sine", "swing", "fly", "seek", "guard"]), "The way that it moves").needed_without(&["sequence", "motion"]).selects(),
    key("scroll", plain(-100, 100), "How many times the arena's scroll is added").follows("1 for `ride` and `sine`, or 0").live(),
    key("fall", VELOCITY.range(), "A steady speed down the screen, also added").or("0").live(),
    key("arc", ARC, "It aims or seeks no further than this from straight down").live(),
    key("period", time(1).range(), "Of one swing to both sides").needed().live().with(&["sine"]),
    key("width", pixels(-4096, 4096).range(), "How far it swings each way, sideways").or("0").live().with(&["sine"]),
    key("height", pixels(-4096, 4096).range(), "The same, up and down").or("0").live().with(&["sine"]),
    key("rate", TURN.range(), "How fast the cosine's angle turns").needed().live().with(&["swing"]),
    key("sweep", VELOCITY.range(), "Its top speed sideways").needed().live().with(&["swing"]),
    key("speed", SPEED.range(), "Its speed").needed().live().with(&["fly", "seek"]),
    key("aim", Flag, "`heading` counts from where its target was when the motion began").or("false").with(&["fly"]),
    key("heading", ANGLE.range(), "The way that it flies").follows("180, or 0 with `aim`").live().with(&["fly"]),
    key("turn", TURN.range(), "How fast its heading, or its post, turns").or("0").live().with(&["fly", "guard"]),
    key("acceleration", ACCELERATION.range(), "Added to its speed").or("0").live().with(&["fly"]),
    key("within", pixels(0, 8192), "It seeks only while its target is this near").live().with(&["seek"]),
    new("distance", pixels(0, 8192), "It stops this far from its target").or("0").live().with(&["seek"]),
    key("radius", pixels(0, 4096).pair(), "Of its ellipse round its master").needed().live().with(&["guard"]),
    key("speed", SPEED.range(), "At which it makes for its post").or("16").live().with(&["guard"]),
]);
