//! The reference's tables.

pub fn all_tables() {}
pub fn reference_table() {}
