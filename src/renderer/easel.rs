//! Drawing on pictures of the atlas.
//!
//! A pass cannot draw on the texture that it reads, so a picture is painted on a spare texture and
//! copied back. Giving each its own texture would save the copy, but break a batch wherever it shows.

use glam::{UVec2, uvec2};

use crate::{Atlas, Color, Picture, Result, Target, gpu};

pub(super) struct Easel {
    device: wgpu::Device,
    /// Large enough for every picture painted so far.
    view: wgpu::TextureView,
}

impl Easel {
    pub const TARGET: Target =
        Target { format: wgpu::TextureFormat::Rgba8Unorm, depth_format: None, samples: 1 };

    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), view: create(device, UVec2::ONE) }
    }

    pub fn reserve(&mut self, size: UVec2) -> Result<()> {
        let has = uvec2(self.view.texture().width(), self.view.texture().height());
        if size.cmpgt(has).any() {
            let size = size.max(has);
            self.view = gpu::allocate(&self.device, 4 * size.as_u64vec2().element_product(), || {
                create(&self.device, size)
            })?;
        }
        Ok(())
    }

    pub fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
        picture: Picture,
        background: Option<Color>,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let (size, spare) = (picture.size(), self.view.texture().as_image_copy());
        if background.is_none() {
            encoder.copy_texture_to_texture(atlas.copy_info(picture), spare, gpu::extent(size));
        }
        let mut pass = gpu::color_pass(encoder, &self.view, background);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        draw(&mut pass);
        drop(pass);
        encoder.copy_texture_to_texture(spare, atlas.copy_info(picture), gpu::extent(size));
    }

    pub fn gpu_bytes(&self) -> u64 {
        gpu::texture_bytes(self.view.texture())
    }
}

fn create(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::COPY_DST;
    gpu::rgba_texture(device, "easel", gpu::extent(size), usage).create_view(&Default::default())
}
