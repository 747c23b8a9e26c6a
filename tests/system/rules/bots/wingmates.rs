//! Links, grazing and free bombs.

use super::*;

#[test]
fn a_team_flies_linked_though_its_targets_are_far_apart_unless_it_is_told_to_keep_apart() {
    let linked_share = |targets: &str, team: Team| {
        let lines = format!(
            "ship = {{ link = 70, weapon = {{}}, steps = [{{ wait = 120 }}, {{ repeat = 100, steps = [
                {{ wait = 3 }}, {{ if = 'linked > 0', reward = {{ points = 1 }} }},
            ] }}] }}
            actors.post.health = 9999
            stages.a.steps = [{{ spawn = 'post', y = 0.2, {targets} }}, {{ wait = '8s' }}]"
        );
        let world =
            bot_playtest::play_with(&rules_with(&lines, None), Setup::seeded(1), team, 480).world;
        world.team_score() / world.players.len() as u64
    };
    for players in 2..=4 {
        let together = linked_share("x = 0.1, count = 4, shift = [0.26, 0]", Team::of(players));
        let apart = linked_share("x = 0.5", Team::of(players).apart());
        assert!(together > 90 && apart < 5, "{players} players: {together}% and {apart}%");
    }
}

/// A bullet falls past the ship's post every half second, a little too far off to graze.
fn in_a_drizzle(ship: &str) -> Player {
    let lines = format!(
        "ship = {{ graze.radius = 16, {ship} }}
        bullets.drop = {{}}
        actors.cloud = {{ friendly = true, guns = {{ form = 'fan', bullet = 'drop' }} }}
        stages.a.steps = [{{ spawn = 'cloud', x = 0.55, y = 0.1 }}, {{ wait = '10s' }}]"
    );
    win(&rules_with(&lines, None), 1, 11).world.players[0]
}

#[test]
fn a_ship_that_can_link_goes_out_of_its_way_to_graze() {
    let [plain, linking] = ["link = 0", "link = 70"].map(in_a_drizzle);
    assert!(plain.grazes == 0 && linking.grazes > 12 && linking.hits == 0, "{linking:?}");
}

#[test]
fn it_drops_a_free_bomb_on_a_crowd_of_bullets_and_saves_the_others() {
    let score_if = |free: &str| {
        let lines = format!(
            "ship.bomb = {{ free = '{free}', points_per_bullet = 1 }}
            bullets.drop = {{}}
            actors.cloud = {{ friendly = true, guns = {{ form = 'fan', bullet = 'drop', count = 4, gap = 20, every = 3 }} }}
            stages.a.steps = [{{ spawn = 'cloud', x = 0.5, y = 0.3 }}, {{ wait = '3s' }}]"
        );
        win(&rules_with(&lines, None), 1, 4).score
    };
    assert!(score_if("time > 0") > 50 && score_if("time < 0") == 0);
}
