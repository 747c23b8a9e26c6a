//! A pack, ready to be named to clients and sent to those who lack it.

use std::fmt;
use std::sync::Arc;
use wingmate_content::Pack;
use wingmate_protocol::Game;

pub struct OfferedGame {
    pub pack: Arc<Pack>,
    pub info: Game,
    pub bundle: Vec<u8>,
}

impl OfferedGame {
    /// It compresses the pack, so rooms should share the result.
    pub fn new(pack: Arc<Pack>) -> Arc<OfferedGame> {
        let (name, bundle) = (pack.rules.name.clone(), pack.files.to_bundle());
        let info = Game { name, hash: pack.files.hash().0, bytes: bundle.len() as u32 };
        Arc::new(OfferedGame { pack, info, bundle })
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.info.name.eq_ignore_ascii_case(name)
    }
}

impl fmt::Debug for OfferedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.info.fmt(f)
    }
}
