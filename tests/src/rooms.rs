//! What the rig's rooms play.

use std::sync::Arc;
use wingmate_content::{Pack, PackFiles, RunOptions};
use wingmate_room::RoomConfig;

/// On normal, with every default.
pub fn room(pack: Arc<Pack>) -> RoomConfig {
    RoomConfig::new(pack, RunOptions { seed: 7, keeps_seed: true, ..RunOptions::default() })
        .expect("every game has a first start")
}

/// An endless game that keeps about this many harmless bullets alive, each on a course of its own.
pub fn bullet_field(bullets: u32) -> Arc<Pack> {
    // A bullet takes about 230 ticks to leave the field.
    let (count, every) =
        if bullets < 230 { (1, 230 / bullets) } else { (bullets.div_ceil(230), 1) };
    let pack = format!(
        "format = 1
        name = 'field'
        play = 'field'
        limits.bullets = 2000000
        ship.weapon = {{}}
        bullets.dot = {{ damage = 0 }}
        guns.spray = {{ form = 'ring', bullet = 'dot', count = {count}, every = {every}, turn = 7.3, speed = '1.2 + 0.6*$rand' }}
        actors.sprayer = {{ health = 'none', touch_damage = 0, guns = 'spray' }}
        stages.field.steps = [{{ spawn = 'sprayer', y = 0.5 }}, {{ repeat = 'forever', steps = {{ wait = 999 }} }}]"
    );
    let mut files = PackFiles::default();
    files.insert("pack.toml", pack.into()).expect("it is a small file");
    Arc::new(Pack::compile(files).expect("it is a valid pack"))
}
