//! An outage that is mended within the hold costs neither the run, nor a seat, nor a ship.

use super::claims::Claims;
use crate::outcome::{Check, Outcome, Seen};
use wingmate_sim::{Player, Seat, Tick, World};

/// `held` are the seats that the party's token had a right to. `answer` has those that it was given.
pub fn check_admission(
    held: Option<&[Seat]>,
    players: usize,
    answer: Result<&Vec<Seat>, &String>,
    outcome: &mut Outcome,
) {
    outcome.see_if(answer.is_err(), Seen::Refusal);
    let Some(held) = held else { return };
    let is_fair = match answer {
        Ok(seats) => seats.starts_with(&held[..held.len().min(players)]),
        Err(_) => players > held.len(),
    };
    if !is_fair {
        outcome.fail(Check::LostShip, format!("the holder of {held:?} came back to {answer:?}"));
    }
}

/// For a `world` that the room has gone on from.
pub fn check_wait(world: &World, claims: &Claims, may_have_bots: bool, outcome: &mut Outcome) {
    let now = outcome.now;
    let here = claims.players().filter(|claim| claim.is_in_touch(now));
    let is_anyone_here = here.clone().next().is_some();
    let can_fly = |seat: Seat| world.player(seat).is_none_or(Player::can_fly);
    let may_go_on = match world.lost_in {
        Some(_) => is_anyone_here || world.choices().is_empty(),
        None if is_anyone_here && may_have_bots => true,
        None => here.flat_map(|claim| &claim.seats).any(|&seat| can_fly(seat)),
    };
    let is_awaited =
        |it: &&Player| claims.is_ship_held(it.seat, now) && (it.can_fly() || !is_anyone_here);
    if !may_go_on && let Some(Player { seat, .. }) = world.players.iter().find(is_awaited) {
        let detail =
            format!("tick {} didn't wait for {seat:?}, with nobody else to fly", world.tick);
        outcome.fail(Check::NoWait, detail);
    }
}

/// `world` is the result of the step from `tick`.
pub fn check_ships(tick: Tick, world: &World, claims: &mut Claims, outcome: &mut Outcome) {
    for seat in Seat::all() {
        let (now, ship) = (outcome.now, world.player(seat));
        if claims.is_ship_held(seat, now) && !ship.is_some_and(Player::is_on_team) {
            outcome.fail(Check::LostShip, format!("{seat:?} was given up at tick {tick}"));
        }
        let Some(claim) = claims.on_mut(seat) else { continue };
        let is_in_play = ship.is_some_and(|ship| ship.present);
        if is_in_play != claim.is_in_play(now, tick) {
            let how = if is_in_play { "in play too long" } else { "out of play too soon" };
            outcome.fail(Check::BlindTime, format!("{seat:?} is {how} at tick {tick}"));
        }
        if is_in_play && !claim.flown.contains(&seat) {
            claim.flown.push(seat);
        }
    }
}

/// For a party that has just been defeated.
pub fn check_defeat(world: &World, claims: &Claims, outcome: &mut Outcome) {
    let is_awaited = |it: &&Player| it.can_fly() && claims.is_ship_held(it.seat, outcome.now);
    if let Some(Player { seat, health, .. }) = world.players.iter().find(is_awaited) {
        let tick = world.tick;
        let detail = format!("defeat at tick {tick}, while {seat:?} was away with {health} health");
        outcome.fail(Check::LostRun, detail);
    }
}
