//! The keys, settings, invites and boards that were kept from each release.

use crate::support::*;
use serde_json::{Value, json};
use std::fs;
use wingmate_protocol::Invite;
use wingmate_tests::http;

/// What the stored invites name.
const PUBLIC_ADDRESS: &str = "games.example.org:7460";
const WITH_A_SITE: &str = "--game keepsake --web 127.0.0.1:0 --web-dir site";

#[test]
fn every_releases_key_and_settings_still_serve_and_its_invites_still_admit() {
    for sandbox in releases_with("server.toml") {
        let key = sandbox.read("data/server.key");
        sandbox.write("server.toml", sandbox.read("data/server.toml"));
        sandbox.write("site/index.html", "");
        fs::create_dir(sandbox.path("packs")).unwrap();

        let server = sandbox.start("wingmate-server --config server.toml");
        let invites = sandbox.read("data/invites.txt");
        let (the_servers, the_main_rooms) = invites.trim().split_once('\n').unwrap();
        assert_eq!(sandbox.invite(), the_servers);

        let bound = server.address_after("listening on UDP ");
        let invite = the_main_rooms.replace(PUBLIC_ADDRESS, &bound);
        sandbox.run(&format!("wingmate join {invite} --bot --data-dir guest")).exits(0);
        server.wait().exits(0);
        let run = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();
        let played = ["ticks", "seed", "difficulty", "practice"].map(|key| run[key].to_string());
        assert_eq!(played, ["60", "7", "\"hard\"", "true"]);
        assert_eq!(sandbox.read("data/server.key"), key);
    }
}

#[test]
fn every_releases_link_is_still_its_servers_and_still_admits() {
    for sandbox in releases_with("invite.link") {
        sandbox.write("site/index.html", "");
        let (server, _) = sandbox.serve(&format!(
            "{WITH_A_SITE} --web-url https://games.example.org/ --public-address {PUBLIC_ADDRESS} --ticks 5"
        ));
        let stored = sandbox.read("data/invite.link");
        let link = stored.replace(PUBLIC_ADDRESS, &server.address_after("listening on UDP "));
        sandbox.run(&format!("wingmate join {link} --bot --data-dir guest")).exits(0);
        assert_eq!(sandbox.read("invite.link"), stored);
    }
}

#[test]
fn every_releases_invite_from_anywhere_and_its_link_are_read_whole() {
    for sandbox in releases_with("invites-from-anywhere.txt") {
        let stored = sandbox.read("data/invites-from-anywhere.txt");
        let (invite, link) = stored.trim().split_once('\n').unwrap();
        let read: Invite = link.parse().unwrap();
        assert_eq!(read.relay.as_ref().unwrap().relay.url(), "http://127.0.0.1:3340/");
        assert_eq!([read.reveal(), read.reveal_link().unwrap()], [invite, link]);
        assert_eq!(invite.parse(), Ok(Invite { site: None, ..read }));
    }
}

#[test]
fn every_releases_boards_keep_a_players_signed_entry_and_take_its_fleets_waiting_run() {
    for sandbox in releases_with("boards") {
        sandbox.write("site/index.html", "");
        let (server, invite) = sandbox.serve(&format!("{WITH_A_SITE} --boards"));
        let site = server.address_after(" on TCP ");
        let get = |path| http("GET", &site, path, "").1;
        let entries =
            || serde_json::from_slice::<Value>(&get("/boards/1.json")).unwrap()["entries"].take();

        let key = sandbox.run("wingmate key").exits(0).stdout;
        assert_eq!(entries()[0]["players"], json!([{ "name": "Zoë", "key": key.trim() }]));
        sandbox.write("best.wmr", get("/boards/replays/1.wmr"));
        let fingerprint = invite.rsplit('#').next().unwrap();
        let verify = format!("wingmate-replay verify --json --signed-by {fingerprint} best.wmr");
        assert_eq!(sandbox.run(&verify).exits(0).json()["score"], 750);

        let made = rcgen::generate_simple_self_signed(["localhost".into()]).unwrap();
        sandbox.write("data/fleet/fullchain.pem", made.cert.pem());
        sandbox.write("data/fleet/privkey.pem", made.signing_key.serialize_pem());
        sandbox.write("data/fleet/site/index.html", "");
        let (file, bound) = ("data/fleet/fleet-invite", server.address_after("listening on UDP "));
        sandbox.write(file, sandbox.read(file).replace(PUBLIC_ADDRESS, &bound));
        let line = "wingmate-server --config data/fleet/server.toml --data-dir data/fleet";
        sandbox.start(line).wait_for_log("Ranked: number 1 of 2");
        assert_eq!(entries()[1]["players"][0]["name"], "Ben");
    }
}
