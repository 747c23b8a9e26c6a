//! The real screens, worked by neutral input and read from the draw list. Nothing here waits.

mod aiming;
mod arcade;
mod attacks;
mod browser;
mod choosing;
mod company;
mod editing;
mod inviting;
mod keys_and_ghosts;
mod latency;
mod offline;
mod online;
mod platform;
