//! Tile maps.
//!
//! A layer keeps four bytes a cell and nothing on the GPU. Each frame turns the cells in view into
//! ordinary sprites, so neither edits nor animation have anything to keep up to date. A buffer for
//! each chunk would save that upload, at eight times the memory and a draw call a chunk.

mod chunks;
mod layout;
#[cfg(feature = "formats")]
mod loading;
mod tile;
mod tileset;
mod view;

use glam::{BVec2, DVec2, IVec2, UVec2, Vec2};

use self::chunks::Chunks;
pub use self::layout::Layout;
pub use self::tile::Tile;
#[cfg(feature = "formats")]
pub(crate) use self::tileset::Fit;
use self::tileset::{TileArt, Tileset};
use crate::error::{check_count, check_size};
use crate::{Blend, Clip, Color, Filter, Picture, Rect, Result, Sprite};

/// The most cells that a side of a [`TileLayer`] may have.
pub const MAX_MAP_SIDE: u32 = 1 << 24;
const MAX_CELL_SIDE: u32 = 16_384;
const MAX_PICTURES: usize = 1 << 24;
/// 4 GiB of cells.
const MAX_FILLED_CELLS: u64 = 1 << 30;

/// A grid of tiles. A map is as many of them as it has layers, each drawn with
/// [`Frame::tiles`](crate::Frame::tiles). It needs no GPU.
///
/// A picture that is not of the cell's size stands on the cell's bottom-left corner.
#[derive(Clone, Debug)]
pub struct TileLayer {
    /// Where the top-left corner of cell (0, 0) lies in the world.
    pub origin: Vec2,
    /// Added to `origin` and `parallax_origin`, in double precision. The world's `f32` positions lose
    /// pixels millions from (0, 0), so bring far cells to the camera with this, not the camera to them.
    pub shift: DVec2,
    /// How fast it passes when the camera moves: 1 with the world, 0 not at all, more when nearer.
    pub parallax: Vec2,
    /// While the camera's centre is here, parallax leaves the layer where it is.
    pub parallax_origin: Vec2,
    /// How its cells are arranged.
    pub layout: Layout,
    /// How its colours meet what is beneath them.
    pub blend: Blend,
    /// Whether it repeats without end, along x and along y.
    pub wrap: BVec2,
    /// Multiplies the colour and opacity of every tile.
    pub tint: Color,
    /// How the tiles are enlarged.
    pub filter: Filter,
    /// Its first cell, which is (0, 0) unless it comes from an infinite map.
    first: IVec2,
    size: UVec2,
    cell_size: UVec2,
    /// If tiles are drawn whole pixels from the origin: what is added to a position before it is rounded down.
    rounding: Option<DVec2>,
    tileset: Tileset,
    chunks: Chunks,
}

impl TileLayer {
    /// An empty layer of `size` cells, each `cell_size` pixels. A tile's id counts through `pictures`.
    ///
    /// # Errors
    /// If a side is 0 or past [`MAX_MAP_SIDE`], a cell's is 0 or past 16,384, or there are no pictures.
    pub fn new(size: UVec2, cell_size: UVec2, pictures: impl IntoIterator<Item = Picture>) -> Result<Self> {
        check_count("a tile layer's width", size.x.into(), 1, MAX_MAP_SIDE.into())?;
        check_count("a tile layer's height", size.y.into(), 1, MAX_MAP_SIDE.into())?;
        check_size("a cell", cell_size, MAX_CELL_SIDE)?;
        let pictures = Vec::from_iter(pictures.into_iter().take(MAX_PICTURES + 1));
        check_count("the number of a tile layer's pictures", pictures.len() as u64, 1, MAX_PICTURES as u64)?;
        let mut tileset = Tileset::default();
        (0..).zip(pictures).for_each(|(id, picture)| tileset.put(id, TileArt::plain(picture)));
        Ok(Self {
            origin: Vec2::ZERO,
            shift: DVec2::ZERO,
            parallax: Vec2::ONE,
            parallax_origin: Vec2::ZERO,
            layout: Layout::default(),
            blend: Blend::default(),
            first: IVec2::ZERO,
            wrap: BVec2::FALSE,
            tint: Color::WHITE,
            filter: Filter::default(),
            size,
            cell_size,
            rounding: None,
            tileset,
            chunks: Chunks::default(),
        })
    }

    /// How many cells there are across and down.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Its top-left cell: (0, 0), unless it is from an infinite map.
    pub fn first_cell(&self) -> IVec2 {
        self.first
    }

    /// The tile in `cell`. Outside the layer there is none, unless it wraps.
    pub fn get(&self, cell: IVec2) -> Option<Tile> {
        self.chunks.reader()(self.stored(cell)?)
    }

    /// Puts a tile in `cell`, or empties it.
    ///
    /// # Errors
    /// If the layer has no such cell, or no picture of the tile's id.
    pub fn set(&mut self, cell: IVec2, tile: Option<Tile>) -> Result<()> {
        let stored = self.stored(cell).ok_or(crate::Error::NoSuchCell { cell, size: self.size })?;
        tile.map_or(Ok(()), |tile| self.tileset.check(tile.id()))?;
        self.chunks.set(stored, tile);
        Ok(())
    }

    /// Sets every cell to what `tile_at` gives for it, in no promised order.
    ///
    /// # Errors
    /// If the layer has no picture of a tile's id, or has more than 2³⁰ cells. It then stays as it was.
    pub fn fill(&mut self, mut tile_at: impl FnMut(IVec2) -> Option<Tile>) -> Result<()> {
        check_count(
            "the number of cells to fill",
            self.size.as_u64vec2().element_product(),
            1,
            MAX_FILLED_CELLS,
        )?;
        self.chunks = Chunks::from_fn(self.size, |cell| {
            tile_at(self.first + cell.as_ivec2())
                .map(|tile| self.tileset.check(tile.id()).map(|()| tile))
                .transpose()
        })?;
        Ok(())
    }

    /// Has every tile of `id` play `clip`, from now on, instead of showing its picture.
    ///
    /// # Errors
    /// If the layer has no picture of that id.
    pub fn animate(&mut self, id: u32, clip: &Clip) -> Result<()> {
        self.tileset.animate(id, clip, None)
    }

    /// Lets `seconds` pass for the animated tiles.
    pub fn advance(&mut self, seconds: f32) {
        self.tileset.advance(seconds, false);
    }

    /// Has the animated tiles show the moment `seconds` after their start.
    pub fn set_time(&mut self, seconds: f32) {
        self.tileset.advance(seconds, true);
    }

    /// The cell that holds `point` of the world, which may be outside the layer.
    ///
    /// To find what a camera shows there, first subtract its [`parallax_shift`](Self::parallax_shift).
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        let (cell, point) = (self.layout.cell(self.cell_size), point.as_dvec2() - self.exact_origin());
        let lattice = (point / self.layout.pitch(self.cell_size))
            .floor()
            .clamp(DVec2::splat(-1e9), DVec2::splat(1e9))
            .as_ivec2();
        if let Layout::Orthogonal { .. } = self.layout {
            return lattice;
        }
        let distance = |candidate: IVec2| {
            let away = self.offset_of(candidate) + cell / 2.0 - point;
            if self.layout.is_hexagonal() { away.length() } else { (away / cell).abs().element_sum() }
        };
        let around =
            (0..9).filter_map(|index| self.layout.cell_at(lattice + IVec2::new(index % 3, index / 3) - 1));
        around.min_by(|&one, &other| distance(one).total_cmp(&distance(other))).unwrap_or(lattice)
    }

    /// The rectangle of the world around `cell`, without parallax.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect { min: self.cell_corner(cell).as_vec2(), size: self.layout.cell(self.cell_size).as_vec2() }
    }

    /// The top-left corner of [`Self::cell_rect`], exact at any distance. Subtracting it from
    /// [`shift`](Self::shift) brings the cell to (0, 0).
    pub fn cell_corner(&self, cell: IVec2) -> DVec2 {
        self.exact_origin() + self.offset_of(cell)
    }

    /// How far from its place the layer is drawn by a camera whose centre is at `center`.
    pub fn parallax_shift(&self, center: Vec2) -> Vec2 {
        self.exact_parallax_shift(center).as_vec2()
    }

    /// Every tile as a sprite, once and without parallax: for snow to land on, or to sort among others.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        let height = self.layout.cell(self.cell_size) * DVec2::Y;
        let tiles = self.chunks.tiles();
        tiles.filter_map(move |(cell, tile)| {
            let corner = self.exact_origin() + self.rounded(self.offset_of(self.first + cell.as_ivec2()));
            self.sprite(tile, (corner + height).as_vec2(), 1.0)
        })
    }

    #[inline]
    fn sprite(&self, tile: Tile, foot: Vec2, zoom: f32) -> Option<Sprite> {
        Some(
            self.tileset
                .sprite(tile, self.layout, foot, zoom)?
                .tint(self.tint)
                .filter(self.filter)
                .blend(self.blend),
        )
    }

    pub(crate) fn exact_origin(&self) -> DVec2 {
        self.origin.as_dvec2() + self.shift
    }

    fn exact_parallax_shift(&self, center: Vec2) -> DVec2 {
        (center.as_dvec2() - self.parallax_origin.as_dvec2() - self.shift) * (1.0 - self.parallax).as_dvec2()
    }

    /// From the origin to the top-left corner of the rectangle around `cell`.
    fn offset_of(&self, cell: IVec2) -> DVec2 {
        self.layout.point_of(cell) * self.layout.pitch(self.cell_size)
    }

    #[inline]
    fn rounded(&self, offset: DVec2) -> DVec2 {
        self.rounding.map_or(offset, |bias| (offset + bias).floor())
    }

    /// Where `cell` is kept, if anywhere.
    #[inline]
    fn stored(&self, cell: IVec2) -> Option<UVec2> {
        let along = |position: i32, size: u32, wraps: bool| {
            if (position as u32) < size {
                Some(position as u32)
            } else {
                wraps.then(|| position.rem_euclid(size as i32) as u32)
            }
        };
        let cell = cell.saturating_sub(self.first);
        Some(UVec2::new(along(cell.x, self.size.x, self.wrap.x)?, along(cell.y, self.size.y, self.wrap.y)?))
    }
}
