//! Flakes drawn as quads: instanced, or indexed where that is faster.

use std::sync::OnceLock;

use super::flakes::QUAD_LAYOUT;
use crate::Target;
use crate::gpu::{QuadPipelines, shaders};
use crate::raster::{DiscParams, IndexedQuads};
use crate::render::{Draw, DrawContext, DrawItem};

pub(super) struct FlakeQuads {
    device: wgpu::Device,
    instanced: QuadPipelines,
    indexed: OnceLock<QuadPipelines>,
}

impl FlakeQuads {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        let instanced =
            QuadPipelines::new(device, &shaders::SNOW_QUADS, &[Some(uniforms)], Some(QUAD_LAYOUT));
        Self { device: device.clone(), instanced, indexed: OnceLock::new() }
    }

    /// The draw of the first `count` quads in `buffer`.
    pub fn draw_item(
        &self,
        ctx: &mut DrawContext<'_>,
        indexed: Option<&mut IndexedQuads>,
        params: DiscParams,
        buffer: &wgpu::Buffer,
        count: u32,
    ) -> DrawItem {
        let pipeline = self.pipeline(ctx.target, indexed.as_deref());
        match indexed {
            Some(indexed) => indexed.draw_item(ctx, pipeline, params, (buffer, 0..count)),
            None => DrawItem {
                pipeline,
                bind_groups: vec![ctx.uniforms.push(&params)],
                vertex_buffer: Some((buffer.clone(), 0)),
                scissor: ctx.scissor,
                draw: Draw::quads(count),
            },
        }
    }

    pub fn pipeline(&self, target: Target, indexed: Option<&IndexedQuads>) -> wgpu::RenderPipeline {
        let pipelines = indexed.map_or(&self.instanced, |indexed| {
            self.indexed.get_or_init(|| {
                let module = shaders::SNOW_INDEXED.compile(&self.device);
                QuadPipelines::indexed(&self.device, [&module; 2], &[Some(&indexed.layout)])
            })
        });
        pipelines.get(target, "fs_main")
    }
}
