//! What a newer Wingmate stored is refused before anything else in it is judged, since what looks
//! like damage may be a feature.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("format {found}; this one reads up to {newest}")]
pub struct NewerFormat {
    pub found: i64,
    pub newest: u16,
}

pub fn refuse_newer(found: impl Into<i64>, newest: u16) -> Result<(), NewerFormat> {
    let found = found.into();
    if found > i64::from(newest) { Err(NewerFormat { found, newest }) } else { Ok(()) }
}
