//! The part of a layer that a camera sees.

use glam::{BVec2, DVec2, IVec2, Vec2, ivec2};

use super::{Layout, TileLayer};
use crate::{Rect, Sprite};

/// Bounds the work for any target and camera.
const MAX_TILES_ACROSS: f64 = 4096.0;
/// Far beyond where `f32` tells pixels apart, and clear of overflow.
const FARTHEST_CELL: f64 = (1 << 29) as f64;

impl TileLayer {
    /// The tiles that reach into `visible`, row by row, for a camera on `center`.
    ///
    /// Where cells are smaller than a pixel of the target, one stands in for its neighbours too, so
    /// that zooming out of any map costs no more than a tile a pixel.
    pub(crate) fn seen(
        &self,
        visible: Rect,
        center: Vec2,
        magnification: f32,
    ) -> impl Iterator<Item = Sprite> {
        let (cell, pitch) = (self.layout.cell(self.cell_size), self.layout.pitch(self.cell_size));
        let origin = self.exact_origin() + self.exact_parallax_shift(center);
        // Large, shifted and turned pictures reach into view from cells that are out of it.
        let is_plain = f64::from(self.tileset.reach) <= pitch.min_element() && !self.tileset.has_offsets;
        let overhang =
            if is_plain && cell == pitch { DVec2::ZERO } else { cell + 1.25 * f64::from(self.tileset.reach) };
        let first = ((visible.min.as_dvec2() - origin - overhang) / pitch).floor();
        let end = ((visible.max().as_dvec2() - origin + overhang) / pitch).ceil();
        let (reversed, wraps) = match self.layout {
            Layout::Orthogonal { reversed } => (reversed, self.wrap),
            _ => (BVec2::FALSE, BVec2::splat(self.wrap.any())),
        };
        let [least, most] = self.layout.span(self.first, self.first + self.size.as_ivec2() - 1);
        let least = DVec2::select(wraps, DVec2::splat(-FARTHEST_CELL), least);
        let most = DVec2::select(wraps, DVec2::splat(FARTHEST_CELL), most + 1.0);
        let [first, end] = [first, end].map(|position| position.clamp(least, most));

        // The margin keeps rounding from thinning cells of exactly one pixel.
        let cells_a_pixel = 0.999 / (cell.min_element() * f64::from(magnification));
        let stride = cells_a_pixel.max((end - first).max_element() / MAX_TILES_ACROSS).ceil();
        // An odd one keeps to a chessboard's pattern.
        let stride = (stride.min(FARTHEST_CELL) as i32).max(1) | i32::from(cell != pitch);
        // The same cells stand in while the camera pans.
        let first = first.as_ivec2().div_euclid(IVec2::splat(stride));
        let count = (end.as_ivec2() + stride - 1).div_euclid(IVec2::splat(stride)) - first;
        let origin = exact_as_f32(origin, visible.grown(self.tileset.reach + cell.max_element() as f32));

        let in_order = move |index: i32, count: i32, is_reversed: bool| {
            if is_reversed { count - 1 - index } else { index }
        };
        (0..count.y).flat_map(move |row| {
            let mut tile_in = self.chunks.reader();
            (0..count.x).filter_map(move |column| {
                let point = (first
                    + ivec2(in_order(column, count.x, reversed.x), in_order(row, count.y, reversed.y)))
                    * stride;
                let tile = tile_in(self.stored(self.layout.cell_at(point)?)?)?;
                let foot =
                    origin + self.rounded(point.as_dvec2() * pitch) + cell * DVec2::Y * f64::from(stride);
                self.sprite(tile, foot.as_vec2(), stride as f32)
            })
        })
    }
}

/// Rounds `origin` so that every point of `area` a whole number of pixels from it is an `f32`.
/// Otherwise a tile's far edge and its neighbour's near one could round apart, and leave a crack.
fn exact_as_f32(origin: DVec2, area: Rect) -> DVec2 {
    let farthest = area.min.abs().max(area.max().abs()).as_dvec2();
    let spacing = farthest.map(|distance| (distance.log2().ceil() - 23.0).exp2());
    (origin / spacing).round() * spacing
}
