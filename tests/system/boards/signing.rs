//! What a server signs, and what keeps a run off its boards.

use super::*;
use crate::replays::{with_ending, with_pilots};
use wingmate_boards::{RankedRun, judge};
use wingmate_protocol::{Choice, Time};
use wingmate_replay::*;
use wingmate_sim::{Difficulty, codec};

fn judged(replay: &[u8]) -> Result<RankedRun, String> {
    judge(replay, servers_key().fingerprint(), Secret::NONE)
}

fn statement_of(replay: &[u8]) -> Statement {
    verify(replay).signature.run().unwrap().statement.clone()
}

/// The body of its `s` chunk, which is last but for the footer.
fn signature_in(replay: &[u8]) -> &[u8] {
    let mut rest = &replay[8..];
    loop {
        let size = u32::from_le_bytes(rest[1..5].try_into().unwrap()) as usize;
        if rest[0] == b's' {
            return &rest[6..6 + size];
        }
        rest = &rest[size + 14..];
    }
}

#[test]
fn a_server_signs_who_played_and_when_and_the_players_copy_has_that() {
    let mut game = enter(ranked_room(1, servers_key()), person("Ana", &key(1)));
    game.clients[0].session.keep_replays();
    let replay = play_out(&mut game);
    let copy = game.run_for(1.0).clients[0].session.take_replay_bytes();
    assert_eq!(copy.into_iter().flat_map(|part| part.bytes).collect::<Vec<_>>(), replay);

    let run = judged(&replay).unwrap();
    assert_eq!((run.score, run.is_won, run.day, Day::at(run.began)), (700, true, None, TODAY));
    assert_eq!(run.players, [("Ana".into(), key(1).fingerprint())]);
    let Timing { millis, stopped_millis, pauses } = statement_of(&replay).timing;
    let played = Time::ticks(run.ticks.0.into()).as_millis() as u64;
    assert!(
        pauses == 0 && (millis - stopped_millis).abs_diff(played) < 60,
        "{millis} {stopped_millis}"
    );
}

#[test]
fn an_edited_run_is_refused_with_its_old_signature_with_none_and_with_a_new_one() {
    let replay = signed_run(person("Ana", &key(1)));
    let keep_signature = |writer: &mut Writer| writer.write_frame(b's', signature_in(&replay));
    assert_eq!(with_ending(&replay, keep_signature), replay);

    let renamed = with_pilots(&replay, |pilot| pilot.name = "Mal".into());
    let said = statement_of(&replay);
    let mut as_mal = said.clone();
    as_mal.pilots[0].key = Some(key(2).fingerprint());
    let rest_of_signature = &signature_in(&replay)[codec::encode(&said).len()..];
    let changed = "it has been changed since it was signed";
    for (forged, why) in [
        (with_ending(&renamed, keep_signature), changed),
        (
            with_ending(&replay, |it| {
                it.write_frame(b's', &[&codec::encode(&as_mal), rest_of_signature].concat())
            }),
            changed,
        ),
        (with_ending(&replay, |it| (keep_signature(it), it.write_frame(b'x', b"more")).0), changed),
        (with_ending(&replay, |it| (keep_signature(it), it.sign(&as_mal, &key(2))).0), changed),
        (with_ending(&replay, |it| it.write_frame(b's', b"nonsense")), changed),
        (with_ending(&replay, |it| it.sign(&as_mal, &key(2))), "another server signed it"),
        (renamed.clone(), "no server signed it"),
    ] {
        assert_eq!(verify(&forged[..]).verdict, Verdict::Verified);
        assert_has(&judged(&forged).unwrap_err(), why);
    }
    assert_has(&judged(&replay[..replay.len() - 3]).unwrap_err(), "unfinished");
}

#[test]
fn a_run_that_is_slowed_by_pauses_or_by_silences_is_refused_but_a_few_cost_nothing() {
    let pause: fn(&mut Scenario, bool) = |game, is_on| game.clients[0].session.pause(is_on);
    let fall_silent: fn(&mut Scenario, bool) = |game, is_on| game.clients[0].is_unplugged = is_on;
    for (stop, times) in [(pause, 5), (pause, 6), (fall_silent, 5), (fall_silent, 6)] {
        let mut game = enter(ranked_room(25, servers_key()), person("Ana", &key(1)));
        game.run_for(2.0);
        for _ in 0..times {
            stop(&mut game, true);
            stop(game.run_for(1.3), false);
            game.run_for(2.5);
        }
        let replay = play_out(&mut game);
        assert_eq!(statement_of(&replay).timing.pauses, times);
        let why = (times > 5).then_some("it stood still 6 times, where 5 are allowed");
        assert_eq!(judged(&replay).err().as_deref(), why);
    }
}

#[test]
fn a_run_on_a_server_that_could_not_keep_time_is_refused() {
    let mut game = enter(ranked_room(6, servers_key()), person("Ana", &key(1)));
    game.run_for(1.5).stall_for(Time::millis(4500));
    assert_has(&judged(&play_out(&mut game)).unwrap_err(), "s slower than the clock");
}

#[test]
fn bots_practice_chosen_seeds_and_players_with_no_key_are_refused() {
    let (room, ana) = (|| ranked_room(1, servers_key()), || person("Ana", &key(1)));
    let mut practice = room();
    practice.setup.start = wingmate_sim::rules::Id::new(1);
    for (config, party, why) in [
        (room(), Party { bot: true, ..ana() }, "a bot played"),
        (RoomConfig { bots: 1, ..room() }, ana(), "a bot played"),
        (practice, ana(), "it is practice"),
        (
            RoomConfig { keeps_seed: true, ..room() },
            ana(),
            "its seed was not of the server's choosing",
        ),
        (room(), Party { proof: None, ..ana() }, "someone played without a key"),
    ] {
        assert_eq!(judged(&play_out(&mut enter(config, party))).unwrap_err(), why);
    }
}

#[test]
fn whoever_takes_a_seat_over_under_another_key_is_named_too() {
    let mut game = enter(ranked_room(3, servers_key()), person("Ana", &key(1)));
    game.run_for(1.5).disconnect(0, false);
    game.clients[0].party.proof = person("Ana", &key(2)).proof;
    game.connect(0);
    let players = judged(&play_out(&mut game)).unwrap().players;
    assert_eq!(players, [1, 2].map(|number| ("Ana".into(), key(number).fingerprint())));
}

#[test]
fn one_runs_seed_does_not_give_away_the_next() {
    let mut game = enter(ranked_room(1, servers_key()), person("Ana", &key(1)));
    let first = judged(&play_out(&mut game)).unwrap().seed;
    game.run_for(0.5).clients[0].session.set_ready(true);
    assert!(judged(&play_out(&mut game)).unwrap().seed.abs_diff(first) > 1);
}

#[test]
fn a_daily_run_has_one_seed_for_a_day_and_one_set_up_and_only_its_own_boards_take_it() {
    let daily = |hours_later: i64| {
        let mut config = ranked_room(1, servers_key());
        config.signer.as_mut().unwrap().opened += hours_later * 3_600_000;
        let mut game = enter(config, person("Ana", &key(1)));
        let (difficulty, from) = (Difficulty::Easy, Some("back".into()));
        game.clients[0].session.choose(Choice {
            game: "test".into(),
            difficulty,
            from,
            mode: None,
            is_daily: true,
        });
        game.run_for(0.5).clients[0].session.set_ready(true);
        play_out(&mut game)
    };
    let [noon, evening, tomorrow] = [0, 11, 13].map(|hours| judged(&daily(hours)).unwrap());
    assert_eq!((noon.day, noon.difficulty, noon.score), (Some(TODAY), Difficulty::Normal, 700));
    assert_eq!((evening.seed, tomorrow.day), (noon.seed, Some(Day(TODAY.0 + 1))));
    assert_ne!(tomorrow.seed, noon.seed);
    let elsewhere = judge(&daily(0), servers_key().fingerprint(), Secret::generate().unwrap());
    assert_eq!(elsewhere.unwrap_err(), "its seed is not that day's");
}
