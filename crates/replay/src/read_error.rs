//! Why a replay can't be read.

use std::io;
use wingmate_store::NewerFormat;

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("it is empty")]
    Empty,
    #[error("it is not a Wingmate replay")]
    NotAReplay,
    #[error("it is a zip, and not a Wingmate replay; unpack it first")]
    Zip,
    #[error(
        "it has format {}, and this Wingmate reads up to format {}; update Wingmate", .0.found, .0.newest
    )]
    NewerFormat(NewerFormat),
    #[error("it is damaged at byte {offset}: {cause}")]
    Damaged { offset: u64, cause: String },
    #[error("its rules can't be used: {0}")]
    Rules(String),
    #[error(transparent)]
    Io(#[from] io::Error),
}
