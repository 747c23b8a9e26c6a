//! What a player would see of a world. Other text gives the rules' tables other numbers, and so
//! changes the hash by itself, but it leaves this alone.

use wingmate_sim::World;
use wingmate_sim::codec::digest;

pub fn outline(world: &World) -> u64 {
    let players = world.players.iter().map(|it| {
        let holdings = (it.health, it.score, it.bombs, it.spare_lives(), it.powers);
        digest(&(it.position, it.stance.facing, it.stance.pose, it.safe_until, holdings))
    });
    let actors = world.actors.iter();
    let actors =
        actors.map(|it| digest(&(it.position, it.stance.facing, it.stance.pose, it.health)));
    let shots = world.shots.iter().map(|it| digest(&it.position));
    let tracked = world.tracked_shots().iter().map(|it| digest(&(it.shot.position, it.beam)));
    let lasers = world
        .lasers()
        .iter()
        .map(|it| digest(&(it.position, it.direction, it.radius, &it.form, it.lit, it.until)));
    let choices = world.choices().iter().map(|it| digest(&(&it.offers, &it.ballots, it.deadline)));
    let things = players.chain(actors).chain(shots).chain(tracked).chain(lasers).chain(choices);
    let extras = world.extras.as_ref().map(|it| (&it.variables, it.course.corner));
    let course = (world.clock, world.ending, world.lost_in, world.wave, world.view, world.scrolled);
    let banner = world.banner.map(|banner| banner.until);
    digest(&(things.collect::<Vec<_>>(), &world.bullets, extras, course, banner))
}
