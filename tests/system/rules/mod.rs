//! The rules of the games, with each expected value worked out from them.

mod barrage;
mod bosses;
mod bulletml;
mod caps;
mod scripts;
mod state;
mod team;
