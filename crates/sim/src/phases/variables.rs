//! Setting variables.

use crate::events::Events;
use crate::math::Real;
use crate::rules::{Assignment, Expr, Holder, Rules, Variable};
use crate::world::{Asker, Row, Subject, World, index_of};
use alloc::vec::Vec;

/// Every value is worked out first. A player's variable is set for each of the team, unless
/// `asker` is about one of them. With `row`, they all go there.
pub fn assign(
    world: &mut World,
    assignments: &[Assignment],
    mut asker: Asker,
    row: Option<Row>,
    rules: &Rules,
    events: &mut Events,
) {
    let mut changes = Vec::new();
    for Assignment { whom, variable, value } in assignments {
        let variable = &rules.variables[*variable];
        let is_for_all = variable.holder == Holder::Player && asker.subject.player.is_none();
        let team = world.team().filter(|_| is_for_all).map(|player| Some(player.seat));
        for player in team.chain((!is_for_all).then_some(asker.subject.player)) {
            let subject = Subject { player, ..asker.subject };
            let situation = world.situation(subject, events.searched, rules);
            let row = row.or_else(|| situation.row(*whom, variable.holder));
            events.searched = situation.searched.get();
            let asker = Asker { subject, params: asker.params, random: asker.random.fork() };
            let value = world.working_out(asker, rules, &mut events.searched, |of| {
                within_bounds(of(value), variable, of)
            });
            changes.extend(row.map(|row| (variable, row, value)));
        }
    }
    if let Some(extras) = &mut world.extras {
        changes
            .into_iter()
            .for_each(|(variable, row, value)| extras.variables.set(variable, row, value));
    }
}

fn within_bounds(value: Real, variable: &Variable, mut of: impl FnMut(&Expr) -> Real) -> Real {
    let value = variable.most.as_ref().map_or(value, |most| value.min(of(most)));
    variable.least.as_ref().map_or(value, |least| value.max(of(least)))
}

/// An actor's variables last as long as it does, or any of its reactions.
pub fn forget_gone_actors(world: &mut World) {
    let Some(extras) = &mut world.extras else { return };
    let mut in_scripts = None;
    extras.variables.retain_actors(|id| {
        index_of(&world.actors, id).is_some() || {
            let owners = in_scripts.get_or_insert_with(|| {
                let mut owners: Vec<_> = world.runners.iter().filter_map(|it| it.actor()).collect();
                owners.sort_unstable();
                owners
            });
            owners.binary_search(&id).is_ok()
        }
    });
}
