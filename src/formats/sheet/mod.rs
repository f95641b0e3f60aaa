//! Sprite sheets and atlases from Aseprite, TexturePacker, Starling and libGDX.
//!
//! Each frame is turned upright as it goes into the atlas. A trimmed one stays trimmed, and frames that
//! repeat share their pixels. Adding the pages as they are would keep their unused room.

mod aseprite;
mod json;
mod libgdx;
mod page;
mod tags;
mod xml;

use std::path::Path;

use glam::{UVec2, Vec2};

pub(super) use self::aseprite::is_aseprite;
use super::loader::{invalid, text_of};
use super::tree::Element;
use crate::error::check_count;
use crate::{Clip, Loader, Picture, Result, Sprite};

/// For frames that have no duration of their own.
const SECONDS_PER_FRAME: f32 = 0.1;
const MAX_PIXELS: u64 = 1 << 28;

/// The frames and clips of an Aseprite file or a texture atlas.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SpriteSheet {
    /// In the file's order.
    pub frames: Vec<SheetFrame>,
    /// Its tags or animations, by name, in the file's order.
    pub clips: Vec<(String, Clip)>,
    /// Further names, each with the index of its frame.
    aliases: Vec<(String, usize)>,
    /// What counts against the limits while it loads.
    pixels: u64,
    page_pixels: u64,
    clip_frames: u64,
}

/// One frame of a [`SpriteSheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its name, or its number if it has none.
    pub name: String,
    /// The right way up, and of its untrimmed [size](Picture::size). Frames that repeat share their pixels.
    pub picture: Picture,
    /// The point to place it by, in its pixels from the top-left corner.
    pub pivot: Vec2,
    /// How many of its pixels make a world pixel: 2 for an atlas at double resolution.
    pub scale: f32,
    /// How long it shows.
    pub seconds: f32,
}

impl SheetFrame {
    /// The frame at its scale, with its origin on its pivot.
    pub fn sprite(&self) -> Sprite {
        Sprite::new(self.picture).origin(self.pivot).scale(Vec2::splat(self.scale.recip()))
    }
}

impl SpriteSheet {
    /// The first frame of this name. In a libGDX atlas, the frame `walk_2` is the region `walk` of
    /// index 2, and `walk` is the one with the lowest index.
    pub fn frame(&self, name: &str) -> Option<&SheetFrame> {
        let alias = || self.frames.get(self.aliases.iter().find(|alias| alias.0 == name)?.1);
        self.frames.iter().find(|frame| frame.name == name).or_else(alias)
    }

    /// The tag or animation of this name, or else the frames that are so named and numbered.
    ///
    /// # Errors
    /// If there is neither.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        let named = || {
            Clip::named(self.frames.iter().map(|frame| (&frame.name, frame.picture)), name, SECONDS_PER_FRAME)
        };
        self.clips.iter().find(|clip| clip.0 == name).map_or_else(named, |(_, clip)| Ok(clip.clone()))
    }

    /// Refuses to go on if storing a picture of `size` would pass the limit.
    fn reserve(&mut self, size: UVec2) -> Result<()> {
        self.pixels += size.as_u64vec2().element_product();
        check_count("the number of pixels in all different frames", self.pixels, 0, MAX_PIXELS)
    }
}

/// The corners of what is stored of a frame of `size`, whose art lies between `from` and `to`. A clear
/// pixel is kept around the art, so that its edges are filtered as those of the whole frame would be.
fn kept_part(from: UVec2, to: UVec2, size: UVec2, trims: bool) -> (UVec2, UVec2) {
    if trims { (from.saturating_sub(UVec2::ONE), (to + 1).min(size)) } else { (UVec2::ZERO, size) }
}

impl Loader<'_> {
    /// Loads an Aseprite file or its JSON export, or an atlas with all of its pages: TexturePacker's JSON or
    /// generic XML, Starling's or Kenney's XML, or libGDX's.
    ///
    /// # Errors
    /// [`Error::File`](crate::Error::File), with the file and the cause.
    pub fn sheet(&mut self, path: impl AsRef<Path>) -> Result<SpriteSheet> {
        let path = path.as_ref();
        self.attempt(path, |loader| {
            let bytes = loader.bytes(path)?;
            load(loader, path, &bytes)
        })
    }
}

pub(super) fn load(loader: &mut Loader<'_>, path: &Path, bytes: &[u8]) -> Result<SpriteSheet> {
    let mut sheet = SpriteSheet::default();
    if is_aseprite(bytes) {
        aseprite::load(loader, path, bytes, &mut sheet)?;
    } else {
        let text = &text_of(bytes);
        match text.trim_start().chars().next() {
            None => return Err(invalid("it is empty")),
            Some('<') => sheet.add_pages(loader, path, &[xml::page(&Element::from_xml(text)?)?])?,
            Some('{') => json::load(loader, path, text, &mut sheet)?,
            Some(_) => libgdx::load(loader, path, text, &mut sheet)?,
        }
    }
    if sheet.frames.is_empty() { Err(invalid("it has no frames")) } else { Ok(sheet) }
}
