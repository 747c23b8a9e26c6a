//! Swarm's lives, grafts, link, jelly, brood and bosses.

use crate::support::*;
use wingmate_sim::math::Fx;
use wingmate_sim::*;

const TARGET: &str = "{ spawn = 'blocker', x = 0.5, y = 0.4, health = 9000, dies_with_master = false, motion = { type = 'hold' } }";
const JELLY: &str = "{ spawn = 'jelly', x = 0.25, y = 0.4 }";

fn within(steps: &str) -> Game {
    Game::within("swarm", steps)
}

/// The whole game from `start`, in which hits cost nothing.
fn practising(start: &str) -> Game {
    Game::builtin("swarm").starting_at(start).set_up(|setup| setup.harmless = true)
}

/// What Ana's fire takes from `TARGET` in so many ticks.
fn damage(game: &mut Game, ticks: u32) -> u32 {
    let before = game.actor("blocker").health;
    before - game.hold(ANA, (0, 0), Buttons::FIRE).run(ticks).actor("blocker").health
}

/// Ana, who had no bomb left, has taken this graft in the second stage, and then earned 100 points.
fn grafted(graft: &str) -> Player {
    let steps = "{ wait = 5 }, 'graft', { wait = 10 }, { reward = { points = 100 } }";
    let Game { rules, world, .. } = Game::within_after("swarm", &["meadow"], steps);
    let take_if_offered = |seed| {
        let mut game = Game::begin(rules.clone(), Setup { seed, ..world.setup });
        game.run(40).player_mut(ANA).bombs = 0;
        let choice = &game.world.choices()[0];
        let options = &rules.prompts[choice.prompt].options;
        let mut offered = choice.offers.iter().map(|it| &options[usize::from(it.option)].text.text);
        let place = offered.position(|text| text == graft)?;
        Some(*game.choose(ANA, place).run(30).player(ANA))
    };
    (0..100).find_map(take_if_offered).expect("it is never offered")
}

fn has_wax(game: &Game, seat: Seat) -> bool {
    game.powers(seat).contains(&"Wax shield")
}

#[test]
fn a_wreck_comes_back_while_it_has_lives() {
    let mut game = within("{ wait = 150 }, { spawn = 'gnat', x = 0.5, y = 0.92 }");
    assert!(game.run(160).player(ANA).is_down());
    assert!(game.run(120).player(ANA).is_alive());
}

#[test]
fn a_bomb_clears_the_bullets_but_classic_has_no_bomb_and_no_link() {
    let mut game = within("{ call = 'curtain', with = { gap = 9 } }");
    assert!(!game.run(30).bullets().is_empty());
    assert!(game.hold(ANA, (0, 0), Buttons::BOMB).run(2).bullets().is_empty());

    let mut classic = Game::builtin("swarm").in_mode("classic").for_two();
    let ana = classic.run(5).player(ANA);
    assert_eq!((ana.bombs, ana.loadout.unwrap().link), (0, Fx::ZERO));
}

#[test]
fn linked_ships_fire_sparks_that_find_what_their_shots_miss() {
    let damage_with_ben_at = |x| {
        let mut game = within(TARGET).for_two();
        damage(game.run(1).place(ANA, 100, 714).place(BEN, x, 714), 200)
    };
    assert!(damage_with_ben_at(200) >= 5 && damage_with_ben_at(400) == 0);
}

#[test]
fn linked_ships_score_half_as_much_again() {
    let score_with_ben_at = |x| {
        let mut game = within("{ wait = 9 }, { reward = { points = 100 } }").for_two();
        game.run(1).place(ANA, 100, 714).place(BEN, x, 714).run(12).player(ANA).score
    };
    assert_eq!([200, 400].map(score_with_ben_at), [150, 100]);
}

#[test]
fn shot_jelly_arcs_over_to_a_teammate() {
    let mut game = within(JELLY).for_two();
    game.run(1).place(ANA, 128, 714).place(BEN, 400, 714).tap(ANA).run(140);
    let x = game.actor("jelly").position.x.to_f32();
    assert!((370.0..430.0).contains(&x), "{x}");
}

#[test]
fn three_passes_make_jelly_royal_which_shields_everyone_and_starts_a_frenzy() {
    let mut game = within(JELLY).for_two();
    game.run(1).place(ANA, 128, 714).place(BEN, 400, 714);
    game.hold(ANA, (0, 0), Buttons::FIRE).hold(BEN, (0, 0), Buttons::FIRE).run(500);
    assert!(has_wax(&game, ANA) && has_wax(&game, BEN) && game.variable("frenzy_ends") > 500.0);
}

#[test]
fn a_frenzy_doubles_the_rate_of_fire_and_ends() {
    let mut game = within(&format!("{TARGET}, {{ spawn = 'royal_jelly', x = 0.5, y = 0.93 }}"));
    damage(game.run(1), 80);
    let during = damage(&mut game, 160);
    assert_eq!((during, damage(game.run(400), 160)), (20, 10));
}

#[test]
fn jelly_that_one_ship_bounces_grows_in_worth_and_comes_home_but_is_never_royal() {
    let mut game = within(JELLY);
    game.run(1).place(ANA, 128, 714).hold(ANA, (0, 0), Buttons::FIRE);
    game.run_until(|game| has_wax(game, ANA));
    assert_eq!((game.player(ANA).score, game.variable("frenzy_ends")), (600, 0.0));
}

#[test]
fn a_power_up_that_is_kept_aloft_for_twenty_seconds_comes_home() {
    let mut game = within("{ spawn = 'singleshot', x = 0.5, y = 0.3 }");
    assert!(game.hold(ANA, (0, 0), Buttons::FIRE).run(1190).powers(ANA).is_empty());
    assert_eq!(game.run(200).powers(ANA), ["singleshot"]);
}

#[test]
fn each_player_takes_one_of_three_grafts() {
    let mut game = within("'graft'").for_two();
    let offers: Vec<_> = game.run(30).world.choices().iter().map(|it| it.offers.len()).collect();
    assert_eq!(offers, [3, 3]);
    game.tap(ANA).tap(BEN).run(5);
    for seat in [ANA, BEN] {
        let grafts = ["haste", "stingers", "mites", "needles", "glands", "smoker", "feelers"];
        assert!(grafts.iter().any(|graft| game.variable_in(Row::Player(seat), graft) > 0.0));
    }
}

#[test]
fn each_graft_to_the_gun_adds_to_its_damage() {
    let with =
        |graft| damage(within(&format!("{TARGET}, {{ set = {{ {graft} = 1 }} }}")).run(1), 400);
    let plain = with("greed");
    assert!(["haste", "stingers", "venom", "mites"].into_iter().all(|graft| with(graft) > plain));
}

#[test]
fn needles_pierce_feelers_link_from_afar_and_glands_shield_before_a_boss() {
    let screen = "{ spawn = 'pod', x = 0.5, y = 0.6, health = 9000, motion = { type = 'hold' } }";
    for has in [0, 1] {
        let grafts = format!("{{ set = {{ needles = {has}, feelers = {has}, glands = {has} }} }}");
        let mut game = within(&format!("{grafts}, {TARGET}, {screen}"));
        assert_eq!(damage(game.run(1), 100) > 0, has == 1);
        assert_eq!(game.player(ANA).loadout.unwrap().link, Fx::whole(130 + 60 * has));
        let mut game = within(&format!("{grafts}, {{ spawn = 'weaver', y = 0.1 }}"));
        assert_eq!(has_wax(game.run(5), ANA), has == 1);
    }
}

#[test]
fn a_smoker_makes_room_for_a_third_bomb_and_refills_them_all() {
    assert_eq!(["Quick wings", "Smoker"].map(|graft| grafted(graft).bombs), [0, 3]);
}

#[test]
fn a_sweet_tooth_scores_a_quarter_more() {
    assert_eq!(["Quick wings", "Sweet tooth"].map(|graft| grafted(graft).score), [100, 125]);
}

#[test]
fn a_chrysalis_is_one_more_life() {
    assert_eq!(["Quick wings", "Chrysalis"].map(|graft| grafted(graft).spare_lives()), [2, 3]);
}

#[test]
fn the_cellarers_charge_hurts_a_ship_and_not_the_cellarer() {
    let mut game = practising("cellars:Stampede");
    let health = game.run(300).actor("cellarer").health;
    game.run_until(|game| game.actor("cellarer").position.y > Fx::whole(600));
    let hits = game.place(ANA, 256, 714).player(ANA).hits;
    assert!(game.run(20).player(ANA).hits > hits && game.actor("cellarer").health == health);
}

#[test]
fn kicking_the_nest_gives_a_graft_and_brings_more_enemies() {
    let after = |kicks| {
        let mut game = within("{ set = { anger = 4 } }, 'dare', 'drifters'");
        game.run(30).hold(ANA, (0, kicks), Buttons::NONE).run(1).tap(ANA).run(30);
        let is_asked_again = !game.world.choices().is_empty();
        (is_asked_again, game.tap(ANA).run(10).actors("drifter").len())
    };
    let [quiet, kicked] = [0, 1].map(after);
    assert!(!quiet.0 && kicked.0 && kicked.1 > quiet.1, "{quiet:?} {kicked:?}");
}

#[test]
fn a_honeypot_drops_jelly_and_a_pod_hatches_gnats() {
    for (kind, left) in [("honeypot", "jelly"), ("pod", "gnat")] {
        let mut game = within(&format!(
            "{{ spawn = '{kind}', name = 'it', y = 0.2 }}, {{ wait = 2 }}, {{ end = 'explode', who = 'it' }}"
        ));
        assert!(!game.run(6).actors(left).is_empty(), "{kind}");
    }
}

#[test]
fn a_curtain_hits_a_ship_anywhere_but_in_its_gap() {
    let hits_at = |x| {
        let mut game = within("{ call = 'curtain', with = { gap = 5 } }");
        game.run(1).place(ANA, x, 714).run(260).player(ANA).hits
    };
    assert_eq!([100, 180, 300, 470].map(hits_at), [0, 0, 1, 1]);
}

#[test]
fn every_place_has_a_boss_that_its_parts_shield_in_a_phase_that_practice_can_start_at() {
    for (start, boss, part) in [
        ("meadow:Eyespots", "lamplighter", "eyespot"),
        ("silk:Egg Sacs", "weaver", "sac"),
        ("cellars:Wax Seals", "cellarer", "seal"),
        ("garden:Puffballs", "nurse", "puffball"),
        ("throne:Twin Sceptres", "queen", "sceptre"),
    ] {
        let mut game = practising(start);
        assert!(game.run(300).actors(part).len() >= 2 && game.actor(boss).is_shielded(), "{boss}");
    }
}

#[test]
fn the_game_is_won_after_the_queen() {
    let mut game = practising("throne:The Stolen Sun");
    game.run_until(|game| game.world.ending == Some(Ending::Won));
}

#[test]
fn endless_goes_on_past_the_queen() {
    let mut game = Game::builtin("swarm").in_mode("endless");
    let mut has_met_her = false;
    for _ in 0..3000 {
        game.tap(ANA).protect(ANA).run(20);
        has_met_her |= !game.actors("queen").is_empty();
        game.world.actors.clear();
        if game.world.wave > 20 {
            break;
        }
    }
    assert!(has_met_her && game.world.wave > 20 && game.world.ending.is_none());
}
