//! The operator's folder of extra games.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use wingmate_content::builtin_game;
use wingmate_content::disk::{Library, StoredPack};
use wingmate_room::OfferedGame;
use wingmate_server::PackCache;

/// All are compiled now, so that a broken one stops the start and not somebody's evening.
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
    paths.sort();
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    for path in paths
        .iter()
        .filter(|path| (path.is_dir() || StoredPack::is_one_file(path)) && !is_hidden(path))
    {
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
    }
    Ok(cache)
}
