//! Puts prompts to players, and takes their answers.

use crate::events::{Event, Events};
use crate::input::{Buttons, Seat};
use crate::math::{Fx, Random};
use crate::rules::{Id, MAX_OFFERS, Prompt, PromptOption, Rules};
use crate::time::{TICKS_PER_SECOND, Tick};
use crate::world::{Asker, Ballot, Choice, Offer, Player, READY, Waiting, World};
use alloc::vec::Vec;

/// How long a vote stays open after its first ballot.
const VOTE_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// How long one player may keep the others waiting, unless the prompt has a time of its own.
const CHOOSING_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// What the script at `index` offers now. `None` if nothing could be chosen.
pub fn draw_up(
    world: &World,
    index: usize,
    id: Id<Prompt>,
    pick: Option<u32>,
    mut random: Random,
    rules: &Rules,
    events: &mut Events,
) -> Option<Choice> {
    let (prompt, runner) = (&rules.prompts[id], &world.runners[index]);
    let mut asker = Asker::script(runner, random.fork());
    let chooser = match prompt.is_vote {
        true => None,
        false => Some(world.situation(asker.subject, 0, rules).player()?.seat),
    };
    asker.subject.player = chooser.or(asker.subject.player);
    let (values, mut offers) = world.working_out(asker, rules, &mut events.searched, |value| {
        let values: Vec<_> = prompt.text.values.iter().map(&mut *value).collect();
        let offer = |(option, it): (u8, &PromptOption)| {
            it.condition.holds(&mut *value).then(|| Offer {
                option,
                is_enabled: it.needs.holds(&mut *value),
                values: it.text.values.iter().chain(&it.about.values).map(&mut *value).collect(),
            })
        };
        (values, (0..).zip(&prompt.options).filter_map(offer).collect::<Vec<_>>())
    });
    while offers.len() > pick.map_or(usize::MAX, |pick| pick as usize) {
        offers.remove(random.below(offers.len() as u32) as usize);
    }
    offers.truncate(MAX_OFFERS);

    // Someone who is asked again finds their cursor where they left it.
    let last = runner.locals.as_ref().and_then(|locals| locals.last_choice);
    let cursor = offers.iter().position(|offer| last == Some((id, offer.option)));
    let first = offers.iter().position(|offer| offer.is_enabled)?;
    let cursor = cursor.unwrap_or(first) as u8;
    let voters = world.present().filter(|player| chooser.is_none_or(|seat| seat == player.seat));
    let ballots =
        voters.map(|it| Ballot { seat: it.seat, cursor, is_cast: false, tilt: tilt_of(it) });
    let keeps_others_waiting = chooser.is_some() && world.present().count() > 1;
    Some(Choice {
        prompt: id,
        chooser,
        values,
        offers,
        ballots: ballots.collect(),
        began: world.tick,
        deadline: keeps_others_waiting.then(|| world.tick.plus(CHOOSING_TICKS)),
    })
}

fn tilt_of(player: &Player) -> i8 {
    let stick = player.controls.stick.vector();
    let along = if stick.y.abs() >= stick.x.abs() { stick.y } else { stick.x };
    if along.abs() > Fx::HALF { along.0.signum() as i8 } else { 0 }
}

pub fn take_votes(world: &mut World, rules: &Rules, events: &mut Events) {
    if world.cutscene.is_some() || !world.choices().is_empty() {
        settle_choices(world, rules, events);
    }
}

#[inline(never)]
fn settle_choices(world: &mut World, rules: &Rules, events: &mut Events) {
    let Some(extras) = &mut world.extras else { return };
    let (runners, now) = (&mut world.runners, world.tick);
    extras
        .choices
        .retain(|it| runners.iter().any(|runner| runner.waiting == Waiting::ForChoice(it.chooser)));
    if extras.choices.is_empty() {
        let waiting = runners.iter_mut().filter(|runner| runner.waiting == Waiting::ForAnswers);
        return waiting.for_each(|runner| runner.waiting = READY);
    }
    extras.choices.retain_mut(|choice| {
        seat_voters(choice, &world.players);
        for player in &world.players {
            vote(choice, player, now, events);
        }
        let is_over = choice.ballots.iter().all(|it| it.is_cast)
            || choice.deadline.is_some_and(|it| it <= now);
        let asking = runners.iter_mut().find(|it| it.waiting == Waiting::ForChoice(choice.chooser));
        if let Some(runner) = asking.filter(|_| is_over) {
            let (prompt, option) = (&rules.prompts[choice.prompt], outcome(choice, rules));
            runner.next =
                option.map_or(prompt.past, |option| prompt.options[usize::from(option)].script);
            runner.waiting = READY;
            runner.locals_mut().last_choice = option.map(|option| (choice.prompt, option));
        }
        !is_over
    });
    world.players.iter_mut().for_each(|player| player.pressed = Buttons::NONE);
}

/// Those who leave lose their say, and in a vote those who come get one.
fn seat_voters(choice: &mut Choice, players: &[Player]) {
    let is_present = |seat: Seat| players.iter().any(|it| it.seat == seat && it.present);
    choice.ballots.retain(|ballot| is_present(ballot.seat));
    for seat in Seat::all().filter(|&seat| choice.chooser.is_none() && is_present(seat)) {
        if let Err(place) = choice.ballots.binary_search_by_key(&seat, |ballot| ballot.seat) {
            choice.ballots.insert(place, Ballot { seat, cursor: 0, is_cast: false, tilt: 0 });
        }
    }
}

fn vote(choice: &mut Choice, player: &Player, now: Tick, events: &mut Events) {
    let (seat, tilt, is_open) = (player.seat, tilt_of(player), choice.takes_presses(now));
    let Some(ballot) = choice.ballots.iter_mut().find(|it| it.seat == seat && !it.is_cast) else {
        return;
    };
    let has_moved = core::mem::replace(&mut ballot.tilt, tilt) != tilt && tilt != 0;
    if !is_open {
        return;
    }
    if has_moved {
        let cursor = i32::from(ballot.cursor) + i32::from(tilt);
        ballot.cursor = cursor.rem_euclid(choice.offers.len() as i32) as u8;
        events.push(Event::CursorMoved { seat });
    }
    if player.pressed.has(Buttons::FIRE) && choice.offers[usize::from(ballot.cursor)].is_enabled {
        ballot.is_cast = true;
        let closes = now.plus(VOTE_TICKS);
        choice.deadline = Some(choice.deadline.map_or(closes, |deadline| deadline.min(closes)));
        events.push(Event::Chose { seat });
    }
}

/// The option with the most ballots; of equals, that of the lowest seat. With none, the default.
fn outcome(choice: &Choice, rules: &Rules) -> Option<u8> {
    let cast = choice.ballots.iter().filter(|ballot| ballot.is_cast);
    let support =
        |ballot: &&Ballot| cast.clone().filter(|other| other.cursor == ballot.cursor).count();
    let winner =
        cast.clone().rev().max_by_key(support).map(|it| &choice.offers[usize::from(it.cursor)]);
    let options = &rules.prompts[choice.prompt].options;
    let is_default =
        |offer: &&Offer| offer.is_enabled && options[usize::from(offer.option)].is_default;
    winner.or_else(|| choice.offers.iter().find(is_default)).map(|offer| offer.option)
}
