//! The real screens, worked by neutral input and read from the draw list. Nothing here waits.

mod arcade;
mod browser;
mod inviting;
mod offline;
mod online;
mod platform;
