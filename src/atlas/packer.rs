//! Finds room for pictures on square layers.

use etagere::{AllocId, AtlasAllocator, size2};
use glam::{UVec2, uvec2};

use super::Picture;
use crate::error::check_size;
use crate::{Error, Result};

const FIRST_SIDE: u32 = 1024;
const MAX_SIDE: u32 = 16_384;
const MAX_BYTES: u64 = 2 << 30;

pub(super) struct Packer {
    /// Layers opened before a larger picture came keep their smaller side.
    layers: Vec<AtlasAllocator>,
    max_side: u32,
    max_layers: u32,
}

impl Packer {
    pub fn new(limits: &wgpu::Limits) -> Self {
        Self {
            layers: Vec::new(),
            max_side: limits.max_texture_dimension_2d.min(MAX_SIDE),
            max_layers: limits.max_texture_array_layers,
        }
    }

    pub fn check(&self, size: UVec2) -> Result<()> {
        check_size("the picture", size, self.max_side)
    }

    /// Pictures touch: the shader keeps its samples inside each one, so none needs padding.
    ///
    /// Before it opens a layer, `make_room` is given the size of texture that this will take.
    pub fn place(
        &mut self,
        size: UVec2,
        mut make_room: impl FnMut(wgpu::Extent3d) -> Result<()>,
    ) -> Result<(Picture, AllocId)> {
        self.check(size)?;
        loop {
            // The newest layer is the likeliest to have room.
            for (layer, allocator) in self.layers.iter_mut().enumerate().rev() {
                if let Some(room) = allocator.allocate(size2(size.x as i32, size.y as i32)) {
                    let corner = uvec2(room.rectangle.min.x as u32, room.rectangle.min.y as u32);
                    return Ok((Picture::new(layer as u16, corner, size), room.id));
                }
            }
            let extent = self.extent_with_layer_for(size)?;
            make_room(extent)?;
            self.layers.push(AtlasAllocator::new(size2(extent.width as i32, extent.height as i32)));
        }
    }

    pub fn free(&mut self, layer: u16, room: AllocId) {
        self.layers[usize::from(layer)].deallocate(room);
    }

    fn extent_with_layer_for(&self, size: UVec2) -> Result<wgpu::Extent3d> {
        let side = size.max_element().next_power_of_two().max(self.side()).min(self.max_side);
        let layers = texture_layers(self.layers.len() + 1);
        if layers > self.max_layers || u64::from(layers) * u64::from(side * side) * 4 > MAX_BYTES {
            return Err(Error::AtlasFull { layers: self.layers.len(), side });
        }
        Ok(wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers })
    }

    fn side(&self) -> u32 {
        self.layers.last().map_or(FIRST_SIDE, |layer| layer.size().width as u32)
    }

    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The size of a texture that holds every layer.
    pub fn extent(&self) -> wgpu::Extent3d {
        let side = self.side().min(self.max_side);
        let layers = texture_layers(self.layers.len());
        wgpu::Extent3d { width: side, height: side, depth_or_array_layers: layers }
    }

    /// How many of the first layers fit in a texture of `extent`.
    pub fn layers_within(&self, extent: wgpu::Extent3d) -> u32 {
        let fitting = self.layers.iter().take_while(|layer| layer.size().width as u32 <= extent.width);
        (fitting.count() as u32).min(extent.depth_or_array_layers)
    }
}

/// Doubling keeps growth cheap. It also avoids one layer and multiples of six, which wgpu's
/// OpenGL back end takes for a plain texture and for a cube map.
fn texture_layers(used: usize) -> u32 {
    (used as u32).next_power_of_two().max(2)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Rect;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn pictures_stay_inside_the_texture_and_apart(
            sizes in prop::collection::vec((1u32..1400, 1u32..700), 1..40),
        ) {
            let mut packer = Packer::new(&wgpu::Limits::default());
            let placed: Vec<_> = sizes.iter().map(|&size| packer.place(size.into(), |_| Ok(())).unwrap().0).collect();
            let extent = packer.extent();
            let texture = Rect::new(0.0, 0.0, extent.width as f32, extent.height as f32);
            let rect = |p: &Picture| Rect { min: p.corner().as_vec2(), size: p.size().as_vec2() };
            for (index, picture) in placed.iter().enumerate() {
                prop_assert_eq!(picture.size(), sizes[index].into());
                prop_assert!(texture.encloses(rect(picture)));
                prop_assert!(u32::from(picture.layer) < extent.depth_or_array_layers);
                for other in placed[..index].iter().filter(|other| other.layer == picture.layer) {
                    prop_assert!(!rect(picture).overlaps(rect(other)));
                }
            }
        }
    }

    #[test]
    fn a_full_atlas_refuses_large_pictures_and_still_takes_small_ones() {
        let limits = wgpu::Limits { max_texture_array_layers: 4, ..Default::default() };
        let mut packer = Packer::new(&limits);
        for _ in 0..4 {
            packer.place(uvec2(1024, 900), |_| Ok(())).unwrap();
        }
        assert!(matches!(
            packer.place(uvec2(1024, 900), |_| Ok(())),
            Err(Error::AtlasFull { layers: 4, .. })
        ));
        assert!(packer.place(uvec2(16, 16), |_| Ok(())).is_ok());
    }
}
