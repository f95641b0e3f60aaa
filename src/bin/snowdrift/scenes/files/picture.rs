//! `snowdrift picture.png`: snow on a picture's opaque pixels.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result};
use snowdrift::glam::{UVec2, uvec2, vec2};
use snowdrift::image::{ImageReader, Limits, RgbaImage};
use snowdrift::{Color, Sprite};

use crate::scenes::snowfield::Snowfield;
use crate::scenes::{SceneKind, drifts};

/// Checked in the file's header, before any memory is taken for pixels.
const MAX_SIDE: u32 = 8192;
/// A picture with fewer clear rows than this at its top gets sky added, or no snow would show.
const LEAST_SKY: u32 = 8;
const FLAKES_AT_DRIFTS_SIZE: f32 = 1200.0;
const NIGHT: Color = Color::hex(0x1f2a52);

/// Reads a picture, and returns it with the scene that snows on it.
pub fn open(path: &Path) -> Result<(SceneKind, Rc<RgbaImage>)> {
    let image = read(path).with_context(|| format!("cannot open '{}' as a PNG picture", path.display()))?;
    let size = size_with_sky(&image);
    let like_drifts = SceneKind::named("drifts").expect("it is listed");
    let share =
        size.as_vec2().element_product() / drifts::SIZE.as_vec2().element_product() / scale(size).powi(2);
    let kind = SceneKind {
        size,
        flakes: (FLAKES_AT_DRIFTS_SIZE * share).ceil() as u32,
        background: NIGHT,
        captioned: false,
        set_up: |ctx, options| {
            let image = options.picture.as_ref().expect("it comes with this scene");
            let size = size_with_sky(image);
            let sprite = Sprite::new(ctx.atlas.add(image)?).at(vec2(0.0, (size.y - image.height()) as f32));
            Ok(Box::new(Snowfield::new(ctx, options, size, vec![sprite], scale(size), None)?))
        },
        ..*like_drifts
    };
    Ok((kind, Rc::new(image)))
}

fn read(path: &Path) -> Result<RgbaImage> {
    // A device or a pipe might never end.
    anyhow::ensure!(path.metadata()?.is_file(), "it is not a file");
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    let mut reader = ImageReader::open(path)?.with_guessed_format()?;
    reader.limits(limits);
    match reader.decode() {
        Err(snowdrift::image::ImageError::Limits(_)) => {
            anyhow::bail!("it is larger than {MAX_SIDE}x{MAX_SIDE}")
        }
        decoded => Ok(decoded?.into_rgba8()),
    }
}

fn size_with_sky(image: &RgbaImage) -> UVec2 {
    let crowded = image.rows().take(LEAST_SKY as usize).flatten().any(|pixel| pixel[3] >= 128);
    uvec2(image.width(), image.height() + if crowded { (image.height() / 4).max(24) } else { 0 })
}

/// Snow on a large picture is larger and quicker, so that it looks the same when shown whole.
fn scale(size: UVec2) -> f32 {
    (size.y as f32 / 300.0).max(1.0)
}
