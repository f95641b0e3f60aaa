//! The fast path for many small sprites that add light. Sums have no order, so each sprite adds its
//! own pixels to a layer, as flakes do, and that is drawn once.

use glam::UVec2;

use super::job::{BIN, Planned};
use super::layer::Layer;
use super::pipelines::Pipelines;
use crate::gpu::BoundBuffers;
use crate::{Filter, Result};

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
    ) -> Result<Self> {
        let mode =
            if filter == Filter::Nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: mode,
            min_filter: mode,
            ..Default::default()
        });
        Ok(Self {
            filter,
            sampler,
            bins,
            layer: Layer::new(device, bins, wgpu::TextureFormat::Rgb10a2Unorm, show_layout)?,
            work: BoundBuffers::default(),
        })
    }

    /// The job's uniform and the atlas are bound already.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, pipelines: &Pipelines, planned: &Planned) {
        let ([splat, develop], job) = (pipelines.light(planned.is_upright), &planned.job);
        pass.set_bind_group(2, self.work.group(), &[]);
        pass.set_pipeline(splat);
        pass.dispatch_workgroups(job.count.div_ceil(256), 1, 1);
        if planned.is_underlay {
            pass.set_pipeline(develop);
            pass.dispatch_workgroups(job.bins.x * BIN * BIN / 4 / 256, job.bins.y, 1);
        }
    }
}
