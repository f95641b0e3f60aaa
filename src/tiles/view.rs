//! The part of a layer that a camera sees.

use glam::{DVec2, IVec2, Vec2, ivec2};

use super::TileLayer;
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
        let cell = self.cell_size.as_dvec2();
        let origin = self.origin.as_dvec2() + self.parallax_shift(center).as_dvec2();
        // Large pictures reach up and to the right from cells that are out of view.
        let overhang = (f64::from(self.longest_side) - cell).max(DVec2::ZERO);
        let first = ((visible.min.as_dvec2() - origin - overhang * DVec2::X) / cell).floor();
        let end = ((visible.max().as_dvec2() - origin + overhang * DVec2::Y) / cell).ceil();
        let least = DVec2::select(self.wrap, DVec2::splat(-FARTHEST_CELL), DVec2::ZERO);
        let most = DVec2::select(self.wrap, DVec2::splat(FARTHEST_CELL), self.size.as_dvec2());
        let [first, end] = [first, end].map(|place| place.clamp(least, most));

        // The margin keeps rounding from thinning cells of exactly one pixel.
        let cells_a_pixel = 0.999 / (cell.min_element() * f64::from(magnification));
        let stride = cells_a_pixel.max((end - first).max_element() / MAX_TILES_ACROSS).ceil();
        let stride = (stride.min(FARTHEST_CELL) as i32).max(1);
        // The same cells stand in while the camera pans.
        let (first, end) = (first.as_ivec2().div_euclid(IVec2::splat(stride)) * stride, end.as_ivec2());
        let origin =
            exact_as_f32(origin, visible.grown(self.longest_side as f32 + cell.max_element() as f32));

        (first.y..end.y).step_by(stride as usize).flat_map(move |y| {
            let mut tile_in = self.chunks.reader();
            (first.x..end.x).step_by(stride as usize).filter_map(move |x| {
                let tile = tile_in(self.stored(ivec2(x, y))?)?;
                let foot = origin + ivec2(x, y + stride).as_dvec2() * cell;
                Some(self.sprite(tile, foot.as_vec2(), stride as f32))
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
