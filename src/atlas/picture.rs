//! Handles to parts of the atlas: single pictures, and grids of them.

use glam::{U16Vec2, UVec2, uvec2};

use super::EntryId;
use crate::error::check_count;
use crate::{Color, Result};

/// A rectangle of pixels in the [`Atlas`](crate::Atlas) that made it.
///
/// A frame from a sheet may be trimmed: it has its full size, but its clear margin is neither stored nor drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// The left, top, width and height of what is stored, within its entry.
    pub(crate) texels: [u16; 4],
    /// Where that lies in the whole picture, and the size of the whole.
    pub(super) offset: U16Vec2,
    pub(super) size: U16Vec2,
    /// What it is, or is part of. The built-in pictures, which never go, have none.
    pub(crate) entry: Option<EntryId>,
}

impl Picture {
    pub(super) const fn new(corner: UVec2, size: UVec2) -> Self {
        let size = U16Vec2::new(size.x as u16, size.y as u16);
        let texels = [corner.x as u16, corner.y as u16, size.x, size.y];
        Self { texels, offset: U16Vec2::ZERO, size, entry: None }
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(self) -> UVec2 {
        self.size.as_uvec2()
    }

    /// The part of this picture that starts at `corner` and is `size` large.
    ///
    /// # Errors
    /// If the part is empty or reaches outside the picture.
    pub fn part(self, corner: UVec2, size: UVec2) -> Result<Self> {
        let whole = self.size().as_u64vec2();
        let (from, extent) = (corner.as_u64vec2(), size.as_u64vec2());
        check_count("the part's left edge", from.x, 0, whole.x - 1)?;
        check_count("the part's top edge", from.y, 0, whole.y - 1)?;
        check_count("the part's width", extent.x, 1, whole.x - from.x)?;
        check_count("the part's height", extent.y, 1, whole.y - from.y)?;
        Ok(self.cut(corner, size))
    }

    /// This picture cut into equal frames. Part frames at its right and bottom are ignored, and so
    /// is the grid's colour key, which only adding a picture can apply.
    ///
    /// # Errors
    /// If not even one frame fits.
    pub fn sheet(self, grid: Grid) -> Result<Sheet> {
        Ok(Sheet { picture: self, grid, count: grid.count_in(self.size())? })
    }

    /// [`Self::part`], for a part known to lie inside.
    pub(crate) fn cut(self, corner: UVec2, size: UVec2) -> Self {
        let stored = [self.trim_offset(), self.trim_offset() + self.stored_size()];
        let [from, to] = [corner, corner + size].map(|point| point.clamp(stored[0], stored[1]));
        let part = Self { entry: self.entry, ..Self::new(self.corner() + from - stored[0], to - from) };
        part.with_margin(from.saturating_sub(corner).min(size), size)
    }

    /// A trimmed picture of `size`, which shows this untrimmed one at `offset`.
    pub(crate) fn with_margin(self, offset: UVec2, size: UVec2) -> Self {
        Self { offset: offset.as_u16vec2(), size: size.as_u16vec2(), ..self }
    }

    pub(crate) fn is_trimmed(self) -> bool {
        self.stored_size() != self.size()
    }

    /// From the picture's top-left corner to that of what is stored.
    #[inline]
    pub(crate) fn trim_offset(self) -> UVec2 {
        self.offset.as_uvec2()
    }

    /// It is zero for a part that lies wholly in the margin.
    #[inline]
    pub(crate) fn stored_size(self) -> UVec2 {
        uvec2(self.texels[2].into(), self.texels[3].into())
    }

    pub(super) fn corner(self) -> UVec2 {
        uvec2(self.texels[0].into(), self.texels[1].into())
    }
}

/// How the frames of a sheet are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The size of a frame.
    pub cell: UVec2,
    /// Pixels above and left of the first frame.
    pub margin: u32,
    /// Pixels between frames.
    pub spacing: u32,
    /// A colour that stands for transparency. Its alpha is ignored.
    pub color_key: Option<Color>,
}

impl Grid {
    /// Frames of `width` by `height`, edge to edge.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { cell: uvec2(width, height), margin: 0, spacing: 0, color_key: None }
    }

    /// How many whole frames fit across and down an image.
    pub(super) fn count_in(self, image: UVec2) -> Result<UVec2> {
        check_count("the sheet's margin", self.margin.into(), 0, (image.min_element() - 1).into())?;
        check_count("the sheet's spacing", self.spacing.into(), 0, image.max_element().into())?;
        let room = image - self.margin;
        check_count("the sheet's frame width", self.cell.x.into(), 1, room.x.into())?;
        check_count("the sheet's frame height", self.cell.y.into(), 1, room.y.into())?;
        Ok((room + self.spacing) / (self.cell + self.spacing))
    }
}

/// A picture cut into equal frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub(super) picture: Picture,
    pub(super) grid: Grid,
    pub(super) count: UVec2,
}

impl Sheet {
    /// The whole of it, to replace or remove.
    pub fn picture(&self) -> Picture {
        self.picture
    }

    /// How many frames there are across and down.
    pub fn count(&self) -> UVec2 {
        self.count
    }

    /// The frame at `column` and `row`, counted from 0.
    ///
    /// # Errors
    /// If the sheet has no such column or row.
    pub fn frame(&self, column: u32, row: u32) -> Result<Picture> {
        check_count("the frame's column", column.into(), 0, (self.count.x - 1).into())?;
        check_count("the frame's row", row.into(), 0, (self.count.y - 1).into())?;
        Ok(self.cut(column, row))
    }

    /// The frames of one `row`, from the left.
    ///
    /// # Errors
    /// If the sheet has no such row.
    pub fn row(self, row: u32) -> Result<impl ExactSizeIterator<Item = Picture>> {
        self.frame(0, row)?;
        Ok((0..self.count.x).map(move |column| self.cut(column, row)))
    }

    /// Every frame, row by row.
    pub fn frames(self) -> impl ExactSizeIterator<Item = Picture> {
        let columns = self.count.x;
        (0..self.count.element_product()).map(move |index| self.cut(index % columns, index / columns))
    }

    fn cut(&self, column: u32, row: u32) -> Picture {
        let Grid { cell, margin, spacing, .. } = self.grid;
        self.picture.cut(margin + uvec2(column, row) * (cell + spacing), cell)
    }
}
