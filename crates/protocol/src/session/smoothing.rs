//! Hides the jump when a rollback finds a teammate somewhere else than was guessed.

use wingmate_sim::math::{Fx, Vec2};
use wingmate_sim::{MAX_SEATS, Rules, Seat, World};

/// What is left of a correction after a tick. Nine tenths of it are made up in a fifth of a second.
const DECAY: Fx = Fx(0xD200);

/// What to add to places in the predicted world when drawing them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corrections {
    /// By seat. Our own are always zero: a player must see their ship where it can be hit.
    pub ships: [Vec2; MAX_SEATS],
    pub view: Vec2,
}

/// The places that are smoothed.
pub struct Places {
    ships: [Option<Vec2>; MAX_SEATS],
    view: Vec2,
}

impl Places {
    pub fn of(world: &World, own: &[Seat]) -> Places {
        let mut ships = [None; MAX_SEATS];
        for player in world.present().filter(|player| !own.contains(&player.seat)) {
            ships[player.seat.index()] = Some(player.position);
        }
        Places { ships, view: world.view }
    }
}

impl Corrections {
    /// So that everything is still drawn where it was `before` the world was rolled back.
    /// Returns how far that has moved the ships.
    pub fn absorb(&mut self, before: &Places, world: &World, rules: &Rules) -> Fx {
        let field = world.field(rules);
        // A longer way is a journey, and not a wrong guess.
        let kept = |way: Vec2| {
            if way.is_within(field.size.x * Fx::HALF, Vec2::ZERO) { way } else { Vec2::ZERO }
        };
        let mut moved = Fx::ZERO;
        for player in &world.players {
            let (ship, was) =
                (&mut self.ships[player.seat.index()], before.ships[player.seat.index()]);
            let jump = was.map(|was| field.offset(player.position, was));
            *ship = jump.map_or(Vec2::ZERO, |jump| kept(*ship + jump));
            moved = moved + kept(jump.unwrap_or_default()).length();
        }
        self.view = kept(self.view + before.view - world.view);
        moved
    }

    pub fn fade(&mut self) {
        self.ships.iter_mut().chain([&mut self.view]).for_each(|way| *way = way.damped(DECAY));
    }
}
