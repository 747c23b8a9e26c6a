//! Chat, bots, and the owner's choice of game.

use crate::support::*;
use wingmate_content::disk::Library;
use wingmate_protocol::{Choice, Phase, ToServer};
use wingmate_replay::verify;
use wingmate_room::{Event, RoomConfig};
use wingmate_server::PackCache;
use wingmate_sim::*;
use wingmate_store::DataDir;

/// Ana, who owns it, and Ben are in its lobby.
fn lobby(sandbox: &Sandbox) -> Scenario {
    let packs = PackCache::new(Some(Library(DataDir(sandbox.path("data")))));
    let config = RoomConfig { games: packs.names(), ..room_config(builtin("barrage")) };
    let mut room = Scenario::new(config, 20);
    room.packs = Some(packs);
    for name in ["Ana", "Ben"] {
        let client = room.join(&[name]);
        room.clients[client].session.set_ready(false);
    }
    room.run_for(0.5);
    room
}

#[test]
fn chat_reaches_everyone_as_plain_text_and_a_flood_is_cut_short() {
    let mut room = lobby(&Sandbox::new());
    room.forge(1, ToServer::Chat(format!("  grüß \x1b[2J{}", "!".repeat(500))));
    (0..50).for_each(|_| _ = room.forge(1, ToServer::Chat("spam".into())));
    let lines = room.run_for(0.5).clients[0].session.take_chat();
    assert_eq!((lines.len(), lines[0].name.as_str(), lines[0].seat), (5, "Ben", Some(BEN)));
    assert!(lines[0].text.starts_with("grüß \u{FFFD}[2J!") && lines[0].text.chars().count() == 160);
}

#[test]
fn bots_fill_empty_seats_and_give_one_up_to_someone_who_joins() {
    let mut room = lobby(&Sandbox::new());
    room.clients[1].session.set_bots(1);
    assert_eq!(
        room.run_for(0.5).clients[0].session.status().pilots.len(),
        2,
        "Ben is not the owner"
    );
    room.clients[0].session.set_bots(3);
    room.clients.iter_mut().for_each(|client| client.session.set_ready(true));
    assert!(room.run_for(20.0).confirmed(0).players.iter().all(|player| player.score > 0));

    let cy = room.join(&["Cy"]);
    let bots: Vec<bool> = room.run_for(1.0).clients[cy]
        .session
        .status()
        .pilots
        .iter()
        .map(|pilot| pilot.bot)
        .collect();
    assert_eq!(bots, [false, false, false, true]);
    let end = room.finish().final_hash;
    assert_eq!(wingmate_replay::verify(&room.replay[..]).final_hash, Some(end));
}

#[test]
fn someone_who_leaves_keeps_their_name_in_the_run_and_comes_back_to_their_own_ship() {
    let mut room = lobby(&Sandbox::new());
    room.clients.iter_mut().for_each(|client| client.session.set_ready(true));
    room.run_for(3.0).disconnect(1, true);
    let watcher = room.run_for(1.0).join(&[]);
    let session = &room.run_for(1.0).clients[watcher].session;
    assert_eq!(session.status().departed, [(BEN, "Ben".into())]);

    // An earlier seat has been left too.
    room.disconnect(0, true);
    let ben = room.join(&["Ben"]);
    let session = &room.run_for(1.0).clients[ben].session;
    assert_eq!((session.seats(), session.status().departed.len()), (&[BEN][..], 1));
}

#[test]
fn the_owner_chooses_the_next_game_by_name_and_everyone_stays() {
    let sandbox = Sandbox::new();
    let mut room = lobby(&sandbox);
    let choice = |game: &str| Choice {
        game: game.into(),
        difficulty: Difficulty::Hard,
        ..Choice::default()
    };
    room.clients[1].session.choose(choice("sortie"));
    room.clients[0]
        .session
        .choose(choice(&repository().join("crates/content/games/swarm").to_string_lossy()));
    assert_eq!(room.run_for(0.5).clients[1].session.status().choice.game, "barrage");
    assert_has(&room.clients[0].session.take_chat()[0].text, "here, only asteroids, barrage,");

    room.clients[0].session.choose(choice("swarm"));
    room.run_for(0.5).clients.iter_mut().for_each(|client| client.session.set_ready(true));
    let world = room.run_for(1.0).confirmed(1);
    assert_eq!((world.setup.difficulty, world.present().count()), (Difficulty::Hard, 2));
    assert_eq!(verify(&room.replay[..]).game.unwrap(), "swarm");
    room.clients[0].session.choose(choice("sortie"));
    let status = room.run_for(0.5).clients[1].session.status();
    assert_eq!(
        (status.choice.game.as_str(), status.phase),
        ("swarm", Phase::Playing { paused: false })
    );
}

#[test]
fn no_run_starts_until_the_chosen_game_has_loaded_and_a_later_choice_waits_for_it() {
    let mut room = lobby(&Sandbox::new());
    let packs = room.packs.take().unwrap();
    let choice = |game: &str| Choice { game: game.into(), ..Choice::default() };
    let get_ready = |room: &mut Scenario| {
        room.clients.iter_mut().for_each(|client| client.session.set_ready(true));
        room.run_for(2.0).clients[1].session.status().clone()
    };
    room.clients[0].session.choose(choice("sortie"));
    room.run_for(0.5);
    assert_eq!(get_ready(&mut room).phase, Phase::Lobby);

    room.clients[0].session.choose(choice("swarm"));
    assert_eq!(room.run_for(0.5).game_to_load.take().as_deref(), Some("sortie"));
    assert_eq!(room.room.deadline(), None, "it has only the answer to wait for");
    room.handle(Event::GameLoaded(Err("the disk has failed".into())));
    assert_eq!(room.run_for(0.5).clients[0].session.take_chat()[0].text, "the disk has failed");

    room.packs = Some(packs);
    room.run_for(0.5);
    let status = get_ready(&mut room);
    assert_eq!(
        (status.choice.game.as_str(), status.phase),
        ("swarm", Phase::Playing { paused: false })
    );
}

#[test]
fn a_room_with_one_game_asks_for_no_other() {
    let mut room = Scenario::new(room_config(builtin("barrage")), 20);
    let ana = room.join(&["Ana"]);
    room.clients[ana].session.take_outbox();
    room.clients[ana].session.choose(Choice { game: "swarm".into(), ..Choice::default() });
    let chat = room.run_for(0.5).clients[ana].session.take_chat();
    assert_eq!(
        (chat[0].text.as_str(), room.game_to_load),
        ("this room plays only the one game", None)
    );
}

#[test]
fn a_flood_of_changes_from_one_client_is_a_trickle_to_the_others() {
    let mut room = lobby(&Sandbox::new());
    let mut sent = 0;
    for count in 0..1001 {
        for message in [
            ToServer::Bots(count as u8 % 2 + 1),
            ToServer::Choose(Choice {
                game: ["swarm", "sortie"][count % 2].into(),
                ..Choice::default()
            }),
        ] {
            sent += room.forge(0, message);
        }
    }
    let status = room.run_for(0.5).clients[1].session.status();
    assert!(
        sent < 10 && status.pilots.len() == 3 && status.choice.game == "swarm",
        "{sent} {status:?}"
    );
}

#[test]
fn only_the_owner_ends_a_run_and_no_more_than_one_a_second() {
    let mut room = lobby(&Sandbox::new());
    room.clients.iter_mut().for_each(|client| client.session.set_ready(true));
    room.run_for(2.0).clients[1].session.end_run();
    let phase = |room: &Scenario| room.clients[1].session.status().phase;
    assert_eq!(phase(room.run_for(0.5)), Phase::Playing { paused: false });

    room.clients[0].session.end_run();
    assert!(matches!(phase(room.run_for(0.3)), Phase::Ended { run: 1, .. }));
    assert_eq!(
        wingmate_replay::verify(&room.replay[..]).final_hash,
        Some(room.confirmed(1).hash())
    );
    room.clients.iter_mut().for_each(|client| client.session.set_ready(true));
    assert!(matches!(phase(room.run_for(0.3)), Phase::Ended { run: 1, .. }));
    assert_eq!(phase(room.run_for(1.0)), Phase::Playing { paused: false });
}

#[test]
fn an_owner_who_is_cut_off_in_the_lobby_keeps_their_seat_and_their_room_and_holds_up_no_run() {
    let mut room = lobby(&Sandbox::new());
    room.disconnect(0, false);
    let newcomer = room.run_for(50.0).join(&["Cleo"]);
    assert_eq!(room.run_for(0.5).clients[newcomer].session.seats(), [Seat::ALL[2]]);
    room.connect(0);
    let ana = &room.run_for(0.5).clients[0].session;
    assert_eq!((ana.seats(), ana.is_owner()), (&[Seat::FIRST][..], true));

    room.disconnect(0, false);
    room.clients[1].session.set_ready(true);
    assert_eq!(
        room.run_for(0.5).clients[1].session.status().phase,
        Phase::Playing { paused: false }
    );
}
