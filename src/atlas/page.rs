//! One texture of the atlas.

use glam::{UVec2, UVec3, uvec2};

use super::layout::{FIRST_SIDE, Limits, area};
use super::packer::Packer;
use crate::{Result, gpu};

slotmap::new_key_type! {
    /// Names a [`Page`]. Sprites must be on the same one to share a draw call.
    pub(crate) struct PageId;
}

pub(super) struct Page {
    pub texture: wgpu::Texture,
    pub bind_group: wgpu::BindGroup,
    pub packer: Packer,
    /// How many entries are on it.
    pub entries: usize,
}

impl Page {
    /// `size` is its width, height and number of layers.
    pub fn new(device: &wgpu::Device, layout: &wgpu::BindGroupLayout, size: UVec3) -> Result<Self> {
        use wgpu::TextureUsages as Usage;
        let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: size.z };
        gpu::allocate(device, 4 * size.as_u64vec3().element_product(), || {
            let usage = Usage::TEXTURE_BINDING | Usage::COPY_SRC | Usage::COPY_DST;
            let texture = gpu::rgba_texture(device, "atlas", extent, usage);
            let view = texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2Array),
                ..Default::default()
            });
            let bind_group = gpu::bind_group(device, layout, [wgpu::BindingResource::TextureView(&view)]);
            Self { texture, bind_group, packer: Packer::new(size), entries: 0 }
        })
    }

    /// The size of a page for a picture that found no room: its own, or for a small picture, enough
    /// for more of its shape.
    pub fn size_for(picture: UVec2, limits: Limits) -> UVec3 {
        let long = picture.max_element().max(FIRST_SIDE).min(limits.max_side);
        let short = (FIRST_SIDE * FIRST_SIDE / long).min(long);
        let roomy = if picture.x >= picture.y { uvec2(long, short) } else { uvec2(short, long) };
        let is_small = 8 * area(picture) <= area(roomy);
        if is_small { roomy } else { picture }.extend(limits.layers(1))
    }

    pub fn layer_size(&self) -> UVec2 {
        uvec2(self.texture.width(), self.texture.height())
    }
}

/// Where a copy to or from `texture` starts.
pub(super) fn copy_info(texture: &wgpu::Texture, UVec3 { x, y, z }: UVec3) -> wgpu::TexelCopyTextureInfo<'_> {
    wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z }, ..texture.as_image_copy() }
}
