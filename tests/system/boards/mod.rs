//! Signed runs, players' keys and leaderboards.

mod database;
mod keys;
mod moderating;
mod serving;
mod signing;

use crate::support::*;
use std::sync::Arc;
use wingmate_boards::day_secret;
use wingmate_protocol::{KeyPair, KeyProof, Party, Secret};
use wingmate_replay::Day;
use wingmate_room::{RoomConfig, Signer};
use wingmate_sim::Controls;

const TODAY: Day = Day(20_822);

/// Two stages, and a win with 700 points.
fn sprint(seconds: u32) -> String {
    format!(
        "title = 'Sprint'\nplay = ['out', 'back']
        stages.out.steps = [{{ reward = {{ points = 200 }} }}, {{ wait = 30 }}]
        stages.back.steps = [{{ reward = {{ points = 500 }} }}, {{ wait = '{seconds}s' }}]"
    )
}

fn key(number: u8) -> KeyPair {
    KeyPair::from_secret([number; 32])
}

fn servers_key() -> KeyPair {
    key(255)
}

fn person(name: &str, key: &KeyPair) -> Party {
    let party = party(&[name]);
    let proof = Some(KeyProof::new(key, servers_key().fingerprint(), party.token));
    Party { bot: false, proof, ..party }
}

/// A room of a server with boards, at noon. Its daily secret is `Secret::NONE`.
fn ranked_room(seconds: u32, key: KeyPair) -> RoomConfig {
    RoomConfig {
        signer: Some(Signer { key: key.into(), opened: (2 * i64::from(TODAY.0) + 1) * 43_200_000 }),
        boards: Some(Arc::new(|day| Some(day_secret(Secret::NONE, day)))),
        keeps_seed: false,
        start_with: None,
        ..room_config(pack_with(&sprint(seconds)))
    }
}

/// They are ready, and press no key.
fn enter(config: RoomConfig, party: Party) -> Scenario {
    let mut game = Scenario::new(config, 20);
    game.join_as(party);
    game.clients[0].controls = Some(Controls::default());
    game
}

fn play_out(game: &mut Scenario) -> Vec<u8> {
    let ended = game.runs.len();
    assert!((0..200).any(|_| game.run_for(0.25).runs.len() > ended), "the run doesn't end");
    std::mem::take(&mut game.replay)
}

fn signed_run(party: Party) -> Vec<u8> {
    play_out(&mut enter(ranked_room(1, servers_key()), party))
}
