//! Why a session can't go on.

use wingmate_sim::RestoreError;

#[derive(Debug, thiserror::Error)]
pub enum SessionError {
    #[error("the server sent a damaged snapshot: {0}")]
    Snapshot(#[from] RestoreError),
    #[error("the server broke the protocol: {0}")]
    Protocol(&'static str),
}
