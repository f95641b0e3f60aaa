//! Textures, and passes that draw on them.

use glam::UVec2;

use crate::Color;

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

pub(crate) fn texture(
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

/// A pass that draws on `view`, after clearing it to `background` if there is one.
pub(crate) fn color_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    background: Option<Color>,
) -> wgpu::RenderPass<'a> {
    let load = background.map_or(wgpu::LoadOp::Load, |color| {
        let [r, g, b, a] = color.premultiplied_f32().map(f64::from);
        wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
    });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("frame"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
