//! The operator's folder of extra games.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_content::builtin_game;
use wingmate_content::disk::{Library, StoredPack};
use wingmate_room::OfferedGame;
use wingmate_server::PackCache;

/// All are compiled now, so that a broken folder stops the start and not somebody's evening.
pub fn compile_all(folder: Option<&Path>, library: Library) -> Result<PackCache> {
    let cache = PackCache::new(Some(library));
    let Some(folder) = folder else { return Ok(cache) };
    let shown = folder.display();
    ensure!(
        !folder.join("pack.toml").exists(),
        "{shown} is itself a pack; --packs takes the folder that holds it"
    );
    let entries =
        folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("can't read the packs in {shown}"))?;
    paths.sort_by_cached_key(|path| (!path.is_dir(), path.clone()));
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    for path in paths
        .iter()
        .filter(|path| (path.is_dir() || StoredPack::is_one_file(path)) && !is_hidden(path))
    {
        match offer(path, &cache) {
            // A file may be a backup, or the archive that a folder here was unpacked from.
            Err(error) if !path.is_dir() => tracing::warn!("{error:#}; it is passed over"),
            offered => offered?,
        }
    }
    Ok(cache)
}

fn offer(path: &Path, cache: &PackCache) -> Result<()> {
    let shown = path.display();
    let (pack, _) = StoredPack::read(path)?
        .compile()
        .with_context(|| format!("the pack in {shown} has problems"))?;
    let name = &pack.rules.name;
    ensure!(
        builtin_game(name).is_none() && cache.find(name).is_none(),
        "the pack in {shown} is named `{name}`, as another game is; change `name` in its pack.toml"
    );
    tracing::info!(game = name, "an extra game is ready");
    cache.insert(OfferedGame::new(Arc::new(pack)));
    Ok(())
}
