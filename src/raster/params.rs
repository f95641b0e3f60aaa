//! One run of sprites, as the additive and tiled kernels see it.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;

use super::layer::{LayerPool, RasterLayer, Stage};
use crate::gpu::Binding;
use crate::gpu::shaders::{self, Shader};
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
    pub groups: u32,
    pub threads_per_sprite: u32,
    pub fine_steps: u32,
    pub padding: u32,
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
        let bins = (ctx.scissor.size + BIN - 1) / BIN;
        let fits = u64::from(run.range.end) * size_of::<Instance>() as u64 <= gpu::max_storage_bytes(device)
            && count.div_ceil(256) <= limits.max_compute_workgroups_per_dimension
            && bins.element_product() <= limits.max_compute_workgroups_per_dimension;
        fits.then(|| Self {
            view: ctx.camera.view,
            corner: ctx.scissor.min,
            size: ctx.scissor.size,
            bins,
            first: run.range.start,
            count,
            background: background.map_or([0; 4], Color::premultiplied),
            is_bgra: (background.is_some() && ctx.target.format == wgpu::TextureFormat::Bgra8Unorm).into(),
            ..Self::zeroed()
        })
    }

    /// Has the run's `layer` copied onto the target, or else resolved over it.
    pub fn show(
        &self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        layer: RasterLayer,
        is_copied: bool,
    ) {
        if is_copied {
            layers.copy_directly(ctx, &layer.buffer, 4 * BIN * self.bins.x);
        } else {
            let uniform = ctx.uniforms.push(self);
            layers.resolve(ctx, (Stage::Sprites, layer), &shaders::SPRITE_RESOLVE, uniform);
        }
    }
}

/// One pass over a run, with a pipeline for any run and a faster one for an upright run.
pub(super) struct RunPipelines {
    shader: &'static Shader<'static>,
    /// Of its own buffers, which follow the uniform and the atlas.
    pub layout: wgpu::BindGroupLayout,
    pipelines: [OnceLock<wgpu::ComputePipeline>; 2],
    has_upright: bool,
}

impl RunPipelines {
    pub fn new(layers: &LayerPool, shader: &'static Shader<'static>, bindings: &[Binding]) -> Self {
        let layout = gpu::layout(&layers.device, shader.name, wgpu::ShaderStages::COMPUTE, bindings);
        Self { shader, layout, pipelines: Default::default(), has_upright: true }
    }

    /// For a pass that looks at no sprite, and so needs only one pipeline.
    pub fn shared(layers: &LayerPool, shader: &'static Shader<'static>, bindings: &[Binding]) -> Self {
        Self { has_upright: false, ..Self::new(layers, shader, bindings) }
    }

    pub fn get(&self, layers: &LayerPool, is_upright: bool) -> wgpu::ComputePipeline {
        let is_upright = is_upright && self.has_upright;
        let compile = || {
            let layouts = [&layers.uniform_layout, &layers.atlas_layout, &self.layout].map(Some);
            gpu::compute_pipeline(&layers.device, self.shader, &layouts, &[("UPRIGHT", is_upright.into())])
        };
        self.pipelines[usize::from(is_upright)].get_or_init(compile).clone()
    }

    pub fn precompile(&self, layers: &LayerPool) {
        for is_upright in [false, true] {
            self.get(layers, is_upright);
        }
    }
}

/// Whether neither the camera nor any sprite is turned. The kernels have faster pipelines for that.
pub(super) fn is_upright(ctx: &DrawContext<'_>, run: &Run) -> bool {
    !run.turns && ctx.camera.view.axis.y == 0.0
}
