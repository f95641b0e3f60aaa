//! Sprite sheets and atlases from Aseprite, TexturePacker and Starling.
//!
//! Each frame is restored to its full size and the right way up as it goes into the atlas. That takes
//! more room than the packed page did, but the frame is then a picture like any other.

mod aseprite;
mod blend;
mod packed;

use std::path::Path;

use glam::Vec2;
use image::RgbaImage;

pub(super) use self::aseprite::is_aseprite;
use super::loader::{MAX_PICTURE_SIDE, invalid, text_of};
use super::tree::Tree;
use crate::error::check_count;
use crate::{Clip, Loader, Picture, Result, Sprite};

/// For frames that have no duration of their own.
const SECONDS_PER_FRAME: f32 = 0.1;
const MAX_CLIP_FRAMES: u64 = 1 << 20;
const MAX_PIXELS: u64 = 1 << 28;

/// The frames and clips of an Aseprite file or a texture atlas.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SpriteSheet {
    /// In the file's order.
    pub frames: Vec<SheetFrame>,
    /// Its tags or animations, by name, in the file's order.
    pub clips: Vec<(String, Clip)>,
    pixels: u64,
    clip_frames: u64,
}

/// One frame of a [`SpriteSheet`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetFrame {
    /// Its name, or its number if it has none.
    pub name: String,
    /// At its untrimmed size, the right way up.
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

/// One of Aseprite's tags.
struct Tag<'a> {
    name: &'a str,
    frames: [usize; 2],
    reversed: bool,
    ping_pong: bool,
    /// How many times it runs through, in either direction; 0 for ever.
    repeats: usize,
}

impl SpriteSheet {
    /// The first frame of this name.
    pub fn frame(&self, name: &str) -> Option<&SheetFrame> {
        self.frames.iter().find(|frame| frame.name == name)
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

    fn filled_by(fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Self> {
        let mut sheet = Self::default();
        fill(&mut sheet)?;
        if sheet.frames.is_empty() { Err(invalid("it has no frames")) } else { Ok(sheet) }
    }

    /// Refuses to go on if a frame of `size` would pass the limit.
    fn reserve(&mut self, size: glam::UVec2) -> Result<()> {
        crate::error::check_size("a frame", size, MAX_PICTURE_SIDE)?;
        self.pixels += size.as_u64vec2().element_product();
        check_count("the number of pixels in all frames", self.pixels, 0, MAX_PIXELS)
    }

    fn push(
        &mut self,
        loader: &mut Loader<'_>,
        name: String,
        image: &RgbaImage,
        milliseconds: Option<f32>,
    ) -> Result<&mut SheetFrame> {
        let seconds = milliseconds.map_or(SECONDS_PER_FRAME, Clip::frame_seconds);
        Ok(self.frames.push_mut(SheetFrame {
            name,
            picture: loader.add(image, None)?,
            pivot: Vec2::ZERO,
            scale: 1.0,
            seconds,
        }))
    }

    fn add_tag(
        &mut self,
        Tag { name, frames: [from, to], reversed, ping_pong, repeats }: Tag<'_>,
    ) -> Result<()> {
        let frames = self.frames.get(from..=to.min(self.frames.len())).filter(|frames| !frames.is_empty());
        let mut pass = Vec::from_iter(
            frames
                .ok_or_else(|| invalid(format!("the tag '{name}' has frames that the file lacks")))?
                .iter()
                .map(|frame| (frame.picture, frame.seconds)),
        );
        self.clip_frames =
            self.clip_frames.saturating_add((pass.len() as u64).saturating_mul(repeats.max(2) as u64));
        check_count("the number of frames in all clips", self.clip_frames, 0, MAX_CLIP_FRAMES)?;
        if reversed {
            pass.reverse();
        }
        let mut all = pass.clone();
        for _ in 1..repeats {
            if ping_pong {
                pass.reverse();
            }
            all.extend(pass.iter().skip(ping_pong.into()));
        }
        let clip = Clip::timed(all)?;
        self.clips.push((
            name.into(),
            if repeats > 0 {
                clip.once()
            } else if ping_pong {
                clip.ping_pong()
            } else {
                clip
            },
        ));
        Ok(())
    }
}

impl Loader<'_> {
    /// Loads an Aseprite file or its JSON export, a TexturePacker JSON atlas with all of its pages,
    /// or a Starling or Kenney XML atlas.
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
    if is_aseprite(bytes) {
        SpriteSheet::filled_by(|sheet| aseprite::load(loader, bytes, sheet))
    } else {
        load_packed(loader, path, Tree::parse(&text_of(bytes))?)
    }
}

pub(super) fn load_packed(loader: &mut Loader<'_>, path: &Path, tree: Tree) -> Result<SpriteSheet> {
    SpriteSheet::filled_by(|sheet| match tree {
        Tree::Xml(root) => packed::load_xml(loader, path, &root, sheet),
        Tree::Json(json) => packed::load_json(loader, path, json, sheet),
    })
}
