//! Checks that every BulletML file under the given folders hashes the same, tick for tick, when
//! its world is saved and restored at random ticks.
//!
//! `cargo run -p wingmate-tests --example restore_patterns -- FOLDER...`

use std::error::Error;
use wingmate_content::bulletml_harness::{self, Mode, Run, TRACE_TICKS};
use wingmate_sim::World;
use wingmate_sim::math::Random;

fn main() -> Result<(), Box<dyn Error>> {
    let (mut random, mut patterns, mut restores) = (Random::seeded(1), 0, 0);
    for entry in std::env::args_os()
        .skip(1)
        .flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path.extension().is_none_or(|ending| ending != "xml") {
            continue;
        }
        let rules =
            bulletml_harness::rules(&path.to_string_lossy(), std::fs::read(&path)?, Mode::Bench)?;
        let (mut plain, mut restored) = (Run::new(&rules), Run::new(&rules));
        for tick in 1..=TRACE_TICKS {
            if random.below(20) == 0 {
                restored.world = World::restore(&restored.world.save(), &rules)?;
                restores += 1;
            }
            plain.step();
            restored.step();
            if plain.world.hash() != restored.world.hash() {
                let difference = plain.world.first_difference(&restored.world);
                return Err(
                    format!("{} diverged at tick {tick}: {difference:?}", path.display()).into()
                );
            }
        }
        patterns += 1;
    }
    println!("{patterns} patterns kept their hashes through {restores} restores");
    if patterns == 0 { Err("no patterns found".into()) } else { Ok(()) }
}
