//! Handles to parts of the atlas: single pictures, and grids of them.

use glam::{UVec2, uvec2};

use super::{EntryId, built_in};
use crate::error::check_count;
use crate::{Color, Result};

/// A rectangle of pixels in the [`Atlas`](crate::Atlas) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Picture {
    /// Left, top, width and height.
    pub(crate) texels: [u16; 4],
    pub(crate) layer: u16,
    /// What it is, or is part of. The built-in pictures, which never go, have none.
    pub(crate) entry: Option<EntryId>,
}

impl Picture {
    /// One white pixel, which every atlas has. Stretched and tinted, it is any rectangle.
    pub const WHITE: Self = built_in::WHITE;

    pub(super) const fn new(layer: u16, corner: UVec2, size: UVec2) -> Self {
        Self { texels: [corner.x as u16, corner.y as u16, size.x as u16, size.y as u16], layer, entry: None }
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(self) -> UVec2 {
        uvec2(self.texels[2].into(), self.texels[3].into())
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
        Self { entry: self.entry, ..Self::new(self.layer, self.corner() + corner, size) }
    }

    pub(super) fn encloses(self, other: Self) -> bool {
        let end = |picture: Self| picture.corner() + picture.size();
        self.layer == other.layer
            && self.corner().cmple(other.corner()).all()
            && end(other).cmple(end(self)).all()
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
