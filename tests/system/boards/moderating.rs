//! `verify`, for someone who is sent runs.

use super::*;
use crate::replays::with_pilots;
use wingmate_replay::verify;

fn with_entries() -> (Sandbox, String) {
    let sandbox = Sandbox::new();
    let won = signed_run(person("=1+1", &key(1)));
    let copy = with_pilots(&won, |pilot| pilot.name = "Mal".into());
    let mut stopped = enter(ranked_room(1, servers_key()), person("Ben", &key(2)));
    stopped.run_for(0.8).finish();
    let mut late = RoomConfig { keeps_seed: true, ..ranked_room(1, servers_key()) };
    (late.setup.start, late.setup.seed) = (wingmate_sim::rules::Id::new(1), 7);
    let late = play_out(&mut enter(late, person("Cy", &key(3))));
    let rules = verify(&won[..]).rules_hash.unwrap();
    for (name, replay) in
        [("a-stopped", stopped.replay), ("b-won", won), ("c-copy", copy), ("d-late", late)]
    {
        sandbox.write(&format!("in/{name}.wmr"), replay);
    }
    (sandbox, rules)
}

#[test]
fn each_demand_refuses_the_runs_that_fail_it_and_no_others() {
    let (sandbox, rules) = with_entries();
    let (ours, theirs) = (servers_key().fingerprint(), key(9).fingerprint());
    for (flags, passing) in [
        (String::new(), "abcd"),
        ("--ranked".into(), ""),
        (format!("--ranked --rules {}", rules.to_uppercase()), "abc"),
        (format!("--rules {}", "0".repeat(64)), ""),
        (format!("--ranked --rules {rules} --from back"), "d"),
        ("--from out".into(), "abc"),
        (format!("--signed-by #{ours}"), "abd"),
        (format!("--signed-by {theirs}"), ""),
        (format!("--signed-by {theirs} --signed-by {ours}"), "abd"),
        ("--won".into(), "bcd"),
        ("--seed 7".into(), "d"),
        ("--difficulty normal".into(), "abcd"),
        ("--difficulty hard".into(), ""),
        ("--mode endless".into(), ""),
        ("--no-duplicates".into(), "abd"),
    ] {
        let outcome = sandbox.run(&format!("wingmate-replay verify in {flags}"));
        let lines = outcome.exits(if passing == "abcd" { 0 } else { 4 }).stdout;
        let passed: String =
            lines.lines().filter(|it| it.contains(": verified")).map(|it| &it[3..4]).collect();
        assert_eq!(passed, passing, "{flags}\n{lines}");
    }
    assert_has(
        &sandbox.run("wingmate-replay verify in --rules abc").exits(2).stderr,
        "all 64 digits",
    );
}

#[test]
fn a_table_is_sorted_has_splits_and_gives_a_spreadsheet_no_formula() {
    let (sandbox, _) = with_entries();
    sandbox.write("in/e-words.wmr", "words");
    let column = |flags: &str, name: &str| -> Vec<String> {
        let csv = sandbox.run(&format!("wingmate-replay verify in --csv {flags}")).exits(2).stdout;
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_deserialize();
        rows.map(|row: csv::Result<std::collections::HashMap<String, String>>| {
            row.unwrap()[name].clone()
        })
        .collect()
    };
    assert_eq!(column("", "score"), ["700", "500", "200", "700", ""]);
    assert_eq!(column("", "place"), ["1", "2", "3", "", ""]);
    assert_eq!(column("--sort time", "score")[..3], ["500", "700", "200"]);
    assert_eq!(column("", "players")[0], format!("'=1+1 {}", key(1).fingerprint().tag()));
    assert_eq!(column("", "duplicate_of")[3], "in/b-won.wmr");
    assert!(
        column("", "splits")[0].starts_with("out 0:00:00.50; back 0:00:01.5"),
        "{:?}",
        column("", "splits")
    );
    let table = sandbox.run("wingmate-replay verify in --table").exits(2).stdout;
    assert!(table.starts_with("place  score  time ") && table.lines().count() == 6, "{table}");
}
