//! For a client: gets a session the game that its room plays.

use anyhow::{Result, anyhow, ensure};
use std::sync::Arc;
use wingmate_content::{MAX_BUNDLE_BYTES, Pack, PackFiles, PackHash, PackSource};
use wingmate_protocol::Session;

/// Makes `pack` the room's: the one it is already, one from the library, or one that is fetched and
/// cached. Call it after receiving. It returns how many bytes were fetched, once they all have been.
pub fn find_game(
    session: &mut Session,
    pack: &mut Option<Arc<Pack>>,
    library: &impl PackSource,
) -> Result<usize> {
    let (found, fetched) = if let Some((game, bundle)) = session.take_fetched_pack() {
        let files = PackFiles::from_bundle(&bundle)?;
        ensure!(files.hash() == PackHash(game.hash), "the server sent another pack than it named");
        let pack = compile(files)?;
        if let Err(error) = library.cache(&pack.files) {
            tracing::warn!("{error:#}; the pack will be fetched again next time");
        }
        (pack, bundle.len())
    } else if let Some(game) = session.game_needed() {
        let hash = PackHash(game.hash);
        if let Some(pack) = pack.take().filter(|pack| pack.files.hash() == hash) {
            (pack, 0)
        } else if let Some(files) = library.find(&game.name, hash) {
            (compile(files)?, 0)
        } else {
            tracing::info!("fetching the game {:?} ({} kB)", game.name, game.bytes.div_ceil(1000));
            session.fetch_pack(MAX_BUNDLE_BYTES)?;
            return Ok(0);
        }
    } else {
        return Ok(0);
    };
    session.set_rules(found.rules.clone());
    *pack = Some(found);
    Ok(fetched)
}

fn compile(files: PackFiles) -> Result<Arc<Pack>> {
    Pack::compile_lenient(files)
        .map(Arc::new)
        .map_err(|problems| anyhow!("the server's pack can't be used:\n{problems}"))
}
