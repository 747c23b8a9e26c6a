//! The parts that came with pack format 1, as the compiled rules have them. That format is closed,
//! so nothing is ever added here.

use super::{Part, variant};
use std::fmt::Debug;
use wingmate_sim::math::Fx;
use wingmate_sim::rules::*;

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

pub fn parts() -> Vec<Part> {
    [steps(), patterns(), settings()].into_iter().flatten().collect()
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
    parts.push(Part::of_pattern_text(r#"type="horizontal""#.into(), r#"type="vertical""#));
    parts
}

/// A part for each field of a struct, which `$each` finds in the rules. A field is taken out by
/// giving it the value that is shown, or else its default. Those after `but` are covered elsewhere
/// here, can't be left out, or don't affect play.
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
        fields!(Fire in fires; launches, script, carried; but kind),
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
