use crate::support::*;
use wingmate_sim::math::Angle;
use wingmate_sim::*;

/// The pattern runs on an actor at (320, 120); the ship is straight below it.
fn pattern_with(gun: &str, root: &str, body: &str) -> Game {
    let rules = format!(
        "arena.scroll = 0.5
        ship = {{ focus_speed = 1, safe_on_arrival = 10000 }}
        bullets = {{ plain = {{}}, big = {{ radius = 9, look = 'globe' }} }}
        actors.a.guns = {{ pattern = 'p.xml', bullet = 'plain', then = 'stop', {gun} }}"
    );
    let xml = format!("<bulletml {root}>{body}</bulletml>");
    Game::with_files(&rules, "{ spawn = 'a', x = 0.5, y = 0.25 }", &[("p.xml", &xml)])
}

fn top(commands: &str) -> Game {
    pattern_with("", "", &format!("<action label='top'>{commands}</action>"))
}

fn fire(kind: &str, degrees: &str, speed: &str) -> String {
    format!(
        "<fire><direction type='{kind}'>{degrees}</direction><speed>{speed}</speed><bullet/></fire>"
    )
}

/// Each bullet's direction in degrees, and speed in hundredths.
fn flights(game: &Game) -> Vec<(i32, i32)> {
    let flight = |b: &Bullet| {
        (
            Angle::of(b.velocity).degrees().round().to_num(),
            (b.velocity.length().to_f32() * 100.0).round() as i32,
        )
    };
    game.bullets().iter().map(flight).collect()
}

#[test]
fn directions_aim_add_up_and_are_not_carried_by_the_scroll() {
    let commands = [
        fire("aim", "10", "2"),
        fire("absolute", "90", "$rank"),
        fire("sequence", "-100", "1"),
        fire("relative", "45", "1"),
    ];
    let mut game = top(&(commands.concat() + "<fire><bullet/></fire>"));
    assert_eq!(flights(game.run(1)), [(190, 200), (90, 50), (350, 100), (225, 100), (180, 100)]);
    assert_near(game.bullets()[1].position, (320.0, 120.0));
    assert_near(game.run(4).bullets()[1].position, (322.0, 120.0));
}

#[test]
fn counts_truncate_without_losing_one_to_binary_fractions() {
    let repeat = |times| {
        top(&format!(
            "<repeat><times>{times}</times><action>{}</action></repeat>",
            fire("aim", "0", "1")
        ))
        .run(1)
        .fired()
    };
    assert_eq!(["10*0.3", "2.9", "0", "-4", "(1/3)*9"].map(repeat), [3, 2, 1, 1, 3]);
    let mut game = top(&format!("<wait>0.9</wait>{0}<wait>2.9</wait>{0}", fire("aim", "0", "1")));
    assert_eq!([1, 1, 1].map(|ticks| game.run(ticks).fired()), [1, 1, 2]);
}

#[test]
fn parameters_pass_through_references_and_come_back() {
    let body = format!(
        "<action label='top'><actionRef label='a'><param>30</param><param>2</param></actionRef></action>
        <action label='a'><actionRef label='b'><param>$1*2</param></actionRef>{0}<fireRef label='f'><param>$1+1</param></fireRef></action>
        <action label='b'>{0}</action>
        <fire label='f'><bulletRef label='c'><param>$1+1</param></bulletRef></fire>
        <bullet label='c'><direction type='absolute'>$1</direction></bullet>",
        fire("absolute", "$1", "$2")
    );
    assert_eq!(flights(pattern_with("", "", &body).run(1)), [(60, 100), (30, 200), (32, 100)]);
}

#[test]
fn a_bullets_own_script_steers_it_fires_and_vanishes() {
    let mut game = top(&format!(
        "<fire><direction type='absolute'>350</direction><speed>1</speed><bullet><action>
            <changeDirection><direction type='absolute'>30</direction><term>4</term></changeDirection>
            <changeSpeed><speed type='relative'>2</speed><term>4</term></changeSpeed>
            <wait>10</wait>{}<vanish/></action></bullet></fire>",
        fire("relative", "5", "1")
    ));
    assert_eq!(
        [3, 2, 2, 5].map(|ticks| flights(game.run(ticks))[0]),
        [(0, 150), (20, 250), (30, 300), (35, 100)]
    );
    assert_eq!(game.world.bullets.count(), 1);
}

#[test]
fn horizontal_patterns_turn_absolute_directions_and_acceleration() {
    let body = "<action label='top'><fire><direction type='absolute'>180</direction><speed>1</speed><bullet><action>
        <accel><vertical>2</vertical><horizontal>1</horizontal><term>1</term></accel></action></bullet></fire></action>";
    let mut game = pattern_with("", "type='horizontal'", body);
    assert_near(game.run(1).bullets()[0].velocity, (1.0, 0.0));
    assert_near(game.run(5).bullets()[0].velocity, (3.0, -1.0));
}

#[test]
fn labels_choose_a_bullets_look_and_hit_size() {
    let body = "<action label='top'><fire><bulletRef label='seed'/></fire><fire><bullet/></fire></action><bullet label='seed'/>";
    let mut game = pattern_with("labels = { seed = 'big' }", "", body);
    let kinds: Vec<_> = game
        .run(1)
        .bullets()
        .iter()
        .map(|bullet| game.rules.bullets[bullet.kind].clone())
        .collect();
    let seen: Vec<_> = kinds
        .iter()
        .map(|kind| (game.rules.looks[kind.look].0.as_str(), kind.shape.radius.to_f32()))
        .collect();
    assert_eq!(seen, [("globe", 9.0), ("plain", 4.0)]);
}

#[test]
fn a_pattern_can_move_its_enemy_and_remove_it() {
    let body = "<action label='top'><wait>10</wait><changeDirection><direction type='absolute'>90</direction><term>1</term></changeDirection>
        <wait>10</wait><vanish/></action>";
    let mut game = pattern_with("moves = true, speed = 2", "", body);
    assert_near(game.run(16).world.actors[0].position, (330.0, 142.0));
    assert_eq!(game.run_until(|game| game.world.actors.is_empty()), 5);
    assert_near(
        pattern_with("speed = 2", "", body).run(30).world.actors[0].position,
        (320.0, 120.0),
    );
}

#[test]
fn an_action_can_loop_for_ever_by_calling_itself_last() {
    let body = format!(
        "<action label='top'>{}<wait>1</wait><actionRef label='top'/></action>",
        fire("aim", "0", "9")
    );
    assert_eq!(pattern_with("", "", &body).run(500).fired(), 500);
}

#[test]
fn a_short_form_flies_exactly_like_the_same_pattern_in_bulletml() {
    let volley =
        [fire("aim", "-15", "2"), fire("sequence", "15", "2"), fire("sequence", "15", "2")]
            .concat();
    let mut long =
        top(&format!("<repeat><times>99</times><action>{volley}<wait>7</wait></action></repeat>"));
    let rules = "arena.scroll = 0.5\nship.safe_on_arrival = 10000\nbullets = { big = {}, plain = {} }
        actors.a.guns = { form = 'aimed', bullet = 'plain', count = 3, gap = 15, speed = 2, every = 7, carried = false }";
    let mut short = Game::of(rules, "{ spawn = 'a', x = 0.5, y = 0.25 }");
    assert_eq!(long.run(100).bullets(), short.run(100).bullets());
    assert_eq!(short.fired(), 45);
}
