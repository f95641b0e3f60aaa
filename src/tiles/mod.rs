//! Tile maps.
//!
//! A layer keeps four bytes a cell and nothing on the GPU. Each frame turns the cells in view into
//! ordinary sprites, so neither edits nor animation have anything to keep up to date. A buffer for
//! each chunk would save that upload, at eight times the memory and a draw call a chunk.

mod chunks;
mod tile;
mod view;

use glam::{BVec2, DVec2, IVec2, UVec2, Vec2};

use self::chunks::Chunks;
pub use self::tile::Tile;
use crate::error::{check_count, check_size};
use crate::{Animation, Clip, Color, Filter, Picture, Rect, Result, Sprite};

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
    /// How fast it passes when the camera moves: 1 with the world, 0 not at all, more when nearer.
    /// It is at `origin` while the camera's centre is at (0, 0).
    pub parallax: Vec2,
    /// Whether it repeats without end, along x and along y.
    pub wrap: BVec2,
    /// Multiplies the colour and opacity of every tile.
    pub tint: Color,
    /// How the tiles are enlarged.
    pub filter: Filter,
    size: UVec2,
    cell_size: UVec2,
    /// What each id shows now.
    pictures: Vec<Picture>,
    animations: Vec<(u32, Animation)>,
    /// The longest side of any picture.
    longest_side: u32,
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
        Ok(Self {
            origin: Vec2::ZERO,
            parallax: Vec2::ONE,
            wrap: BVec2::FALSE,
            tint: Color::WHITE,
            filter: Filter::default(),
            size,
            cell_size,
            longest_side: longest_side(pictures.iter().copied()),
            pictures,
            animations: Vec::new(),
            chunks: Chunks::default(),
        })
    }

    /// How many cells there are across and down.
    pub fn size(&self) -> UVec2 {
        self.size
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
        tile.map_or(Ok(()), |tile| self.check_id(tile.id()))?;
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
            tile_at(cell.as_ivec2()).map(|tile| self.check_id(tile.id()).map(|()| tile)).transpose()
        })?;
        Ok(())
    }

    /// Has every tile of `id` play `clip`, from now on, instead of showing its picture.
    ///
    /// # Errors
    /// If the layer has no picture of that id.
    pub fn animate(&mut self, id: u32, clip: &Clip) -> Result<()> {
        self.check_id(id)?;
        self.animations.retain(|(other, _)| *other != id);
        self.animations.push((id, Animation::new(clip)));
        self.pictures[id as usize] = clip.frame_at(0.0);
        self.longest_side = self.longest_side.max(longest_side(clip.pictures()));
        Ok(())
    }

    /// Lets `seconds` pass for the animated tiles.
    pub fn advance(&mut self, seconds: f32) {
        for (id, animation) in &mut self.animations {
            animation.advance(seconds);
            self.pictures[*id as usize] = animation.frame();
        }
    }

    /// The cell that holds `point` of the world, which may be outside the layer.
    ///
    /// To find what a camera shows there, first subtract its [`parallax_shift`](Self::parallax_shift).
    pub fn cell_at(&self, point: Vec2) -> IVec2 {
        ((point.as_dvec2() - self.origin.as_dvec2()) / self.cell_size.as_dvec2()).floor().as_ivec2()
    }

    /// The rectangle of the world that `cell` takes up, without parallax.
    pub fn cell_rect(&self, cell: IVec2) -> Rect {
        Rect { min: self.corner_of(cell).as_vec2(), size: self.cell_size.as_vec2() }
    }

    /// How far from its place the layer is drawn by a camera whose centre is at `center`.
    pub fn parallax_shift(&self, center: Vec2) -> Vec2 {
        center * (1.0 - self.parallax)
    }

    /// Every tile as a sprite, once and without parallax: for snow to land on, or to sort among others.
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.chunks
            .tiles()
            .map(|(cell, tile)| self.sprite(tile, self.corner_of(cell.as_ivec2() + IVec2::Y).as_vec2(), 1.0))
    }

    #[inline]
    fn sprite(&self, tile: Tile, foot: Vec2, scale: f32) -> Sprite {
        tile.sprite(self.pictures[tile.id() as usize], foot, scale).tint(self.tint).filter(self.filter)
    }

    fn corner_of(&self, cell: IVec2) -> DVec2 {
        self.origin.as_dvec2() + cell.as_dvec2() * self.cell_size.as_dvec2()
    }

    /// Where `cell` is kept, if anywhere.
    #[inline]
    fn stored(&self, cell: IVec2) -> Option<UVec2> {
        let along = |place: i32, size: u32, wraps: bool| {
            if (place as u32) < size {
                Some(place as u32)
            } else {
                wraps.then(|| place.rem_euclid(size as i32) as u32)
            }
        };
        Some(UVec2::new(along(cell.x, self.size.x, self.wrap.x)?, along(cell.y, self.size.y, self.wrap.y)?))
    }

    #[inline]
    fn check_id(&self, id: u32) -> Result<()> {
        check_count("the tile's id", id.into(), 0, self.pictures.len() as u64 - 1)
    }
}

fn longest_side(pictures: impl Iterator<Item = Picture>) -> u32 {
    pictures.map(|picture| picture.size().max_element()).max().unwrap_or(0)
}
