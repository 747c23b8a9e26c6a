//! Tiny games, in which ships shoot, collect, fall and are rescued within seconds.

use std::sync::{Arc, LazyLock};
use wingmate_content::{Pack, PackFiles};
use wingmate_room::RoomConfig;
use wingmate_sim::math::Random;

const COMMON: &str = "
name = 'fuzz'
play = 'a'
arena.size = [240, 240]
ship.health = 2
ship.core = 12
ship.safe_after_hit = 40
ship.revive_reach = 40
ship.weapon = { every = 20, life = 12, radius = 20 }
ship.bomb = { count = 1, safe = 30 }
actors.mine = { radius = 90, health = 2, points = 10, touch_damage = 1, steps = [{ wait = 45 }, { end = 'vanish' }] }
actors.kit = { radius = 50, pickup = { health = 1, bombs = 1 }, steps = [{ wait = 20 }, { end = 'vanish' }] }
";
const WAVE: &str = "[
    { repeat = 4, steps = [{ spawn = 'mine', x = [0, 1], y = [0, 1] }, { wait = 25 }] },
    { spawn = 'kit', x = [0, 1], y = [0, 1] }]";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    /// In format 1. A lost run starts again by itself.
    Restarting,
    /// A ship is safe on arrival for longer than a shield may last.
    Winnable,
    WithLives,
    WithAContinue,
    /// Its replay is so long from the start that the room keeps only the end in memory.
    Large,
    /// Its replay and its pack are each more than one window.
    Huge,
}

impl Game {
    const ALL: [Game; 6] = {
        use Game::*;
        [Restarting, Winnable, WithLives, WithAContinue, Large, Huge]
    };

    /// Each run compresses its rules again, so the large ones are rarer.
    pub(crate) fn any(random: &mut Random) -> Game {
        match random.below(32) {
            0 => Game::Huge,
            1..5 => Game::Large,
            small => Game::ALL[small as usize % 4],
        }
    }

    pub(crate) fn is_read_from_disk(self) -> bool {
        matches!(self, Game::Large | Game::Huge)
    }

    pub fn room_config(self) -> RoomConfig {
        static CONFIGS: LazyLock<[RoomConfig; 6]> = LazyLock::new(|| Game::ALL.map(Game::compile));
        CONFIGS[self as usize].clone()
    }

    fn compile(self) -> RoomConfig {
        let mut files = PackFiles::default();
        files.set("pack.toml", &*self.manifest()).expect("the pack is small");
        let pack = Pack::compile(files).unwrap_or_else(|problems| panic!("{self:?}: {problems}"));
        RoomConfig::new(Arc::new(pack), wingmate_content::RunOptions::default())
            .expect("every pack has a first stage")
    }

    fn manifest(self) -> String {
        let (format, safe_on_arrival, waves, rest) = match self {
            Game::Restarting => (1, 60, "'forever'", "defeat.restart = 60".into()),
            Game::Winnable => (2, 150, "4", "defeat.linger = 20".into()),
            Game::WithLives => (2, 30, "'forever'", "defeat = { lives = 2, respawn = 70 }".into()),
            Game::WithAContinue => {
                (2, 30, "'forever'", "defeat = { continues = 1, linger = 20 }".into())
            }
            Game::Large => (2, 60, "'forever'", padding(11_000)),
            Game::Huge => (2, 60, "'forever'", padding(44_000)),
        };
        format!(
            "format = {format}{COMMON}ship.safe_on_arrival = {safe_on_arrival}
            stages.a.steps = [{{ repeat = {waves}, steps = {WAVE} }}]\n{rest}"
        )
    }
}

/// A comment that hardly compresses.
fn padding(bytes: usize) -> String {
    let mut random = Random::seeded(0);
    let letters = (0..bytes).map(|_| char::from(b'!' + random.below(94) as u8));
    std::iter::once('#').chain(letters).collect()
}
