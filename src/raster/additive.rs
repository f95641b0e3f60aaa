//! The kernel for many small sprites that add light. A sum has no order, so each sprite's thread adds its own
//! pixels to the layer, with atomics.

use std::sync::OnceLock;

use glam::uvec2;

use super::layer::{LayerPool, Stage};
use super::params::{BIN, SpriteRunParams, is_upright};
use crate::Filter;
use crate::gpu::{self, Binding, BoundGroup, shaders};
use crate::render::{Draw, DrawContext};
use crate::sprite::Instances;

/// Pipelines are compiled when they are first needed.
pub(super) struct Additive {
    layout: wgpu::BindGroupLayout,
    /// Nearest and linear.
    samplers: [wgpu::Sampler; 2],
    /// For any run and for an upright one: the splat, and the blend with the background for a direct copy.
    pipelines: [OnceLock<[wgpu::ComputePipeline; 2]>; 2],
}

impl Additive {
    pub fn new(device: &wgpu::Device) -> Self {
        let bindings = [Binding::ReadOnlyStorage, Binding::Storage, Binding::Sampler];
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            layout: gpu::layout(device, "additive", wgpu::ShaderStages::COMPUTE, &bindings),
            samplers: [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(sampler),
            pipelines: Default::default(),
        }
    }

    /// None if the device has no room, and nothing was drawn.
    pub fn draw(
        &self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        sprites: &Instances<'_>,
    ) -> Option<()> {
        let (run, background) = (&sprites.run, layers.background(ctx));
        let params = SpriteRunParams::of(&layers.device, ctx, run, background)?;
        let layer = layers.take(Stage::Sprites, params.bins * BIN, wgpu::TextureFormat::Rgb10a2Unorm)?;

        let is_upright = is_upright(ctx, run);
        let [splat, finish] = self.pipelines[usize::from(is_upright)].get_or_init(|| {
            let layouts = [&layers.uniform_layout, &layers.atlas_layout, &self.layout].map(Some);
            [&shaders::ADDITIVE_SPLAT, &shaders::ADDITIVE_RESOLVE_DIRECT].map(|shader| {
                gpu::compute_pipeline(&layers.device, shader, &layouts, &[("UPRIGHT", is_upright.into())])
            })
        });
        let sampler = &self.samplers[usize::from(run.style.filter != Filter::Nearest)];
        let buffers =
            layers.groups.get(&self.layout, &[sprites.buffer, &layer.buffer], Some(sampler)).clone();
        let uniform = ctx.uniforms.push(&params);
        let groups =
            &[uniform.clone(), ctx.atlas.bind_group(sprites.page).into(), BoundGroup::from(&buffers)];

        layers.clear(Stage::Sprites, &layer.buffer, None);
        layers.dispatch(Stage::Sprites, splat, groups, uvec2(params.count.div_ceil(256), 1));
        if background.is_some() {
            // A thread has four pixels.
            layers.dispatch(Stage::Sprites, finish, groups, params.bins * uvec2(BIN * BIN / 4 / 256, 1));
            layers.copy_directly(ctx, &layer.buffer, params.row_bytes());
        } else {
            layers.resolve(
                ctx,
                (Stage::Sprites, layer),
                (&shaders::SPRITE_RESOLVE, "fs_additive"),
                uniform,
                Draw::quads(1),
            );
        }
        Some(())
    }
}
