//! `tiles`: a map in three layers that wraps, scrolls, animates and is edited.

use bytemuck::{Pod, Zeroable};
use clap::Args;
use glam::{IVec2, UVec2, ivec2, uvec2};

use super::{SCREEN, SEED, grid, parse_size};

/// A tile's side in pixels.
pub const TILE: i32 = 16;
/// Of the sheet.
pub const COLUMNS: u32 = 16;
/// The side in cells of the chunks that peers keep on the GPU.
pub const CHUNK: i32 = 32;
pub const PIXELS_PER_TICK: IVec2 = ivec2(3, 2);
pub const EDITS_PER_TICK: usize = 100;
pub const TICKS_PER_ANIMATION_FRAME: u32 = 12;
/// From the bottom up: grass, path, ice.
pub const LAYERS: [Layer; 3] = [
    Layer { percent_filled: 100, first_row: 0, animation_frames: 1, opaque: true },
    Layer { percent_filled: 30, first_row: 1, animation_frames: 1, opaque: false },
    Layer { percent_filled: 10, first_row: 9, animation_frames: 4, opaque: false },
];
/// Snowdrift fills a layer in squares of this side, which decides the cell of each random number.
const FILL_SIDE: u32 = 64;
const EMPTY: u8 = 0;

#[derive(Args, Clone, Copy)]
pub struct Tiles {
    #[arg(long, value_parser = parse_size)]
    pub map_size: UVec2,
}

pub struct Layer {
    percent_filled: u32,
    /// Each frame of its animation is a row of the sheet, from this one down.
    pub first_row: u32,
    pub animation_frames: u32,
    /// Whether it can be drawn without blending.
    pub opaque: bool,
}

impl Layer {
    fn row_at(&self, tick: u32) -> u32 {
        self.first_row + tick / TICKS_PER_ANIMATION_FRAME % self.animation_frames
    }

    fn pick_column(&self, random: &mut fastrand::Rng) -> u8 {
        let bits = random.u32(..);
        if (bits >> 8) % 100 < self.percent_filled { (1 + bits % (COLUMNS - 1)) as u8 } else { EMPTY }
    }
}

/// `love/tiles.lua` reads these as they lie in memory.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Edit {
    layer: u32,
    cell: IVec2,
    column: u32,
}

pub struct Map {
    size: IVec2,
    /// Each cell's column of the sheet, layer by layer and row by row.
    columns: Vec<u8>,
    edits: Vec<Edit>,
    tick: u32,
    random: fastrand::Rng,
}

impl Map {
    pub fn new(Tiles { map_size }: Tiles) -> Self {
        let mut map = Self {
            size: map_size.as_ivec2(),
            columns: vec![EMPTY; LAYERS.len() * map_size.element_product() as usize],
            edits: Vec::new(),
            tick: 0,
            random: fastrand::Rng::with_seed(SEED),
        };
        for (layer, kind) in LAYERS.iter().enumerate() {
            for corner in grid((map_size + FILL_SIDE - 1) / FILL_SIDE).map(|square| square * FILL_SIDE) {
                for offset in grid((map_size - corner).min(UVec2::splat(FILL_SIDE))) {
                    let index = map.index(layer, (corner + offset).as_ivec2());
                    map.columns[index] = kind.pick_column(&mut map.random);
                }
            }
        }
        map
    }

    pub fn columns(&self) -> &[u8] {
        &self.columns
    }

    /// Scrolls, animates and edits it, and returns the edits.
    pub fn step(&mut self) -> &[Edit] {
        self.tick += 1;
        self.edits.clear();
        for _ in 0..EDITS_PER_TICK {
            let layer = self.random.usize(..LAYERS.len());
            let cell = ivec2(self.random.i32(0..self.size.x), self.random.i32(0..self.size.y));
            let (index, column) = (self.index(layer, cell), LAYERS[layer].pick_column(&mut self.random));
            self.columns[index] = column;
            self.edits.push(Edit { layer: layer as u32, cell, column: column.into() });
        }
        &self.edits
    }

    /// The pixel of the endlessly repeated map that is at the screen's top left corner.
    pub fn view_corner(&self) -> IVec2 {
        PIXELS_PER_TICK * self.tick as i32 - SCREEN.as_ivec2() / 2
    }

    /// The squares on screen, in a grid of squares `side` pixels wide.
    pub fn visible_squares(&self, side: i32) -> impl Iterator<Item = IVec2> + use<> {
        let corners = [self.view_corner(), self.view_corner() + SCREEN.as_ivec2() - 1];
        let [first, last] = corners.map(|corner| corner.div_euclid(IVec2::splat(side)));
        grid((last - first + 1).as_uvec2()).map(move |offset| first + offset.as_ivec2())
    }

    /// The column and row of the sheet that `cell` shows now.
    #[inline]
    pub fn tile(&self, layer: usize, cell: IVec2) -> Option<UVec2> {
        let column = self.columns[self.index(layer, cell.rem_euclid(self.size))];
        (column != EMPTY).then(|| uvec2(column.into(), LAYERS[layer].row_at(self.tick)))
    }

    /// Whether the latest step edited or animated `chunk`.
    pub fn chunk_changed(&self, layer: usize, chunk: IVec2) -> bool {
        let is_inside = |cell: IVec2| (cell - chunk * CHUNK).rem_euclid(self.size).max_element() < CHUNK;
        LAYERS[layer].row_at(self.tick) != LAYERS[layer].row_at(self.tick.saturating_sub(1))
            || self.edits.iter().any(|edit| edit.layer as usize == layer && is_inside(edit.cell))
    }

    fn index(&self, layer: usize, cell: IVec2) -> usize {
        (layer * self.size.y as usize + cell.y as usize) * self.size.x as usize + cell.x as usize
    }
}
