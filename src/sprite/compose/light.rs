//! The fast path for many small sprites that add light. Sums have no order, so each sprite adds its
//! own pixels to a layer, as flakes do, and that is drawn once.

use glam::UVec2;

use super::layer::Layer;
use crate::Filter;
use crate::gpu::BoundBuffers;

/// Larger sprites are always quads: one thread would fill each alone, where a rasteriser uses many.
pub(crate) const MAX_LIGHT_SIDE: f32 = 12.0;
/// What splatting saves on one sprite, in units of what it costs for one pixel of the target.
pub(super) const SAVED_PER_SPRITE: f32 = 100.0;

pub(super) struct Light {
    pub bins: UVec2,
    pub filter: Filter,
    pub sampler: wgpu::Sampler,
    pub layer: Layer,
    pub work: BoundBuffers<2>,
}

impl Light {
    pub fn new(
        device: &wgpu::Device,
        bins: UVec2,
        filter: Filter,
        show_layout: &wgpu::BindGroupLayout,
    ) -> Self {
        let mode =
            if filter == Filter::Nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: mode,
            min_filter: mode,
            ..Default::default()
        });
        Self {
            filter,
            sampler,
            bins,
            layer: Layer::new(device, bins, wgpu::TextureFormat::Rgb10a2Unorm, show_layout),
            work: BoundBuffers::default(),
        }
    }
}
