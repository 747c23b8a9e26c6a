//! The keys at the top of a file, and those of the game as a whole.

use super::Kind::{
    Choice, Condition, Either, Flag, List, Name, Named, Steps, Table, Template, Text,
};
use super::{
    ANGLE, ANY, Keys, Kind, LOOK, SPEED, actors, guns, key, new, pixels, plain, ships, table, time,
    whole,
};

const PLAY: Kind = List(&Name("stages"), usize::MAX);

#[rustfmt::skip]
pub static MANIFEST: Keys = Keys { includes: &[(&FILE, None)], ..table("manifest", &[
    key("format", whole(1, 1_000_000), "2, or 1 for a pack that Wingmate 0.1.0 plays too").needed(),
    key("name", Text, "Letters and digits, and `-` or `_` after the first; up to 40 bytes. The game is installed under it.").needed(),
    key("title", Text, "What players see").follows("`name`"),
    key("play", PLAY, "The stages, in order. The game is won when the last ends.").follows("needed, unless every mode has its own"),
    key("arena", Table(&ARENA), "Where it is played"),
    key("ship", Table(&ships::SHIP), "What players fly, or what all of `ships` have in common"),
    key("defeat", Table(&DEFEAT), "What follows when a ship, or the party, is down"),
    key("difficulty", Table(&DIFFICULTY), "How the opposition scales"),
    new("panel", List(&Table(&GAUGE), 16), "Counters and meters beside the field").only_shown(),
    key("patterns", Table(&PATTERNS), "Settings of the pattern machine"),
    key("limits", Table(&LIMITS), "Caps on the work of a tick"),
]) };

#[rustfmt::skip]
pub static FILE: Keys = table("file", &[
    key("bullets", Named("", &Table(&guns::BULLET)), "What guns fire, lasers too"),
    key("motions", Named("", &Table(&actors::MOTION)), "Ways to move"),
    key("guns", Named("", &Table(&guns::GUN)), "Ways to fire bullets"),
    key("actors", Named("", &Table(&actors::ACTOR)), "Enemies, pickups, villagers and all else that is spawned"),
    key("scripts", Named("", &Table(&SCRIPT)), "Steps that others call"),
    key("stages", Named("", &Table(&STAGE)), "The parts of the game"),
    key("powers", Named("", &Table(&ships::POWER)), "Power-ups and items"),
    new("ships", Named("", &Table(&ships::SHIP_ON_OFFER)), "Up to 16, for players to choose from"),
    new("modes", Named("", &Table(&MODE)), "Up to 16 ways to play the game"),
    new("variables", Named("", &Either(&[ANY, Table(&VARIABLE)])), "Numbers that a run keeps. A bare number is a party's variable that starts so."),
    new("constants", Named("", &ANY), "Names for numbers, which any formula can use"),
    new("formulas", Named("", &ANY), "Names for formulas, which are worked out wherever they are used").live(),
]);

#[rustfmt::skip]
static ARENA: Keys = table("arena", &[
    key("type", Choice(&["scrolling", "wrapping", "walled", "maps"]), "What its edges do").or("scrolling"),
    key("size", pixels(32, 4096).pair(), "The field, which is what players see").or("[640, 480]"),
    key("scroll", SPEED, "The speed at which the field flies over the world").or("0").live(),
    new("heading", ANGLE, "The way that it flies. The world moves the other way across the screen.").or("north").live(),
    new("terrain", Name("map"), "A map that it flies over, whose solid cells push ships"),
    key("margin", pixels(0, 1024), "How far outside the field bullets and shots live on").or("24"),
    key("skip_unknown_classes", Flag, "Ignore a map's objects that are no actor, other than `start`").or("false"),
]);

#[rustfmt::skip]
static DEFEAT: Keys = table("defeat", &[
    new("lives", whole(1, 99), "Each player's. While they have another, their wreck comes back by itself.").or("1").live(),
    new("respawn", time(0), "The time until it does. A teammate who revives it first saves the life.").or("2s"),
    key("linger", time(0), "The time that play goes on once all are down, with no revivals").or("0"),
    new("continues", Either(&[whole(0, 1_000_000), Choice(&["unlimited"])]), "How often a defeated party may go back to its checkpoint").or("0").live(),
    new("resets_score", Flag, "Going back starts the scores again. Otherwise they are as at the checkpoint.").or("false"),
    key("restart", time(60), "The time from a lost run's end until another starts by itself, in a run that has no continues"),
]);

#[rustfmt::skip]
static DIFFICULTY: Keys = table("difficulty", &[
    key("easy", Table(&LEVEL), "Its `rank` and `health`"),
    key("normal", Table(&LEVEL), "The same"),
    key("hard", Table(&LEVEL), "The same"),
    key("health_per_player", plain(0, 10), "The share added to enemies' health for each player after the first").or("0.5"),
]);

#[rustfmt::skip]
static LEVEL: Keys = table("level", &[
    key("rank", plain(0, 1), "What `rank` is in formulas").follows("0.125, 0.5, 1"),
    key("health", plain(0, 100), "Multiplies an enemy's health when it appears, and a boss's at each phase").follows("0.75, 1, 1.25"),
]);

static PATTERNS: Keys = table("patterns", &[key("rand", plain(0, 1), "What `rand` always gives")]);

#[rustfmt::skip]
static LIMITS: Keys = table("limits", &[
    key("bullets", whole(1, 2_000_000), "Bullets in the air").or("20000"),
    key("scripted_bullets", whole(1, 50_000), "Those whose BulletML actions, or `flight`, are still running").or("5000"),
    new("lasers", whole(1, 2000), "Lasers").or("200"),
    key("actors", whole(1, 4000), "Actors").or("500"),
    key("shots", whole(1, 4000), "Players' shots").or("1000"),
    key("guns", whole(1, 4000), "Guns on actors").or("1000"),
    key("scripts", whole(1, 4000), "Running scripts").or("1000"),
    key("script_steps", whole(1, 20_000), "Script commands and operators in a tick. The rest wait for the next.").or("5000"),
    key("pattern_steps", whole(1, 2_000_000), "Pattern commands and operators in a tick. The action that hits it ends.").or("250000"),
    new("searches", whole(1, 8_000_000), "Actors looked at in a tick, for formulas, targets, homing shots, beams and allies. Later searches find nothing.").or("1000000"),
]);

#[rustfmt::skip]
static GAUGE: Keys = table("gauge", &[
    new("title", Text, "Its label").needed(),
    new("text", Template, "Its value, such as `\"{kills} of 5\"`"),
    new("meter", plain(0, 1), "How full its bar is").live(),
    new("look", LOOK, "An icon"),
    new("if", Condition, "It is shown only while this holds"),
    new("unless", Condition, "Or doesn't"),
]);

#[rustfmt::skip]
static VARIABLE: Keys = table("variable", &[
    new("of", Choice(&["party", "player", "actor"]), "Who has one").or("party"),
    new("start", ANY, "Its value when the run begins, or for a player's, when they join").or("0").live(),
    new("min", ANY, "It is never set below this").live(),
    new("max", ANY, "Or above this").live(),
]);

#[rustfmt::skip]
static MODE: Keys = table("mode", &[
    new("title", Text, "What players see").follows("its name"),
    new("about", Text, "A line that describes it"),
    new("order", whole(0, 1000), "Modes are listed by this, and then as they are written. The first is the default.").or("0"),
    new("play", PLAY, "Its stages, in order").follows("the pack's"),
]);

#[rustfmt::skip]
static STAGE: Keys = table("stage", &[
    key("steps", Steps, "It ends with the last, even if enemies are left").needed(),
    key("title", Text, "What players see").follows("its name"),
    key("backdrop", LOOK, "A scene, or a look that is stretched over the field and scrolls round"),
    new("arena", Table(&ARENA), "Changes these keys of the pack's arena for the stage"),
    new("ship", Table(&ships::SHIP), "Changes these keys of every ship for the stage"),
]);

#[rustfmt::skip]
static SCRIPT: Keys = table("script", &[
    key("steps", Steps, "What it does").needed(),
    new("params", Either(&[List(&Text, 9), Named("", &ANY)]), "The names of up to 9 numbers that callers give it, or a table of them with their defaults"),
]);

#[rustfmt::skip]
pub static MAP: Keys = table("map", &[
    key("title", Text, "What players see").follows("its name"),
    key("music", Name("theme"), "Its theme"),
]);
