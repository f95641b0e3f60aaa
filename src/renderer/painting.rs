//! Drawing on pictures of the atlas.
//!
//! A pass cannot draw on the texture that it reads, so a picture is painted on a scratch target and
//! copied back. Giving each its own texture would save the copy, but break a batch wherever it shows.

use crate::gpu::Timer;
use crate::render::DrawList;
use crate::{Atlas, Color, Pass, Picture, Target, gpu};

/// The format of the atlas.
pub(super) const TARGET: Target =
    Target { format: wgpu::TextureFormat::Rgba8Unorm, depth_format: None, samples: 1 };

/// A pass that paints `picture`, after clearing it to `background` if there is one.
pub(super) struct PaintPass {
    pub picture: Picture,
    pub background: Option<Color>,
    pub scratch: wgpu::TextureView,
    pub list: DrawList,
}

impl PaintPass {
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, atlas: &Atlas, timer: &mut Timer) {
        let (size, scratch) = (self.list.size, self.scratch.texture().as_image_copy());
        if self.background.is_none() {
            encoder.copy_texture_to_texture(atlas.copy_info(self.picture), scratch, gpu::extent(size));
        }
        let mut pass = timer.color_pass(encoder, Pass::Paint, &self.scratch, self.background);
        pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        self.list.render(&mut pass, |scissor| scissor);
        drop(pass);
        encoder.copy_texture_to_texture(scratch, atlas.copy_info(self.picture), gpu::extent(size));
    }
}
