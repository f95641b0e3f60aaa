//! The kernel for dense runs of sprites: a tiled rasteriser that blends from the front.
//!
//! Quads pay for two triangles a sprite and for every hidden pixel. Here the screen is cut into bins. Binning
//! gives each bin a bit for each sprite. The coarse pass packs those into groups of 32 that know which blocks
//! each touches. The fine pass works through a block's sprites from the front until it is opaque.
//!
//! Dropping hidden sprites and drawing the rest as quads would keep a single pipeline, but gains
//! nothing where sprites are small, translucent or only a few deep.

use std::sync::OnceLock;

use glam::uvec2;

use super::layer::{LayerPool, Stage};
use super::params::{BIN, SpriteRunParams, is_upright};
use crate::gpu::{self, Binding, BoundGroup, GrowingBuffer, shaders};
use crate::render::{Draw, DrawContext};
use crate::sprite::Instances;

// As in `shaders/raster/tiled/bins.wesl`.
pub(super) const SEGMENT: u32 = 65_536;
pub(super) const CHUNK: u32 = 128;
pub(super) const GROUP_BYTES: u64 = 272;
/// Two indirect draws and two counters, ahead of a counter for each bin.
pub(super) const COUNTERS_HEADER_BYTES: u64 = 40;

/// Pipelines are compiled when they are first needed.
#[derive(Default)]
pub(super) struct Tiled {
    /// Made on first use: it has five storage buffers, more than some devices allow.
    layout: OnceLock<wgpu::BindGroupLayout>,
    /// For any run and for an upright one: binning, coarse and fine.
    pipelines: [OnceLock<[wgpu::ComputePipeline; 3]>; 2],
    /// For each run: the bins' bits, the groups and the counters. The first `in_use` are this frame's.
    workspaces: Vec<[GrowingBuffer; 3]>,
    in_use: usize,
}

impl Tiled {
    pub fn begin_frame(&mut self) {
        self.in_use = 0;
    }

    /// Draws `sprites`, which touch bins about `touches` times in all. None if the device has no room.
    ///
    /// `touches` is an estimate. If the groups run out, the GPU leaves the layer empty, and the run must be drawn
    /// as quads with the indirect count that this returns. Otherwise that count is zero.
    pub fn draw(
        &mut self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        sprites: &Instances<'_>,
        touches: f32,
    ) -> Option<Draw> {
        let background = layers.background(ctx);
        let mut params = SpriteRunParams::of(&layers.device, ctx, &sprites.run, background)?;
        let bins = params.bins.element_product();
        params.segments = params.count.div_ceil(SEGMENT);
        // Twice the estimate, and room for some large sprites that the sample missed.
        params.groups = (bins * (params.segments + 2)).saturating_add((2.0 * touches / 32.0) as u32);
        // Each bin has a bit for each sprite, and one for each chunk of them.
        let chunks = u64::from(params.count.div_ceil(CHUNK));
        let bit_bytes = (chunks * u64::from(CHUNK / 8) + 4 * chunks.div_ceil(32)) * u64::from(bins);
        let bytes =
            [bit_bytes, u64::from(params.groups) * GROUP_BYTES, COUNTERS_HEADER_BYTES + 4 * u64::from(bins)];
        let bytes = bytes.map(|bytes| bytes.next_multiple_of(16));
        let layer = layers.take(Stage::Sprites, params.bins * BIN, wgpu::TextureFormat::Rgba8Unorm)?;
        let [bits, groups, counters] = self.take_workspace(&layers.device, bytes)?;

        let layout = self.layout.get_or_init(|| {
            let mut bindings = [Binding::Storage; 5];
            bindings[0] = Binding::ReadOnlyStorage;
            gpu::layout(&layers.device, "tiled", wgpu::ShaderStages::COMPUTE, &bindings)
        });
        let is_upright = is_upright(ctx, &sprites.run);
        let pipelines = self.pipelines[usize::from(is_upright)].get_or_init(|| {
            let layouts = [&layers.uniform_layout, &layers.atlas_layout, layout].map(Some);
            [&shaders::TILED_BINNING, &shaders::TILED_COARSE, &shaders::TILED_FINE].map(|shader| {
                gpu::compute_pipeline(&layers.device, shader, &layouts, &[("UPRIGHT", is_upright.into())])
            })
        });
        let buffers = [sprites.buffer, &bits, &groups, &counters, &layer.buffer];
        let buffers = layers.groups.get(layout, &buffers, None).clone();
        let uniform = ctx.uniforms.push(&params);
        let bound = &[uniform.clone(), ctx.atlas.bind_group(sprites.page).into(), BoundGroup::from(&buffers)];

        layers.clear(Stage::Sprites, &bits, Some(bytes[0]));
        layers.clear(Stage::Sprites, &counters, None);
        let workgroups = [
            uvec2(params.count.div_ceil(256), 1),
            uvec2(params.segments, bins.div_ceil(64)),
            uvec2(params.size.x.div_ceil(16), params.bins.y),
        ];
        for (pipeline, workgroups) in pipelines.iter().zip(workgroups) {
            layers.dispatch(Stage::Sprites, pipeline, bound, workgroups);
        }
        if background.is_some() {
            layers.copy_directly(ctx, &layer.buffer, params.row_bytes());
        } else {
            let draw = Draw::Indirect(counters.clone(), 0);
            layers.resolve(
                ctx,
                (Stage::Sprites, layer),
                (&shaders::SPRITE_RESOLVE, "fs_main"),
                uniform,
                draw,
            );
        }
        Some(Draw::Indirect(counters, size_of::<wgpu::util::DrawIndirectArgs>() as u64))
    }

    fn take_workspace(&mut self, device: &wgpu::Device, bytes: [u64; 3]) -> Option<[wgpu::Buffer; 3]> {
        if bytes.iter().any(|&bytes| bytes > gpu::max_storage_bytes(device)) {
            return None;
        }
        if self.in_use == self.workspaces.len() {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
            let labels = ["bins", "groups", "tiled counters"];
            self.workspaces.push(labels.map(|label| GrowingBuffer::new(device, label, usage)));
        }
        let workspace = &mut self.workspaces[self.in_use];
        for (buffer, bytes) in workspace.iter_mut().zip(bytes) {
            buffer.reserve(bytes as usize).ok()?;
        }
        self.in_use += 1;
        Some(workspace.each_ref().map(|buffer| buffer.buffer().clone()))
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.workspaces.iter().flatten().map(|buffer| buffer.buffer().size()).sum()
    }
}
