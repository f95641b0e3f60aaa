//! Textures.

use glam::UVec2;

use crate::Result;

pub(crate) fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

/// Not an sRGB format: colours are stored, and blended, as the sRGB values that artists chose.
pub(crate) fn rgba_texture(
    device: &wgpu::Device,
    label: &str,
    size: wgpu::Extent3d,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    texture(device, label, size, wgpu::TextureFormat::Rgba8Unorm, usage)
}

fn texture(
    device: &wgpu::Device,
    label: &str,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}

/// A texture to draw on, which can be copied from and onto.
pub(crate) fn render_target(
    device: &wgpu::Device,
    label: &str,
    size: UVec2,
    format: wgpu::TextureFormat,
) -> Result<wgpu::TextureView> {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::COPY_DST;
    super::allocate(device, format.theoretical_memory_footprint(extent(size)), || {
        texture(device, label, extent(size), format, usage).create_view(&Default::default())
    })
}

pub(crate) fn texture_bytes(texture: &wgpu::Texture) -> u64 {
    texture.format().theoretical_memory_footprint(texture.size())
}

/// Fills `texture` from `buffer`, whose rows are `row_bytes` apart.
pub(crate) fn copy_to_texture(
    encoder: &mut wgpu::CommandEncoder,
    buffer: &wgpu::Buffer,
    row_bytes: u32,
    texture: &wgpu::Texture,
) {
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
    encoder.copy_buffer_to_texture(
        wgpu::TexelCopyBufferInfo { buffer, layout },
        texture.as_image_copy(),
        texture.size(),
    );
}
