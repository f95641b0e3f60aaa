//! One run of sprites, as the additive and tiled kernels see it.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use crate::render::{DrawContext, View};
use crate::sprite::{Instance, Run};
use crate::{Color, gpu};

/// The side of a bin in pixels. A layer of sprites is a whole number of them.
pub(super) const BIN: u32 = 64;

/// `SpriteRunParams` of `shaders/raster/sprite_run.wesl`, where the fields are explained.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct SpriteRunParams {
    pub view: View,
    pub corner: UVec2,
    pub size: UVec2,
    pub bins: UVec2,
    pub first: u32,
    pub count: u32,
    pub segments: u32,
    pub groups: u32,
    pub background: [u8; 4],
    pub is_bgra: u32,
}

impl SpriteRunParams {
    /// With a `background`, the layer is for a direct copy. None if the run is past the device's limits.
    pub fn of(
        device: &wgpu::Device,
        ctx: &DrawContext<'_>,
        run: &Run,
        background: Option<Color>,
    ) -> Option<Self> {
        let (limits, count) = (device.limits(), run.range.len() as u32);
        let fits = u64::from(run.range.end) * size_of::<Instance>() as u64 <= gpu::max_storage_bytes(device)
            && count.div_ceil(256) <= limits.max_compute_workgroups_per_dimension
            && limits.max_storage_buffers_per_shader_stage >= 5;
        fits.then(|| Self {
            view: ctx.camera.view,
            corner: ctx.scissor.min,
            size: ctx.scissor.size,
            bins: (ctx.scissor.size + BIN - 1) / BIN,
            first: run.range.start,
            count,
            background: background.map_or([0; 4], Color::premultiplied),
            is_bgra: (background.is_some() && ctx.target.format == wgpu::TextureFormat::Bgra8Unorm).into(),
            ..Self::zeroed()
        })
    }

    /// The bytes in a row of its layer.
    pub fn row_bytes(&self) -> u32 {
        4 * BIN * self.bins.x
    }
}

/// Whether neither the camera nor any sprite is turned. The kernels have faster pipelines for that.
pub(super) fn is_upright(ctx: &DrawContext<'_>, run: &Run) -> bool {
    !run.turns && ctx.camera.view.axis.y == 0.0
}
