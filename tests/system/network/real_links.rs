//! Short versions of the trials on links as real ones are. Each has a control that must fail.

use crate::support::*;
use wingmate_content::builtin_names;
use wingmate_sim::Tick;
use wingmate_tests::trials::*;

/// Two minutes of each game, from its last start.
fn trial(links: Links, measures: Measures) -> Trial {
    let mut trial = Trial::new(links, measures);
    for pack in builtin_names().map(builtin) {
        trial.play(&pack, pack.rules.starts.iter().count() - 1, 120);
    }
    trial
}

#[track_caller]
fn assert_feels_local(links: Links) -> Trial {
    let (fair, control) = (trial(links, Measures::All), trial(links, Measures::NoFairHits));
    let figures = (fair.total(|it| it.hits), fair.late_percent(), fair.unfair_percent());
    assert!(
        figures.0 >= 100 && figures.1 <= MOST_LATE_PERCENT && figures.2 <= MOST_UNFAIR_PERCENT,
        "{figures:?}"
    );
    assert!(control.unfair_percent() > MOST_UNFAIR_PERCENT, "{}", control.unfair_percent());
    fair
}

#[test]
fn on_a_bad_link_hits_are_those_that_were_shown_and_what_rollbacks_change_is_counted() {
    let trial = assert_feels_local(Links::Bad);
    assert!(trial.total(|it| it.revived_enemies) > 0 && trial.total(|it| it.dropped_hazards) > 0);
}

#[test]
fn gaps_in_wifi_make_no_input_late() {
    assert_feels_local(Links::Wifi);
    assert!(trial(Links::Wifi, Measures::NoWaiting).late_percent() > MOST_LATE_PERCENT);
}

#[test]
fn nor_do_the_spikes_of_a_phones_link() {
    assert_feels_local(Links::Phone);
    assert!(trial(Links::Phone, Measures::NoWaiting).late_percent() > MOST_LATE_PERCENT);
}

#[test]
fn one_far_off_player_costs_the_others_neither_latency_nor_twice_the_corrections() {
    let (beside, alone) =
        (assert_feels_local(Links::OneFarOff), trial(Links::ThreeGood, Measures::All));
    let figures = [&beside, &alone].map(|it| (it.corrections(), it.mean_latency()));
    assert!(
        figures[0].0 <= MOST_CORRECTIONS * figures[1].0 && figures[0].1 < figures[1].1 + 3.0,
        "{figures:?}"
    );
    assert!(trial(Links::OneFarOff, Measures::NobodyLeftOut).mean_latency() > figures[1].1 + 3.0);
}

#[test]
fn a_client_that_holds_its_inputs_back_cant_keep_a_teammate_guessing() {
    let mut config = room_config(builtin("barrage"));
    config.setup.harmless = true;
    let mut game = Scenario::new(config, 30);
    let [ana, ben] = [game.join(&["ana"]), game.join(&["ben"])];
    let mean_lead = |game: &mut Scenario| {
        (0..200).map(|_| game.run_for(0.1).clients[ana].session.lead()).sum::<u32>() / 200
    };
    let usual = mean_lead(game.run_for(2.0));
    game.clients[ben].tampers = |inputs| inputs.through = Tick(inputs.through.0 - 35);
    let held_back = mean_lead(&mut game);
    assert!(held_back <= usual + 8, "{held_back} ticks, against {usual}");
}
