//! Where Tiled's export puts isometric tiles whose cells have an odd side.
//!
//! Every other row of those lies on half a pixel. Tiled steps from cell to cell by halves that are
//! rounded down, starting at the top-left corner of all that the layer could cover, so which way a
//! row moves depends on where that corner falls in its cell.

use glam::{DVec2, IVec2, UVec2, dvec2};

use super::tileset::Tileset;

/// How far a layer's tiles may reach right of their cells' left edges, and below their cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Overhang {
    side: u32,
    offset: DVec2,
}

impl Overhang {
    pub fn include(&mut self, set: &Tileset) {
        *self =
            Self { side: self.side.max(set.longest_side), offset: self.offset.max(set.offset.as_dvec2()) };
    }
}

/// What to add to a cell's place before rounding it down, in a layer whose tiles lie from `first` to `last`.
/// The top corner of cell (0, 0) is `origin_x` from the map's left edge, before the layer's `offset`.
pub(super) fn rounding(
    cell: UVec2,
    [first, last]: [IVec2; 2],
    overhang: Overhang,
    origin_x: f64,
    offset: DVec2,
) -> DVec2 {
    let (size, half) = (cell.as_dvec2(), cell.as_dvec2() / 2.0);
    let corner = (dvec2(f64::from(first.x - last.y - 1), f64::from(first.x + first.y)) * half).trunc();
    let start = corner - overhang.offset - DVec2::X * (f64::from(overhang.side) - size.x);

    // The top corner of the cell that holds it.
    let across = start / size;
    let (column, row) = ((across.y + across.x).floor(), (across.y - across.x).floor());
    let top = dvec2(column - row, column + row) * half;

    let left = origin_x + top.x - half.x.floor();
    let x = if start.x < top.x { 1.0 } else { 0.5 } + left.trunc() - left;
    let y = if start.y - top.y < half.y.ceil() { 1.0 } else { 0.5 } + offset.y - (offset.y + 0.5).floor();
    dvec2(if cell.x % 2 == 1 { x } else { 0.0 }, if cell.y % 2 == 1 { y } else { 0.0 })
}
