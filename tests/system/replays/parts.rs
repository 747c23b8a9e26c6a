//! Every part of the engine, and how to tell whether a replay uses it.
//!
//! That the rules hold a part proves nothing, since the run may never come to it. So most parts
//! are taken out of the rules, and count as used only if the same inputs then play differently.
//! Each list here is checked against its type, so a new variant or field must be added to compile.

use crate::support::*;
use std::collections::BTreeSet;
use std::fmt::Debug;
use wingmate_content::{PackFiles, compile_rules};
use wingmate_replay::{Playback, Stop};
use wingmate_sim::math::Fx;
use wingmate_sim::rules::*;
use wingmate_sim::*;

macro_rules! variants {
    ($enum:ident: $($variant:ident)+) => {{
        let _ = |value: &$enum| matches!(value, $($enum::$variant { .. })|+);
        &[$(stringify!($variant)),+]
    }};
}

type Names = &'static [&'static str];

pub const ARENAS: Names = variants!(ArenaKind: Scrolling Wrapping Walled Maps);
pub const HANDLINGS: Names = variants!(Handling: Direct Walk Slide Thrust);
pub const MOTIONS: Names = variants!(Motion: Ride Sine Swing Fly Seek Guard);
pub const EDGES: Names = variants!(Edge: Pass Bounce Stop Leave Wrap);
pub const OPS: Names = variants!(Op: Fire Wait Pause Face Repeat Again Jump If Call Return
    NextAction ChangeDirection ChangeSpeed Accelerate Vanish);
pub const COMMANDS: Names = variants!(Command: Wait WaitForDistance WaitForClear WaitUntil Repeat
    Again Forever BetweenRounds Jump If Choose Call Start Return BeginStage Wave Spawn Banner Reward
    ClearBullets Win Phase Direct BeginCutscene EndCutscene Say SetFlag Give Take GoTo Sound Music);
pub const DIRECTIONS: Names =
    variants!(Direction: MoveTo Face Pose Look Guns Path Push Explode Vanish);
const EVENTS: Names = variants!(Event: ShipFired ShipHit ShipDown ShieldLost Rammed SidearmLost
    Collected Juggled Switched Opened WaveBegan Spoke ItemGiven Travelled Sound Revived Grazed
    Bombed ActorFired ActorHit Killed BulletFired BulletCleared PhaseEnded Bonus CapReached);
const CAPS: Names = variants!(Cap: Bullets ScriptedBullets Actors Shots Guns Scripts ScriptSteps
    ScriptDepth PatternSteps PatternDepth);

/// A replay that has been played through.
pub struct Run {
    files: PackFiles,
    rules: Rules,
    setup: Setup,
    ticks: Vec<Played>,
    /// Such as `event Grazed`.
    seen: BTreeSet<String>,
}

struct Played {
    input: TickInput,
    hash: StateHash,
    bullets: u64,
}

impl Run {
    pub fn of(replay: &[u8]) -> Run {
        let mut playback = Playback::open(replay).unwrap();
        let (mut ticks, mut seen) = (Vec::new(), BTreeSet::new());
        let mut see = |kind: &str, name: String| seen.insert(format!("{kind} {name}"));
        let stop = loop {
            if let Err(stop) = playback.advance() {
                break stop;
            }
            let Playback { input, world, stepper, .. } = &playback;
            input.changes().iter().for_each(|change| _ = see("change", variant(change)));
            for event in stepper.events().as_slice() {
                see("event", variant(event));
                if let Event::CapReached(cap) = event {
                    see("cap", variant(cap));
                }
            }
            let bullets = codec::digest(&world.bullets);
            ticks.push(Played { input: input.clone(), hash: world.hash(), bullets });
        };
        assert!(matches!(stop, Stop::Finished | Stop::Unfinished), "{stop:?}");

        let Playback { header, rules, world, pilots, .. } = playback;
        let Setup { seed: _, difficulty, start, rank, harmless, .. } = header.setup;
        see("arena", variant(&rules.arena.kind));
        see("handling", variant(&rules.ship.handling));
        see("difficulty", variant(&difficulty));
        world.ending.map(|ending| see("ending", variant(&ending)));
        let marks = [
            start != Id::default(),
            rank.is_some(),
            harmless,
            header.taken_over_at.is_some(),
            pilots.iter().flatten().any(|pilot| pilot.bot),
            pilots.iter().flatten().any(|pilot| !pilot.bot),
            matches!(stop, Stop::Unfinished),
        ];
        for (mark, _) in MARKS.into_iter().zip(marks).filter(|&(_, has)| has) {
            see("run", mark.into());
        }
        let files = header.rule_files().unwrap();
        Run { files, rules: Rules::clone(&rules), setup: header.setup, ticks, seen }
    }

    fn differs_under(&self, rules: &Rules, differs: fn(&World, &Played) -> bool) -> bool {
        let (mut world, mut events) = (World::new(rules, self.setup), Events::default());
        self.ticks.iter().any(|played| {
            step(&mut world, rules, &played.input, &mut events);
            differs(&world, played)
        })
    }
}

const MARKS: [&str; 7] =
    ["late start", "own rank", "harmless", "taken over", "bot", "person", "unfinished"];

pub struct Part {
    pub name: String,
    is_used: Box<dyn Fn(&Run) -> bool>,
}

impl Part {
    pub fn is_used_by(&self, run: &Run) -> bool {
        (self.is_used)(run)
    }

    /// `take_out` returns whether the rules had it.
    fn of_rules(name: String, take_out: impl Fn(&mut Rules) -> bool + 'static) -> Part {
        let is_used = move |run: &Run| {
            let mut rules = run.rules.clone();
            take_out(&mut rules)
                && run.differs_under(&rules, |world, played| world.hash() != played.hash)
        };
        Part { name, is_used: Box::new(is_used) }
    }

    /// For what leaves no trace once it is compiled. Other text moves other patterns about, and so
    /// changes the hash by itself: only the bullets are compared.
    fn of_pattern_text(text: String, other: &'static str) -> Part {
        let name = text.clone();
        let is_used = move |run: &Run| {
            let mut files = run.files.clone();
            for (path, bytes) in run.files.iter() {
                files.set(path, String::from_utf8_lossy(bytes).replace(&text, other)).unwrap();
            }
            files != run.files
                && run.differs_under(&compile_rules(&files).unwrap(), |world, played| {
                    codec::digest(&world.bullets) != played.bullets
                })
        };
        Part { name, is_used: Box::new(is_used) }
    }
}

pub fn all_parts() -> Vec<Part> {
    [seen(), steps(), patterns(), behaviours(), settings()].into_iter().flatten().collect()
}

fn seen() -> Vec<Part> {
    let kinds: [(&str, Names); 8] = [
        ("arena", ARENAS),
        ("handling", HANDLINGS),
        ("change", variants!(Change: Controls Join Leave Latency Hold Return Spare Hit)),
        ("difficulty", variants!(Difficulty: Easy Normal Hard)),
        ("ending", variants!(Ending: Won Lost)),
        ("event", EVENTS),
        ("cap", CAPS),
        ("run", &MARKS),
    ];
    let names = kinds.iter().flat_map(|(kind, names)| names.iter().map(move |it| (kind, it)));
    let part = |name: String| Part {
        name: name.clone(),
        is_used: Box::new(move |run| run.seen.contains(&name)),
    };
    names.map(|(kind, name)| part(format!("{kind} {name}"))).collect()
}

fn steps() -> Vec<Part> {
    let step = |kind: &'static str, detail: String| {
        Part::of_rules(format!("step {kind} {detail}"), move |rules| {
            edit(&mut rules.commands, |id, command| {
                // A sound is no part of the state, so passing over one would change nothing.
                let other =
                    if kind == "Sound" { Command::Return } else { Command::Jump(id.plus(1)) };
                is(command, kind, &detail) && replace(command, other)
            })
        })
    };
    let whom: Names = variants!(Who: OwnActor Named Player Party);
    let tests = ["Ask(Flag", "Ask(Has", "Binary"];
    let poses: Names = variants!(Pose: Standing Celebrating Dead);
    let mut parts = Vec::from_iter(COMMANDS.iter().map(|kind| step(kind, String::new())));
    parts.extend(DIRECTIONS.iter().map(|direction| step("Direct", format!(", {direction}"))));
    parts.extend(whom.iter().map(|who| step("Direct", format!("({who}"))));
    parts.extend(poses.iter().map(|pose| step("Direct", format!("({pose})"))));
    parts.extend(tests.iter().map(|test| step("If", format!("({test}"))));
    parts
}

fn patterns() -> Vec<Part> {
    let op = |kind: &'static str, detail: &'static str| {
        Part::of_rules(format!("pattern {kind} {detail}"), move |rules| {
            edit(&mut rules.patterns.ops, |id, op| {
                is(op, kind, detail) && replace(op, Op::Jump(id.plus(1)))
            })
        })
    };
    let modes: Names = variants!(Mode: Aim Absolute Relative Sequence);
    let values: Names = variants!(Expr: Number Param Rank Wave Players Rand Binary);
    let operators: Names = variants!(Operator: Add Subtract Multiply Divide Remainder);
    let mut parts = Vec::from_iter(OPS.iter().map(|kind| op(kind, "")));
    parts.extend(values.iter().chain(operators).map(|detail| op("", detail)));
    parts.extend([op("Call", "tail: true"), op("Call", "tail: false"), op("Fire", "params: Some")]);
    for &mode in modes {
        let kinds = ["Fire", "ChangeDirection", "ChangeSpeed", "Accelerate"];
        // Only a direction can be aimed.
        parts.extend(kinds[..if mode == "Aim" { 2 } else { 4 }].iter().map(|kind| op(kind, mode)));
    }
    for form in gun_forms() {
        let other = if form == "fan" { r#"form = "aimed""# } else { r#"form = "fan""# };
        parts.push(Part::of_pattern_text(format!(r#"form = "{form}""#), other));
    }
    parts.push(Part::of_pattern_text(r#"type="horizontal""#.into(), r#"type="vertical""#));
    parts
}

/// As the compiler lists them, in refusing another.
fn gun_forms() -> Vec<String> {
    let manifest = format!("{HEAD}stages.test.steps = []\nbullets.b = {{}}");
    let gun = "guns.g = { form = '???????', bullet = 'b' }";
    let refusal = compile_rules(&files(&[("pack.toml", &manifest), ("guns.toml", gun)]));
    let refusal = refusal.unwrap_err().to_string();
    let listed = refusal.lines().find(|line| line.contains("`spiral`")).expect(&refusal);
    listed.split('`').skip(1).step_by(2).map(String::from).collect()
}

fn behaviours() -> Vec<Part> {
    let motions = MOTIONS.iter().map(|&kind| {
        let seek = Motion::Seek {
            speed: Between::exactly(Fx::ONE),
            within: Fx::whole(9999),
            distance: Fx::ZERO,
        };
        let other = if kind == "Ride" { seek } else { Motion::Ride };
        Part::of_rules(format!("motion {kind}"), move |rules| {
            legs(rules, &|leg| is(&leg.motion, kind, "") && replace(&mut leg.motion, other.clone()))
        })
    });
    let edges = EDGES.iter().map(|&kind| {
        let other = if kind == "Pass" { Edge::Stop } else { Edge::Pass };
        Part::of_rules(format!("edge {kind}"), move |rules| {
            actors(rules, &|actor| {
                let Edges { sides, top, bottom } = &mut actor.body.edges;
                any_of([sides, top, bottom].map(|edge| is(edge, kind, "") && replace(edge, other)))
            })
        })
    });
    let ends: Names = variants!(WhenDone: Stop Repeat Vanish);
    let ends = ends.iter().map(|&kind| {
        let other = if kind == "Stop" { WhenDone::Vanish } else { WhenDone::Stop };
        Part::of_rules(format!("gun's end {kind}"), move |rules| {
            guns(rules, &|gun| {
                is(&gun.when_done, kind, "") && replace(&mut gun.when_done, other.clone())
            })
        })
    });
    motions.chain(edges).chain(ends).collect()
}

/// A part for each field of a struct, which `$each` finds in the rules. A field is taken out by
/// giving it the value that is shown, or else its default. Those after `but` are covered elsewhere
/// in this file, can't be left out, or don't affect play.
macro_rules! fields {
    ($struct:ident in $each:expr; $($field:ident $(= $value:expr)?),+ $(; but $($other:ident),+)?) => {{
        let _ = |$struct { $($field: _,)+ $($($other: _,)+)? .. }: $struct| ();
        let each: fn(&mut Rules, Edit<$struct>) -> bool = $each;
        vec![$(Part::of_rules(format!("{}.{}", stringify!($struct), stringify!($field)), move |rules| {
            each(rules, &|it| replace(&mut it.$field, None$(.or(Some($value)))?.unwrap_or_default()))
        })),+]
    }};
}

fn settings() -> Vec<Part> {
    let lists = [
        fields!(Ship in |rules, change| change(&mut rules.ship);
            half_size, core, start, weapon, focus_weapon, bomb, graze, ram_damage, recoil,
            safe_after_hit, safe_on_arrival, revive_reach; but look, health, handling),
        fields!(Weapon in |rules, change| edit(&mut rules.weapons, |_, it| change(it));
            every, per_press, damage, shape, speed, jitter, life = u32::MAX, melee, knockback,
            muzzles; but look),
        fields!(Power in |rules, change| edit(&mut rules.powers, |_, it| change(it));
            replaces, weapon, rate = Fx::ONE, speed = Fx::ONE, shield, sidearms; but title, look),
        fields!(Reward in rewards; points, health, bombs, power, blast),
        fields!(BulletKind in |rules, change| edit(&mut rules.bullets, |_, it| change(it));
            shape, damage, pierces; but look),
        fields!(ActorKind in actors;
            label, look, shape, facing, health, points, touch_damage, friendly, optional, path, pace,
            guns, script, dies_with_master, pickup, juggle, opens, once, memory;
            but name, body, reactions, switch),
        fields!(Body in |rules, change| actors(rules, &|it| change(&mut it.body));
            friction = Fx::ONE, lightness = Fx::ONE, roam, bounces, solid_to_map, solid_to_actors;
            but edges),
        fields!(Reactions in |rules, change| actors(rules, &|it| change(&mut it.reactions));
            hit, killed, last_killed, touched, used),
        fields!(Switch in |rules, change| actors(rules, &|it| change(&mut it.switch));
            flag, stays; but look_on),
        fields!(Gun in guns; offset, delay, arc, heading, speed, moves; but entries, when_done),
        fields!(Fire in fires; courses, script, carried; but kind),
        fields!(Patterns in |rules, change| change(&mut rules.patterns); fixed_rand; but ops),
        fields!(Path in |rules, change| edit(&mut rules.paths, |_, it| change(it));
            repeats; but legs),
        fields!(Leg in legs; scroll, arc, fall, ticks; but motion),
        fields!(Spawn in spawns; shift, mirrored, alike, ring, flank; but kind, place),
        fields!(Place in |rules, change| spawns(rules, &|it| change(&mut it.place));
            label, shares, offset),
        fields!(Push in pushes; velocity, heading, speed, aimed, within),
        fields!(Phase in |rules, change| edit(&mut rules.phases, |_, it| change(it));
            health, ticks = u32::MAX, rest, bonus, points_per_bullet; but name, script),
        fields!(Defeat in |rules, change| change(&mut rules.defeat); linger; but restart),
        fields!(Placement in placements; position, condition; but kind),
    ];
    lists.into_iter().flatten().collect()
}

/// Returns whether it changed anything, as do the functions that apply one to all of a kind.
type Edit<'a, T> = &'a dyn Fn(&mut T) -> bool;

fn actors(rules: &mut Rules, change: Edit<ActorKind>) -> bool {
    edit(&mut rules.actors, |_, actor| change(actor))
}

fn guns(rules: &mut Rules, change: Edit<Gun>) -> bool {
    edit(&mut rules.guns, |_, gun| change(gun))
}

fn legs(rules: &mut Rules, change: Edit<Leg>) -> bool {
    edit(&mut rules.paths, |_, path| any_of(path.legs.iter_mut().map(change)))
}

fn placements(rules: &mut Rules, change: Edit<Placement>) -> bool {
    edit(&mut rules.maps, |_, map| any_of(map.placements.iter_mut().map(change)))
}

fn fires(rules: &mut Rules, change: Edit<Fire>) -> bool {
    edit(&mut rules.patterns.ops, |_, op| if let Op::Fire(it) = op { change(it) } else { false })
}

fn spawns(rules: &mut Rules, change: Edit<Spawn>) -> bool {
    edit(&mut rules.commands, |_, it| if let Command::Spawn(it) = it { change(it) } else { false })
}

fn pushes(rules: &mut Rules, change: Edit<Push>) -> bool {
    edit(&mut rules.commands, |_, command| match command {
        Command::Direct(_, Direction::Push(push)) => change(push),
        _ => false,
    })
}

fn rewards(rules: &mut Rules, change: Edit<Reward>) -> bool {
    actors(rules, &|actor| actor.pickup.as_mut().is_some_and(change))
        | edit(&mut rules.commands, |_, command| match command {
            Command::Reward(reward) => change(reward),
            _ => false,
        })
}

fn edit<T>(table: &mut Table<T>, change: impl Fn(Id<T>, &mut T) -> bool) -> bool {
    any_of((0..table.next_id().0).map(Id::new).map(|id| change(id, &mut table[id])))
}

/// Unlike `any`, it goes through them all.
fn any_of(changes: impl IntoIterator<Item = bool>) -> bool {
    changes.into_iter().filter(|&changed| changed).count() > 0
}

fn replace<T: Debug>(place: &mut T, value: T) -> bool {
    format!("{:?}", std::mem::replace(place, value)) != format!("{place:?}")
}

/// Whether it is of this variant, or of any if that is empty, with `detail` in its `Debug` text.
fn is(value: &impl Debug, kind: &str, detail: &str) -> bool {
    (kind.is_empty() || variant(value) == kind) && format!("{value:?}").contains(detail)
}

fn variant(value: &impl Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphanumeric).collect()
}
