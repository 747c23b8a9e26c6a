//! A bad connection neither loses a run nor helps one.

use super::assert_all_agree;
use crate::support::*;
use wingmate_protocol::{Party, Wait};
use wingmate_replay::{Playback, verify};
use wingmate_room::RoomConfig;
use wingmate_sim::*;
use wingmate_tests::{Conditions, Pilot, Rig};

const STILL: Controls = Controls { stick: Stick::CENTRED, buttons: Buttons::NONE };

fn hold(x: i32, y: i32) -> Option<Controls> {
    Some(Controls { stick: Stick::toward(x, y), ..STILL })
}

fn pack(rules: &str, steps: &str) -> RoomConfig {
    let manifest = format!("{HEAD}{rules}\nstages.test.steps = [{steps}, {{ wait = '3600s' }}]");
    room_config(pack_of(&manifest))
}

/// A pit covers the top of the field, and is the only danger.
fn beside_a_pit() -> RoomConfig {
    let pit = "actors.pit = { box = [2000, 100], health = 'none', touch_damage = 1000, motion = { type = 'hold' } }";
    pack(pit, "{ spawn = 'pit', x = 0.5, y = 0.05 }")
}

/// Any ship that isn't safe is hit twice a second, for nothing.
fn in_acid() -> RoomConfig {
    let rules = "ship = { safe_after_hit = 30, weapon = { every = 1 } }
        actors.acid = { radius = 1000, health = 'none', motion = { type = 'hold' } }";
    let mut config = pack(rules, "{ spawn = 'acid', x = 0.5, y = 0.5 }");
    config.setup.harmless = true;
    config
}

fn start<const N: usize>(config: RoomConfig, names: [&str; N]) -> (Scenario, [usize; N]) {
    let mut game = Scenario::new(RoomConfig { start_with: Some(N as u8), ..config }, 60);
    let clients = names.map(|name| game.join(&[name]));
    game.clients.iter_mut().for_each(|client| client.controls = Some(STILL));
    game.run_for(3.0);
    (game, clients)
}

fn crash_into_the_pit(game: &mut Scenario, client: usize) {
    game.clients[client].controls = hold(0, -1);
    let seat = game.run_for(3.0).clients[client].session.seats()[0];
    assert!(game.confirmed(client).player(seat).unwrap().is_down());
}

fn wait_seen_by(game: &Scenario, client: usize) -> Option<(Vec<Seat>, u8)> {
    let Wait { seats, seconds_left } = game.clients[client].session.status().wait?;
    Some((seats.iter().collect(), seconds_left))
}

/// The link passes 0.25 s in each 1.85 s.
fn switch_lag(game: &mut Scenario, client: usize, times: u32) {
    for _ in 0..times {
        game.clients[client].is_unplugged = true;
        game.run_for(1.6).clients[client].is_unplugged = false;
        game.run_for(0.25);
    }
}

#[test]
fn the_run_waits_for_the_last_living_player_and_says_for_whom_and_how_long() {
    for seconds in [2.0, 30.0] {
        let (mut game, [ana, ben]) = start(beside_a_pit(), ["Ana", "Ben"]);
        crash_into_the_pit(&mut game, ana);
        game.clients[ben].is_unplugged = true;
        let stopped_at = game.run_for(0.5).server_tick();
        assert_eq!(game.run_for(seconds).server_tick(), stopped_at);
        assert_eq!(wait_seen_by(&game, ana), Some((vec![BEN], 60 - seconds as u8)));
        assert!(game.clients[ben].session.is_cut_off());

        game.clients[ben].is_unplugged = false;
        assert_eq!(game.run_for(0.6).clients[ben].session.countdown(), 2);
        assert!(game.run_for(4.0).server_tick() > stopped_at + 120);
        assert!(game.runs.is_empty() && wait_seen_by(&game, ana).is_none());
        assert!(
            game.clients[ben].session.lead() < 12 && game.clients[ben].session.countdown() == 0
        );
        assert_all_agree(&mut game, &[ana, ben]);
        assert_eq!(verify(&game.replay[..]).drop_outs, 0);
    }
}

#[test]
fn the_last_ship_flies_through_a_blip_just_as_its_screen_showed() {
    let (mut game, [ana]) = start(beside_a_pit(), ["Ana"]);
    game.clients[ana].controls = hold(0, -1);
    game.run_for(0.2).clients[ana].is_unplugged = true;
    // Had the run gone on with what it last heard, she would be in the pit.
    game.run_for(0.4).clients[ana].controls = hold(1, 0);
    game.run_for(0.3).clients[ana].controls = Some(STILL);
    let shown = game.run_for(1.3).clients[ana].session.view().unwrap().0.players[0].position;
    game.clients[ana].is_unplugged = false;
    assert_eq!(game.run_for(5.0).confirmed(ana).players[0].position, shown);
    assert!(game.runs.is_empty());
}

#[test]
fn it_waits_too_for_someone_who_is_heard_but_cant_hear() {
    let (mut game, [ana]) = start(beside_a_pit(), ["Ana"]);
    game.clients[ana].is_deaf = true;
    let stopped_at = game.run_for(3.0).server_tick();
    assert_eq!(game.run_for(5.0).server_tick(), stopped_at);
    game.clients[ana].is_deaf = false;
    assert!(game.run_for(4.0).server_tick() > stopped_at + 60);
}

#[test]
fn when_the_hosts_line_blips_and_a_wreck_is_heard_first_nobody_is_taken_out_of_play() {
    let (mut game, [ana, ben, cy]) = start(beside_a_pit(), ["Ana", "Ben", "Cy"]);
    crash_into_the_pit(&mut game, ana);
    game.clients.iter_mut().for_each(|client| client.is_unplugged = true);
    game.run_for(3.0);
    for client in [ana, ben, cy] {
        game.clients[client].is_unplugged = false;
        game.run_for(0.3);
    }
    assert!(game.run_for(5.0).runs.is_empty());
    assert_all_agree(&mut game, &[ana, ben, cy]);
    assert_eq!(verify(&game.replay[..]).drop_outs, 0);
}

#[test]
fn a_run_isnt_lost_when_its_last_ship_falls_while_a_living_one_is_away() {
    let (mut game, [ana, ben]) = start(beside_a_pit(), ["Ana", "Ben"]);
    game.disconnect(ben, false);
    game.run_for(2.0);
    crash_into_the_pit(&mut game, ana);
    assert_eq!(wait_seen_by(game.run_for(5.5), ana), Some((vec![BEN], 50)));
    game.connect(ben);
    assert!(game.run_for(5.0).confirmed(ana).player(BEN).unwrap().is_alive());
    assert_all_agree(&mut game, &[ana, ben]);
}

#[test]
fn it_is_lost_once_the_last_living_player_has_left_or_their_minute_is_up() {
    for how in ["leaves", "is cut", "hangs"] {
        let (mut game, [ana, ben]) = start(beside_a_pit(), ["Ana", "Ben"]);
        crash_into_the_pit(&mut game, ana);
        match how {
            "hangs" => game.clients[ben].is_unplugged = true,
            _ => game.disconnect(ben, how == "leaves"),
        }
        assert!(how == "leaves" || game.run_for(59.0).runs.is_empty(), "{how}");
        assert_eq!(game.run_for(1.5).runs[0].ending, Some(Ending::Lost), "{how}");
    }
}

#[test]
fn a_lag_switch_spares_a_lone_ship_no_hit() {
    let (mut game, [ana]) = start(in_acid(), ["Ana"]);
    switch_lag(&mut game, ana, 60);
    let world = game.run_for(4.0).confirmed(ana);
    assert!(world.tick.0 > 300, "{}", world.tick);
    assert_eq!(world.players[0].hits, (world.clock.0 - 120).div_ceil(30));
}

#[test]
fn in_a_team_it_earns_one_shield_and_the_run_isnt_ranked() {
    let (mut game, [ana, ben]) = start(in_acid(), ["Ana", "Ben"]);
    switch_lag(&mut game, ben, 28);
    let [anas, bens] = [ANA, BEN].map(|seat| game.confirmed(ana).player(seat).unwrap().hits);
    assert!(anas > 100 && bens * 10 >= anas * 8, "{bens} hits against {anas}");
    game.finish();
    let report = verify(&game.replay[..]);
    assert!(report.drop_outs > 20, "{}", report.drop_outs);
    assert_has(&report.refusals.join("; "), "seat 2 dropped out and came back");
}

#[test]
fn an_honest_return_is_safe_for_two_seconds_each_time_and_writes_nothing_that_ranking_refuses() {
    let (mut game, [ana, ben]) = start(in_acid(), ["Ana", "Ben"]);
    for _ in 0..2 {
        game.run_for(10.0).clients[ben].is_unplugged = true;
        let hits = |game: &Scenario| game.confirmed(ana).player(BEN).unwrap().hits;
        let before = hits(game.run_for(4.0));
        game.clients[ben].is_unplugged = false;
        assert_eq!(hits(game.run_for(2.0)), before);
        assert!(hits(game.run_for(0.5)) > before);
    }
    game.finish();
    let report = verify(&game.replay[..]);
    assert_eq!(report.refusals, ["no release shipped its rules", "a bot played", "it is practice"]);
}

#[test]
fn connecting_again_takes_no_ship_out_of_harms_way() {
    let (mut game, [_, ben]) = start(in_acid(), ["Ana", "Ben"]);
    for _ in 0..10 {
        game.run_for(0.5).connect(ben);
    }
    game.finish();
    assert_eq!(verify(&game.replay[..]).drop_outs, 0);
}

#[test]
fn after_a_crash_the_same_token_gets_the_same_ship_however_many_are_now_at_its_screen() {
    let mut game = Scenario::new(RoomConfig { start_with: Some(3), ..in_acid() }, 60);
    let [ana, ben] = [game.join(&["Ana"]), game.join(&["Ben", "Cy"])];
    game.run_for(5.0).clients[ben].is_unplugged = true;
    let hits = game.run_for(2.0).confirmed(ana).player(BEN).unwrap().hits;
    let party = Party { names: vec!["Ben".into()], ..game.clients[ben].party.clone() };
    let again = game.join_as(party);
    let world = game.run_for(1.0).confirmed(again);
    assert_eq!(world.team().map(|player| player.seat).collect::<Vec<_>>(), [ANA, BEN]);
    assert!(world.players.len() == 3 && hits > 5 && world.player(BEN).unwrap().hits == hits);
}

#[test]
fn leaving_and_coming_back_under_another_name_gives_no_fresh_ship() {
    let (mut game, [ana, ben]) = start(beside_a_pit(), ["Ana", "Ben"]);
    crash_into_the_pit(&mut game, ben);
    game.disconnect(ben, true);
    game.run_for(1.0).join(&["Not Ben"]);
    let world = game.run_for(1.0).confirmed(ana);
    assert!(world.players.len() == 2 && world.player(BEN).unwrap().is_down());
}

#[test]
fn over_quic_a_lone_player_on_a_bad_line_comes_through_any_outage_with_no_late_input() {
    for seconds in [0.5, 2.0, 7.0, 20.0] {
        let mut rig = Rig::new(beside_a_pit(), 1);
        rig.join(Some(Pilot::Holding(STILL)), Conditions::bad());
        let before = rig.run_for(5.0).clients[0].confirmed().tick;
        rig.set_outage(0, true).run_for(0.6).clients[0]
            .hand_over_to(Pilot::Holding(hold(1, 0).unwrap()));
        rig.run_for(seconds).set_outage(0, false);
        rig.run_until(8.0, |rig| rig.clients[0].confirmed().tick.since(before) > 150);
        assert!(rig.run_for(3.0).clients[0].session.lead() < 20);
        let outcome = rig.finish();
        assert_eq!((outcome.desyncs, outcome.late_inputs), (0, 0), "after {seconds} s");
    }
}

#[test]
fn whatever_befalls_a_room_ranking_never_finds_an_input_that_no_room_writes() {
    let mut kinds = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let (mut game, _) = start(in_acid(), ["Ana", "Ben"]);
        let mut random = math::Random::seeded(seed);
        for _ in 0..40 {
            let client = 1 + random.below(game.clients.len() as u32 - 1) as usize;
            match random.below(8) {
                0 if game.clients.len() < 7 => _ = game.join(&["Cy"]),
                1 => game.disconnect(client, random.below(2) == 0),
                2 | 3 => game.connect(client),
                4 => game.clients[0].is_unplugged ^= true,
                5 => game.clients[0].session.set_bots(random.below(2) as u8),
                _ => game.clients[client].is_unplugged ^= true,
            }
            game.run_for(f64::from(random.below(40)) / 10.0);
        }
        game.finish();
        let refusals = verify(&game.replay[..]).refusals.join("; ");
        assert!(!refusals.contains("no room writes"), "seed {seed}: {refusals}");
        let mut playback = Playback::open(&game.replay[..]).unwrap();
        while playback.advance().is_ok() {
            kinds.extend(playback.input.changes().iter().map(|&it| <[u8; 3]>::from(it)[0] >> 4));
        }
    }
    assert!((0..6).all(|kind| kinds.contains(&kind)), "only these kinds were written: {kinds:?}");
}
