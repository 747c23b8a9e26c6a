//! The games that rooms can play, each compiled and bundled once however many play it.

use anyhow::{Result, bail, ensure};
use parking_lot::Mutex;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_content::store::Library;
use wingmate_protocol::Game;

/// A pack, ready to be named to clients and sent to those who lack it.
pub struct Offer {
    pub pack: Arc<Pack>,
    pub game: Game,
    pub bundle: Vec<u8>,
}

/// Its clones share their games.
#[derive(Clone, Default)]
pub struct Shelf {
    offers: Arc<Mutex<Vec<Arc<Offer>>>>,
    /// Held while compiling, so that rooms that want a game at the same moment share one copy.
    bench: Arc<Mutex<()>>,
}

impl Shelf {
    /// It takes the place of any other game of its name.
    pub fn put(&self, pack: &Arc<Pack>) -> Arc<Offer> {
        let name = &pack.rules.name;
        if let Some(offer) = self.find(name).filter(|offer| Arc::ptr_eq(&offer.pack, pack)) {
            return offer;
        }
        let bundle = pack.files.to_bundle();
        let game =
            Game { name: name.clone(), hash: pack.files.hash().0, bytes: bundle.len() as u32 };
        let offer = Arc::new(Offer { pack: pack.clone(), game, bundle });
        let mut offers = self.offers.lock();
        offers.retain(|other| other.game.name != *name);
        offers.push(offer.clone());
        offer
    }

    /// Only a name is ever taken from a client, never a path.
    pub(crate) fn take(&self, name: &str, library: Option<&Library>) -> Result<Arc<Offer>> {
        let _turn = self.find(name).is_none().then(|| self.bench.lock());
        match (self.find(name), library) {
            (Some(offer), _) => Ok(offer),
            (None, Some(library)) => {
                let names = self.names(Some(library));
                let is_offered = names.contains(&name.to_lowercase());
                ensure!(is_offered, "there is no game `{name}` here, only {}", names.join(", "));
                Ok(self.put(&Arc::new(Pack::compile(library.named(name)?)?)))
            }
            (None, None) => bail!("this room plays only the one game"),
        }
    }

    pub fn names(&self, library: Option<&Library>) -> Vec<String> {
        let mut names = library.map(Library::names).unwrap_or_default();
        let shelved: Vec<String> =
            self.offers.lock().iter().map(|offer| offer.game.name.clone()).collect();
        for name in shelved {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    pub fn find(&self, name: &str) -> Option<Arc<Offer>> {
        self.offers.lock().iter().find(|offer| offer.game.name.eq_ignore_ascii_case(name)).cloned()
    }
}
