//! The JSON that Aseprite exports beside a sheet: where each frame is, its time, and the tags.

use super::frames::{Collage, Cutting, MAX_FRAMES};
use super::{Frames, Image, LookStyle, MAX_SIDE, Picture};
use crate::files::{PICTURE_ENDINGS, without_ending};
use crate::problem::{Report, Source};
use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::sync::Arc;
use wingmate_sim::TICKS_PER_SECOND;

const MAX_BYTES: usize = 2 << 20;
const MAX_TAGS: usize = 128;

#[derive(Deserialize)]
struct Export<'a> {
    /// A list, or a table in order.
    #[serde(borrow)]
    frames: &'a RawValue,
    meta: Meta,
}

#[derive(Deserialize)]
struct Meta {
    #[serde(default)]
    image: String,
    #[serde(default, rename = "frameTags")]
    tags: Vec<Tag>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    frame: Rect,
    sprite_source_size: Rect,
    source_size: Rect,
    /// In milliseconds.
    duration: u16,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
struct Rect {
    x: u16,
    y: u16,
    w: u16,
    h: u16,
}

/// The look `name`, of all the frames, and `name/TAG` for each tag. Other tools' JSON gives none.
pub fn read(
    source: &Source,
    name: &str,
    pictures: &BTreeMap<String, Arc<Image>>,
    warnings: &Report,
) -> Vec<(String, LookStyle)> {
    if !["\"frames\"", "\"duration\""].iter().all(|key| source.text.contains(key)) {
        return Vec::new();
    }
    looks(source, name, pictures).unwrap_or_else(|error| {
        let cause = format!("this can't be read as Aseprite's sheet data: {error}");
        warnings.on_line(
            &source.path,
            1,
            cause,
            "export the sheet and its JSON again, side by side",
        );
        Vec::new()
    })
}

fn looks(
    source: &Source,
    name: &str,
    pictures: &BTreeMap<String, Arc<Image>>,
) -> anyhow::Result<Vec<(String, LookStyle)>> {
    anyhow::ensure!(source.text.len() <= MAX_BYTES, "it is over {} MiB", MAX_BYTES >> 20);
    let Export { frames, meta } = serde_json::from_str(&source.text)?;
    let frames: Vec<Frame> = match frames.get() {
        list if list.starts_with('[') => serde_json::from_str(list)?,
        table => serde_json::from_str::<IndexMap<String, Frame>>(table)?.into_values().collect(),
    };
    anyhow::ensure!(
        (1..=MAX_FRAMES as usize).contains(&frames.len()) && meta.tags.len() <= MAX_TAGS,
        "it must have from 1 to {MAX_FRAMES} frames, and up to {MAX_TAGS} tags"
    );
    // Older versions write the whole path on the author's disk.
    let file = meta.image.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    let folder = &name[..name.rfind('/').map_or(0, |slash| slash + 1)];
    let named = format!("{folder}{}", without_ending(&file, &PICTURE_ENDINGS));
    let sheet = pictures.get(&named).or(pictures.get(name));
    let Some(sheet) = sheet.filter(|it| matches!(it.picture, Picture::Raster(_))) else {
        anyhow::bail!("its picture, `{file}`, is not beside it");
    };
    let mut looks = vec![(name.into(), animation(sheet, &frames, "forward")?)];
    for Tag { name: tag, from, to, direction } in meta.tags {
        let Some(frames) = frames.get(from..=to).filter(|it| !it.is_empty()) else {
            anyhow::bail!("the tag `{tag}` has frames that the sheet lacks");
        };
        looks.push((
            format!("{name}/{}", tag.trim().to_lowercase()),
            animation(sheet, frames, &direction)?,
        ));
    }
    Ok(looks)
}

fn animation(sheet: &Arc<Image>, frames: &[Frame], direction: &str) -> anyhow::Result<LookStyle> {
    let (mut cell, mut cuttings) = ([1, 1], Vec::new());
    for Frame { frame, sprite_source_size: place, source_size, .. } in frames {
        let [corner, size, offset, whole] = [
            [frame.x, frame.y],
            [frame.w, frame.h],
            [place.x, place.y],
            [source_size.w, source_size.h],
        ]
        .map(|pair| pair.map(u32::from));
        cell = [0, 1].map(|axis| cell[axis].max(whole[axis]).max(offset[axis] + size[axis]));
        let fits =
            |axis: usize| corner[axis] + size[axis] <= sheet.size[axis] && cell[axis] <= MAX_SIDE;
        anyhow::ensure!(fits(0) && fits(1), "a frame lies outside {}", sheet.path);
        cuttings.push(Cutting { corner, size, offset });
    }
    let mut order: Vec<usize> = (0..frames.len()).collect();
    if direction.ends_with("reverse") {
        order.reverse();
    }
    if direction.starts_with("pingpong") && order.len() > 2 {
        order.extend(order[1..order.len() - 1].iter().rev().copied().collect::<Vec<_>>());
    }
    let shown = order.into_iter().scan(0, |millis: &mut u64, index| {
        *millis += u64::from(frames[index].duration);
        Some((index as u32, ((*millis * u64::from(TICKS_PER_SECOND) + 500) / 1000) as u32))
    });
    let (image, grid) = Collage::of(sheet, cuttings, cell);
    Ok(LookStyle {
        frames: Frames::Animation { grid, shown: shown.collect() },
        ..LookStyle::plain(Arc::new(image))
    })
}
