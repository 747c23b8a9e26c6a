//! Servers and players that have one data folder.

use crate::support::*;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use wingmate_protocol::{Invite, JoinIntent, LinkEvent};

fn replays(sandbox: &Sandbox) -> BTreeSet<PathBuf> {
    fs::read_dir(sandbox.path("data/replays")).unwrap().map(|file| file.unwrap().path()).collect()
}

fn age_all(sandbox: &Sandbox, days: u64) {
    for path in replays(sandbox) {
        let file = File::options().write(true).open(path).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(days * 86_400)).unwrap();
    }
}

#[test]
fn only_a_servers_old_replays_are_deleted_and_only_when_that_is_asked() {
    let sandbox = Sandbox::new();
    let (server, _) = sandbox.serve("--players 1 --ticks 5");
    sandbox.run("wingmate join @invite --bot").exits(0);
    let servers = PathBuf::from(server.wait().exits(0).json()["replay"].as_str().unwrap());
    sandbox.run("wingmate play barrage --bot --ticks 5").exits(0);
    sandbox.run("wingmate host barrage --bind 127.0.0.1:0 --bot --ticks 5").exits(0);
    fs::copy(&servers, sandbox.path("data/replays/a favourite.server.wmr")).unwrap();
    let mut all = replays(&sandbox);
    assert!(all.len() == 5 && all.contains(&servers), "{all:?}");

    for (days, flags) in [(9, ""), (6, "--keep-replays-days 7")] {
        age_all(&sandbox, days);
        drop(sandbox.serve(flags));
        assert_eq!(replays(&sandbox), all);
    }
    age_all(&sandbox, 9);
    sandbox.serve("--keep-replays-days 7").0.wait_for_log("old replays have been deleted");
    all.remove(&servers);
    assert_eq!(replays(&sandbox), all);
}

fn main_room(invite: &Invite) -> Invite {
    Invite { secret: invite.secret.for_main_room(), ..invite.clone() }
}

#[test]
fn a_new_secret_revokes_the_old_invites_of_a_server_that_is_running_and_its_runs_go_on() {
    let sandbox = Sandbox::new();
    let server = sandbox.start("wingmate-server --bind 127.0.0.1:0 --invite-file first");
    let written = || fs::read_to_string(sandbox.path("first")).ok()?.parse::<Invite>().ok();
    let old = eventually("its invite", written);
    let bot = |invite: &Invite, seconds: u32| {
        let invite = invite.reveal();
        sandbox.start(&format!("wingmate-server bots {invite} --players 1 --seconds {seconds}"))
    };
    let _in_the_main_room = bot(&main_room(&old), 140);
    server.wait_for_log("run 1 starts");
    let mut list = link_to(old.clone(), party(&[]), JoinIntent::List);
    assert!(matches!(eventually("a list", || list.poll()), LinkEvent::Message(_)));

    let secret = sandbox.serve("--new-secret").1.parse::<Invite>().unwrap().secret;
    for revoked in [old.clone(), main_room(&old)] {
        assert_has(&bot(&revoked, 30).wait().exits(1).stderr, "secret is wrong");
    }
    let has_ended = |event: &LinkEvent| matches!(event, LinkEvent::Ended(_));
    eventually("the list to end", || list.poll().filter(has_ended));
    assert!(!server.log().contains("the run has ended"));
    let new = Invite { secret, ..old };
    eventually("its file to have the new invite", || written().filter(|invite| *invite == new));
    let _newcomers = [bot(&new, 140), bot(&main_room(&new), 140)];
    eventually("their runs", || (server.log().matches("run 1 starts").count() == 3).then_some(()));

    sandbox.write("data/server.key", "spoilt");
    server.wait_for_log("the invite stays as it is");
    let _another = bot(&new, 140);
    eventually("its run", || (server.log().matches("run 1 starts").count() == 4).then_some(()));
}

#[test]
fn a_server_that_printed_its_invite_prints_the_new_one() {
    let sandbox = Sandbox::new();
    let server = sandbox.start("wingmate-server --bind 127.0.0.1:0");
    let printed = |line| server.output().lines().nth(line)?.parse::<Invite>().ok();
    let old = eventually("its invite", || printed(0));
    let secret = sandbox.serve("--new-secret").1.parse::<Invite>().unwrap().secret;
    assert!(eventually("its new invite", || printed(1)) == Invite { secret, ..old });
}

#[cfg(unix)]
#[test]
fn a_service_still_owns_its_key_after_root_replaces_the_secret() {
    use std::os::unix::fs::{MetadataExt, chown};
    const SERVICE: u32 = 7460;
    let sandbox = Sandbox::new();
    drop(sandbox.serve(""));
    let key = sandbox.path("data/server.key");
    // Only root can give a file away, or read another user's key.
    if chown(&key, Some(SERVICE), None).is_ok() {
        drop(sandbox.serve("--new-secret"));
        assert_eq!(key.metadata().unwrap().uid(), SERVICE);
    }
}
