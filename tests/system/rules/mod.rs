//! The rules of the games, with each expected value worked out from them.

mod asteroids;
mod barrage;
mod bosses;
mod bots;
mod bulletml;
mod caps;
mod creatures;
mod cutscenes;
mod drop_outs;
mod mixed;
mod scripts;
mod sortie;
mod state;
mod swarm;
mod team;
mod walking;
