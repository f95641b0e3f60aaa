//! Intermediate targets: textures that a pass draws on, for something later in the frame to read.

use glam::{UVec2, uvec2};

use crate::{Result, gpu};

/// A texture is freed when so many frames have not used it.
const IDLE_FRAMES: u32 = 60;

pub(crate) struct ScratchTargets {
    device: wgpu::Device,
    /// Each with the number of frames since its last use. A single texture would be as wide as the widest
    /// pass and as tall as the tallest.
    views: Vec<(wgpu::TextureView, u32)>,
}

impl ScratchTargets {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), views: Vec::new() }
    }

    pub fn begin_frame(&mut self) {
        self.views.iter_mut().for_each(|(_, idle)| *idle += 1);
        self.views.retain(|(_, idle)| *idle <= IDLE_FRAMES);
    }

    /// A texture of at least `size`. Passes share it, so read it before the next pass is drawn.
    pub fn get(&mut self, size: UVec2, format: wgpu::TextureFormat) -> Result<wgpu::TextureView> {
        let size_of = |view: &wgpu::TextureView| {
            let texture = view.texture();
            (texture.format() == format).then(|| uvec2(texture.width(), texture.height()))
        };
        let fitting =
            self.views.iter_mut().filter(|(view, _)| size_of(view).is_some_and(|has| has.cmpge(size).all()));
        if let Some((view, idle)) = fitting.min_by_key(|(view, _)| gpu::texture_bytes(view.texture())) {
            *idle = 0;
            return Ok(view.clone());
        }
        let view = gpu::render_target(&self.device, "scratch target", size, format)?;
        // It serves for all that are smaller.
        self.views.retain(|(other, _)| size_of(other).is_none_or(|has| has.cmpgt(size).any()));
        self.views.push((view.clone(), 0));
        Ok(view)
    }

    pub fn gpu_bytes(&self) -> u64 {
        self.views.iter().map(|(view, _)| gpu::texture_bytes(view.texture())).sum()
    }
}
