//! Cuts an atlas's frames out of its pages, whatever format described them.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use glam::{BVec2, IVec2, UVec2, Vec2};
use image::{RgbaImage, imageops};

use super::{MAX_PIXELS, SECONDS_PER_FRAME, SheetFrame, SpriteSheet};
use crate::error::{check_count, check_size};
use crate::formats::loader::{MAX_PICTURE_SIDE, Reading, beside, decode, invalid};
use crate::{Clip, Loader, Result, WarningKind};

pub(super) const MAX_PAGES: u64 = 1000;
/// No coordinate is larger, so sums of them cannot overflow.
const FARTHEST: f32 = 1e8;

/// One picture of an atlas, and the frames on it.
#[derive(Default)]
pub(super) struct Page {
    /// The picture's path from the atlas's file.
    pub image: Option<String>,
    pub scale: Option<f32>,
    pub is_premultiplied: bool,
    pub regions: Vec<Region>,
}

/// Where a frame lies on its page, as the file gives it.
#[derive(Default)]
pub(super) struct Region {
    pub name: Option<String>,
    pub corner: Vec2,
    /// As it is stored.
    pub size: Vec2,
    /// How many quarter turns clockwise put it upright.
    pub turns: u8,
    /// Of the whole frame, once it is upright.
    pub flip: BVec2,
    /// If it was trimmed: where it goes in the whole frame, and that frame's size.
    pub trim: Option<[Vec2; 2]>,
    /// Its pivot is the sum of so many pixels and this share of the whole frame.
    pub pivot: Vec2,
    pub relative_pivot: Vec2,
    pub milliseconds: Option<f32>,
}

/// The pixels that go into the atlas for a frame. Frames with equal cuts share them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cut {
    corner: IVec2,
    stored: IVec2,
    turns: u8,
    flip: BVec2,
    /// The size of the result, and where the art lies in it.
    size: UVec2,
    inset: UVec2,
}

/// A frame: its cut, where that lies in it, its size and its pivot.
struct Placed {
    cut: Cut,
    offset: UVec2,
    size: UVec2,
    pivot: Vec2,
    /// Whether part of it lies outside its page.
    is_clipped: bool,
}

impl Region {
    fn place(&self, page: IVec2, trims: bool) -> Result<Placed> {
        let whole_pixels = |pair: Vec2| pair.clamp(Vec2::splat(-FARTHEST), Vec2::splat(FARTHEST)).as_ivec2();
        let (corner, stored) = (whole_pixels(self.corner), whole_pixels(self.size));
        if stored.min_element() < 0 {
            return Err(invalid(format!("its size is {}x{}", stored.x, stored.y)));
        }
        let stored = if stored.min_element() == 0 { IVec2::ZERO } else { stored };
        let art = if self.turns % 2 == 1 { IVec2::new(stored.y, stored.x) } else { stored };
        let [offset, whole] = self.trim.map_or([IVec2::ZERO, art], |trim| trim.map(whole_pixels));
        let pivot = self.pivot + self.relative_pivot * whole.as_vec2();
        let offset = IVec2::select(self.flip, whole - offset - art, offset);
        let (art, offset) = if art.min_element() == 0 { (IVec2::ONE, IVec2::ZERO) } else { (art, offset) };

        // Game engines show art that overhangs its frame, so the frame grows to hold it.
        let growth = (-offset).max(IVec2::ZERO);
        let size = (whole.max(offset + art) + growth).as_uvec2();
        check_size("it", size, MAX_PICTURE_SIDE)?;

        // What lies outside the page becomes margin too.
        let [from, to] = [corner, corner + stored].map(|point| point.clamp(IVec2::ZERO, page));
        let is_clipped = to - from != stored;
        let is_empty = (to - from).min_element() == 0;
        let [before, after] = if is_empty {
            [IVec2::ZERO, art - 1]
        } else {
            self.upright([from - corner, corner + stored - to])
        };
        let (corner, stored) = if is_empty { (IVec2::ZERO, IVec2::ZERO) } else { (from, to - from) };
        let (offset, art) = ((offset + growth + before).as_uvec2(), (art - before - after).as_uvec2());
        let (from, to) = super::kept_part(offset, offset + art, size, trims);
        let cut =
            Cut { corner, stored, turns: self.turns, flip: self.flip, size: to - from, inset: offset - from };
        Ok(Placed { cut, offset: from, size, pivot: pivot + growth.as_vec2(), is_clipped })
    }

    /// Margins of the stored rectangle, at its top left and its bottom right, as they are in the frame.
    fn upright(&self, mut margins: [IVec2; 2]) -> [IVec2; 2] {
        for _ in 0..self.turns {
            let [before, after] = margins;
            margins = [IVec2::new(after.y, before.x), IVec2::new(before.y, after.x)];
        }
        [0, 1].map(|side| IVec2::select(self.flip, margins[1 - side], margins[side]))
    }
}

impl Cut {
    fn pixels(&self, page: &RgbaImage) -> RgbaImage {
        let mut art = RgbaImage::new(self.stored.x as u32, self.stored.y as u32);
        imageops::replace(&mut art, page, (-self.corner.x).into(), (-self.corner.y).into());
        let mut art = match self.turns {
            1 => imageops::rotate90(&art),
            2 => imageops::rotate180(&art),
            3 => imageops::rotate270(&art),
            _ => art,
        };
        if self.flip.x {
            imageops::flip_horizontal_in_place(&mut art);
        }
        if self.flip.y {
            imageops::flip_vertical_in_place(&mut art);
        }
        if self.size == art.dimensions().into() {
            return art;
        }
        let mut padded = RgbaImage::new(self.size.x, self.size.y);
        imageops::replace(&mut padded, &art, self.inset.x.into(), self.inset.y.into());
        padded
    }
}

impl SpriteSheet {
    /// Adds the frames of `pages`, which the atlas in `file` describes.
    pub(super) fn add_pages(&mut self, loader: &mut Loader<'_>, file: &Path, pages: &[Page]) -> Result<()> {
        check_count("the number of pages", pages.len() as u64, 0, MAX_PAGES)?;
        for page in pages.iter().filter(|page| !page.regions.is_empty()) {
            let image = page.read(loader, file, pages.len() == 1)?;
            let size = UVec2::from(image.dimensions());
            self.page_pixels += size.as_u64vec2().element_product();
            check_count("the number of pixels in all pages", self.page_pixels, 0, 4 * MAX_PIXELS)?;

            let place = |region: &Region| {
                let name = region.name.as_deref().unwrap_or_default();
                let placed = region.place(size.as_ivec2(), loader.trims);
                placed.map_err(|error| invalid(format!("the frame '{name}': {error}")))
            };
            let placed = page.regions.iter().map(place).collect::<Result<Vec<_>>>()?;
            let mut seen = HashSet::new();
            let mut distinct = placed.iter().filter(|frame| seen.insert(frame.cut) || !loader.trims);
            distinct.try_for_each(|frame| self.reserve(frame.cut.size))?;
            self.add_frames(loader, file, page, &image, placed)?;
        }
        Ok(())
    }

    fn add_frames(
        &mut self,
        loader: &mut Loader<'_>,
        file: &Path,
        page: &Page,
        image: &RgbaImage,
        placed: Vec<Placed>,
    ) -> Result<()> {
        let mut pictures = HashMap::new();
        for (region, Placed { cut, offset, size, pivot, is_clipped }) in page.regions.iter().zip(placed) {
            let name = region.name.clone().unwrap_or_else(|| self.frames.len().to_string());
            if is_clipped {
                let (width, height) = image.dimensions();
                let message = format!(
                    "the frame '{name}' reaches outside its {width}x{height} picture, and is clear there"
                );
                loader.warn(file, WarningKind::OutsidePicture, message);
            }
            let picture = match pictures.get(&cut).filter(|_| loader.trims) {
                Some(&picture) => picture,
                None => *pictures.entry(cut).insert_entry(loader.add(&cut.pixels(image), None)?).get(),
            };
            self.frames.push(SheetFrame {
                name,
                picture: picture.with_margin(offset, size),
                pivot,
                scale: page.scale.filter(|&scale| scale > 0.0).unwrap_or(1.0),
                seconds: region.milliseconds.map_or(SECONDS_PER_FRAME, Clip::frame_seconds),
            });
        }
        Ok(())
    }
}

impl Page {
    /// If an atlas's only picture is not there, the one with the atlas's own stem is meant.
    fn read(&self, loader: &mut Loader<'_>, atlas: &Path, is_only: bool) -> Result<RgbaImage> {
        let own = atlas.with_extension("png");
        let named = self.image.as_ref().map_or(own.clone(), |name| beside(atlas, name));
        let mut image = loader.attempt(&named, |loader| {
            let bytes = loader.bytes(&named);
            let bytes =
                bytes.or_else(|error| is_only.then(|| loader.bytes(&own).ok()).flatten().ok_or(error))?;
            decode(&bytes, Reading::Stored { color_key: None })
        })?;
        if self.is_premultiplied {
            image.as_chunks_mut().0.iter_mut().for_each(crate::color::unpremultiply);
        }
        Ok(image)
    }
}
