//! Runs that verify, but that no room wrote or that gained by dropping out.

use super::verdicts::played;
use crate::support::*;
use wingmate_replay::*;
use wingmate_sim::Change::{Hold, Join, JoinWith, Latency, Leave, Return, Spare};
use wingmate_sim::*;

const CY: Seat = Seat::ALL[2];
const MINUTE: u32 = 3600;

/// Ana and Ben, in a game that is won after twenty quiet minutes.
fn quiet(ticks: u32, changes: &[(u32, Change)]) -> Vec<u8> {
    let manifest = format!("{HEAD}stages.test.steps = {{ wait = '1200s' }}");
    played(&pack_of(&manifest), ticks, changes)
}

fn in_format_1(replay: &[u8]) -> Vec<u8> {
    let (mut reader, mut writer) = (Reader::new(replay).unwrap(), Writer::of_format(1));
    std::iter::from_fn(|| reader.next_chunk().unwrap()).for_each(|chunk| writer.write(&chunk));
    writer.take_bytes()
}

/// All but those that any run of this pack has.
#[track_caller]
fn refusals(replay: &[u8]) -> String {
    let report = verify(replay);
    assert_eq!(report.verdict, Verdict::Verified);
    let is_usual = |why: &String| why.contains("no release") || why.contains("no named pilot");
    report.refusals.into_iter().filter(|why| !is_usual(why)).collect::<Vec<_>>().join("; ")
}

fn blips(count: u32, away: fn(Seat) -> Change, back: fn(Seat) -> Change) -> Vec<(u32, Change)> {
    (1..=count).flat_map(|n| [(111 * n, away(BEN)), (111 * n + 6, back(BEN))]).collect()
}

#[test]
fn inputs_that_no_room_writes_are_refused_with_their_tick() {
    let alone = (10, Leave(BEN));
    for (changes, fault) in [
        (vec![(50, Leave(BEN)), (50, Return(BEN))], "tick 50, a seat comes and goes in one tick"),
        (
            vec![(50, Leave(BEN)), (50, Leave(ANA))],
            "tick 50, a seat comes and goes in one tick, or changes are out of order",
        ),
        (vec![alone, (50, Join(BEN))], "tick 50, a seat comes or goes in a way that it can't"),
        (vec![alone, (50, Hold(BEN))], "tick 50, a seat comes or goes"),
        (vec![(50, Return(ANA))], "tick 50, a seat comes or goes"),
        (
            vec![alone, (50, Change::Controls(BEN, FIRE))],
            "tick 50, controls are given that change nothing",
        ),
        (vec![alone, (239, Latency(40))], "tick 239, a lone player claims latency"),
        (vec![alone, (119, Latency(40))], "tick 370, a lone player keeps an allowance"),
        (vec![(0, Latency(40))], "tick 0, a lone player claims latency"),
        (vec![(119, Latency(9)), (130, Latency(40))], "tick 130, the latency is set sooner"),
    ] {
        assert_has(
            &refusals(&quiet(600, &changes)),
            &format!("no room writes its inputs: at {fault}"),
        );
    }
    assert_has(&refusals(&quiet(21 * MINUTE, &[])), "it goes on after its end");
    assert_eq!(refusals(&quiet(600, &[alone, (119, Latency(40)), (359, Latency(0))])), "");
}

#[test]
fn a_leave_and_a_join_in_one_tick_count_as_a_drop_out_in_format_1_too() {
    let replay = in_format_1(&quiet(600, &[(50, Leave(BEN)), (50, Join(BEN))]));
    assert_has(&refusals(&replay), "a seat comes and goes in one tick");
    assert_eq!(verify(&replay[..]).drop_outs, 1);
}

#[test]
fn a_seat_may_come_back_twice_and_once_more_for_each_five_minutes() {
    for (ticks, allowed) in [(MINUTE, 2), (10 * MINUTE, 4)] {
        let new = |count| refusals(&quiet(ticks, &blips(count, Hold, Return)));
        let old = |count| refusals(&in_format_1(&quiet(ticks, &blips(count, Leave, Join))));
        assert_eq!([new(allowed), old(allowed)], ["", ""]);
        let why = format!(
            "seat 2 dropped out and came back {} times, where {allowed} are allowed",
            allowed + 1
        );
        assert_eq!([new(allowed + 1), old(allowed + 1)], [why.clone(), why]);
    }
}

#[test]
fn only_a_few_hits_may_be_overruled_and_none_of_a_lone_players() {
    let graze = Change::Hit(BEN, Impact { damage: 1, recoil: 0 });
    for (ruling, allowed, how) in [(Spare(BEN), 7, "out"), (graze, 16, "in")] {
        let with = |count| {
            refusals(&quiet(2 * MINUTE, &Vec::from_iter((1..=count).map(|it| (100 * it, ruling)))))
        };
        let why =
            format!("seat 2 had {} hits ruled {how}, where {allowed} are allowed", allowed + 1);
        assert_eq!([with(allowed), with(allowed + 1)], [String::new(), why]);
        assert_has(
            &refusals(&quiet(600, &[(9, Leave(ANA)), (300, ruling)])),
            "a lone player's screen",
        );
        assert_eq!(verify(&in_format_1(&quiet(60, &[(9, ruling)]))[..]).verdict, Verdict::Damaged);
    }
}

#[test]
fn a_living_ship_may_leave_for_good_but_not_sit_out_the_hard_part() {
    let back_at = |tick| refusals(&quiet(10 * MINUTE, &[(100, Leave(BEN)), (tick, Return(BEN))]));
    assert_eq!([back_at(MINUTE), back_at(u32::MAX)], ["", ""]);
    assert_eq!(
        back_at(100 + 2 * MINUTE),
        "seat 2 sat out 120 s and came back, where 90 s are allowed"
    );
}

#[test]
fn a_fresh_ship_may_join_a_team_but_not_take_the_place_of_one_that_dropped_out() {
    let why = "a ship that dropped out was replaced by a fresh one in seat 3";
    // A client that is killed and started again may be back before its silence is noticed.
    for (joins_at, expected) in [(100, ""), (950, why), (1200, why)] {
        let replay = in_format_1(&quiet(MINUTE, &[(joins_at, Join(CY)), (1000, Leave(BEN))]));
        assert_eq!(refusals(&replay), expected, "at {joins_at}");
    }
    let all_together =
        [(1000, Hold(BEN)), (1200, Join(CY)), (1400, Return(BEN)), (3000, Leave(ANA))];
    assert_eq!(refusals(&quiet(MINUTE, &all_together)), "");
}

#[test]
fn format_1_has_no_holds() {
    let report = verify(&in_format_1(&quiet(60, &[(9, Hold(BEN))]))[..]);
    assert_eq!(report.verdict, Verdict::Damaged);
    assert_has(&report.error.unwrap(), "a kind of input that its format doesn't");
}

#[test]
fn a_latecomer_may_join_in_any_ship_on_offer_but_not_come_back_in_one() {
    let pack = pack_with(SHIPS_AND_MODES);
    let refusals = |changes: &[(u32, Change)]| refusals(&played(&pack, 99, changes));
    assert_eq!(refusals(&[(50, JoinWith(CY, 2))]), "");
    assert_has(&refusals(&[(50, JoinWith(CY, 3))]), "a ship that is not on offer");
    assert_has(&refusals(&[(9, Leave(BEN)), (50, JoinWith(BEN, 1))]), "a seat comes or goes");
    assert_has(&refusals(&[(9, Leave(BEN)), (50, JoinWith(CY, 1))]), "replaced by a fresh one");
}

#[test]
fn format_1_has_no_choice_of_ship_no_aim_and_no_mode() {
    let aiming = Controls { stick: Stick::CENTRED.aiming(Some(math::Angle(0))), ..FIRE };
    let with_a_mode = Setup { mode: Some(rules::Id::new(1)), ..Setup::seeded(1) };
    for (replay, verdict) in [
        (quiet(99, &[(50, Join(CY)), (51, Change::Controls(ANA, FIRE))]), Verdict::Verified),
        (quiet(99, &[(50, JoinWith(CY, 1))]), Verdict::Damaged),
        (quiet(99, &[(50, Change::Controls(ANA, aiming))]), Verdict::Damaged),
        (record_bots(&pack_with(SHIPS_AND_MODES), with_a_mode, 1, 0).0, Verdict::Damaged),
    ] {
        assert_eq!(verify(&replay[..]).verdict, Verdict::Verified);
        assert_eq!(verify(&in_format_1(&replay)[..]).verdict, verdict);
    }
}

#[test]
fn only_a_header_with_a_mode_has_another_tag_and_ranking_takes_only_the_games_own_modes() {
    let pack = pack_with(SHIPS_AND_MODES);
    for (mode, tag, is_refused) in
        [(None, b'H', false), (Some(1), b'M', false), (Some(0), b'M', true), (Some(2), b'M', true)]
    {
        let setup = Setup { mode: mode.map(rules::Id::new), ..Setup::seeded(1) };
        let replay = record_bots(&pack, setup, 1, 9).0;
        assert_eq!((replay[8], Playback::open(&replay[..]).unwrap().header.setup), (tag, setup));
        assert_eq!(refusals(&replay).contains("no room writes its mode"), is_refused);
    }
}
