//! Sortie's campaign: lives, the formation shot, refits, new aliens, missions and capital ships.

use crate::support::*;
use wingmate_content::find_start;
use wingmate_sim::*;

const PARKED: &str = "guns = [], motion = { type = 'hold' }";
const TARGET: &str =
    "{ spawn = 'lancer', x = 0.5, y = 0.2, health = 9000, guns = [], motion = { type = 'hold' } }";

fn within(steps: &str) -> Game {
    Game::within("sortie", steps)
}

fn starting_at(from: &str) -> Game {
    let mut game = Game::builtin("sortie").starting_at(from);
    game.run(1).protect(ANA);
    game
}

fn destroy(game: &mut Game, kind: &str) {
    game.actor_mut(game.actor(kind).id).health = 1;
    game.shoot(game.actor(kind));
}

fn damage_to(game: &Game, kind: &str) -> u32 {
    game.actor(kind).full_health - game.actor(kind).health
}

/// Ana holds fire under the middle of the field, with Ben so far to her side.
fn in_formation(steps: &str, apart: i32, bens_buttons: Buttons) -> Game {
    let mut game = within(steps).for_two();
    game.run(1).place(ANA, 300, 700).place(BEN, 300 + apart, 700);
    game.hold(ANA, (0, 0), Buttons::FIRE).hold(BEN, (0, 0), bens_buttons);
    game
}

fn until_the_shot(game: &mut Game) -> u32 {
    game.run_until(|game| game.variable("mission_lances") == 1.0)
}

#[test]
fn a_ship_takes_two_hits_and_a_pilot_has_three_lives_before_a_continue_is_offered() {
    let mut game = within("{ spawn = 'lancer', x = 0.5, y = 0.5, motion = { type = 'hold' } }");
    game.run_until(|game| game.world.ending.is_some() || !game.world.choices().is_empty());
    assert_eq!((game.player(ANA).hits, game.world.ending), (6, None));
}

#[test]
fn linked_ships_fire_a_formation_shot_only_if_both_hold_fire() {
    let cases = [(90, Buttons::FIRE), (90, Buttons::NONE), (200, Buttons::FIRE)];
    let [together, idle, apart] = cases
        .map(|(gap, buttons)| damage_to(in_formation(TARGET, gap, buttons).run(330), "lancer"));
    assert!(together > 2 * apart && idle == apart, "{together} {idle} {apart}");
}

#[test]
fn a_formation_shot_goes_through_a_plate_that_stops_cannon_fire_and_scores_double() {
    let steps = format!("{{ spawn = 'aegis', x = 0.5, y = 0.2, {PARKED} }}");
    let mut game = in_formation(&steps, 90, Buttons::FIRE);
    until_the_shot(&mut game);
    assert_eq!(damage_to(&game, "aegis"), 0);
    game.actor_mut(game.actor("plate").id).health = 9000;
    assert!(game.run(60).actors("aegis").is_empty());
    assert_eq!(game.player(ANA).score, 2);
}

#[test]
fn a_formation_shot_burns_up_the_bullets_near_its_ships() {
    let gun = "guns = { form = 'fan', bullet = 'bolt', every = 2, offset = [-40, 0] }";
    let mut game = in_formation(&TARGET.replace("guns = []", gun), 90, Buttons::FIRE);
    let beside_ana = |game: &Game| {
        game.bullets().iter().any(|bullet| (bullet.position.y.to_f32() - 690.0).abs() < 30.0)
    };
    until_the_shot(&mut game);
    assert!(beside_ana(&game) && !beside_ana(game.run(50)));
}

#[test]
fn someone_alone_has_a_wingman_who_charges_more_slowly_and_leaves_when_a_friend_comes() {
    let mut game = within(&format!("{{ repeat = 3, steps = {{ wave = true }} }}, {TARGET}"));
    let alone = until_the_shot(game.run(1).hold(ANA, (0, 0), Buttons::FIRE));
    assert!(2 * alone > 3 * until_the_shot(&mut in_formation(TARGET, 90, Buttons::FIRE)));
    assert!(game.send(Change::Join(BEN)).run(3).actors("wingman").is_empty());
}

#[test]
fn each_pilot_chooses_one_of_three_refits() {
    let mut game = within("{ wait = 2 }, 'refit'").for_two();
    let offers: Vec<usize> =
        game.run(40).world.choices().iter().map(|choice| choice.offers.len()).collect();
    assert_eq!(offers, [3, 3]);
    let fitted = |game: &Game, seat| -> f64 {
        "cannon racks armour loader flankers piercing thrusters bays"
            .split(' ')
            .map(|name| game.variable_in(Row::Player(seat), name))
            .sum()
    };
    game.tap(ANA).tap(BEN).run(5);
    assert_eq!([fitted(&game, ANA), fitted(&game, BEN)], [1.0, 1.0]);
}

#[test]
fn every_gun_refit_deals_more_damage() {
    let damage_with = |refit: &str| {
        let wall = "{ spawn = 'lancer', x = 0.5, y = 0.6, box = [500, 20], count = 2, shift = [0, -0.1], health = 9000";
        let mut game = within(&format!("{{ add = {{ {refit} = 1 }} }}, {wall}, {PARKED} }}"));
        game.run(1).hold(ANA, (0, 0), Buttons::FIRE).run(300);
        game.actors("lancer").iter().map(|it| it.full_health - it.health).sum::<u32>()
    };
    let plain = damage_with("armour");
    for refit in ["cannon", "loader", "racks", "flankers", "piercing"] {
        assert!(damage_with(refit) > plain, "{refit}");
    }
}

#[test]
fn a_cluster_breaks_into_mites_a_minelayer_lays_mines_and_a_marksman_fires_a_laser() {
    let mut game = within("{ spawn = 'cluster', y = 0.2 }, 'minelayers', 'marksmen'");
    destroy(game.run(1).protect(ANA), "cluster");
    assert_eq!(game.run(1).actors("mite").len(), 5);
    assert!(game.run(200).actors("mine").len() > 3);
    game.run_until(|game| !game.world.lasers().is_empty());
}

#[test]
fn a_capital_ship_is_shielded_until_its_turrets_are_shot_off() {
    let mut game = starting_at("picket:Broadside");
    game.run_until(|game| game.actors("battery").len() == 4);
    for _ in 0..4 {
        assert_eq!(damage_to(game.shoot(game.actor("halberd")), "halberd"), 0);
        destroy(&mut game, "battery");
    }
    let halberd = game.run(1).actor("halberd");
    assert_eq!(damage_to(game.shoot(halberd), "halberd"), 1);
}

#[test]
fn a_launchers_magazine_takes_a_fifth_of_the_boss_along() {
    let mut game = starting_at("picket:Torpedo Run");
    game.run_until(|game| !game.actors("torpedo").is_empty());
    destroy(&mut game, "launcher");
    assert_eq!(damage_to(game.run(1), "halberd"), game.actor("halberd").full_health / 5);
}

#[test]
fn practice_lists_the_phases_of_five_bosses() {
    let rules = Game::builtin("sortie").rules;
    let phases = |stage| {
        (1..9).take_while(|phase| find_start(&rules, &format!("{stage}:{phase}")).is_ok()).count()
    };
    assert_eq!(["picket", "cloud_tops", "rings", "shipyard", "gate"].map(phases), [2, 3, 3, 3, 4]);
}

#[test]
fn the_party_votes_for_an_escort_or_a_raid() {
    let flown = [0, 1].map(|down| {
        let mut game = starting_at("rings");
        game.run(30).hold(ANA, (0, down), Buttons::NONE).run(1).tap(ANA).run(30);
        (game.actors("transport").len(), game.actors("tank").len())
    });
    assert_eq!(flown, [(3, 0), (0, 2)]);
}

#[test]
fn two_transports_brought_through_earn_a_life() {
    let [one, two] = [1, 2].map(|count| {
        let convoy = format!("{{ spawn = 'transport', y = 0.5, count = {count} }}");
        within(&format!("{convoy}, {{ wait = 2 }}, 'convoy_home'")).run(9).player(ANA).spare_lives()
    });
    assert_eq!(two, one + 1);
}

#[test]
fn the_fourteenth_fuel_tank_earns_a_refit() {
    let is_offered = [12, 13].map(|before| {
        let raid = "{ spawn = 'platform', y = 0.3 }, { wait = 9 }, 'raid_over'";
        let mut game = within(&format!("{{ set = {{ tanks = {before} }} }}, {raid}"));
        destroy(game.run(2), "tank");
        !game.run(150).world.choices().is_empty()
    });
    assert_eq!(is_offered, [false, true]);
}

#[test]
fn beating_the_flagship_wins_the_campaign() {
    let mut game = starting_at("gate:Meltdown");
    game.run_until(|game| game.actor("sovereign").fight.is_some());
    destroy(&mut game, "sovereign");
    game.run_until(|game| game.world.ending.is_some());
    assert_eq!(game.world.ending, Some(Ending::Won));
}

#[test]
fn long_patrols_aliens_grow_tougher_with_the_waves() {
    let [early, late] = [0, 20].map(|wave| {
        let mut game = Game::builtin("sortie").in_mode("endless");
        game.world.wave = wave;
        game.run(1).protect(ANA).run(400);
        game.world.actors.iter().map(|actor| actor.full_health).sum::<u32>()
    });
    assert!(late > 2 * early, "{early} {late}");
}
