//! Whole-system tests, as one binary so that they link once.

mod support;

mod boards;
mod modules;
mod network;
mod packs;
mod programs;
mod replays;
mod rules;
