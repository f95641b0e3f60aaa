//! The kernel for dense runs of sprites: a tiled rasteriser that blends from the front.
//!
//! Quads pay for two triangles a sprite and for every hidden pixel. Here the screen is cut into bins. Binning
//! gives each bin a bit for each sprite. The coarse pass packs those into groups of 32, which then learn the
//! blocks that each sprite touches. The fine pass works through a block's sprites from the front until it is
//! opaque, and hands a deep pile on to a pass that slices it among many threads.
//!
//! Dropping hidden sprites and drawing the rest as quads would keep a single pipeline, but gains
//! nothing where sprites are small, translucent or only a few deep.

use glam::uvec2;

use super::layer::{LayerPool, Stage, Workgroups};
use super::params::{BIN, RunPipelines, SpriteRunParams, is_upright};
use crate::gpu::Binding::{ReadOnlyStorage as Read, Storage as Write};
use crate::gpu::{self, BoundGroup, GrowingBuffer, shaders};
use crate::render::{Draw, DrawContext};
use crate::sprite::Instances;

// As in `shaders/raster/tiled/`.
pub(super) const CHUNK: u32 = 128;
pub(super) const GROUP_BYTES: u64 = 272;
pub(super) const LEAST_GROUPS_LEFT: u32 = 8;
pub(super) const SPAN_ROWS: u32 = 16;
/// Where `Indirect` has the size of the deep pass, and its blocks.
pub(super) const DEEP_DISPATCH_AT: u64 = 16;
pub(super) const DEEP_BLOCKS_AT: u64 = 32;
const BLOCKS_IN_BIN: u64 = 256;

/// After how many steps the fine pass hands a block on, in a run that `blends` so many times in all.
///
/// A GPU would wait for a long one with nearly all of its threads idle, unless the run has as much work for all
/// of them. A software rasteriser has no threads to spare, and takes the most that is safe from its limit on loops.
pub(super) fn fine_steps(blends: f32, is_software: bool) -> f32 {
    const GPU_THREADS: f32 = 16_384.0;
    let even_share = if is_software { f32::INFINITY } else { blends / GPU_THREADS };
    even_share.clamp(320.0, 3072.0)
}

/// How a run lies among the bins, judged from a sample of its sprites.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binning {
    /// How many times a sprite touches a bin, in all.
    pub touches: f32,
    /// The most rows of bins that one sprite touches.
    pub tallest: f32,
    /// How many times a sprite is blended on a block, in all.
    pub blends: f32,
}

pub(super) struct Tiled {
    /// Binning, coarse, spans, fine and deep.
    passes: [RunPipelines; 5],
    /// For each run: the bins' masks, the groups, the lists and the indirect calls. The first `in_use` are this frame's.
    workspaces: Vec<[GrowingBuffer; 4]>,
    in_use: usize,
}

impl Tiled {
    /// None on a device with fewer than the five storage buffers that it needs.
    pub fn new(layers: &LayerPool) -> Option<Self> {
        if layers.device.limits().max_storage_buffers_per_shader_stage < 5 {
            return None;
        }
        let passes = [
            RunPipelines::new(layers, &shaders::TILED_BINNING, &[Read, Write]),
            RunPipelines::shared(layers, &shaders::TILED_COARSE, &[Read, Write, Write, Read]),
            RunPipelines::new(layers, &shaders::TILED_SPANS, &[Read, Write, Read]),
            RunPipelines::new(layers, &shaders::TILED_FINE, &[Read, Read, Read, Write, Write]),
            RunPipelines::new(layers, &shaders::TILED_DEEP, &[Read, Read, Read, Write, Read]),
        ];
        Some(Self { passes, workspaces: Vec::new(), in_use: 0 })
    }

    pub fn precompile(&self, layers: &LayerPool) {
        self.passes.iter().for_each(|pipelines| pipelines.precompile(layers));
    }

    pub fn begin_frame(&mut self) {
        self.in_use = 0;
    }

    /// Draws `sprites`. None if the device has no room.
    ///
    /// `binning` is an estimate. If the groups run out, the GPU leaves the layer empty, and the run must be drawn
    /// as quads with the indirect count that this returns. Otherwise that count is zero.
    pub fn draw(
        &mut self,
        ctx: &mut DrawContext<'_>,
        layers: &mut LayerPool,
        sprites: &Instances<'_>,
        binning: Binning,
        is_software: bool,
    ) -> Option<Draw> {
        let background = layers.background(ctx);
        let mut params = SpriteRunParams::of(&layers.device, ctx, &sprites.run, background)?;
        let (bins, count) = (u64::from(params.bins.element_product()), params.count);
        // Twice the estimate, and room for 256 sprites as large as the target that the sample missed.
        params.groups = (9 * bins as u32).saturating_add((2.0 * binning.touches / 32.0) as u32);
        // Only as many as keep a GPU busy: most may have nothing to do.
        params.threads_per_sprite = ((binning.tallest / 2.0) as u32).min(65_536 / count).max(1);
        params.fine_steps = fine_steps(binning.blends, is_software) as u32;
        // Each bin has a bit for each sprite, and one for each chunk of them.
        let chunks = u64::from(count.div_ceil(CHUNK));
        let mask_bytes = (chunks * u64::from(CHUNK / 8) + 4 * chunks.div_ceil(32)) * bins;
        let may_be_deep = count > 32 * (LEAST_GROUPS_LEFT - 1) + params.fine_steps / 2;
        let deep_bytes = 8 * if may_be_deep { BLOCKS_IN_BIN * bins } else { 1 };
        let bytes =
            [mask_bytes, u64::from(params.groups) * GROUP_BYTES, 4 + 8 * bins, DEEP_BLOCKS_AT + deep_bytes];
        let bytes = bytes.map(|bytes| bytes.next_multiple_of(16));
        let layer = layers.take(Stage::Sprites, params.bins * BIN)?;
        let [masks, groups, lists, indirect] = &self.take_workspace(&layers.device, bytes)?;

        layers.clear(Stage::Sprites, masks, Some(bytes[0]));
        layers.clear(Stage::Sprites, lists, Some(4));
        layers.clear(Stage::Sprites, indirect, Some(DEEP_BLOCKS_AT));
        let blending = [sprites.buffer, groups, lists, &layer.buffer, indirect];
        let dispatches: [(&[_], Workgroups); 5] = [
            (&[sprites.buffer, masks], uvec2(count.div_ceil(256), params.threads_per_sprite).into()),
            (&[sprites.buffer, groups, lists, masks], params.bins.into()),
            (
                &[sprites.buffer, groups, lists],
                uvec2(params.groups.div_ceil(64 * SPAN_ROWS), SPAN_ROWS).into(),
            ),
            (&blending, uvec2(params.size.x.div_ceil(16), params.bins.y).into()),
            (&blending, Workgroups::Indirect(indirect.clone(), DEEP_DISPATCH_AT)),
        ];
        let (uniform, atlas) = (ctx.uniforms.push(&params), ctx.atlas.bind_group(sprites.page));
        for (pass, (buffers, workgroups)) in
            self.passes.iter().zip(dispatches).take(4 + usize::from(may_be_deep))
        {
            let bound = [
                uniform.clone(),
                atlas.into(),
                BoundGroup::from(layers.groups.get(&pass.layout, buffers, None)),
            ];
            layers.dispatch(
                Stage::Sprites,
                pass.get(layers, is_upright(ctx, &sprites.run)),
                &bound,
                workgroups,
            );
        }
        params.show(ctx, layers, layer, background.is_some());
        Some(Draw::Indirect(indirect.clone(), 0))
    }

    fn take_workspace(&mut self, device: &wgpu::Device, bytes: [u64; 4]) -> Option<[wgpu::Buffer; 4]> {
        // Shaders count bytes in 32 bits.
        let most = gpu::max_storage_bytes(device).min(1 << 31);
        if bytes.iter().any(|&bytes| bytes > most) {
            return None;
        }
        if self.in_use == self.workspaces.len() {
            let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::INDIRECT;
            let labels = ["bins' masks", "groups", "lists", "indirect"];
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
