//! The keys of the steps that scripts are written in.

use super::Kind::{
    Choice, Condition, Either, Flag, List, Name, Named, Steps, Table, Template, Text,
};
use super::actors::{ANY_MOTION, FACING, LINES, LOOK_OR_NONE, TRAITS};
use super::guns::GUNS;
use super::{
    ANGLE, ANY, ASSIGNMENTS, DAMAGE, Key, Keys, Kind, LOOK, PLACE_SHARE, SPEED, VELOCITY, key, new,
    pixels, plain, ships, table, time, whole,
};

const FLAGS: Kind = List(&Name("flag"), 16);
const POWERS: Kind = List(&Name("powers"), usize::MAX);
const OFFSET: Kind = pixels(-4096, 4096).pair();
const DIRECTIONS: &[&str] = &[
    "move_to", "face", "pose", "look", "guns", "motion", "push", "end", "hurt", "heal", "protect",
];

const fn verb(name: &'static str, kind: Kind, meaning: &'static str) -> Key {
    key(name, kind, meaning).selects()
}

const fn new_verb(name: &'static str, kind: Kind, meaning: &'static str) -> Key {
    new(name, kind, meaning).selects()
}

/// Of the verbs that a step has, the first here is its own. A spawn has `guns` and `look` too, and
/// a loop has `steps`.
#[rustfmt::skip]
pub static STEP: Keys = Keys {
    includes: &[(&SPAWN, Some("spawn")), (&FLOW, None), (&WORLD, None), (&TALK, None), (&DIRECTING, None), (&BLOCK, None)],
    ..table("step", &[
        key("at", pixels(0, 1_000_000_000), "It first waits until the arena has scrolled this far since the stage or script began"),
        key("if", Condition, "It runs only if this holds"),
        key("unless", Condition, "Or doesn't"),
        key("else", Steps, "What runs otherwise"),
        verb("spawn", Name("actors"), "Brings an actor into the world"),
    ])
};

#[rustfmt::skip]
static FLOW: Keys = table("flow", &[
    verb("repeat", Either(&[whole(1, 1_000_000), Choice(&["forever"])]), "Runs its `steps` so many times. An endless loop must wait, and comes round twice a tick at most.").always_live(),
    new_verb("while", Condition, "Runs its `steps` again and again while this holds. They must wait."),
    key("steps", Steps, "What it runs").needed().with(&["repeat", "while"]),
    new_verb("each_player", Steps, "Runs these for each player who is present, one after another"),
    verb("choose", List(&Steps, usize::MAX), "Runs one item at random. Each is a step, or a list of steps."),
    verb("call", Name("scripts"), "Runs a named script, and waits for it"),
    new("with", Named("params", &ANY), "The values of its `params`").live().with(&["call"]),
    verb("start", Steps, "Runs these alongside. They end with the stage, or with the actor or phase that started them."),
    verb("wait", Either(&[time(0).range(), Choice(&["clear"])]), "Waits for a time. `clear` waits until no other enemy is left, or still to come in a `count`.").live(),
    verb("until", Condition, "Waits until this holds"),
    verb("win", Flag, "`true` ends the run in victory"),
    new_verb("lose", Either(&[Flag, Template]), "`true` defeats the party. Text does too, after showing for 3 s."),
    new_verb("checkpoint", Flag, "`true` makes this where the party continues from"),
]);

static BLOCK: Keys = table("block", &[verb("steps", Steps, "Runs these: a block for `if`")]);

#[rustfmt::skip]
static WORLD: Keys = table("world", &[
    verb("wave", Flag, "`true` adds 1 to `wave`, and revives the fallen"),
    verb("reward", Table(&ships::REWARD), "Gives players a reward"),
    new("who", Choice(&["party", "player"]), "Each player, or the script's own").follows("`player` in steps that run for one").with(&["reward"]),
    verb("clear_bullets", Flag, "`true` removes every bullet and laser"),
    new("within", pixels(0, 8192), "Only the bullets this near the script's actor or player").live().with(&["clear_bullets"]),
    verb("set", Either(&[FLAGS, ASSIGNMENTS]), "Sets some flags, or gives variables these values").live(),
    new_verb("add", ASSIGNMENTS, "Adds to variables").live(),
    verb("unset", FLAGS, "Clears some flags"),
    verb("give", POWERS, "Gives the party some powers"),
    verb("take", POWERS, "Takes them from everyone"),
    verb("go_to", Name("destination"), "Takes the party to a map or a marker"),
    verb("sound", Name("sound"), "Plays an effect"),
    verb("music", Name("theme"), "Changes the theme"),
    new_verb("backdrop", LOOK, "Fades to another scene or look, until the stage ends"),
]);

#[rustfmt::skip]
static TALK: Keys = table("talk", &[
    verb("banner", Template, "Shows text across the field. It doesn't wait."),
    new_verb("hint", Template, "The same, but small and at the field's foot"),
    key("subtitle", Template, "A second line").with(&["banner", "hint"]),
    key("time", time(1), "How long it shows").or("3s").live().with(&["banner", "hint"]),
    new("control", Choice(&["none", "move", "fire", "focus", "bomb"]), "The player's own keys for this are shown beside it").or("none").with(&["hint"]).only_shown(),
    verb("cutscene", Steps, "Runs these as a cutscene"),
    verb("say", LINES, "Shows up to 6 lines, and waits for the players"),
    new_verb("ask", Template, "Puts a question, and runs the steps of the option that is chosen"),
    key("by", Text, "Who speaks").with(&["say", "ask"]),
    key("time", time(1), "It goes by itself after this").with(&["say"]),
    new("time", time(1), "The time that there is to choose").live().with(&["ask"]),
    new("options", List(&Table(&OPTION), wingmate_sim::rules::MAX_OPTIONS), "The first eight that are on offer are shown").needed().with(&["ask"]),
    new("who", Choice(&["party", "player", "each"]), "The party votes, the script's player chooses, or each chooses for themselves at once").follows("`player` in steps that run for one").with(&["ask"]),
    new("pick", whole(1, 8), "It offers only so many, at random").live().with(&["ask"]),
]);

#[rustfmt::skip]
static OPTION: Keys = table("option", &[
    new("text", Template, "What it is called").needed(),
    new("about", Template, "A line that describes it"),
    new("look", LOOK, "An icon"),
    new("if", Condition, "It is on offer only if this holds"),
    new("unless", Condition, "Or doesn't"),
    new("needs", Condition, "Unless this holds, it is shown but can't be chosen"),
    new("steps", Steps, "What choosing it does"),
    new("again", Flag, "The question is then put again, as in a shop").or("false"),
    new("default", Flag, "It is taken if nobody chooses in time").follows("the first with no `again`"),
]);

#[rustfmt::skip]
static DIRECTING: Keys = table("directing", &[
    verb("move_to", Either(&[Name("place"), Table(&SHARES)]), "Goes to `{ x, y }`, or to a named actor or marker, and waits"),
    key("time", time(0), "How long that takes. 0 is at once.").needed().live().with(&["move_to"]),
    key("offset", OFFSET, "Added to the place").or("0").live().with(&["move_to"]),
    key("ease", Flag, "It slows as it arrives").follows("true, except on maps").with(&["move_to"]),
    verb("face", FACING, "Turns it"),
    verb("pose", Choice(&["stand", "celebrate", "dead"]), "For a look that is a sheet"),
    new_verb("hurt", DAMAGE, "Takes this much health, unless it is a player who is safe").live(),
    new_verb("heal", DAMAGE, "Gives this much back").live(),
    new_verb("protect", time(0), "Keeps a player safe for this long").live(),
    verb("look", LOOK_OR_NONE, "Replaces an actor's look"),
    verb("guns", GUNS, "Replaces its guns. `[]` holds its fire."),
    verb("motion", ANY_MOTION, "Replaces its motion"),
    verb("push", Table(&PUSH), "Shoves it, in place of any earlier shove. `friction` wears this off."),
    verb("end", Choice(&["explode", "vanish"]), "`explode` kills it, with its points going to everyone. `vanish` only removes it."),
    key("who", Either(&[Choice(&["party", "player"]), Name("label")]), "Whom it acts on").follows("the script's own actor or player").with(DIRECTIONS),
]);

#[rustfmt::skip]
static SHARES: Keys = table("shares", &[
    key("x", PLACE_SHARE, "Across the field").live(),
    key("y", PLACE_SHARE, "Down it").live(),
]);

#[rustfmt::skip]
static PUSH: Keys = table("push", &[
    key("x", VELOCITY.range(), "Rightward").or("0").live(),
    key("y", VELOCITY.range(), "Downward").or("0").live(),
    key("speed", SPEED.range(), "Along `heading`, added to those").or("0").live(),
    key("aim", Flag, "`heading` counts from its target").or("false"),
    key("heading", ANGLE.range(), "The way that `speed` goes").follows("180, or 0 with `aim`").live(),
    key("within", pixels(0, 8192), "It happens only if its target is this near").live(),
]);

#[rustfmt::skip]
pub static SPAWN: Keys = Keys { includes: &[(&SHARES, None), (&TRAITS, None)], ..table("spawn", &[
    key("place", Name("place"), "An actor or a marker to appear at"),
    key("offset", OFFSET, "Added to the place").or("0").live(),
    key("count", whole(1, 4000), "Spawns so many. The script goes on meanwhile.").always_live(),
    key("every", time(0).range(), "The time between those").live(),
    key("shift", plain(-1, 1).pair(), "Shares added to the place for each round of the `count`, or of the `repeat` around it").or("0").live(),
    key("ring", Flag, "Those rounds get bearings spread evenly round a circle").or("false"),
    key("mirror", Flag, "Swaps left and right in its place and its motion").or("false"),
    key("alike", Flag, "All of them draw the same random place and ranges of motion").or("false"),
    key("flank", Table(&FLANK), "Spawns a pair, on either side of a player and with opposite bearings, in place of one"),
]) };

#[rustfmt::skip]
static FLANK: Keys = table("flank", &[
    key("distance", pixels(0, 4096).range(), "From the player").needed().live(),
    key("clearance", pixels(0, 4096), "That the pair, and their lines of flight, keep from every player").or("0").live(),
]);
