//! The real server with boards: its site, its fleet, and what a crash leaves.

use super::*;
use serde_json::Value;
use std::time::Duration;
use wingmate_sim::math::Random;
use wingmate_tests::http;

const RANKED: &str = "Ranked: number";

pub fn with_the_sprint() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sprint/pack.toml", format!("format = 2\nname = 'test'\n{}", sprint(1)));
    sandbox.write("site/index.html", "");
    sandbox
}

/// Plays a run with no key pressed, under the key in the folder `home`.
fn fly(sandbox: &Sandbox, invite: &str, name: &str, home: &str) {
    sandbox
        .run(&format!("wingmate join {invite} --name {name} --ticks 999 --data-dir {home}"))
        .exits(0);
}

struct Site {
    server: Running,
    invite: String,
    address: String,
}

impl Site {
    fn serve(sandbox: &Sandbox, flags: &str) -> Site {
        let (server, invite) =
            sandbox.serve(&format!("--game sprint --web 127.0.0.1:0 --web-dir site {flags}"));
        server.wait_for_log("the invite names");
        let address = server.address_after(" on TCP ");
        Site { server, invite, address }
    }

    /// Its status, and its body.
    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        http("GET", &self.address, &format!("/boards{path}"), "")
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path).1).unwrap()
    }
}

#[track_caller]
fn wait_for_count(server: &Running, words: &str, count: usize) {
    eventually(words, || (server.log().matches(words).count() >= count).then_some(()));
}

fn database_of(sandbox: &Sandbox) -> rusqlite::Connection {
    rusqlite::Connection::open(sandbox.path("data/boards/boards.sqlite")).unwrap()
}

fn count_of(sandbox: &Sandbox, table: &str) -> usize {
    let count = format!("SELECT count(*) FROM {table}");
    database_of(sandbox).query_row(&count, [], |row| row.get::<_, u32>(0)).unwrap() as usize
}

#[test]
fn two_people_of_one_name_are_ranked_shown_as_text_and_moderated() {
    let (sandbox, name) = (with_the_sprint(), "<b>'\"&");
    let site = Site::serve(&sandbox, "--boards");
    for (count, home) in [(1, "ana"), (2, "twin")] {
        fly(&sandbox, &site.invite, name, home);
        wait_for_count(&site.server, RANKED, count);
    }
    let keys = ["ana", "twin"].map(|home| {
        sandbox.run(&format!("wingmate key --data-dir {home}")).exits(0).stdout.trim().to_owned()
    });
    assert_eq!(site.json("/index.json")["boards"][0]["teams"], 2);
    let page = site.json(&format!("/1.json?player={}", keys[1]));
    for (entry, key) in page["entries"].as_array().unwrap().iter().zip(&keys) {
        assert_eq!((&entry["place"], &entry["score"]), (&1.into(), &700.into()));
        assert_eq!(entry["players"], serde_json::json!([{ "name": name, "key": key }]));
    }
    assert_eq!(page["best"]["id"], 2);
    let html = String::from_utf8(site.get("/1").1).unwrap();
    assert!(html.contains("&lt;b&gt;'&quot;&amp;") && !html.contains("<b>"), "{html}");
    assert_has(&html, "../?replay=boards/replays/1.wmr&amp;ghost");
    assert_has(&String::from_utf8(site.get("/").1).unwrap(), "normal, alone");
    let statuses = [
        "",
        "/2",
        "/1?after=x",
        "/1?after=9",
        "/?day=soon",
        "/replays/9.wmr",
        "/packs/test",
        "/packs/..",
    ];
    assert_eq!(statuses.map(|path| site.get(path).0), [301, 404, 400, 404, 400, 404, 200, 404]);

    // The board's copy outlasts the server's own.
    std::fs::remove_dir_all(sandbox.path("data/replays")).unwrap();
    sandbox.write("best.wmr", site.get("/replays/1.wmr").1);
    let fingerprint = site.invite.rsplit('#').next().unwrap();
    let report = sandbox.run(&format!(
        "wingmate-replay verify --json --signed-by {fingerprint} best.wmr ana/replays"
    ));
    assert_eq!(report.exits(0).json()["duplicate_of"], "best.wmr");
    assert_has(
        &sandbox.run("wingmate-replay info best.wmr").exits(0).stdout,
        &format!("by {fingerprint} for [{name} #{}]", &keys[0][..8]),
    );

    sandbox.run("wingmate-server boards remove 1").exits(0);
    sandbox.run(&format!("wingmate-server boards bar {}", keys[1])).exits(0);
    assert_eq!(site.json("/1.json")["entries"], serde_json::json!([]));
    assert_has(
        &sandbox.run("wingmate-server boards remove 9").exits(2).stderr,
        "there is no entry 9",
    );
}

#[test]
fn the_site_gives_out_a_pack_only_while_its_game_is_on_a_board() {
    let sandbox = with_the_sprint();
    let site = Site::serve(&sandbox, "--boards");
    fly(&sandbox, &site.invite, "Ana", "ana");
    site.server.wait_for_log(RANKED);
    assert_eq!(site.get("/packs/test").0, 200);
    sandbox.run("wingmate-server boards remove 1").exits(0);
    assert_eq!(site.get("/packs/test").0, 404);
}

#[test]
fn rooms_play_on_while_the_database_is_locked() {
    let sandbox = with_the_sprint();
    let (server, invite) = sandbox.serve("--game sprint --boards");
    let holder = database_of(&sandbox);
    holder.execute_batch("BEGIN EXCLUSIVE").unwrap();
    ["ana", "ben"].into_iter().for_each(|name| fly(&sandbox, &invite, name, name));
    wait_for_count(&server, "the run has ended", 2);
    assert!(!server.log().contains(RANKED));
    drop(holder);
    wait_for_count(&server, RANKED, 2);
}

#[test]
fn a_server_that_is_killed_at_any_moment_keeps_what_it_announced_and_ranks_the_rest_once() {
    const RUNS: usize = 60;
    let (sandbox, mut random) = (with_the_sprint(), Random::seeded(1));
    let start = || sandbox.start("wingmate-server --bind 127.0.0.1:0 --game sprint --boards");
    start().wait_for_log("the invite names");
    let file: toml::Table = sandbox.read("data/server.key").parse().unwrap();
    let own = KeyPair::from_pkcs8(&hex::decode(file["key"].as_str().unwrap()).unwrap()).unwrap();
    for number in 0..RUNS {
        let mut game = enter(ranked_room(1, own.clone()), person("Ana", &key(number as u8)));
        sandbox.write(&format!("data/boards/waiting/{number}.wmr"), play_out(&mut game));
    }
    sandbox.write("data/boards/waiting/stranger.wmr", signed_run(person("Mal", &key(99))));
    let waiting = || sandbox.path("data/boards/waiting").read_dir().unwrap().count();
    let (mut announced, mut kills) = (0, 0);
    while waiting() > 0 {
        let (before, server) = (waiting(), start());
        eventually("a run to be judged", || (waiting() < before).then_some(()));
        std::thread::sleep(Duration::from_micros(random.below(3000).into()));
        announced += server.kill().matches(RANKED).count();
        kills += 1;
        let check = database_of(&sandbox)
            .query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0));
        let ranked = count_of(&sandbox, "standings");
        assert_eq!((check.unwrap().as_str(), count_of(&sandbox, "replays")), ("ok", ranked));
        assert!(
            ranked >= announced && ranked + waiting() >= RUNS,
            "{ranked} ranked, {announced} announced"
        );
    }
    assert_eq!(count_of(&sandbox, "entries"), RUNS, "after {kills} kills");
}

#[test]
fn a_fleets_run_outlasts_an_outage_and_a_crash_and_is_ranked_once_if_its_server_is_trusted() {
    let (home, pod) = (with_the_sprint(), with_the_sprint());
    let (boards_server, players_invite) =
        home.serve("--game sprint --boards --fleet-invite-file fleet");
    let address = players_invite.split('/').nth(2).unwrap();
    pod.write("fleet", home.read("fleet"));
    drop(boards_server);
    let (server, invite) = pod.serve("--game sprint --boards-at fleet");
    fly(&pod, &invite, "Ana", "ana");
    let folder = pod.path("data/boards/waiting");
    let is_replay = |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "wmr");
    let run = eventually("a run to wait", || {
        folder.read_dir().unwrap().map(|it| it.unwrap().path()).find(is_replay)
    });
    drop(server);
    // As if the answer to an earlier try had been lost.
    std::fs::copy(&run, folder.join("again.wmr")).unwrap();

    let boards_server =
        home.start(&format!("wingmate-server --game sprint --boards --bind {address}"));
    boards_server.wait_for_log("the invite names");
    pod.write("players", &players_invite);
    pod.serve("--game sprint --boards-at players").0.wait_for_log("that is not the fleet's invite");
    assert_eq!((count_of(&home, "entries"), folder.read_dir().unwrap().count()), (0, 2));

    let site = Site::serve(&pod, "--boards-at fleet");
    wait_for_count(&site.server, "Ranked: number 1 of 1", 2);
    site.server.wait_for_log("the fleet's boards have answered");
    assert_eq!((count_of(&home, "entries"), folder.read_dir().unwrap().count()), (1, 0));
    assert_eq!(site.json("/1.json")["entries"][0]["signed_by"], invite.rsplit('#').next().unwrap());
    home.run("wingmate-server boards revoke-fleet").exits(0);
    assert_eq!(site.get("/1.json").0, 503);
}

#[cfg(target_os = "linux")]
#[test]
fn a_player_flies_the_daily_run_finds_it_on_the_board_watches_it_and_races_it() {
    let (sandbox, display) = (with_the_sprint(), crate::support::display::Display::start());
    let (server, invite) = sandbox.serve("--game sprint --boards");
    sandbox.write("data/settings.toml", "name = 'Ana'");
    let ana = display.open(&sandbox, &format!("wingmate open {invite}"), "Join online");
    ana.press("Up Return").shows("Rooms (0)");
    ana.press("Return")
        .shows("Open a room")
        .press("Down Down Left Left Home Return")
        .shows("Sprint (Lobby)");
    ana.press("Down Down Return");
    std::thread::sleep(Duration::from_millis(700));
    ana.press("Home Return").shows_results("Sprint");
    server.wait_for_log("number 1 of 1 on the daily board");
    ana.press("End Return").shows("Rooms (0)").press("Down Return").shows("Leaderboards (1)");
    ana.press("Down Down Return").shows("Number 1").press("Return").shows("Theatre");
    ana.press("Escape").shows("Leaderboards (1)");
    ana.press("Home Down Down Return")
        .shows("Number 1")
        .press("Down Return")
        .shows("Sprint (Results)");
}

#[test]
fn a_fleet_is_not_held_to_the_limit_on_connections_from_one_address() {
    let (home, pod) = (with_the_sprint(), with_the_sprint());
    let _boards = home
        .serve("--game sprint --boards --fleet-invite-file fleet --max-connections-per-address 1");
    pod.write("fleet", home.read("fleet"));
    let (server, invite) = pod.serve("--game sprint --boards-at fleet");
    server.wait_for_log("the fleet's boards have answered");
    fly(&pod, &invite, "Ana", "ana");
    server.wait_for_log(RANKED);
}

#[cfg(unix)]
#[test]
fn a_moderator_reaches_the_boards_that_the_configuration_file_names() {
    let sandbox = with_the_sprint();
    let (server, invite) = sandbox.serve("--game sprint --boards --data-dir etc/state");
    fly(&sandbox, &invite, "Ana", "ana");
    server.wait_for_log(RANKED);
    sandbox.write("etc/server.toml", "data-dir = 'state'\nboards = true");
    let moderator = sandbox.start_in_shell(
        "unset WINGMATE_DATA_DIR; HOME=$PWD XDG_DATA_HOME=$PWD \
        \"$0\"/wingmate-server --config etc/server.toml boards remove 1",
    );
    assert_has(&moderator.wait().exits(0).stdout, "Removed");
}

#[cfg(unix)]
#[test]
fn a_server_that_has_stopped_leaves_its_boards_in_one_file() {
    let (sandbox, backup) = (with_the_sprint(), Sandbox::new());
    let (server, invite) = sandbox.serve("--game sprint --boards");
    fly(&sandbox, &invite, "Ana", "ana");
    server.wait_for_log(RANKED);
    server.signal("INT");
    server.wait().exits(0);
    let file = "data/boards/boards.sqlite";
    backup.write(file, std::fs::read(sandbox.path(file)).unwrap());
    assert_eq!(count_of(&backup, "entries"), 1);
}
