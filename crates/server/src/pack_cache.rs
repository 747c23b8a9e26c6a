//! The games that rooms can play, each compiled and bundled once however many play it.

use anyhow::{Result, bail, ensure};
use parking_lot::Mutex;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::disk::Library;
use wingmate_room::OfferedGame;

#[derive(Default)]
pub struct PackCache {
    /// Without one, there are only the games that are inserted.
    library: Option<Library>,
    games: Mutex<Vec<Arc<OfferedGame>>>,
    /// Held while compiling, so that rooms that want a game at the same moment share one copy.
    compiling: Mutex<()>,
}

impl PackCache {
    pub fn new(library: Option<Library>) -> PackCache {
        PackCache { library, ..PackCache::default() }
    }

    /// It takes the place of any other pack of its name. Returns the copy that rooms share.
    pub fn insert(&self, game: Arc<OfferedGame>) -> Arc<OfferedGame> {
        let name = &game.info.name;
        if let Some(cached) = self.find(name).filter(|other| Arc::ptr_eq(&other.pack, &game.pack)) {
            return cached;
        }
        let mut games = self.games.lock();
        games.retain(|other| other.info.name != *name);
        games.push(game.clone());
        game
    }

    /// It may read the disk and compile. Only a name is ever taken from a client, never a path.
    pub fn load(&self, name: &str) -> Result<Arc<OfferedGame>> {
        let _compiling = self.find(name).is_none().then(|| self.compiling.lock());
        match (self.find(name), &self.library) {
            (Some(game), _) => Ok(game),
            (None, Some(library)) => {
                let names = self.names();
                let is_offered = names.contains(&name.to_lowercase());
                ensure!(is_offered, "there is no game `{name}` here, only {}", names.join(", "));
                Ok(self.insert(OfferedGame::new(Arc::new(Pack::compile(library.named(name)?)?))))
            }
            (None, None) => bail!("this room plays only the one game"),
        }
    }

    pub fn names(&self) -> Vec<String> {
        let mut names = self.library.as_ref().map(Library::names).unwrap_or_default();
        for game in self.games.lock().iter() {
            if !names.contains(&game.info.name) {
                names.push(game.info.name.clone());
            }
        }
        names
    }

    pub fn find(&self, name: &str) -> Option<Arc<OfferedGame>> {
        self.games.lock().iter().find(|game| game.is_named(name)).cloned()
    }
}
