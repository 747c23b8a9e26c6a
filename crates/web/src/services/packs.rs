//! Finds a pack: among the site's games, or the last few that servers have sent: `packs-1/MILLISECONDS-HASH`.

use super::site_games;
use super::storage::Storage;
use anyhow::Result;
use wingmate_content::{Pack, PackFiles, PackHash};

const FOLDER: &str = "packs-1/";
const MOST_KEPT: usize = 8;

pub async fn load(name: &str) -> Result<Pack> {
    Ok(Pack::compile(site_games::fetch(name).await?)?)
}

/// For a replay's art: the site's game of that name, or else the one that its server offers.
pub async fn stand_in_for(name: &str) -> Result<Pack> {
    if site_games::names().iter().any(|known| known == name) {
        return load(name).await;
    }
    let bundle = crate::page::files::fetch(&format!("boards/packs/{name}")).await?;
    Ok(Pack::compile_lenient(PackFiles::from_bundle(&bundle)?)?)
}

pub async fn find(storage: &Storage, name: &str, hash: PackHash) -> Option<PackFiles> {
    let is_it = |files: &PackFiles| files.hash() == hash;
    if let Some(files) = site_games::fetch(name).await.ok().filter(is_it) {
        return Some(files);
    }
    let ending = format!("-{hash}");
    let stored =
        storage.names_from(FOLDER).await.into_iter().find(|name| name.ends_with(&ending))?;
    PackFiles::from_bundle(&storage.get(&stored).await?).ok().filter(is_it)
}

pub async fn cache(storage: &Storage, files: PackFiles) {
    storage.put(&format!("{FOLDER}{}-{}", js_sys::Date::now(), files.hash()), files.to_bundle());
    let names = storage.names_from(FOLDER).await;
    names.iter().rev().skip(MOST_KEPT).for_each(|oldest| storage.remove(oldest));
}
