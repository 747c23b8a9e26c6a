//! What every room of a server uses.

use super::board_access::BoardAccess;
use super::metrics::Metrics;
use crate::pack_cache::PackCache;
use crate::recording::ReplayFolder;
use std::sync::Arc;
use tokio::sync::{mpsc, watch};
use wingmate_protocol::KeyPair;
use wingmate_room::FinishedRun;

pub struct RoomServices {
    pub metrics: Arc<Metrics>,
    pub packs: Arc<PackCache>,
    pub key: Arc<KeyPair>,
    pub boards: Option<BoardAccess>,
    pub replays: ReplayFolder,
    pub recording_failure: watch::Sender<String>,
    pub runs: mpsc::UnboundedSender<FinishedRun>,
}
