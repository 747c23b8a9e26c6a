//! Choices, shops, votes and continues.

use super::*;

#[test]
fn in_a_shop_it_spends_what_it_has_and_leaves_though_one_ware_is_free() {
    let rules = rules_with(
        "variables.coins = { of = 'player', start = 25 }
        [stages.a]
        steps = { ask = 'Buy?', who = 'each', options = [
            { text = 'Chat', again = true },
            { text = 'Sample', needs = 'coins >= 0', again = true },
            { text = 'Leave' },
            { text = 'Gem', needs = 'coins >= 10', again = true, steps = [{ add = { coins = -10 } }, { reward = { points = 1 } }] },
        ] }",
        None,
    );
    for players in [1, 4] {
        assert_eq!(win(&rules, players, 20).score, 2 * players as u64);
    }
}

#[test]
fn a_party_votes_against_losing_and_tries_another_answer_when_it_is_asked_again() {
    let rules = rules_with(
        "variables.open = 0
        [stages.a]
        steps = { while = 'open == 0', steps = [{ wait = 30 }, { ask = 'Well?', options = [
            { text = 'Surrender', steps = { lose = true } },
            { text = 'Not yet' }, { text = 'Later' }, { text = 'Never' },
            { text = 'Yes', steps = { set = { open = 1 } } },
        ] }] }",
        None,
    );
    for (players, seed) in [(1, 1), (1, 2), (1, 3), (4, 4), (4, 5), (4, 6)] {
        let trial = bot_playtest::play(&rules, Setup::seeded(seed), players, 600);
        assert_eq!(trial.ending, Some(Ending::Won), "seed {seed}: {trial:?}");
    }
}

#[test]
fn a_defeated_party_continues_for_as_long_as_it_may() {
    let rules = rules_with(
        "defeat.continues = 3
        stages.a.steps = [{ wait = 30 }, { if = 'continues_used < 3', lose = true }]",
        None,
    );
    for players in [1, 4] {
        assert_eq!(win(&rules, players, 20).world.continues_used(), 3);
    }
}
