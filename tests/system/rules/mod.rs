//! The rules of the games, with each expected value worked out from them.

mod arenas;
mod asteroids;
mod barrage;
mod bosses;
mod bots;
mod bulletml;
mod caps;
mod creatures;
mod cutscenes;
mod drop_outs;
mod formulas;
mod lasers;
mod lives;
mod mixed;
mod prompts;
mod scripts;
mod ships;
mod sides;
mod sortie;
mod state;
mod swarm;
mod team;
mod variables;
mod walking;
mod weapons;
mod wingmates;
