//! Lists, opens and downloads replays. One that was made here is `replays/MILLISECONDS/GAME.wmr`.

use super::packs;
use super::storage::Storage;
use crate::page::files;
use anyhow::{Context, Result};
use js_sys::{Date, Math};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen_futures::spawn_local;
use wasmtimer::std::Instant;
use wasmtimer::tokio::sleep;
use wingmate_content::Pack;
use wingmate_replay::Playback;
use wingmate_sim::printable;
use wingmate_view::platform::{Channel, ReplayEntry};
use wingmate_view::replay::{LoadedReplay, ReplayDetails, ReplayOutline};

pub const FOLDER: &str = "replays/";
/// Of work between two frames.
const SLICE: Duration = Duration::from_millis(6);

pub fn new_name(game: &str) -> String {
    format!("{FOLDER}{}/{game}.wmr", Date::now())
}

/// When it began, in the player's time zone: the year, month, day, hour, minute and second.
fn time_of(name: &str) -> Option<[u32; 6]> {
    let millis: f64 = name.strip_prefix(FOLDER)?.split('/').next()?.parse().ok()?;
    let date = Date::new(&millis.into());
    Some([
        date.get_full_year(),
        date.get_month() + 1,
        date.get_date(),
        date.get_hours(),
        date.get_minutes(),
        date.get_seconds(),
    ])
}

/// The newest first.
pub async fn list(storage: &Storage) -> Vec<ReplayEntry> {
    let entry = |name: String| {
        let [year, month, day, hour, minute, _] = time_of(&name)?;
        Some(ReplayEntry {
            path: name.into(),
            date: format!("{year}-{month:02}-{day:02}, {hour:02}:{minute:02}"),
        })
    };
    storage.names_from(FOLDER).await.into_iter().rev().filter_map(entry).collect()
}

async fn read(storage: &Storage, path: &Path) -> Result<Rc<[u8]>> {
    storage.get(&path.to_string_lossy()).await.context("the browser no longer has it")
}

pub async fn download(storage: &Storage, path: &Path) -> Result<()> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let time = time_of(&path.to_string_lossy()).map(|[year, month, day, hour, minute, second]| {
        format!("-{year}{month:02}{day:02}-{hour:02}{minute:02}{second:02}")
    });
    files::download(&format!("{stem}{}.wmr", time.unwrap_or_default()), &read(storage, path).await?)
}

/// From a file or a link. It isn't stored, but is held for downloading and racing until it is closed.
pub async fn open_from_outside(
    storage: &Storage,
    name: &str,
    bytes: Result<Vec<u8>>,
) -> Result<LoadedReplay> {
    // Two that are open at once may have one name.
    let path = format!("opened/{}/{name}", Math::random());
    let opened = async {
        storage.hold(&path, bytes?.into());
        open(storage, (&path).into()).await
    };
    let opened = opened.await;
    let (storage, is_open) =
        (storage.clone(), opened.as_ref().ok().map(LoadedReplay::is_still_open));
    spawn_local(async move {
        while is_open.as_ref().is_some_and(|is_open| is_open()) {
            sleep(Duration::from_secs(1)).await;
        }
        storage.remove(&path);
    });
    opened.with_context(|| format!("can't watch {}", printable(name)))
}

/// It loads between frames.
pub async fn open(storage: &Storage, path: PathBuf) -> Result<LoadedReplay> {
    let bytes = read(storage, &path).await?;
    let (mut replay, mut loader) =
        LoadedReplay::open(path, Cursor::new(bytes.clone()), |_, _| None)?;
    let own = packs::find(storage, &replay.rules.name, replay.header.pack).await;
    replay.media = match own {
        Some(files) => Pack::compile(files).ok(),
        None => packs::stand_in_for(&replay.rules.name).await.ok(),
    };
    loader.claimed_length = ReplayOutline::of(&*bytes).length;
    spawn_local(async move {
        while work_for_a_slice(|| loader.load_tick()) {
            let_a_frame_by().await;
        }
    });
    Ok(replay)
}

/// False once `step` is.
fn work_for_a_slice(mut step: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while (0..16).all(|_| step()) {
        if began.elapsed() > SLICE {
            return true;
        }
    }
    false
}

async fn let_a_frame_by() {
    sleep(Duration::from_millis(1)).await;
}

/// Until the view lets go. Each list that it sends makes the work in hand pointless.
pub async fn describe(
    storage: &Storage,
    view: Channel<(PathBuf, Result<ReplayDetails, String>), Vec<PathBuf>>,
) {
    let mut unscored = Vec::new();
    while let Ok(request) = view.try_receive() {
        if let Some(paths) = request {
            unscored.clear();
            for path in paths.into_iter().rev() {
                let opened = outline(storage, &path).await.map_err(|error| format!("{error:#}"));
                view.send((
                    path.clone(),
                    opened.as_ref().map(|(details, _)| details.clone()).map_err(String::clone),
                ));
                unscored.extend(opened.map(|(details, playback)| (path, details, playback)));
                let_a_frame_by().await;
            }
        } else if let Some((path, details, _)) = unscored
            .pop_if(|(_, details, playback)| !work_for_a_slice(|| details.play_tick(playback)))
        {
            view.send((path, Ok(details)));
        }
        sleep(Duration::from_millis(if unscored.is_empty() { 30 } else { 1 })).await;
    }
}

async fn outline(
    storage: &Storage,
    path: &Path,
) -> Result<(ReplayDetails, Playback<Cursor<Rc<[u8]>>>)> {
    let bytes = read(storage, path).await?;
    let playback = Playback::open(Cursor::new(bytes.clone()))?;
    Ok((ReplayDetails::new(&playback, ReplayOutline::of(&*bytes)), playback))
}
