//! Quads drawn 64 to an instance, from an index buffer.
//!
//! An instance of four vertices leaves most lanes of a vertex wave empty, and some drivers pay dearly for each
//! instance. Here the vertex shader loads its record from the same buffer, bound as storage.

use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::util::DeviceExt;

use crate::gpu::{self, Binding, BoundGroup, Uniforms, shaders};
use crate::render::{Draw, DrawContext, DrawItem};

// As in `shaders/raster/indexed.wesl`.
pub(super) const QUADS_PER_INSTANCE: u32 = 64;
/// The two triangles that a strip of four vertices makes.
const CORNERS: [u16; 6] = [0, 1, 2, 1, 3, 2];

/// `QuadRange` of `shaders/raster/indexed.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(super) struct QuadRange {
    pub first: u32,
    pub count: u32,
    pub padding: [u32; 2],
}

/// A shader's own uniform, whose size is a multiple of 16, and the range after it.
#[repr(C, packed)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct IndexedParams<T>(T, QuadRange);

pub(crate) struct IndexedQuads {
    device: wgpu::Device,
    /// Takes the place of group 0: the uniform, and the records.
    pub layout: wgpu::BindGroupLayout,
    /// The vertex stage for sprites.
    pub sprites: wgpu::ShaderModule,
    indices: wgpu::Buffer,
    /// By the uniforms' buffer and the records', each with whether this frame has used it.
    groups: HashMap<[wgpu::Buffer; 2], (wgpu::BindGroup, bool)>,
}

impl IndexedQuads {
    /// None if the device's vertex shaders cannot read storage buffers, as with some of OpenGL ES.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        let bindings = [Binding::Uniform, Binding::ReadOnlyStorage];
        let quads = 0..QUADS_PER_INSTANCE as u16;
        let indices = Vec::from_iter(quads.flat_map(|quad| CORNERS.map(|corner| 4 * quad + corner)));
        let contents = bytemuck::cast_slice(&indices);
        let indices = wgpu::util::BufferInitDescriptor {
            label: Some("quads"),
            contents,
            usage: wgpu::BufferUsages::INDEX,
        };
        let create = || Self {
            device: device.clone(),
            layout: gpu::layout(device, "indexed quads", wgpu::ShaderStages::VERTEX, &bindings),
            sprites: shaders::SPRITE_INDEXED.compile(device),
            indices: device.create_buffer_init(&indices),
            groups: HashMap::new(),
        };
        gpu::allocate(device, contents.len() as u64, create).ok()
    }

    /// Drops the bind groups that the last frame did not use, which would keep replaced buffers alive.
    pub fn begin_frame(&mut self) {
        self.groups.retain(|_, (_, is_used)| std::mem::take(is_used));
    }

    /// Whether a shader can reach the first `bytes` of a buffer.
    pub fn reaches(&self, bytes: u64) -> bool {
        bytes <= gpu::max_storage_bytes(&self.device) & !15
    }

    /// The draw of the `records` of `buffer`. `params` and any further bind groups are those of the instanced draw.
    pub fn draw_item<T: Pod>(
        &mut self,
        ctx: &mut DrawContext<'_>,
        pipeline: wgpu::RenderPipeline,
        params: T,
        (buffer, records): (&wgpu::Buffer, Range<u32>),
    ) -> DrawItem {
        let count = records.len() as u32;
        let params = IndexedParams(params, QuadRange { first: records.start, count, padding: [0; 2] });
        let offset = ctx.uniforms.push(&params).offset;
        let page = ctx.uniforms.latest_buffer();
        let bind = || {
            let resources = [Uniforms::slot_of(page), gpu::storage_binding(&self.device, buffer)];
            (gpu::bind_group(&self.device, &self.layout, resources), true)
        };
        let (group, is_used) = self.groups.entry([page.clone(), buffer.clone()]).or_insert_with(bind);
        *is_used = true;
        DrawItem {
            pipeline,
            bind_groups: vec![BoundGroup { group: group.clone(), offset }],
            vertex_buffer: None,
            scissor: ctx.scissor,
            draw: Draw::Indexed {
                buffer: self.indices.clone(),
                indices: 0..CORNERS.len() as u32 * count.min(QUADS_PER_INSTANCE),
                instances: 0..count.div_ceil(QUADS_PER_INSTANCE),
            },
        }
    }
}
