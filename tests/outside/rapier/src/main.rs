//! Drops balls into a heap, and checks rapier2d's world.

use rapier2d::prelude::*;
use wingmate_determinism::Harness;

#[derive(serde::Serialize, serde::Deserialize)]
struct Heap(PhysicsWorld);

/// `PhysicsWorld` isn't `Clone`. This copies the saved parts that this scene changes.
impl Clone for Heap {
    fn clone(&self) -> Heap {
        macro_rules! copy {
            ($($it:ident),*) => { PhysicsWorld { $($it: self.0.$it.clone(),)* ..Default::default() } };
        }
        Heap(copy!(islands, broad_phase, narrow_phase, bodies, colliders, impulse_joints))
    }
}

fn start(_seed: u64) -> Heap {
    let mut world = PhysicsWorld::new();
    world.insert(RigidBodyBuilder::fixed(), ColliderBuilder::cuboid(20.0, 0.1));
    Heap(world)
}

fn step(Heap(world): &mut Heap, drop_at: &Option<u8>) {
    if let Some(x) = *drop_at {
        let ball = RigidBodyBuilder::dynamic().translation(Vector::new(f32::from(x) / 99.0, 2.0));
        world.insert(ball, ColliderBuilder::ball(0.5));
    }
    world.step();
}

fn main() {
    let input = |bits: u64| bits.is_multiple_of(16).then_some((bits >> 8) as u8);
    let harness = Harness::new(start, step).random_inputs(200, input).processes();
    println!("cloned: {:?}", harness.run().map(|passed| passed.checks));
    println!("saved too: {:?}", harness.saves().run().map(|passed| passed.checks));
}
