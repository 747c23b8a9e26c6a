//! Gets a session the game that its room plays: from the platform's store, or else from the server.

use crate::platform::{Pending, Platform, Request};
use anyhow::Result;
use std::cell::Cell;
use std::sync::Arc;
use wingmate_content::{Pack, PackFiles, PackHash, PackSource};
use wingmate_protocol::Session;
use wingmate_room::find_game;

#[derive(Default)]
pub struct GameFinder {
    asked: Option<(PackHash, Pending<Option<PackFiles>>)>,
    /// How many bytes of packs have had to be fetched.
    pub fetched_bytes: usize,
}

/// The platform's store, as far as it has been asked.
struct Answer<'a>(Cell<Option<PackFiles>>, &'a Platform);

impl PackSource for Answer<'_> {
    fn find(&self, _: &str, _: PackHash) -> Option<PackFiles> {
        self.0.take()
    }

    fn cache(&self, files: &PackFiles) -> Result<()> {
        self.1.send(Request::CachePack(files.clone()));
        Ok(())
    }
}

impl GameFinder {
    /// Makes `pack` the room's, as soon as it can. The last one stays while the platform is asked, so
    /// that a lobby does. Call it after receiving.
    pub fn follow(
        &mut self,
        session: &mut Session,
        pack: &mut Option<Arc<Pack>>,
        platform: &Platform,
    ) -> Result<()> {
        let mut stored = None;
        if let Some(game) = session.game_needed()
            && let hash = PackHash(game.hash)
            && pack.as_ref().is_none_or(|pack| pack.files.hash() != hash)
        {
            self.asked.take_if(|(asked, _)| *asked != hash);
            let ask =
                || (hash, platform.ask(|reply| Request::FindPack(game.name.clone(), hash, reply)));
            let Some(answer) = self.asked.get_or_insert_with(ask).1.take() else { return Ok(()) };
            (stored, self.asked) = (answer, None);
        }
        self.fetched_bytes += find_game(session, pack, &Answer(stored.into(), platform))?;
        Ok(())
    }
}
