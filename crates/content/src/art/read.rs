//! Makes looks of the files in `art/`.

use super::{
    Art, Image, LookStyle, MAX_SIDE, Picture, Raster, STYLES_FILE, aseprite, looks, scenes, svg,
};
use crate::files::{ART_FOLDER, PICTURE_ENDINGS, PackFiles};
use crate::map;
use crate::media_files::{self, MediaFile};
use crate::problem::{Report, Source};
use crate::reader::Document;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Its size is only in name, since it is drawn at the size that it is shown.
const MAX_SVG_SIDE: u32 = 100_000;
const MAX_FRAMES_IN_ALL: usize = 400_000;

impl Art {
    /// Each picture is a look of its own name; `art/looks.toml` adds to them and restyles them.
    pub(crate) fn read(files: &PackFiles, report: &Report, warnings: &Report) -> Art {
        let mut art = Art { maps: map::read_pictures(files, report), ..Art::default() };
        media_files::refuse_rules(files, ART_FOLDER, STYLES_FILE, scenes::is_scenes_file, report);
        let (mut pictures, mut work_left) = (BTreeMap::new(), svg::MAX_PACK_WORK);
        for file in media_files::list(files, ART_FOLDER, &PICTURE_ENDINGS, "pictures", report) {
            let MediaFile { name, path, bytes, is_of_a_first_kind } = file;
            let report = if is_of_a_first_kind { report } else { warnings };
            let image = match Raster::read(bytes) {
                Ok(raster) => Some(Image {
                    path: path.into(),
                    size: raster.size,
                    picture: Picture::Raster(raster),
                    linked: Vec::new(),
                }),
                Err(_) if path.to_lowercase().ends_with(".svg") => {
                    svg::read(Source::decode(path, bytes), files, &mut work_left, report, warnings)
                }
                Err(error) => {
                    let cause = format!("this is not a valid PNG, JPEG, GIF, BMP or WebP: {error}");
                    report.on_line(path, 1, cause, "export it again as PNG");
                    None
                }
            };
            let Some(image) = image else { continue };
            let most =
                if matches!(image.picture, Picture::Svg { .. }) { MAX_SVG_SIDE } else { MAX_SIDE };
            if image.size.iter().all(|side| (1..=most).contains(side)) {
                pictures.insert(name, Arc::new(image));
            } else if !art.maps.uses_image(path) {
                // A tilesheet may be too large to be a look as well.
                let cause = format!("the picture is {} by {} pixels", image.size[0], image.size[1]);
                report.on_line(path, 1, cause, format!("make each side from 1 to {most}"));
            }
        }
        art.add_looks(&pictures, files, warnings);
        if let Some((path, bytes)) = files.get(STYLES_FILE)
            && let source = Source::decode(path, bytes)
            && let Some(document) = Document::parse(&source, report)
        {
            looks::read(document.root(report), &mut art);
        }
        art.scenes = scenes::read(files, &art, report);
        art
    }

    fn add_looks(
        &mut self,
        pictures: &BTreeMap<String, Arc<Image>>,
        files: &PackFiles,
        warnings: &Report,
    ) {
        self.looks
            .extend(pictures.iter().map(|(name, it)| (name.clone(), LookStyle::plain(it.clone()))));
        for MediaFile { name, path, bytes, .. } in
            media_files::list(files, ART_FOLDER, &[".json"], "", warnings)
        {
            if !self.has_room_for_frames(path, warnings) {
                break;
            }
            for (look, mut style) in
                aseprite::read(&Source::decode(path, bytes), &name, pictures, warnings)
            {
                Arc::get_mut(&mut style.image)
                    .into_iter()
                    .for_each(|it| it.linked.push(path.into()));
                self.frames += style.frames.count();
                // A picture of its own is not to be hidden by a tag.
                if look == name || !pictures.contains_key(&look) {
                    self.looks.insert(look, style);
                }
            }
        }
    }

    /// False, with a warning or a problem, once there are too many to make another look.
    pub(super) fn has_room_for_frames(&self, path: &str, report: &Report) -> bool {
        if self.frames > MAX_FRAMES_IN_ALL {
            let cause = format!("the pack's looks have more than {MAX_FRAMES_IN_ALL} frames");
            report.on_line(path, 1, cause, "use fewer looks, or shorter ones");
        }
        self.frames <= MAX_FRAMES_IN_ALL
    }
}
