//! Settles what each actor aims at and whom its parts shield, and fires allies' weapons.

use super::weapons;
use crate::events::Events;
use crate::math::{Angle, Vec2};
use crate::rules::{Rules, Target};
use crate::world::{Actor, Asker, World, index_of, named, nearest_living};
use arrayvec::ArrayVec;

/// Only the oldest so many are hunted.
const MOST_HUNTED: usize = 32;

pub fn update(world: &mut World, rules: &Rules, events: &mut Events) {
    if !rules.parts_in_use.relations {
        return;
    }
    let is_hunted = |it: &&Actor| rules.actors[it.kind].is_ally && it.health > 0 && !it.is_gone();
    let allies = world.actors.iter().filter(is_hunted).map(|ally| ally.position);
    let allies: ArrayVec<Vec2, MOST_HUNTED> = allies.take(MOST_HUNTED).collect();
    // A crowd mostly has one target, which is so looked up once.
    let mut last_named = None;
    for index in 0..world.actors.len() {
        let (actor, kind) = (&world.actors[index], &rules.actors[world.actors[index].kind]);
        let nearest = |other: Option<Vec2>| {
            allies
                .iter()
                .copied()
                .chain(other)
                .min_by_key(|&at| (at - actor.position).length_squared())
        };
        let target = match kind.target {
            Target::Players => actor.owner().and_then(|seat| world.player(seat)?.seen),
            Target::Allies => nearest(None),
            Target::Anyone => nearest(nearest_living(&world.players, actor.position)),
            Target::Enemies => {
                nearest_enemy(world, actor.position, rules, events).map(|it| it.position)
            }
            Target::Named(label) => {
                last_named.take_if(|(known, _)| *known != label);
                let find = || {
                    let actor = events
                        .may_search(world.actors.len(), rules)
                        .then(|| named(&world.actors, label, rules));
                    let actor = actor.flatten().map(|index| world.actors[index].position);
                    (label, actor.or_else(|| world.map(rules)?.marker(label)))
                };
                last_named.get_or_insert_with(find).1
            }
        };
        let actor = &mut world.actors[index];
        if target.is_some() || actor.relations.is_some() {
            let relations = actor.relations.get_or_insert_default();
            (relations.target, relations.is_shielded) = (target, false);
        }
        // A master is older than its parts, so it has had its turn.
        let master = actor.master.filter(|_| kind.shields_master && !actor.is_gone());
        if let Some(master) = master.and_then(|id| index_of(&world.actors, id)) {
            world.actors[master].relations.get_or_insert_default().is_shielded = true;
        }
        if kind.weapon.is_some() && world.cutscene.is_none() {
            fire(world, index, rules, events);
        }
    }
}

/// That shots can hurt.
pub fn nearest_enemy<'w>(
    world: &'w World,
    to: Vec2,
    rules: &Rules,
    events: &mut Events,
) -> Option<&'w Actor> {
    events.may_search(world.actors.len(), rules).then_some(())?;
    let enemies = world.actors.iter().filter(|actor| actor.is_vulnerable(rules));
    enemies.min_by_key(|actor| (actor.position - to).length_squared())
}

fn fire(world: &mut World, index: usize, rules: &Rules, events: &mut Events) {
    let actor = world.actors[index];
    let seat = actor.owner().or(world.present().next().map(|player| player.seat));
    let Some((id, seat)) =
        rules.actors[actor.kind].weapon.zip(seat).filter(|_| actor.on_screen && !actor.is_gone())
    else {
        return;
    };
    let asker = Asker::actor(&actor, Some(seat), world);
    let age = world.clock.since(actor.born);
    if let Some((id, weapon)) = weapons::if_due(id, age, asker, world, rules, events)
        && let Some(enemy) = nearest_enemy(world, actor.position, rules, events)
    {
        let (facing, random) =
            (Angle::of(enemy.position - actor.position), world.actors[index].random.fork());
        let mount =
            weapons::Mount { seat, at: actor.position, facing, drift: Vec2::ZERO, on_ship: None };
        weapons::launch(world, id, &weapon, mount, random, rules, events);
    }
}
