//! Writes a picture to standard output as the game draws it, as a PNG: `draw_look FILE`.
//! It fails if the picture gets a problem or a warning.

use anyhow::{Context, Result, ensure};
use std::io::{Cursor, Write};
use wingmate_content::{Pack, PackFiles, Problems};
use wingmate_view::paint::Bitmap;

fn main() -> Result<()> {
    let path = std::env::args().nth(1).context("name a picture")?;
    let (mut files, (_, ending)) =
        (PackFiles::default(), path.rsplit_once('.').unwrap_or_default());
    files.set("pack.toml", "format = 2\nname = 'a'\nplay = 'a'\nstages.a.steps = []")?;
    files.set(&format!("art/ship.{ending}"), std::fs::read(&path)?)?;
    let Pack { art, rules, mut warnings, .. } = Pack::compile(files)?;
    warnings.extend(art.try_drawing(&rules).1);
    ensure!(warnings.is_empty(), Problems(warnings));

    let look = art.look("ship").context("it is no look")?;
    let Bitmap { width, height, pixels } =
        Bitmap::of(&look.image, look.size().into()).context("it can't be drawn")?;
    let (picture, mut png) =
        (image::RgbaImage::from_raw(width, height, pixels.concat()), Cursor::new(Vec::new()));
    picture.context("it has the wrong size")?.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(std::io::stdout().write_all(png.get_ref())?)
}
