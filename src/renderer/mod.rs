//! Turns a [`Frame`] into commands in the caller's encoder and render pass.

mod commands;
mod painting;
mod plan;

use glam::{IVec2, UVec2};

use crate::error::check_limit;
use crate::gpu::{GrowingBuffer, Uniforms, shaders};
use crate::raster::{Raster, Stage};
use crate::render::{DrawList, Scissor, ScratchTargets};
use crate::snow::WIDE_ATOMICS;
use crate::sprite::{self, Material, SpriteBatch};
use crate::{
    Atlas, Batches, Color, DrawPath, Error, Frame, Particles, Pass, Rect, Result, Shaders, Stats, Target,
};

/// Draws sprites and particles inside someone else's device and render pass.
///
/// It opens no window, submits nothing, never blocks and installs no error handler.
pub struct Renderer {
    /// The pictures that sprites are drawn from.
    pub atlas: Atlas,
    /// Sprites that stay on the GPU.
    pub batches: Batches,
    /// Your own fragment functions.
    pub shaders: Shaders,
    /// Snow and wind.
    pub particles: Particles,
    /// How sprites and particles are drawn.
    pub path: DrawPath,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: Target,
    uniforms: Uniforms,
    /// The frame's own sprites, and the shader for them.
    instances: GrowingBuffer,
    plain: Material,
    raster: Raster,
    scratch: ScratchTargets,
    /// What the prepared frame draws.
    list: DrawList,
}

impl Renderer {
    /// Features that make the renderer faster. Ask for those that the adapter has; it needs none.
    pub const OPTIONAL_FEATURES: wgpu::Features = WIDE_ATOMICS;

    /// A renderer for passes whose attachments are `target`: a texture format, or a full [`Target`].
    ///
    /// # Errors
    /// If the device has no compute shaders, or cannot draw on such a target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Result<Self> {
        let (target, limits) = (target.into(), device.limits());
        if limits.max_compute_invocations_per_workgroup == 0
            || limits.max_storage_buffers_per_shader_stage == 0
        {
            return Err(Error::NoCompute(device.adapter_info().name));
        }
        check_limit("max_compute_workgroup_size_x", limits.max_compute_workgroup_size_x, 256)?;
        check_limit(
            "max_compute_invocations_per_workgroup",
            limits.max_compute_invocations_per_workgroup,
            256,
        )?;
        target.check(device)?;
        let uniforms = Uniforms::new(device);
        let atlas = Atlas::new(device)?;
        let layouts = [&uniforms.layout, &atlas.layout];
        let batch = SpriteBatch::new(
            device,
            &shaders::SPRITE,
            ["fs_main", "fs_linear", "fs_sharp"],
            &layouts.map(Some),
        );
        Ok(Self {
            batches: Batches::new(device),
            shaders: Shaders::new(device, layouts),
            particles: Particles::new(device, &uniforms.layout, &atlas.layout),
            raster: Raster::new(device, layouts),
            atlas,
            uniforms,
            path: DrawPath::default(),
            device: device.clone(),
            queue: queue.clone(),
            target,
            instances: sprite::instance_buffer(device, "sprites"),
            plain: Material { batch, bind_groups: Vec::new() },
            scratch: ScratchTargets::new(device),
            list: DrawList::default(),
        })
    }

    /// Has the frames that are prepared from now on drawn in passes whose attachments are `target`. Pipelines
    /// are kept for each target, so changing back and forth costs nothing.
    ///
    /// # Errors
    /// If the device cannot draw on such a target.
    pub fn set_target(&mut self, target: impl Into<Target>) -> Result<()> {
        let target = target.into();
        target.check(&self.device).map(|()| self.target = target)
    }

    /// Uploads `frame`, and records the particles' compute work and the frame's paintings, before
    /// the render pass begins.
    ///
    /// Submit `encoder` before preparing again: it holds steps of the simulation, and the next
    /// frame's uploads would overtake it. A frame with no pixels, as in a minimised window, makes its
    /// steps and paintings and draws nothing.
    ///
    /// # Errors
    /// If the frame's size, progress, a camera or a clip is out of range, it has more sprites than a buffer
    /// or the GPU's memory can hold, it paints on a built-in or trimmed picture, or it names anything that was removed.
    /// Nothing is recorded or drawn then.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) -> Result<Stats> {
        self.prepare_passes(encoder, frame, None, |_, _| {})
    }

    /// [`Self::prepare`], calling `recorded` after each pass that the frame has.
    /// With a `background`, it is for [`Self::render_onto`] a texture that can be copied onto.
    pub(crate) fn prepare_passes(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        background: Option<Color>,
        mut recorded: impl FnMut(&mut wgpu::CommandEncoder, Pass),
    ) -> Result<Stats> {
        let mut stats = Stats::default();
        self.list = DrawList::default();
        let planned = self.plan(frame, background, &mut stats);
        let (list, paintings) = planned.inspect_err(|_| self.raster.begin_frame(self.path, None))?;
        self.list = list;

        let mut uploaded = size_of_val(&frame.sprites[..]);
        uploaded += self.atlas.upload(&self.queue, encoder);
        uploaded += self.batches.prepare(encoder);
        uploaded += self.particles.effects.upload(&self.queue, encoder, &self.atlas);

        let layers = &self.raster.layers;
        layers.record_clears(encoder, Stage::Particles);
        self.particles.record(encoder, &mut self.uniforms, &self.atlas, frame.progress());
        layers.record(encoder, Stage::Particles);
        if self.particles.has_work() {
            recorded(encoder, Pass::Particles);
        }
        paintings.iter().for_each(|painting| painting.record(encoder, &self.atlas));
        if !paintings.is_empty() {
            recorded(encoder, Pass::Paint);
        }
        layers.record_clears(encoder, Stage::Sprites);
        if layers.record(encoder, Stage::Sprites) {
            recorded(encoder, Pass::Compose);
        }

        stats.uploaded_bytes = (uploaded + self.uniforms.upload(&self.queue)) as u64;
        stats.gpu_bytes = self.atlas.gpu_bytes()
            + self.instances.buffer().size()
            + self.batches.gpu_bytes()
            + self.raster.gpu_bytes()
            + self.scratch.gpu_bytes()
            + self.uniforms.gpu_bytes();
        self.particles.count(&mut stats);
        Ok(stats)
    }

    /// Draws the prepared frame over whatever `pass` already holds.
    ///
    /// It changes the pass's pipeline, bind groups and vertex buffer. The scissor rectangle is left
    /// alone unless a camera or a clip needs it; after that it is the whole frame.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.list.render(pass, |scissor| scissor);
    }

    /// Draws the prepared frame as one panel of a larger target, with its top-left corner at `corner`.
    ///
    /// Only the pixels inside `clip` are touched. That must lie within the target, while the frame need
    /// not. Besides what [`Self::render`] changes, it sets the pass's viewport and scissor rectangle.
    pub fn render_at(&self, pass: &mut wgpu::RenderPass<'_>, corner: IVec2, clip: Rect) {
        let clip = Scissor::whole(UVec2::splat(self.device.limits().max_texture_dimension_2d)).cut_to(clip);
        let on_target = |scissor: Scissor| clip.cut_to(scissor.rect().moved(corner.as_vec2()));
        let (seen, size) = (on_target(Scissor::whole(self.list.size)), self.list.size.as_vec2());
        if seen.size.min_element() > 0 {
            pass.set_viewport(corner.x as f32, corner.y as f32, size.x, size.y, 0.0, 1.0);
            seen.set(pass);
            self.list.render(pass, on_target);
        }
    }

    /// Draws the prepared frame on `background`, in a pass of its own.
    #[cfg(feature = "app")]
    pub(crate) fn render_onto(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        background: Color,
    ) {
        let is_filled = self.raster.layers.record_direct_copy(encoder, view.texture());
        self.render(&mut crate::gpu::color_pass(encoder, view, (!is_filled).then_some(background)));
    }
}
