//! Players' keys: making them, moving them, and proving them.

use super::serving::with_the_sprint;
use super::*;
use wingmate_protocol::{Invite, LinkEvent, ToClient};

#[test]
fn a_key_is_admitted_only_with_its_own_proof_to_this_server() {
    let sandbox = with_the_sprint();
    let (_server, invite) = sandbox.serve("--game sprint");
    let (invite, party): (Invite, _) = (invite.parse().unwrap(), party(&["Ana"]));
    let answer = |proof| {
        let mut link = link_to(
            invite.clone(),
            Party { proof: Some(proof), ..party.clone() },
            wingmate_protocol::JoinIntent::Join,
        );
        eventually("an answer", || match link.poll()? {
            LinkEvent::Message(ToClient::Status(status)) => Some(Ok(status.pilots.first()?.key)),
            LinkEvent::Ended(why) => Some(Err(why.to_string())),
            _ => None,
        })
    };
    let own = KeyProof::new(&key(1), invite.fingerprint, party.token);
    let mut anothers = own;
    anothers.key = key(2).public();
    let seen_elsewhere = KeyProof::new(&key(1), key(3).fingerprint(), party.token);
    for proof in [anothers, seen_elsewhere] {
        assert_has(&answer(proof).unwrap_err(), "the proof of your key doesn't hold");
    }
    assert_eq!(answer(own), Ok(Some(key(1).fingerprint())));
}

#[test]
fn a_key_is_made_at_first_launch_and_moves_to_another_folder_with_none_lost() {
    let sandbox = with_the_sprint();
    let run = |line: &str| sandbox.run(&format!("wingmate {line}")).exits(0);
    run("--ticks 1");
    let (stored, first) = (sandbox.read("data/player.key"), run("key").stdout);
    #[cfg(unix)]
    assert_eq!(
        std::os::unix::fs::MetadataExt::mode(&sandbox.path("data/player.key").metadata().unwrap())
            & 0o77,
        0
    );
    let second = run("key export mine --data-dir laptop").stdout;
    assert_has(&sandbox.run("wingmate key export mine").exits(2).stderr, "is there already");
    sandbox.write("cut", &sandbox.read("mine")[..100]);
    assert_has(&sandbox.run("wingmate key import cut").exits(2).stderr, "cut short or mistyped");
    assert_eq!(sandbox.read("data/player.key"), stored);

    let imported = run("key import mine");
    assert!(imported.stdout == second && second != first);
    let kept = imported.stderr.trim().rsplit('/').next().unwrap();
    assert_eq!(run(&format!("key import data/{kept}")).stdout, first);
}
