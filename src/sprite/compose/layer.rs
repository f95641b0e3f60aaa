//! Pixels that a compute pass writes, and a draw then reads.
//!
//! They are written to a buffer and copied, which is quicker than writing a texture a pixel at a time.

use glam::UVec2;

use super::job::BIN;
use crate::{Result, gpu};

pub(super) struct Layer {
    pub buffer: wgpu::Buffer,
    texture: wgpu::Texture,
    pub show: wgpu::BindGroup,
}

impl Layer {
    pub fn bytes_in(bins: UVec2) -> u64 {
        4 * (bins * BIN).as_u64vec2().element_product()
    }

    pub fn new(
        device: &wgpu::Device,
        bins: UVec2,
        format: wgpu::TextureFormat,
        show_layout: &wgpu::BindGroupLayout,
    ) -> Result<Self> {
        use wgpu::BufferUsages as Usage;
        let (label, bytes) = ("composed sprites", Self::bytes_in(bins));
        gpu::allocate(device, 2 * bytes, || {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
            let texture = gpu::texture(device, label, gpu::extent(bins * BIN), format, usage);
            let buffer =
                gpu::buffer(device, label, bytes, Usage::STORAGE | Usage::COPY_SRC | Usage::COPY_DST);
            Self { buffer, show: gpu::bind_sampled(device, show_layout, &texture), texture }
        })
    }

    /// Makes what was written ready to draw.
    pub fn finish(&self, encoder: &mut wgpu::CommandEncoder) {
        gpu::copy_to_texture(encoder, &self.buffer, 4 * self.texture.width(), &self.texture);
    }

    pub fn gpu_bytes(&self) -> u64 {
        2 * self.buffer.size()
    }
}
