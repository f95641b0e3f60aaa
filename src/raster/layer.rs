//! Layers: pixels that a compute pass accumulates in a buffer, and the two ways that they reach the target.
//!
//! Usually the buffer is copied to a texture, and one quad resolves that over the target. Writing the texture
//! a pixel at a time is slower. A frame's first layer can skip the quad: the kernel blends it with the
//! background, and the result is copied directly onto the target, in place of clearing that.

use std::collections::HashMap;

use glam::UVec2;

use crate::gpu::shaders::Shader;
use crate::gpu::{self, BindGroupCache, BoundGroup, QuadPipelines, Timer};
use crate::render::{Draw, DrawContext, DrawItem, Scissor};
use crate::{Color, Pass, Result, Target};

/// The most layers of one stage in a frame. Each is as large as the target.
const MAX_LAYERS: usize = 16;

/// Four bytes a texel, in a buffer and in a texture.
#[derive(Clone)]
pub(super) struct RasterLayer {
    pub buffer: wgpu::Buffer,
    texture: wgpu::Texture,
    sampled: wgpu::BindGroup,
}

/// When in a frame layers are filled.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// By the pass that moves the particles.
    Particles,
    /// After all paintings, since it reads the atlas.
    Sprites,
}

/// The size of a dispatch.
pub(super) enum Workgroups {
    Direct(UVec2),
    /// The GPU writes it, at this byte of this buffer.
    Indirect(wgpu::Buffer, u64),
}

impl From<UVec2> for Workgroups {
    fn from(count: UVec2) -> Self {
        Self::Direct(count)
    }
}

/// The commands of one stage.
#[derive(Default)]
struct StageCommands {
    /// Buffers to zero, each with a length in bytes, or `None` for all of it.
    clears: Vec<(wgpu::Buffer, Option<u64>)>,
    dispatches: Vec<(wgpu::ComputePipeline, Vec<BoundGroup>, Workgroups)>,
    /// Layers that a quad will resolve.
    copies: Vec<RasterLayer>,
}

pub(crate) struct LayerPool {
    pub(super) device: wgpu::Device,
    pub(super) uniform_layout: wgpu::BindGroupLayout,
    pub(super) atlas_layout: wgpu::BindGroupLayout,
    sampled_layout: wgpu::BindGroupLayout,
    pub(super) groups: BindGroupCache,
    /// By the name of their shader.
    resolvers: HashMap<&'static str, QuadPipelines>,
    /// For each stage: its layers, and how many of them this frame has taken.
    pools: [(Vec<RasterLayer>, usize); 2],
    work: [StageCommands; 2],
    /// The clear colour, while a direct copy could still replace the clear.
    background: Option<Color>,
    /// The target's pixels, and the bytes in a row of them.
    direct_copy: Option<(wgpu::Buffer, u32)>,
}

impl LayerPool {
    pub(super) fn new(device: &wgpu::Device, [uniforms, atlas]: [&wgpu::BindGroupLayout; 2]) -> Self {
        Self {
            device: device.clone(),
            uniform_layout: uniforms.clone(),
            atlas_layout: atlas.clone(),
            sampled_layout: gpu::sampled_layout(device, "layer"),
            groups: BindGroupCache::new(device),
            resolvers: HashMap::new(),
            pools: Default::default(),
            work: Default::default(),
            background: None,
            direct_copy: None,
        }
    }

    pub(super) fn begin_frame(&mut self, background: Option<Color>) {
        (self.work, self.background, self.direct_copy) = (Default::default(), background, None);
        self.pools.iter_mut().for_each(|(_, taken)| *taken = 0);
        self.groups.begin_frame();
    }

    /// A layer of `size` texels for this frame, or `None` if there is no room: the caller then draws quads.
    pub(super) fn take(&mut self, stage: Stage, size: UVec2) -> Option<RasterLayer> {
        let fits = 4 * size.as_u64vec2().element_product() <= gpu::max_storage_bytes(&self.device)
            && size.max_element() <= self.device.limits().max_texture_dimension_2d;
        let (pool, taken) = &self.pools[stage as usize];
        if !fits || *taken == MAX_LAYERS {
            return None;
        }
        let is_right = |layer: &RasterLayer| layer.texture.size() == gpu::extent(size);
        let spare = pool[*taken..].iter().position(is_right);
        let new = if spare.is_none() { Some(self.create(size).ok()?) } else { None };
        let (pool, taken) = &mut self.pools[stage as usize];
        match spare {
            Some(spare) => pool.swap(*taken, *taken + spare),
            // The target has probably been resized, and the spare ones are of no more use.
            None => drop(pool.splice(*taken.., new)),
        }
        *taken += 1;
        Some(pool[*taken - 1].clone())
    }

    fn create(&self, size: UVec2) -> Result<RasterLayer> {
        use wgpu::BufferUsages as Usage;
        let (device, bytes) = (&self.device, 4 * size.as_u64vec2().element_product());
        gpu::allocate(device, 2 * bytes, || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = gpu::rgba_texture(device, "layer", gpu::extent(size), usage);
            let buffer =
                gpu::buffer(device, "layer", bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST);
            RasterLayer {
                buffer,
                sampled: gpu::bind_sampled(device, &self.sampled_layout, &texture),
                texture,
            }
        })
    }

    /// Has the first `bytes` of `buffer`, or all, zeroed before `stage`.
    pub(super) fn clear(&mut self, stage: Stage, buffer: &wgpu::Buffer, bytes: Option<u64>) {
        self.work[stage as usize].clears.push((buffer.clone(), bytes));
    }

    pub(super) fn dispatch(
        &mut self,
        stage: Stage,
        pipeline: wgpu::ComputePipeline,
        bind_groups: &[BoundGroup],
        workgroups: impl Into<Workgroups>,
    ) {
        self.work[stage as usize].dispatches.push((pipeline, bind_groups.to_vec(), workgroups.into()));
    }

    /// Draws `layer` over the target, with one quad whose `shader` reads `params` and the layer's texture.
    pub(super) fn resolve(
        &mut self,
        ctx: &mut DrawContext<'_>,
        (stage, layer): (Stage, RasterLayer),
        shader: &Shader<'_>,
        params: BoundGroup,
    ) {
        ctx.draw(DrawItem {
            pipeline: self.resolver(shader, ctx.target),
            bind_groups: vec![params, BoundGroup::from(&layer.sampled)],
            vertex_buffer: None,
            scissor: ctx.scissor,
            draw: Draw::quads(1),
        });
        self.work[stage as usize].copies.push(layer);
    }

    pub(super) fn resolver(&mut self, shader: &Shader<'_>, target: Target) -> wgpu::RenderPipeline {
        let layouts = [&self.uniform_layout, &self.sampled_layout].map(Some);
        let create = || QuadPipelines::new(&self.device, shader, &layouts, None);
        self.resolvers.entry(shader.name).or_insert_with(create).get(target, "fs_main")
    }

    /// Whether the frame could still begin with a direct copy.
    pub(super) fn may_copy_directly(&self) -> bool {
        self.background.is_some()
    }

    /// The clear colour to blend with, if a layer drawn now could be [copied directly](Self::copy_directly).
    pub(super) fn background(&self, ctx: &DrawContext<'_>) -> Option<Color> {
        let is_first =
            ctx.is_final && ctx.list.items.is_empty() && ctx.scissor == Scissor::whole(ctx.list.size);
        self.background.filter(|_| is_first)
    }

    /// Makes `pixels`, which will be in the target's own format, the start of the frame.
    pub(super) fn copy_directly(&mut self, ctx: &mut DrawContext<'_>, pixels: &wgpu::Buffer, row_bytes: u32) {
        (self.background, self.direct_copy) = (None, Some((pixels.clone(), row_bytes)));
        ctx.stats.draw_calls += 1;
        ctx.stats.direct_copy = true;
    }

    /// Comes before anything of `stage` is accumulated.
    pub fn record_clears(&self, encoder: &mut wgpu::CommandEncoder, stage: Stage) {
        self.work[stage as usize]
            .clears
            .iter()
            .for_each(|(buffer, bytes)| encoder.clear_buffer(buffer, 0, *bytes));
    }

    /// Runs the kernels of `stage` and makes its layers ready to draw.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, stage: Stage, timer: &mut Timer) {
        let work = &self.work[stage as usize];
        if !work.dispatches.is_empty() {
            let mut pass = timer.compute_pass(encoder, [Pass::Particles, Pass::Compose][stage as usize]);
            for (pipeline, bind_groups, workgroups) in &work.dispatches {
                pass.set_pipeline(pipeline);
                for (index, bound) in (0..).zip(bind_groups) {
                    pass.set_bind_group(index, &bound.group, bound.offset.as_slice());
                }
                match workgroups {
                    Workgroups::Direct(count) => pass.dispatch_workgroups(count.x, count.y, 1),
                    Workgroups::Indirect(buffer, start) => pass.dispatch_workgroups_indirect(buffer, *start),
                }
            }
        }
        for RasterLayer { buffer, texture, .. } in &work.copies {
            gpu::copy_to_texture(encoder, buffer, 4 * texture.width(), texture);
        }
    }

    /// Makes the frame's direct copy onto `target`. Returns false if it has none, and must be cleared.
    pub fn record_direct_copy(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) -> bool {
        let copy = |(pixels, row_bytes): &(_, u32)| gpu::copy_to_texture(encoder, pixels, *row_bytes, target);
        self.direct_copy.as_ref().map(copy).is_some()
    }

    pub(super) fn gpu_bytes(&self) -> u64 {
        self.pools.iter().flat_map(|(pool, _)| pool).map(|layer| 2 * layer.buffer.size()).sum()
    }
}
