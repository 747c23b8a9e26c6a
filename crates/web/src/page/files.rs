//! Files into the page and out of it: dropped, chosen, fetched and downloaded.

use super::{EventSender, OrExplain, PageEvent, document, element, listen, window};
use anyhow::{Result, ensure};
use js_sys::{Array, Uint8Array};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, DragEvent, Event, FileList, HtmlAnchorElement, HtmlCanvasElement, HtmlInputElement,
    Response, Url,
};

/// Days of play.
const MAX_MEGABYTES: f64 = 256.0;

pub fn listen_for_files(sender: &EventSender) -> Result<()> {
    let (sender, chooser) = (sender.clone(), element::<HtmlInputElement>("chooser")?);
    let take_first = move |files: Option<FileList>| {
        files
            .and_then(|files| files.get(0))
            .into_iter()
            .for_each(|file| sender.send(PageEvent::File(file)));
    };
    let (take_chosen, source) = (take_first.clone(), chooser.clone());
    listen(&chooser, "change", move |_: Event| {
        take_chosen(source.files());
        source.set_value(""); // Or the same file couldn't be chosen again.
    });
    listen(&window(), "dragover", |event: Event| event.prevent_default());
    listen(&window(), "drop", move |event: DragEvent| {
        event.prevent_default();
        take_first(event.data_transfer().and_then(|data| data.files()));
    });
    Ok(())
}

/// The choice comes as a [`PageEvent::File`].
pub fn choose() -> Result<()> {
    element::<HtmlInputElement>("chooser").map(|chooser| chooser.click())
}

pub async fn read(file: &Blob) -> Result<Vec<u8>> {
    ensure!(file.size() <= MAX_MEGABYTES * 1e6, "it is larger than {MAX_MEGABYTES} MB");
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.or_explain()?).to_vec())
}

/// Only from the page's own host, so that a link can't make it call anyone else.
pub async fn fetch(path: &str) -> Result<Vec<u8>> {
    let location = window().location();
    let url = Url::new_with_base(path, &location.href().or_explain()?).or_explain()?;
    ensure!(
        url.origin() == location.origin().or_explain()?,
        "it is on another site; download it from there, and drop it on this page"
    );
    let response: Response =
        JsFuture::from(window().fetch_with_str(&url.href())).await.or_explain()?.unchecked_into();
    ensure!(response.ok(), "the site answers {} {}", response.status(), response.status_text());
    read(&JsFuture::from(response.blob().or_explain()?).await.or_explain()?.unchecked_into()).await
}

pub fn download(name: &str, bytes: &[u8]) -> Result<()> {
    let parts = Array::of1(&Uint8Array::from(bytes));
    download_blob(name, &Blob::new_with_u8_array_sequence(&parts).or_explain()?)
}

/// Call it straight after drawing, before the browser clears the canvas.
pub fn download_picture(canvas: &HtmlCanvasElement) {
    let save = Closure::once_into_js(|blob: Option<Blob>| {
        _ = blob.map(|it| download_blob("wingmate.png", &it))
    });
    let _ = canvas.to_blob(save.unchecked_ref());
}

fn download_blob(name: &str, blob: &Blob) -> Result<()> {
    let url = Url::create_object_url_with_blob(blob).or_explain()?;
    let anchor: HtmlAnchorElement = document().create_element("a").or_explain()?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    spawn_local(async move {
        wasmtimer::tokio::sleep(Duration::from_secs(60)).await; // The player may be asked where to put it.
        let _ = Url::revoke_object_url(&url);
    });
    Ok(())
}
