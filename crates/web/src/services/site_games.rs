//! The built-in games. Each is a file of the site, so that a page downloads only those that are played.

use crate::page::{document, files};
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;
use std::collections::BTreeMap;
use wingmate_content::PackFiles;

/// As `packaging/site_games.py` writes it. Both are by path.
#[derive(Deserialize)]
struct Listing {
    text: BTreeMap<String, String>,
    base64: BTreeMap<String, String>,
}

fn attribute(name: &str) -> String {
    document().get_element_by_id("game").and_then(|it| it.get_attribute(name)).unwrap_or_default()
}

pub fn names() -> Vec<String> {
    attribute("data-games").split_whitespace().map(String::from).collect()
}

pub async fn fetch(name: &str) -> Result<PackFiles> {
    let known = names().into_iter().find(|known| known.eq_ignore_ascii_case(name));
    let name = known.with_context(|| format!("`{name}` is not one of this page's games"))?;
    let fetched = async {
        let json = files::fetch(&format!("{}/{name}.json", attribute("data-assets"))).await?;
        let (listing, mut files) =
            (serde_json::from_slice::<Listing>(&json)?, PackFiles::default());
        for (path, text) in listing.text {
            files.insert(&path, text.into_bytes())?;
        }
        for (path, digits) in listing.base64 {
            files.insert(&path, BASE64_STANDARD.decode(digits)?)?;
        }
        anyhow::Ok(files)
    };
    fetched.await.with_context(|| format!("`{name}` didn't download; reload the page"))
}
