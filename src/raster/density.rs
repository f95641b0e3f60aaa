//! The kernel for many small discs of one colour. Their opacities add up in any order, so the pass that
//! moves them splats them too; `shaders/raster/density/encoding.wesl` has the layer's format.
//!
//! Quads cost two triangles a disc, and setting those up dwarfs its few pixels. A layer has a fixed cost for
//! each pixel of the target, so it wins only for many.

use std::sync::OnceLock;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, uvec2};

use super::MAX_SPLAT_WIDTH;
use super::layer::{LayerPool, RasterLayer, Stage};
use crate::gpu::{self, Binding, BoundGroup, GrowingBuffer, shaders};
use crate::render::{Coverage, DrawContext, View};
use crate::{Color, Target};

/// A block is 2×2 pixels of 16 bits.
const BLOCK_BYTES: u32 = 8;

/// `DiscParams` of `shaders/raster/density/disc.wesl`: how discs are drawn, by either path.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct DiscParams {
    pub view: View,
    pub color: [f32; 4],
    pub blocks: UVec2,
    pub softness: f32,
    pub background: [u8; 4],
}

impl DiscParams {
    pub fn new(view: View, color: Color, softness: f32) -> Self {
        let blocks = (view.target_size.as_uvec2() + 1) / 2;
        // Rows are padded as a copy to a texture demands.
        let blocks =
            blocks.with_x(blocks.x.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / BLOCK_BYTES));
        Self { view, color: color.premultiplied_f32(), blocks, softness, background: [0; 4] }
    }

    /// How wide a disc of `diameter` is on the target, with its soft edge.
    pub fn width_of(&self, diameter: f32) -> f32 {
        diameter * (self.view.axis.length() * (1.0 + self.softness).sqrt())
    }
}

/// What the choice of path needs to know of some discs.
#[derive(Clone, Copy)]
pub(crate) struct Discs {
    pub coverage: Coverage,
    /// In the target's pixels.
    pub widest: f32,
    /// Whether none touches more than 2×2 pixels.
    pub are_specks: bool,
    pub lands: bool,
}

impl Discs {
    /// Whether they are small enough to splat.
    pub fn fit(&self) -> bool {
        self.widest <= MAX_SPLAT_WIDTH
    }
}

pub(super) struct Density {
    /// Of one storage buffer.
    layout: wgpu::BindGroupLayout,
    /// For a direct copy: the blend with the background, and its result.
    finish: OnceLock<wgpu::ComputePipeline>,
    pixels: GrowingBuffer,
}

impl Density {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            layout: gpu::layout(device, "density", wgpu::ShaderStages::COMPUTE, &[Binding::Storage]),
            finish: OnceLock::new(),
            pixels: GrowingBuffer::new(
                device,
                "direct copy",
                wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
            ),
        }
    }

    /// Returns the layer to splat into, or None if the device has no room.
    pub fn draw(
        &mut self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        params: &DiscParams,
    ) -> Option<wgpu::BindGroup> {
        let layer = layers.take(Stage::Particles, params.blocks * uvec2(2, 1))?;
        let splat = layers.groups.get(&self.layout, &[&layer.buffer], None).clone();
        layers.clear(Stage::Particles, &layer.buffer, None);
        if self.copy_directly(ctx, layers, *params, (&layer, &splat)).is_none() {
            let uniform = ctx.uniforms.push(params);
            layers.resolve(ctx, (Stage::Particles, layer), &shaders::DENSITY_RESOLVE, uniform);
        }
        Some(splat)
    }

    fn copy_directly(
        &mut self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        mut params: DiscParams,
        (layer, splat): (&RasterLayer, &wgpu::BindGroup),
    ) -> Option<()> {
        params.background = layers.background(ctx)?.premultiplied();
        // A pixel takes twice the bytes that its density does.
        let bytes =
            Some(2 * layer.buffer.size()).filter(|&bytes| bytes <= gpu::max_storage_bytes(&layers.device))?;
        self.pixels.reserve(bytes as usize).ok()?;
        if ctx.target.format == wgpu::TextureFormat::Bgra8Unorm {
            params.color.swap(0, 2);
            params.background.swap(0, 2);
        }
        let pixels = layers.groups.get(&self.layout, &[self.pixels.buffer()], None).clone();
        let groups = &[ctx.uniforms.push(&params), splat.into(), BoundGroup::from(&pixels)];
        layers.dispatch(
            Stage::Particles,
            self.finish(layers),
            groups,
            uvec2(params.blocks.x / 32, params.blocks.y.div_ceil(16)),
        );
        layers.copy_directly(ctx, self.pixels.buffer(), BLOCK_BYTES * params.blocks.x);
        Some(())
    }

    fn finish(&self, layers: &LayerPool) -> wgpu::ComputePipeline {
        let layouts = [&layers.uniform_layout, &self.layout, &self.layout].map(Some);
        let compile =
            || gpu::compute_pipeline(&layers.device, &shaders::DENSITY_RESOLVE_DIRECT, &layouts, &[]);
        self.finish.get_or_init(compile).clone()
    }

    pub fn precompile(&self, layers: &mut LayerPool, target: Target) {
        layers.resolver(&shaders::DENSITY_RESOLVE, target);
        if layers.may_copy_directly() {
            self.finish(layers);
        }
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.pixels.buffer().size()
    }
}
