//! Choices, for one player or by the party's vote.

use crate::support::*;
use wingmate_sim::*;

const RULES: &str = "variables = { road = 0, gold = 25, perk = { of = 'player' } }";
const FORK: &str = "ask = 'Which way?', options = [
    { text = 'Left', steps = { set = { road = 1 } } },
    { text = 'Hidden', if = 'gold > 99', steps = { set = { road = 9 } } },
    { text = 'Right', default = true, steps = { set = { road = 2 } } },
]";

/// With the prompt open, and past the moment in which it ignores presses.
fn asking(steps: &str, players: usize) -> Game {
    let mut game = Game::in_format_2(RULES, steps);
    Seat::ALL[1..players].iter().for_each(|&seat| _ = game.send(Change::Join(seat)));
    game.run(30);
    game
}

#[test]
fn the_most_votes_win_and_the_fight_waits_for_them() {
    let mut game = asking(&format!("{{ {FORK} }}"), 3);
    let stopped_at = game.world.clock;
    game.choose(ANA, 0);
    game.choose(BEN, 1);
    assert_eq!((game.variable("road"), game.world.clock), (0.0, stopped_at));
    game.choose(Seat::ALL[2], 1);
    assert_eq!((game.variable("road"), game.world.cutscene), (2.0, None));
}

#[test]
fn a_vote_closes_ten_seconds_after_its_first_ballot() {
    let mut game = asking(&format!("{{ {FORK} }}"), 2);
    assert_eq!(game.run(3000).world.choices().len(), 1);
    game.choose(BEN, 0);
    assert_eq!([590, 10].map(|ticks| game.run(ticks).variable("road")), [0.0, 1.0]);
}

#[test]
fn someone_who_leaves_holds_up_no_vote() {
    let mut game = asking(&format!("{{ {FORK} }}"), 2);
    game.choose(ANA, 0);
    assert_eq!(game.send(Change::Leave(BEN)).run(2).variable("road"), 1.0);
}

#[test]
fn the_default_is_taken_when_time_is_up_and_an_early_press_chooses_nothing() {
    let mut game = Game::in_format_2(RULES, &format!("{{ time = 60, {FORK} }}"));
    assert_eq!(
        [game.run(5).tap(ANA).run(40).variable("road"), game.run(20).variable("road")],
        [0.0, 2.0]
    );
}

#[test]
fn each_player_can_choose_for_themselves_at_once() {
    let options =
        [1, 2].map(|perk| format!("{{ text = 'Perk', steps = {{ set = {{ perk = {perk} }} }} }}"));
    let steps = format!(
        "{{ ask = 'Pick', who = 'each', options = [{}] }}, {{ set = {{ road = 1 }} }}",
        options.join(",")
    );
    let mut game = asking(&steps, 2);
    game.choose(BEN, 1);
    assert_eq!((game.world.choices().len(), game.variable("road")), (1, 0.0));
    game.choose(ANA, 0);
    assert_eq!([ANA, BEN].map(|it| game.variable_in(Row::Player(it), "perk")), [1.0, 2.0]);
    assert_eq!((game.run(2).variable("road"), game.world.cutscene), (1.0, None));
}

#[test]
fn a_shop_asks_again_and_refuses_what_the_party_cannot_afford() {
    let shop = "{ ask = '{gold} gold', options = [
        { text = 'Pie', needs = 'gold >= 10', again = true, steps = { add = { gold = -10 } } }, { text = 'Leave' },
    ] }, { set = { road = 1 } }";
    let mut game = asking(shop, 1);
    let gold_left = [(); 3].map(|()| {
        game.choose(ANA, 0);
        game.run(30).variable("gold")
    });
    assert_eq!((gold_left, game.variable("road")), ([15.0, 5.0, 5.0], 0.0));
    game.choose(ANA, 1);
    assert_eq!((game.variable("road"), game.world.cutscene), (1.0, None));
}

#[test]
fn pick_offers_a_few_that_the_seed_decides() {
    let steps =
        format!("{{ ask = 'Pick', pick = 2, options = [{}] }}", ["{ text = 'A' }"; 6].join(","));
    let offered = |seed| -> Vec<u8> {
        let mut game = Game::in_format_2("", &steps).set_up(|setup| setup.seed = seed);
        game.run(1).world.choices()[0].offers.iter().map(|offer| offer.option).collect()
    };
    assert!((0..9).all(|seed| offered(seed).len() == 2));
    assert!((1..9).any(|seed| offered(seed) != offered(0)));
}
