//! Aseprite's own files.

mod blend;
mod file;
mod flatten;

use std::collections::HashMap;
use std::path::Path;

use aseprite_loader::binary::chunks::tags::AnimationDirection::{PingPong, PingPongReverse, Reverse};
use glam::{UVec2, Vec2, uvec2};
use image::{GenericImageView, RgbaImage};

use self::file::File;
use self::flatten::Flattener;
use super::tags::Tag;
use super::{MAX_PIXELS, SheetFrame, SpriteSheet, kept_part};
use crate::error::{check_count, check_size};
use crate::formats::loader::{MAX_PICTURE_SIDE, invalid};
use crate::{Clip, Loader, Result, WarningKind};

/// A file with no more pixels in all frames keeps them whole: the artist asked for no trimming, and it would save little.
const MOST_UNTRIMMED_PIXELS: u64 = 1 << 20;

pub(crate) fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

pub(super) fn load(
    loader: &mut Loader<'_>,
    path: &Path,
    bytes: &[u8],
    sheet: &mut SpriteSheet,
) -> Result<()> {
    let file = &File::parse(bytes).ok_or_else(|| invalid("it is damaged or cut short"))?;
    let size = uvec2(file.header.width.into(), file.header.height.into());
    check_size("a frame", size, MAX_PICTURE_SIDE)?;
    let trims = loader.trims
        && size.as_u64vec2().element_product() * file.frames.len() as u64 > MOST_UNTRIMMED_PIXELS;
    let mut flattener = Flattener::new(file);

    // For each frame: the first that is made of the very same cels, and the part of the canvas to keep.
    let (mut plans, mut firsts, mut planned) = (Vec::new(), HashMap::new(), 0);
    for (number, frame) in file.frames.iter().enumerate() {
        let sources = Vec::from_iter(
            frame.cels.iter().map(|cel| (flattener.source_of(cel).map(std::ptr::from_ref), cel.z_index)),
        );
        if sources.iter().any(|(source, _)| source.is_none()) {
            let message = format!("frame {number} has a cel that is linked to one that is not there");
            loader.warn(path, WarningKind::MissingFrame, message);
        }
        let first =
            if loader.trims { *firsts.entry((sources, frame.palette)).or_insert(number) } else { number };
        let [from, to] = flattener.bounds(number, size);
        let (from, to) = kept_part(from, to, size, trims);
        if first == number {
            planned += (to - from).as_u64vec2().element_product();
            check_count("the number of pixels in all frames, before trimming", planned, 0, 2 * MAX_PIXELS)?;
        }
        plans.push((first, from, to));
    }

    let mut pictures = HashMap::new();
    for (number, (first, from, to)) in plans.into_iter().enumerate() {
        let picture = if first < number {
            sheet.frames[first].picture
        } else {
            let image = flattener.flatten_frame(number, from, to - from)?;
            let (corner, image) = if trims { trimmed(image) } else { (UVec2::ZERO, image) };
            let picture = match pictures.get(&image) {
                Some(&picture) => picture,
                None => sheet.reserve(image.dimensions().into()).and_then(|()| loader.add(&image, None))?,
            };
            pictures.extend(loader.trims.then_some((image, picture)));
            picture.with_margin(from + corner, size)
        };
        let seconds = Clip::frame_seconds(file.frames[number].milliseconds.into());
        sheet.frames.push(SheetFrame {
            name: number.to_string(),
            picture,
            pivot: Vec2::ZERO,
            scale: 1.0,
            seconds,
        });
    }

    let tags = file.tags.iter().map(|tag| Tag {
        name: tag.name,
        frames: usize::from(*tag.frames.start())..=usize::from(*tag.frames.end()),
        reversed: matches!(tag.animation_direction, Reverse | PingPongReverse),
        ping_pong: matches!(tag.animation_direction, PingPong | PingPongReverse),
        repeats: tag.animation_repeat.into(),
    });
    sheet.add_tags(loader, path, &Vec::from_iter(tags))
}

/// The part of `image` that shows, and its corner. A cel can be far larger than its art.
fn trimmed(image: RgbaImage) -> (UVec2, RgbaImage) {
    let showing = image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| uvec2(x, y));
    let bounds = showing.map(|at| (at, at + 1)).reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)));
    let ((from, to), size) = (bounds.unwrap_or((UVec2::ZERO, UVec2::ONE)), image.dimensions().into());
    match kept_part(from, to, size, true) {
        (from, to) if to - from == size => (from, image),
        (from, to) => (from, image.view(from.x, from.y, to.x - from.x, to.y - from.y).to_image()),
    }
}
