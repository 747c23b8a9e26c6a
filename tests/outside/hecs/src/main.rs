//! Spawns and kills in a hecs world, whose snapshots hold its free list only if that is asked for.

use hecs::{Entity, World};
use wingmate_determinism::Harness;

struct Arena<const KEEPS_FREE_LIST: bool>(World);

impl<const KEEPS_FREE_LIST: bool> Clone for Arena<KEEPS_FREE_LIST> {
    fn clone(&self) -> Self {
        let mut copy = World::new();
        self.0.query::<(Entity, &u8)>().iter().for_each(|(id, &life)| copy.spawn_at(id, (life,)));
        if KEEPS_FREE_LIST {
            copy.set_freelist(&self.0.freelist().collect::<Vec<_>>());
        }
        Arena(copy)
    }
}

impl<const KEEPS_FREE_LIST: bool> serde::Serialize for Arena<KEEPS_FREE_LIST> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.query::<(Entity, &u8)>().iter())
    }
}

fn check<const KEEPS_FREE_LIST: bool>() {
    let step = |Arena(world): &mut Arena<KEEPS_FREE_LIST>, &life: &u8| {
        let first = world.query_mut::<(Entity, &u8)>().into_iter().next().map(|(id, _)| id);
        if life > 0 { _ = world.spawn((life,)) } else { _ = first.map(|id| world.despawn(id)) }
    };
    let harness = Harness::new(|_| Arena(World::new()), step).random_inputs(300, |it| it as u8 % 3);
    println!("free list {KEEPS_FREE_LIST}: {:?}", harness.processes().run().map(|it| it.checks));
}

fn main() {
    check::<false>();
    check::<true>();
}
