//! An invite in the wrong place, or mistyped, is never repeated.

use crate::support::*;

const SECRET: &str = "9f3a61c07be24d58a1c6e0f2d47b8e35";
const FINGERPRINT: &str = "0123456789abcdef0123456789abcdef";

#[track_caller]
fn assert_untold(outcome: &Outcome, line: &str) {
    let told = format!("{}{}", outcome.stdout, outcome.stderr).to_lowercase();
    assert!(told.contains("error") && !told.contains(&SECRET[8..24]), "{line}:\n{told}");
}

#[test]
fn no_program_repeats_an_invite_that_is_given_in_place_of_something_else() {
    let sandbox = Sandbox::new();
    let invites = [
        format!("wingmate://127.0.0.1:9/{SECRET}#{FINGERPRINT}"),
        format!("wingmat:/127.0.0.1:9/{}", SECRET.to_uppercase()),
    ];
    for line in [
        "wingmate $",
        "wingmate jion $",
        "wingmate join $ $",
        "wingmate join @$",
        "wingmate --join=$",
        "wingmate play $",
        "wingmate host barrage --bind $",
        "wingmate play barrage --ticks 1 --from $",
        "wingmate play barrage --ticks 1 --data-dir $",
        "wingmate watch $",
        "wingmate open x$",
        "wingmate export $ -o a.gif",
        "wingmate-server $",
        "wingmate-server --config $",
        "wingmate-server --bind 127.0.0.1:0 --game $",
        "wingmate-server --public-address $",
        "wingmate-server bots @missing --rooms $",
        "wingmate-replay $",
        "wingmate-replay verify $ --json",
        "wingmate-replay info $",
        "wingmate-replay record $ -o a.wmr",
        "wingmate-pack $",
        "wingmate-pack check $",
        "wingmate-pack new $",
    ] {
        for line in invites.iter().map(|invite| line.replace('$', invite)) {
            assert_untold(&sandbox.run(&line).exits(2), &line);
        }
    }
    let refused = sandbox.run(&format!("wingmate play {}", invites[0]));
    assert_has(&refused.stderr, "an invite can't be the value of '<GAME>'");

    sandbox.write("invite", &invites[0]);
    sandbox.write("game.toml", format!("game = '{}'", invites[0]));
    sandbox.write("bind.toml", format!("bind = '{}'", invites[0]));
    for file in ["invite", "game.toml", "bind.toml"] {
        assert_untold(&sandbox.run(&format!("wingmate-server --config {file}")).exits(2), file);
    }
    for variable in ["WINGMATE_BIND", "WINGMATE_GAME"] {
        let server = sandbox.start_with("wingmate-server", &[(variable, &invites[0])]);
        assert_untold(&server.wait().exits(2), variable);
    }
    let line = format!("wingmate play {SECRET}");
    assert_untold(&sandbox.run(&line).exits(2), &line);
}

#[test]
fn a_secret_that_a_client_sends_as_a_games_name_stays_out_of_both_logs() {
    let sandbox = Sandbox::new();
    let (server, _) = sandbox.serve("--log-format json");
    let line = format!("wingmate-server bots @invite --game {SECRET}");
    assert_untold(&sandbox.run(&line).exits(1), &line);
    assert!(!server.wait_for_log("refused").contains(SECRET));
}
