//! The kernel for many small sprites that add light. A sum has no order, so each sprite's thread adds its own
//! pixels to the layer, with atomics.

use glam::uvec2;

use super::layer::{LayerPool, Stage};
use super::params::{BIN, RunPipelines, SpriteRunParams, is_upright};
use crate::Filter;
use crate::gpu::{self, Binding, BoundGroup, shaders};
use crate::render::DrawContext;
use crate::sprite::Instances;

const BINDINGS: &[Binding] = &[Binding::ReadOnlyStorage, Binding::Storage, Binding::Sampler];

pub(super) struct Additive {
    /// Starts a direct copy as the background.
    fill: RunPipelines,
    splat: RunPipelines,
    /// Nearest and linear.
    samplers: [wgpu::Sampler; 2],
}

impl Additive {
    pub fn new(layers: &LayerPool) -> Self {
        let sampler = |filter| {
            layers.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            fill: RunPipelines::shared(layers, &shaders::ADDITIVE_FILL, BINDINGS),
            splat: RunPipelines::new(layers, &shaders::ADDITIVE_SPLAT, BINDINGS),
            samplers: [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(sampler),
        }
    }

    pub fn precompile(&self, layers: &LayerPool) {
        self.splat.precompile(layers);
        if layers.may_copy_directly() {
            self.fill.precompile(layers);
        }
    }

    /// Draws `sprites`, none of which covers more than `most_pixels`. None if the device has no room, and
    /// nothing was drawn.
    pub fn draw(
        &self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        sprites: &Instances<'_>,
        most_pixels: f32,
    ) -> Option<()> {
        let (run, background) = (&sprites.run, layers.background(ctx));
        let params = SpriteRunParams::of(&layers.device, ctx, run, background)?;
        let layer = layers.take(Stage::Sprites, params.bins * BIN)?;

        let is_upright = is_upright(ctx, run);
        let sampler = &self.samplers[usize::from(run.style.filter != Filter::Nearest)];
        let buffers = [sprites.buffer, &layer.buffer];
        let buffers = BoundGroup::from(layers.groups.get(&self.splat.layout, &buffers, Some(sampler)));
        let atlas = BoundGroup::from(ctx.atlas.bind_group(sprites.page));
        let mut bound = |params| [ctx.uniforms.push(&params), atlas.clone(), buffers.clone()];

        if background.is_some() {
            // A thread has four pixels.
            let workgroups = params.bins * uvec2(BIN * BIN / 4 / 256, 1);
            layers.dispatch(Stage::Sprites, self.fill.get(layers, is_upright), &bound(params), workgroups);
        } else {
            layers.clear(Stage::Sprites, &layer.buffer, None);
        }
        for part in gpu::dispatch_parts(run.range.clone(), most_pixels, 256) {
            let (first, count) = (part.start, part.len() as u32);
            let bound = bound(SpriteRunParams { first, count, ..params });
            let splat = self.splat.get(layers, is_upright);
            layers.dispatch(Stage::Sprites, splat, &bound, uvec2(count.div_ceil(256), 1));
        }
        params.show(ctx, layers, layer, background.is_some());
        Some(())
    }
}
