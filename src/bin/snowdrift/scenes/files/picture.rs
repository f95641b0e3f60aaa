//! `snowdrift picture.png`: snow on a picture's opaque pixels.

use std::path::Path;
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};
use snowdrift::glam::{UVec2, uvec2, vec2};
use snowdrift::image::{self, RgbaImage};
use snowdrift::{Color, Error, Loader, MAX_TERRAIN_PIXELS, Sprite};

use crate::scenes::snowfield::Snowfield;
use crate::scenes::{Options, SceneKind, drifts};

/// WebGPU's default limit for a texture.
const MAX_SIDE: u32 = 8192;
const MAX_BYTES: u64 = 256 << 20;
/// A picture with fewer clear rows than this at its top gets sky added, or no snow would show.
const LEAST_SKY: u32 = 8;
const FLAKES_AT_DRIFTS_SIZE: f32 = 1200.0;
const NIGHT: Color = Color::hex(0x1f2a52);

/// The scene, but for the size and the flakes that a picture gives it.
pub fn scene() -> SceneKind {
    SceneKind {
        background: NIGHT,
        captioned: false,
        set_up: |ctx, options| match snow_on(ctx, options) {
            Ok(field) => Ok(Box::new(field)),
            Err(cause @ Error::OutOfMemory { .. }) => Err(cause),
            Err(cause) => Err(Error::File { path: options.file.clone(), cause: Box::new(cause) }),
        },
        ..*SceneKind::named("drifts").expect("it is listed")
    }
}

/// Reads a picture, and returns it with the scene that snows on it.
pub fn open(path: &Path) -> Result<(SceneKind, Rc<RgbaImage>)> {
    let (image, size) = read(path).with_context(|| format!("cannot open '{}'", path.display()))?;
    let share =
        size.as_vec2().element_product() / drifts::SIZE.as_vec2().element_product() / scale(size).powi(2);
    Ok((SceneKind { size, flakes: (FLAKES_AT_DRIFTS_SIZE * share).ceil() as u32, ..scene() }, Rc::new(image)))
}

fn snow_on(ctx: &mut snowdrift::app::Context<'_>, options: &Options) -> snowdrift::Result<Snowfield> {
    let image = options.picture.as_ref().expect("it comes with this scene");
    let size = with_sky(image.dimensions().into(), is_crowded(image));
    let sprite = Sprite::new(ctx.atlas.add(image)?).at(vec2(0.0, (size.y - image.height()) as f32));
    Snowfield::new(ctx, options, size, vec![sprite], scale(size), None)
}

/// The picture, and its size with any sky.
fn read(path: &Path) -> Result<(RgbaImage, UVec2)> {
    // A device or a pipe might never end.
    let found = path.metadata()?;
    ensure!(found.is_file(), "it is not a file");
    ensure!(found.len() <= MAX_BYTES, "it is larger than {} MiB", MAX_BYTES >> 20);
    ensure!(found.len() > 0, "it is empty");
    let bytes = std::fs::read(path)?;
    ensure!(
        image::guess_format(&bytes).is_ok_and(|format| format.reading_enabled()),
        "it is not a PNG, JPEG, WebP, GIF or BMP picture, and its name is not that of an effect (.toml), a map \
         (.tmx, .tmj), a sheet (.aseprite, .ase) or an atlas (.json, .xml, .atlas)"
    );
    let image = match Loader::decode(&bytes) {
        Err(Error::BadSize { size, .. }) if size.min_element() > 0 => bail!(too_large(size, true)),
        decoded => decoded?,
    };
    let (size, needs_sky) = (image.dimensions().into(), is_crowded(&image));
    ensure!(fits(size, needs_sky), too_large(size, needs_sky));
    Ok((image, with_sky(size, needs_sky)))
}

fn fits(size: UVec2, needs_sky: bool) -> bool {
    // A terrain is made of blocks of 8 pixels each way.
    let pixels = || Snowfield::terrain_size(with_sky(size, needs_sky)).map(|side| side.next_multiple_of(8));
    size.max_element() <= MAX_SIDE && pixels().element_product() <= MAX_TERRAIN_PIXELS
}

fn too_large(size: UVec2, needs_sky: bool) -> String {
    let scaled = |side: u32| (size.as_u64vec2() * u64::from(side) / u64::from(size.max_element())).as_uvec2();
    let smaller = (1..=MAX_SIDE).rev().map(scaled).find(|&size| fits(size, needs_sky)).unwrap_or_default();
    let [UVec2 { x, y }, most] = [size, smaller.max(UVec2::ONE)];
    format!("at {x}x{y} pixels it is too large to snow on; scale it down to {}x{} or less", most.x, most.y)
}

fn is_crowded(image: &RgbaImage) -> bool {
    image.rows().take(LEAST_SKY as usize).flatten().any(|pixel| pixel[3] >= 128)
}

fn with_sky(size: UVec2, needs_sky: bool) -> UVec2 {
    size + uvec2(0, if needs_sky { (size.y / 4).max(24) } else { 0 })
}

/// Snow on a large picture is larger and quicker, so that it looks the same when shown whole.
fn scale(size: UVec2) -> f32 {
    (size.y as f32 / 300.0).max(1.0)
}
