//! Drawing on pictures of the atlas.
//!
//! A pass cannot draw on the texture that it reads, so a picture is painted on a spare texture and
//! copied back. Giving each its own texture would save the copy, but break a batch wherever it shows.

use glam::{UVec2, uvec2};

use crate::{Atlas, Color, Picture, Result, Target, gpu};

/// A spare texture is freed when so many frames have not used it.
const IDLE_FRAMES: u32 = 60;

pub(super) struct Easel {
    device: wgpu::Device,
    /// Each with the frames since it was used. One for all would be as wide as the widest picture and as
    /// tall as the tallest.
    spares: Vec<(wgpu::TextureView, u32)>,
}

impl Easel {
    pub const TARGET: Target =
        Target { format: wgpu::TextureFormat::Rgba8Unorm, depth_format: None, samples: 1 };

    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), spares: Vec::new() }
    }

    pub fn begin_frame(&mut self) {
        self.spares.iter_mut().for_each(|(_, idle)| *idle += 1);
        self.spares.retain(|(_, idle)| *idle <= IDLE_FRAMES);
    }

    /// Has a texture ready for painting a picture of `size` in this frame.
    pub fn reserve(&mut self, size: UVec2) -> Result<()> {
        if let Some(index) = self.smallest_for(size) {
            self.spares[index].1 = 0;
            return Ok(());
        }
        let bytes = 4 * size.as_u64vec2().element_product();
        let view = gpu::allocate(&self.device, bytes, || create(&self.device, size))?;
        // It serves for all that are smaller.
        self.spares.retain(|(other, _)| size_of_view(other).cmpgt(size).any());
        self.spares.push((view, 0));
        Ok(())
    }

    fn smallest_for(&self, size: UVec2) -> Option<usize> {
        let sizes = self.spares.iter().map(|(view, _)| size_of_view(view)).enumerate();
        let fitting = sizes.filter(|(_, has)| has.cmpge(size).all());
        fitting.min_by_key(|(_, has)| has.element_product()).map(|(index, _)| index)
    }

    pub fn paint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        atlas: &Atlas,
        picture: Picture,
        background: Option<Color>,
        draw: impl FnOnce(&mut wgpu::RenderPass<'_>),
    ) {
        let size = picture.size();
        let (view, _) = &self.spares[self.smallest_for(size).expect("it was reserved")];
        let spare = view.texture().as_image_copy();
        if background.is_none() {
            encoder.copy_texture_to_texture(atlas.copy_info(picture), spare, gpu::extent(size));
        }
        let mut pass = gpu::color_pass(encoder, view, background);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        draw(&mut pass);
        drop(pass);
        encoder.copy_texture_to_texture(spare, atlas.copy_info(picture), gpu::extent(size));
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.spares.iter().map(|(view, _)| gpu::texture_bytes(view.texture())).sum()
    }
}

fn size_of_view(view: &wgpu::TextureView) -> UVec2 {
    uvec2(view.texture().width(), view.texture().height())
}

fn create(device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::COPY_DST;
    gpu::rgba_texture(device, "easel", gpu::extent(size), usage).create_view(&Default::default())
}
