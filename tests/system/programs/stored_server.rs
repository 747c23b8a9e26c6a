//! The key and the settings that an operator kept from each release.

use crate::support::*;
use std::fs;

#[test]
fn every_releases_key_and_settings_still_serve_and_its_invites_still_admit() {
    let releases: Vec<_> = fs::read_dir(repository().join("tests/stored")).unwrap().collect();
    assert!(!releases.is_empty());
    for release in releases {
        let (folder, sandbox) = (release.unwrap().path(), Sandbox::new());
        let stored = |name| fs::read_to_string(folder.join(name)).unwrap();
        sandbox.write("data/server.key", stored("server.key"));
        sandbox.write("server.toml", stored("server.toml"));
        fs::create_dir(sandbox.path("packs")).unwrap();

        let server = sandbox.start("wingmate-server --config server.toml");
        let invites = stored("invites.txt");
        let (the_servers, the_main_rooms) = invites.trim().split_once('\n').unwrap();
        assert_eq!(sandbox.invite(), the_servers);

        let bound = server.address_after("listening on UDP ");
        let invite = the_main_rooms.replace("games.example.org:7460", &bound);
        sandbox.run(&format!("wingmate join {invite} --bot --data-dir guest")).exits(0);
        server.wait().exits(0);
        let run = sandbox.run("wingmate-replay verify data/replays --json").exits(0).json();
        let played = ["ticks", "seed", "difficulty", "practice"].map(|key| run[key].to_string());
        assert_eq!(played, ["60", "7", "\"hard\"", "true"]);
        assert_eq!(sandbox.read("data/server.key"), stored("server.key"));
    }
}
