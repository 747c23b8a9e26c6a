//! The JSON Schema of a pack's TOML.

pub fn schema() {}
