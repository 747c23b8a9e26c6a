//! What the panel, prompts and the author's overlay say, on each form of screen.

use super::test_screen::{Shown, TestScreen, WINDOWS, is_inside};
use crate::input::{FlownShip, TouchScreen};
use crate::paint::Area;
use crate::ui::theme;
use glam::Vec2;
use wingmate_sim::{Buttons, Seat, Stick};

const BEN: Seat = Seat::ALL[1];

fn assert_none_overlap(areas: &[Area]) {
    for (index, one) in areas.iter().enumerate() {
        let overlaps = |other: &&Area| one.grown(-2.0).within(other.grown(-2.0)).is_some();
        assert_eq!(areas[..index].iter().find(overlaps), None, "{one:?}");
    }
}

#[test]
fn banners_and_speeches_show_their_values_in_order() {
    let rules = "variables = { a = 3, b = 2.5 }
        stages.test.steps = [{ banner = 'Left {a}', subtitle = 'Pace {b}' }, { say = ['One {b}', 'Two {a}'] }]";
    let shown = TestScreen::of(1, rules, &[]).wait(25).look();
    for words in ["LEFT 3", "Pace 2.5", "One 2.5", "Two 3"] {
        shown.find(words);
    }
}

#[test]
fn each_form_of_panel_shows_gauges_spare_lives_and_the_title_of_a_power_with_no_picture() {
    let rules = "variables = { wolves = 3, xp = { of = 'player', start = 7 } }
        panel = [
          { title = 'Wolves', text = '{wolves} of 5', meter = 'wolves / 5', look = 'red' },
          { title = 'Hidden', if = 'wolves > 3' },
          { title = 'Skill', text = '{xp} xp' },
        ]
        defeat.lives = 3
        powers.rapid = { title = 'Rapid fire', rate = 2 }
        stages.test.steps = [{ reward = { power = 'rapid' } }, { wait = '60s' }]";
    let mut screen = TestScreen::of(2, rules, &[]);
    for window in WINDOWS {
        screen.window = window;
        let shown = screen.wait(1).look();
        let found = ["3 of 5", "HIDDEN", "7 xp", "×2", "Rapid fire"].map(|words| shown.all(words));
        assert_eq!(found.each_ref().map(Vec::len), [1, 0, 2, 2, 2], "{window}");
        assert!(
            found.iter().flatten().all(|&area| is_inside(area, shown.layout.panel)),
            "{window}"
        );
        assert_none_overlap(&[found.concat(), vec![shown.layout.field]].concat());
    }
}

#[test]
fn in_a_full_panel_teammates_gauges_give_way_before_ours() {
    let gauge = |n| {
        format!("{{ title = 'P', text = 'party {n}' }}, {{ title = 'O', text = 'own {{xp}}' }},")
    };
    let rules = format!(
        "variables.xp = {{ of = 'player', start = 0 }}\npanel = [{}]\nstages.test.steps = [{{ wait = '60s' }}]",
        (0..4).map(gauge).collect::<String>()
    );
    let mut screen = TestScreen::of(4, &rules, &[]);
    screen.ours = vec![BEN];
    for window in &WINDOWS[..2] {
        screen.window = *window;
        let shown = screen.look();
        let (own, [ben, cy]) =
            (shown.all("own"), ["Ben", "Cy"].map(|name| shown.find(name).corner.y));
        assert_eq!(own.iter().filter(|area| (ben..cy).contains(&area.corner.y)).count(), 4);
        assert!(own.len() <= 8 && !shown.all("party 3").is_empty(), "{window}");
        assert!(
            shown.texts.iter().all(|it| is_inside(it.area, shown.layout.panel.grown(2.0))),
            "{window}"
        );
    }
}

#[test]
fn a_players_health_is_shown_against_their_own_ships() {
    let rules = "ships = { light = { health = 2 }, tank = { health = 8 } }\nstages.test.steps = [{ wait = '60s' }]";
    let mut screen = TestScreen::of(2, rules, &[]);
    let has_bar = |shown: &Shown, seat| shown.tinted(theme::seat_colour(seat).faded(0.8)).is_some();
    screen.world.players.iter_mut().for_each(|player| player.health = 2);
    let shown = screen.look();
    assert_eq!([Seat::FIRST, BEN].map(|seat| has_bar(&shown, seat)), [false, true]);
}

#[test]
fn a_ship_that_one_hit_destroys_has_no_health_bar() {
    let rules = "ships = { frail = { health = 1 }, tough = { health = 2 } }\nstages.test.steps = [{ wait = '60s' }]";
    let shown = TestScreen::of(2, rules, &[]).look();
    let middle = shown.layout.panel.at(0.5, 0.0).x;
    let has_bar = |seat| {
        shown
            .vertices
            .iter()
            .any(|it| it.colour == theme::seat_colour(seat) && it.position.x > middle)
    };
    assert_eq!([Seat::FIRST, BEN].map(has_bar), [false, true]);
}

fn shop(players: u8, who: &str) -> TestScreen {
    let option = |n| {
        format!(
            "{{ text = 'Ware {n}: {{coins}}', about = 'About {n}, {{coins + 1}}', look = 'red', needs = '{n} < 6' }},"
        )
    };
    let rules = format!(
        "variables.coins = 4
        stages.test.steps = [{{ ask = 'You have {{coins}}', by = 'Tinker', who = '{who}', time = '9s', options = [{}] }}, {{ wait = '60s' }}]",
        (0..8).map(option).collect::<String>()
    );
    let mut screen = TestScreen::of(players, &rules, &[]);
    screen.wait(30);
    screen
}

#[test]
fn a_vote_shows_its_question_offers_and_countdown_and_each_mark_follows_its_cursor() {
    let mut screen = shop(2, "party");
    let shown = screen.look();
    for words in ["Tinker", "You have 4", "Ware 7: 4", "About 7, 5", "9 s"] {
        assert!(is_inside(shown.find(words), shown.layout.field), "{words}");
    }
    let marks_beside = |shown: &Shown, ware: &str| {
        let row = shown.find(ware);
        let marks = shown.vertices.iter().filter(|it| it.colour == theme::seat_colour(BEN));
        let marks = marks.filter(|it| it.position.x < shown.layout.panel.corner.x);
        marks.filter(|it| (-5.0..40.0).contains(&(it.position.y - row.corner.y))).count()
    };
    assert_eq!(["Ware 0", "Ware 1"].map(|ware| marks_beside(&shown, ware)), [4, 0]);
    let shown = screen.hold(BEN, Stick::toward(0, 1), Buttons::NONE).look();
    assert_eq!(["Ware 0", "Ware 1"].map(|ware| marks_beside(&shown, ware)), [0, 4]);
    let cast = screen.hold(BEN, Stick::CENTRED, Buttons::FIRE).look();
    assert!(marks_beside(&cast, "Ware 1") > 4);
}

#[test]
fn four_on_a_couch_each_have_a_box_that_fits_any_screen() {
    let mut screen = shop(4, "each");
    screen.ours = Seat::ALL.into();
    for window in WINDOWS {
        screen.window = window;
        let shown = screen.look();
        let found = [shown.all("Ware"), shown.all("About 0"), shown.all("You have")].concat();
        assert_eq!(found.len(), 4 * 10, "{window}");
        assert!(
            found.iter().all(|&area| is_inside(area, Area { corner: Vec2::ZERO, size: window }))
        );
        assert_none_overlap(&found);
    }
}

#[test]
fn on_a_phone_on_its_side_no_prompt_lies_under_a_button() {
    let mut touch = TouchScreen::default();
    touch.flight.fit(Some(FlownShip::with_every_button()));
    let lefts = touch.flight.buttons.iter().map(|it| it.offset.x - it.radius);
    let buttons_left = WINDOWS[1].x + lefts.fold(0.0, f32::min);
    for players in 1..=4 {
        let mut screen = shop(players, "each");
        screen.ours = Seat::all().take(players.into()).collect();
        (screen.window, screen.painter.display.is_touched) = (WINDOWS[1], true);
        // A countdown is at its box's right end.
        let countdowns = screen.look().all("9 s");
        assert_eq!(countdowns.len(), usize::from(players));
        assert!(countdowns.iter().all(|it| it.at(1.0, 0.0).x < buttons_left), "{countdowns:?}");
    }
}

#[test]
fn four_short_prompts_stay_within_the_field() {
    let rules = "stages.test.steps = [{ ask = 'Well?', who = 'each', options = [{ text = 'Yes' }] }, { wait = '60s' }]";
    let mut screen = TestScreen::of(4, rules, &[]);
    screen.ours = Seat::ALL.into();
    let shown = screen.wait(5).look();
    assert_eq!(shown.all("Yes").iter().filter(|&&it| is_inside(it, shown.layout.field)).count(), 4);
}

#[test]
fn teammates_prompts_are_only_a_line_that_says_who_is_still_choosing() {
    let mut screen = shop(3, "each");
    let shown = screen.look();
    assert!(shown.find("Ben and Cy are still choosing").corner.y > shown.find("Ware 7").corner.y);
    assert_eq!(shown.all("You have").len(), 1);
    screen.hold(Seat::FIRST, Stick::CENTRED, Buttons::FIRE);
    let shown = screen.hold(BEN, Stick::CENTRED, Buttons::FIRE).look();
    assert_eq!((shown.all("Ware").len(), shown.all("Cy is still choosing").len()), (0, 1));
}

#[test]
fn the_authors_overlay_names_variables_flags_and_what_each_script_waits_for() {
    let rules = "variables = { wolves = 3, xp = { of = 'player', start = 7 }, heat = { of = 'actor', start = 2 } }
        actors.wolf.steps = [{ wait = 100 }]
        stages.test.steps = [
          { set = 'hunting' }, { spawn = 'wolf', name = 'alpha', x = 0.5, y = 0.2 },
          { repeat = 30, steps = [{ spawn = 'wolf', x = 0.2, y = 0.2 }] },
          { wait = 'clear' },
        ]";
    let mut screen = TestScreen::of(1, rules, &[]);
    screen.shows_overlay = true;
    let shown = screen.wait(10).look();
    for line in [
        "party:  wolves = 3",
        "player 1:  xp = 7",
        "alpha:  heat = 2",
        "hunting",
        "pack.toml:9  ·  the game  ·  waits for the enemies to be gone",
        "pack.toml:5  ·  wolf ×30  ·  waits for 90 more ticks",
    ] {
        shown.find(line);
    }
}

#[test]
fn a_hint_lies_below_the_ship_beside_the_players_own_key() {
    let rules = "stages.test.steps = [{ hint = 'Trapped?', control = 'bomb' }, { wait = '9s' }]";
    let mut screen = TestScreen::of(1, rules, &[]);
    let shown = screen.wait(30).look();
    let (hint, key) = (shown.find("Trapped?"), shown.find(&crate::input::Command::Bomb.label()));
    assert!(
        hint.corner.y > 650.0 && (key.corner.y - hint.corner.y).abs() < 20.0,
        "{hint:?} {key:?}"
    );
}
