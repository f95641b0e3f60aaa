//! The buffer that flakes are splatted into; `shaders/common/density.wgsl` has its format.

use glam::{UVec2, uvec2};

use crate::gpu;

const BLOCK_BYTES: u32 = 8;

pub(super) struct Density {
    pub blocks: UVec2,
    buffer: wgpu::Buffer,
    texture: wgpu::Texture,
    /// For the compute pass that fills it.
    pub splat: wgpu::BindGroup,
    /// For the draw that shows it.
    pub resolve: wgpu::BindGroup,
}

impl Density {
    /// How many blocks cover a target, in rows padded as a copy to a texture demands.
    pub fn blocks_for(target: UVec2) -> UVec2 {
        let row_alignment = wgpu::COPY_BYTES_PER_ROW_ALIGNMENT / BLOCK_BYTES;
        uvec2(target.x.div_ceil(2).next_multiple_of(row_alignment), target.y.div_ceil(2))
    }

    pub fn bytes_in(blocks: UVec2) -> u64 {
        blocks.as_u64vec2().element_product() * u64::from(BLOCK_BYTES)
    }

    /// `layouts` are those of `splat` and `resolve`.
    pub fn new(device: &wgpu::Device, blocks: UVec2, layouts: [&wgpu::BindGroupLayout; 2]) -> Self {
        use wgpu::BufferUsages as Usage;
        let usage = Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST;
        let buffer = gpu::buffer(device, "snow density", Self::bytes_in(blocks), usage);
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu::rgba_texture(device, "snow density", gpu::extent(blocks * uvec2(2, 1)), usage);
        Self {
            splat: gpu::bind_group(device, layouts[0], [buffer.as_entire_binding()]),
            resolve: gpu::bind_sampled(device, layouts[1], &texture),
            blocks,
            buffer,
            texture,
        }
    }

    pub fn clear(&self, encoder: &mut wgpu::CommandEncoder) {
        encoder.clear_buffer(&self.buffer, 0, None);
    }

    /// Makes what was splatted ready to draw.
    pub fn finish(&self, encoder: &mut wgpu::CommandEncoder) {
        gpu::copy_to_texture(encoder, &self.buffer, self.blocks.x * BLOCK_BYTES, &self.texture);
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.buffer.size() + gpu::texture_bytes(&self.texture)
    }
}
