//! Turns a [`Frame`] into commands in the caller's encoder and render pass.

mod commands;
mod painting;
mod plan;

use glam::{IVec2, UVec2};

use crate::error::check_limit;
use crate::gpu::{GrowingBuffer, Timer, Uniforms, shaders};
use crate::raster::{Raster, Stage};
use crate::render::{DrawList, Scissor, ScratchTargets};
use crate::snow::WIDE_ATOMICS;
use crate::sprite::{self, Material};
use crate::{
    Atlas, Batches, Color, Costs, DrawPath, Error, Frame, Particles, Pass, Rect, Result, Shaders, Stats,
    Target,
};

/// How one frame is prepared.
#[derive(Clone, Copy, Default)]
pub(crate) struct PrepareOptions {
    /// Set for [`Renderer::render_onto`] a texture that can be copied onto.
    pub background: Option<Color>,
    /// Whether paths must be chosen alike in every run.
    pub is_repeatable: bool,
    /// Whether to compile what later frames may need, and not only what this one does.
    pub precompiles: bool,
}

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
    /// What [`DrawPath::Auto`] chooses by. They are [assumed](Costs::assumed) until you set those of a
    /// [`Calibration`](crate::Calibration).
    pub costs: Costs,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: Target,
    uniforms: Uniforms,
    /// The frame's own sprites, and the shader for them.
    instances: GrowingBuffer,
    plain: Material,
    pub(crate) raster: Raster,
    scratch: ScratchTargets,
    /// What the prepared frame draws.
    list: DrawList,
}

impl Renderer {
    /// Features that make the renderer faster, and let a [`Calibration`](crate::Calibration) time it.
    /// Ask for those that the adapter has; it needs none.
    pub const OPTIONAL_FEATURES: wgpu::Features = WIDE_ATOMICS.union(wgpu::Features::TIMESTAMP_QUERY);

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
        let costs = Costs::assumed(device);
        Ok(Self {
            batches: Batches::new(device),
            shaders: Shaders::new(device, layouts),
            particles: Particles::new(device, &uniforms.layout, &atlas.layout),
            raster: Raster::new(device, layouts, &costs),
            plain: Material::new(device, &shaders::SPRITE, ["fs_main", "fs_linear", "fs_sharp"], &layouts),
            costs,
            atlas,
            uniforms,
            path: DrawPath::default(),
            device: device.clone(),
            queue: queue.clone(),
            target,
            instances: sprite::instance_buffer(device, "sprites"),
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
    /// The first frame after something new was added, such as the first effect, compiles every pipeline that it
    /// could come to need. No later change of count, size, style or force then compiles anything.
    ///
    /// # Errors
    /// If the frame's size, progress, a camera or a clip is out of range, it has more sprites or quads than a buffer
    /// or the GPU's memory can hold, it paints on a built-in or trimmed picture, or it names anything that was removed.
    /// Nothing is recorded or drawn then.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) -> Result<Stats> {
        self.prepare_passes(
            encoder,
            frame,
            PrepareOptions { precompiles: true, ..Default::default() },
            &mut Timer::default(),
        )
    }

    /// [`Self::prepare`], with more to choose. `timer` stamps the passes.
    pub(crate) fn prepare_passes(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        frame: &Frame,
        options: PrepareOptions,
        timer: &mut Timer,
    ) -> Result<Stats> {
        let mut stats = Stats::default();
        self.list = DrawList::default();
        let planned = self.plan(frame, options, &mut stats);
        let (list, paintings) = planned.inspect_err(|_| self.raster.begin_frame(None))?;
        self.list = list;

        let mut uploaded = size_of_val(&frame.sprites[..]);
        uploaded += self.atlas.upload(&self.queue, encoder);
        uploaded += self.batches.prepare(encoder);
        uploaded += self.particles.effects.upload(&self.queue, encoder, &self.atlas);

        let layers = &self.raster.layers;
        layers.record_clears(encoder, Stage::Particles);
        self.particles.record(encoder, &mut self.uniforms, &self.atlas, frame.progress(), timer);
        layers.record(encoder, Stage::Particles, timer);
        if let [earlier @ .., last] = &paintings[..] {
            earlier.iter().for_each(|painting| painting.record(encoder, &self.atlas, &mut Timer::default()));
            last.record(encoder, &self.atlas, timer);
        }
        layers.record_clears(encoder, Stage::Sprites);
        layers.record(encoder, Stage::Sprites, timer);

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
    /// It changes the pass's pipeline, bind groups, vertex buffer and index buffer. The scissor rectangle is left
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
    pub(crate) fn render_onto(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        background: Color,
        timer: &mut Timer,
    ) {
        let is_filled = self.raster.layers.record_direct_copy(encoder, view.texture());
        self.render(&mut timer.color_pass(encoder, Pass::Draw, view, (!is_filled).then_some(background)));
    }
}
