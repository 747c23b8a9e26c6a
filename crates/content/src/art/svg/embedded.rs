//! Pictures inside an SVG. Each is embedded in its text, or is a file of the pack that is made so.

use super::expansion::{Meter, TooCostly, count_text};
use super::{XML_LIMITS, measure};
use crate::PackFiles;
use crate::art::MAX_SIDE;
use crate::map::resolve_path;
use crate::problem::{Report, Source};
use crate::{image_file, xml};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::ImageFormat;
use std::sync::Arc;
use usvg::ImageKind;

/// Puts the pictures that `source` links to in its text, and their paths in `linked`.
pub fn embed_links(
    source: &mut Source,
    files: &PackFiles,
    linked: &mut Vec<String>,
    meter: &mut Meter,
) -> Result<(), TooCostly> {
    let may_link = |rest: &str| {
        rest.get(1..).is_some_and(|it| !it.starts_with('#') && !it.starts_with("data:"))
    };
    if !source.text.split("href=").skip(1).any(may_link) {
        return Ok(());
    }
    count_text(&source.text, meter)?;
    let Some(document) = xml::parse(source, &XML_LIMITS, &Report::default()) else { return Ok(()) };
    let images =
        document.descendants().filter(|node| matches!(node.tag_name().name(), "image" | "feImage"));
    let skipped = xml::offset(source, document.root());
    let (mut text, mut copied) = (String::new(), 0);
    for link in images.flat_map(|node| node.attributes()).filter(|it| it.name() == "href") {
        let path = resolve_path(
            &source.path,
            &percent_encoding::percent_decode_str(link.value()).decode_utf8_lossy(),
        );
        let Some((path, bytes)) = path.and_then(|path| files.get(&path)) else { continue };
        // Dearer than it is, so that the limit on work is one on memory too.
        meter.add(32 * bytes.len() as u64)?;
        text += &source.text[copied..skipped + link.range_value().start];
        text += "data:;base64,";
        BASE64_STANDARD.encode_string(bytes, &mut text);
        copied = skipped + link.range_value().end;
        linked.push(path.into());
    }
    source.text = text + &source.text[copied..];
    Ok(())
}

/// By its content. resvg decodes it each time that it is drawn, which `cost` counts.
pub fn raster(file: Arc<Vec<u8>>) -> Option<ImageKind> {
    let (size, _) = image_file::header(&file).ok()?;
    match image::guess_format(&file).ok().filter(|_| size.iter().all(|&side| side <= MAX_SIDE))? {
        ImageFormat::Png => Some(ImageKind::PNG(without_profile(&file)?.into())),
        ImageFormat::Jpeg => Some(ImageKind::JPEG(file)),
        ImageFormat::Gif => Some(ImageKind::GIF(file)),
        ImageFormat::WebP => Some(ImageKind::WEBP(file)),
        _ => None,
    }
}

/// resvg would inflate a colour profile each time that it is drawn, and then not use it.
fn without_profile(png: &[u8]) -> Option<Vec<u8>> {
    const SIGNATURE_BYTES: usize = 8;
    // A length, a name and a checksum.
    const FRAME_BYTES: usize = 12;
    let (signature, mut rest) = png.split_at_checked(SIGNATURE_BYTES)?;
    let mut kept = signature.to_vec();
    while let Some(&length) = rest.first_chunk() {
        let length = FRAME_BYTES.saturating_add(u32::from_be_bytes(length) as usize);
        let (chunk, after) = rest.split_at(length.min(rest.len()));
        if chunk.get(4..8) != Some(b"iCCP") {
            kept.extend(chunk);
        }
        rest = after;
    }
    Some(kept)
}

/// The text of an SVG, if resolving it leaves `meter` within its limit.
pub fn affordable_svg(file: &[u8], meter: &mut Meter) -> Option<String> {
    let (source, unheard) = (Source::decode("", file), Report::default());
    measure(&source, meter, &unheard, &unheard).ok()??;
    Some(source.text.trim_start().into())
}
