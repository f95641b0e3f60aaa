//! The cells of a layer, in square chunks. A chunk that never held a tile takes no memory.

use std::collections::HashMap;

use glam::{UVec2, uvec2};

use super::Tile;

const SIDE: u32 = 64;

type Chunk = [Option<Tile>; (SIDE * SIDE) as usize];

#[derive(Clone, Debug, Default)]
pub(super) struct Chunks(HashMap<UVec2, Box<Chunk>>);

impl Chunks {
    pub fn set(&mut self, cell: UVec2, tile: Option<Tile>) {
        match self.0.get_mut(&(cell / SIDE)) {
            Some(chunk) => chunk[index_of(cell)] = tile,
            None if tile.is_some() => self.0.entry(cell / SIDE).or_insert_with(empty)[index_of(cell)] = tile,
            None => {}
        }
    }

    /// The cells from (0, 0) up to `size`, as `tile_at` gives them.
    pub fn from_fn<E>(
        size: UVec2,
        mut tile_at: impl FnMut(UVec2) -> Result<Option<Tile>, E>,
    ) -> Result<Self, E> {
        let mut chunks = Self::default();
        for position in grid((size + SIDE - 1) / SIDE) {
            let (mut chunk, corner) = (empty(), position * SIDE);
            for offset in grid((size - corner).min(UVec2::splat(SIDE))) {
                chunk[index_of(offset)] = tile_at(corner + offset)?;
            }
            if chunk.iter().any(Option::is_some) {
                chunks.0.insert(position, chunk);
            }
        }
        Ok(chunks)
    }

    /// Sets the cells from `first` rightwards.
    #[cfg(feature = "formats")]
    pub fn set_row(&mut self, mut first: UVec2, mut tiles: &[Option<Tile>]) {
        while !tiles.is_empty() {
            let (run, rest) = tiles.split_at(tiles.len().min((SIDE - first.x % SIDE) as usize));
            if run.iter().any(Option::is_some) || self.0.contains_key(&(first / SIDE)) {
                let chunk = self.0.entry(first / SIDE).or_insert_with(empty);
                chunk[index_of(first)..][..run.len()].copy_from_slice(run);
            }
            (first.x, tiles) = (first.x + run.len() as u32, rest);
        }
    }

    #[cfg(feature = "formats")]
    pub fn cells(&self) -> u64 {
        self.0.len() as u64 * u64::from(SIDE * SIDE)
    }

    /// A function from cell to tile that is quickest for cells near the one before.
    pub fn reader(&self) -> impl FnMut(UVec2) -> Option<Tile> {
        let mut latest = (UVec2::MAX, None);
        move |cell| {
            if latest.0 != cell / SIDE {
                latest = (cell / SIDE, self.0.get(&(cell / SIDE)));
            }
            latest.1?[index_of(cell)]
        }
    }

    /// Every tile with its cell: chunk by chunk, and both chunks and cells row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (UVec2, Tile)> {
        let mut chunks = Vec::from_iter(&self.0);
        chunks.sort_by_key(|(position, _)| (position.y, position.x));
        chunks.into_iter().flat_map(|(position, chunk)| {
            grid(UVec2::splat(SIDE))
                .filter_map(move |offset| Some((position * SIDE + offset, chunk[index_of(offset)]?)))
        })
    }
}

fn empty() -> Box<Chunk> {
    Box::new([None; _])
}

fn index_of(cell: UVec2) -> usize {
    (cell.y % SIDE * SIDE + cell.x % SIDE) as usize
}

fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}
