//! The buffer that flakes are splatted into; `shaders/common/density.wgsl` has its format.

use glam::UVec2;

use crate::gpu;

pub(super) struct Density {
    pub buffer: wgpu::Buffer,
    /// For the compute pass that fills it.
    pub splat: wgpu::BindGroup,
    /// For the draw that shows it.
    pub resolve: wgpu::BindGroup,
}

impl Density {
    pub fn blocks(target: UVec2) -> UVec2 {
        (target + 1) / 2
    }

    pub fn bytes_for(target: UVec2) -> u64 {
        Self::blocks(target).as_u64vec2().element_product() * 8
    }

    pub fn new(
        device: &wgpu::Device,
        bytes: u64,
        splat: &wgpu::BindGroupLayout,
        resolve: &wgpu::BindGroupLayout,
    ) -> Self {
        let usage = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST;
        let buffer = gpu::buffer(device, "snow density", bytes, usage);
        let bind = |layout| gpu::bind_group(device, layout, [buffer.as_entire_binding()]);
        Self { splat: bind(splat), resolve: bind(resolve), buffer }
    }
}
