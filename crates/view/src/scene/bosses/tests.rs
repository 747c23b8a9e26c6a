//! What is shown and told of a boss, from its entrance to its death.

use super::AttackNews::{Beaten, Began};
use crate::paint::{Area, Colour};
use crate::scene::test_screen::{Shown, TestScreen, WINDOWS, is_inside};
use glam::Vec2;
use wingmate_sim::Seat;

const TEAL: Colour = Colour::rgb([0, 200, 190]);

/// It comes at once, and its first phase begins after two seconds.
fn kite(players: u8) -> TestScreen {
    let rules = "[actors.Kite]
        look = 'red'
        steps = [{ wait = '2s' }]
        phases = [
          { name = 'Gale', health = 50, time = '9s', bonus = 7000 },
          { name = '', health = 50, time = '1s' },
          { name = 'Calm', health = 50, time = '3s' },
        ]
        [stages.test]
        steps = [{ spawn = 'kite', x = 0.5, y = 0.25 }, { wait = '60s' }]";
    let looks = "bosses.kite = { title = 'The Kite', subtitle = 'On a string', color = '#00c8be', death = '2s' }";
    TestScreen::of(players, rules, &[("art/looks.toml", looks)]).animated()
}

fn phases_left(shown: &Shown) -> usize {
    let marks = shown.vertices.chunks(4).filter(|quad| quad.iter().all(|it| it.colour == TEAL));
    let sizes = marks.map(|quad| Area::bounding(quad.iter().map(|it| it.position)).size);
    sizes.filter(|size| size.abs_diff_eq(Vec2::splat(12.0), 0.1)).count()
}

#[test]
fn a_boss_is_announced_and_each_named_attack_has_a_card_and_a_verdict() {
    let mut screen = kite(2);
    screen.wait(60).look().find("On a string");
    let card = screen.wait(110).look();
    assert!(card.all("On a string").is_empty());
    assert!(card.find("GALE").corner.y > card.layout.field.at(0.0, 0.5).y);
    let bar = screen.wait(90).look();
    assert!(bar.find("GALE").corner.y < bar.find("BONUS 7,000").corner.y);
    assert_eq!(phases_left(&bar), 2);

    screen.world.players[0].clean_since = screen.world.clock;
    screen.look().find("BONUS LOST");
    screen.world.actors[0].health = 0;
    screen.wait(30).look().find("Gale  ·  no bonus");
    screen.ours = vec![Seat::ALL[1]];
    screen.look().find("CLEAN CLEAR");
    assert_eq!(phases_left(&screen.wait(70).look()), 1);
    screen.wait(330).look().find("TIME UP");

    let [gale, calm] = ["Gale", "Calm"].map(|name| format!("normal/Kite/{name}"));
    let beaten = Beaten { attack: gale.clone(), clean: vec![Seat::ALL[1]] };
    assert_eq!(screen.scene.take_attack_news(), [Began(gale), beaten, Began(calm)]);
}

#[test]
fn a_seek_into_an_attack_shows_no_entrance() {
    let mut screen = kite(1);
    screen.wait(130);
    screen.scene.reset_effects(&screen.world);
    screen.scene.animate(&[], &screen.world, 0.0);
    assert_eq!(screen.look().all("On a string"), []);
}

#[test]
fn a_rollback_that_moves_an_attacks_start_is_no_second_try() {
    let mut screen = kite(1);
    let earlier = screen.wait(110).world.clone();
    screen.wait(30).world = earlier;
    screen.wait(30);
    assert_eq!(screen.scene.take_attack_news().len(), 1);
}

#[test]
fn its_words_stay_within_the_field_on_any_screen() {
    for (window, ticks) in WINDOWS.into_iter().flat_map(|it| [(it, 60), (it, 175), (it, 260)]) {
        let mut screen = kite(1);
        screen.window = window;
        let shown = screen.wait(ticks).look();
        let words = ["KITE", "GALE", "BONUS"].map(|words| shown.all(words)).concat();
        // With bloom off, places in the list are the window's.
        let fits = |&area: &Area| is_inside(area, shown.layout.field);
        assert!(!words.is_empty() && words.iter().all(fits), "{window} {ticks}");
    }
}

#[test]
fn a_dead_boss_is_seen_to_burn_for_its_time_and_is_then_heard_to_burst() {
    let mut screen = kite(1);
    while screen.wait(1).world.actors.len() == 1 {}
    let is_seen = |screen: &mut TestScreen| {
        screen.look().tinted(Colour::WHITE).is_some_and(|all| all.corner.y < 150.0)
    };
    assert!(is_seen(screen.wait(110)));
    assert_eq!(screen.wait(11).scene.effects.cue.unwrap().0, "big_kill");
    assert!(!is_seen(screen.wait(100)));
}
