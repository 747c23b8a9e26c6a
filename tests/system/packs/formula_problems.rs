//! Mistakes in formulas, and in the parts that use them, are caught on loading.

use super::problems::problems_in;
use crate::support::*;

fn problems_with(rules: &str, steps: &str) -> String {
    let manifest =
        format!("format = 2\nname = 'test'\nplay = 'test'\nvariables.kills = 0\n{rules}");
    problems_in(&[
        ("pack.toml", &manifest),
        ("stage.toml", &format!("stages.test.steps = [{steps}]")),
    ])
}

#[test]
fn each_mistake_gets_one_message_that_names_its_cause() {
    let deep = format!("{{ until = '{}1' }}", "(".repeat(150));
    let doubling: String =
        (1..9).map(|n| format!("formulas.f{n} = 'f{0} + f{0}'\n", n - 1)).collect();
    let doubling = doubling + "formulas.f0 = 'kills'";
    let cases = [
        ("", "{ until = 'kils >= 5' }", "`kills`"),
        ("", "{ until = 'kills > 1 && kills < 5' }", "write `and` or `or`"),
        ("", "{ until = '(kills > 1' }", "bracket"),
        ("", "{ wait = 'flor(kills)' }", "write `floor`"),
        ("", "{ wait = 'clamp(kills, 1)' }", "write `clamp(n, low, high)`"),
        ("actors.rat = {}", "{ until = 'count(rta) == 0' }", "write `rat`"),
        ("", "{ until = 'player.helth < 5' }", "write `player.health`"),
        ("", "{ add = { kils = 1 } }", "`kills`"),
        ("", "{ set = 'kills' }", "write `set = { kills = 1 }`"),
        ("", "{ banner = '{kills of 5' }", "never closed"),
        ("", &deep, "is not a valid expression"),
        ("actors.rat.radius = 'kills'", "", "is fixed when the pack loads"),
        ("formulas.f = 'kills'\nconstants.c = 'f'", "", "is fixed when the pack loads"),
        ("formulas = { a = 'b + 1', b = 'a' }", "{ wait = 'a' }", "go round in a circle"),
        ("formulas.all = 'total(kills)'", "{ wait = 'total(all)' }", "no `total` within another"),
        (&doubling, "", "use at most 128 values"),
        ("guns.a.like = 'a'", "", "goes round in a circle"),
        ("variables.heat.of = 'actor'", "{ until = 'heat > 1' }", "say whose `heat` it is"),
        ("scripts.s = { params = ['n'], steps = { wait = 'n' } }", "{ call = 's' }", "`n`"),
        ("", "{ while = 'kills < 5', steps = { add = { kills = 1 } } }", "never waits"),
        ("", "{ checkpoint = true }", "set `continues` in [defeat]"),
        ("", "{ ask = 'Buy?', options = [{ text = 'Pie', again = true }] }", "no option ends"),
        (
            "arena = { type = 'wrapping', size = [64, 64] }",
            "{ at = 5, wait = 1 }",
            "doesn't scroll",
        ),
    ];
    for (rules, steps, expected) in cases {
        let found = problems_with(rules, steps);
        assert_has(&found, expected);
        assert_eq!(found.matches("mend:").count(), 1, "{found}");
    }
}

#[test]
fn a_key_of_format_2_in_a_pack_of_format_1_says_how_to_move_on() {
    let found = problems_in(&[("pack.toml", &format!("{HEAD}variables.kills = 0"))]);
    assert_has(&found, "format = 2");
}

#[test]
fn play_is_needed_unless_every_mode_has_its_own() {
    let with_modes =
        |modes: &str| problems_in(&[("pack.toml", &format!("format = 2\nname = 't'\n{modes}"))]);
    assert_eq!(with_modes("modes.a.play = 'test'"), "none");
    for modes in ["", "modes = { a = { play = 'test' }, b = {} }"] {
        assert_has(&with_modes(modes), "`pack.toml` has no `play`");
    }
}

#[test]
fn a_file_that_cannot_be_parsed_brings_no_false_problems() {
    let found = problems_in(&[
        ("pack.toml", "format = 2\nname = 't'\nplay = 'test'\nbullets.ray.laser = {}"),
        ("art/looks.toml", "looks.ray = { color = '#ff4466' }"),
        ("broken.toml", "actors = ["),
    ]);
    assert_eq!(found.matches("mend:").count(), 1, "{found}");
}
