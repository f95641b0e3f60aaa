//! What loading a map needs of a layer.

use glam::{DVec2, IVec2};

use super::{Fit, Tile, TileArt, TileLayer, Tileset};
use crate::{Clip, Picture, Result};

impl TileLayer {
    pub(crate) fn forget_pictures(&mut self) {
        self.tileset = Tileset::default();
    }

    /// Has `id` show `picture`, or the frames of `clip` in its place.
    pub(crate) fn put_picture(
        &mut self,
        id: u32,
        picture: Picture,
        clip: Option<&Clip>,
        fit: Fit,
    ) -> Result<()> {
        self.tileset.put(id, TileArt::fitted(picture, fit));
        clip.map_or(Ok(()), |clip| self.tileset.animate(id, clip, Some(fit)))
    }

    /// Grows a layer that has no tiles yet, to reach the corner between cells at `corner`.
    pub(crate) fn include(&mut self, corner: IVec2) {
        let end = (self.first + self.size.as_ivec2()).max(corner);
        self.first = self.first.min(corner);
        self.size = (end - self.first).as_uvec2();
    }

    /// Sets the cells from `first` rightwards, which the layer must include. An id needs no picture.
    pub(crate) fn set_row(&mut self, first: IVec2, tiles: &[Option<Tile>]) {
        self.chunks.set_row((first - self.first).as_uvec2(), tiles);
    }

    /// Has tiles drawn whole pixels from the origin: rounded down, after adding `bias`.
    pub(crate) fn round_places(&mut self, bias: DVec2) {
        self.rounding = Some(bias);
    }

    pub(crate) fn cells_stored(&self) -> u64 {
        self.chunks.cells()
    }

    /// The corner and the size of the rectangle of the world around the cells from `first` to `last`.
    /// Half pixels are dropped, as in Tiled.
    pub(crate) fn rect_around(&self, first: IVec2, last: IVec2) -> [DVec2; 2] {
        let [min, max] = self.layout.span(first, last).map(|point| point * self.layout.pitch(self.cell_size));
        [self.exact_origin() + min.trunc(), (max - min + self.layout.cell(self.cell_size)).trunc()]
    }

    /// [`Self::set_time`] for layers that may share their animations.
    pub(crate) fn set_time_of<'a>(layers: impl Iterator<Item = &'a mut Self>, seconds: f32) {
        Tileset::set_time_of(layers.map(|layer| &mut layer.tileset), seconds);
    }
}
