//! Turns a [`Frame`] into commands in the caller's encoder and render pass.

mod draw;
mod easel;
mod plan;
mod planner;

use std::ops::Range;

use glam::UVec2;

use self::draw::{Draw, EffectRun, Shading};
use self::easel::Easel;
use crate::error::check_limit;
use crate::frame::Painting;
use crate::gpu::Uniforms;
use crate::particles::WIDE_ATOMICS;
use crate::sprite::SpriteBatch;
use crate::sprite::compose::Composer;
use crate::{Atlas, Batches, Color, DrawPath, Error, Frame, Particles, Pass, Result, Shaders, Stats, Target};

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
    queue: wgpu::Queue,
    max_target_side: u32,
    uniforms: Uniforms,
    sprites: SpriteBatch,
    composer: Composer,
    target: Target,
    easel: Easel,
    /// The frame's own draws, and after them those of its paintings.
    draws: Vec<Draw>,
    effect_instances: Option<wgpu::Buffer>,
    frame_size: UVec2,
    frame_draws: usize,
    painting_draws: Vec<Range<usize>>,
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
        Ok(Self {
            sprites: SpriteBatch::new(device, layouts),
            composer: Composer::new(device, layouts),
            batches: Batches::new(device),
            shaders: Shaders::new(device, layouts),
            particles: Particles::new(device, &uniforms.layout, &atlas.layout),
            atlas,
            uniforms,
            path: DrawPath::default(),
            queue: queue.clone(),
            max_target_side: limits.max_texture_dimension_2d,
            target,
            easel: Easel::new(device),
            draws: Vec::new(),
            effect_instances: None,
            frame_size: UVec2::ZERO,
            frame_draws: 0,
            painting_draws: Vec::new(),
        })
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
        self.plan(frame, background).inspect_err(|_| self.frame_draws = 0)?;
        let mut uploaded = size_of_val(&frame.sprites[..]);
        uploaded += self.atlas.upload(&self.queue, encoder);
        uploaded += self.batches.prepare(encoder);
        uploaded += self.particles.effects.upload(&self.queue, encoder, &self.atlas);
        self.particles.prepare(encoder, &mut self.uniforms, &self.atlas, self.path, frame.progress());
        if self.particles.has_work() {
            recorded(encoder, Pass::Particles);
        }
        for (&Painting { picture, background, .. }, draws) in frame.paintings.iter().zip(&self.painting_draws)
        {
            self.easel.paint(encoder, &self.atlas, picture, background, |pass| {
                self.draw(pass, draws.clone(), |scissor| scissor)
            });
        }
        if !frame.paintings.is_empty() {
            recorded(encoder, Pass::Paint);
        }
        if self.composer.record(encoder, &mut self.uniforms) {
            recorded(encoder, Pass::Compose);
        }
        uploaded += self.uniforms.upload(&self.queue);
        Ok(self.stats(uploaded))
    }

    fn stats(&self, uploaded_bytes: usize) -> Stats {
        let gpu_bytes = self.atlas.gpu_bytes()
            + self.sprites.buffer().size()
            + self.batches.gpu_bytes()
            + self.composer.gpu_bytes()
            + self.easel.gpu_bytes()
            + self.uniforms.gpu_bytes();
        let mut stats = Stats { gpu_bytes, uploaded_bytes: uploaded_bytes as u64, ..Stats::default() };
        for draw in &self.draws {
            stats.draw_calls += u32::from(!matches!(draw, Draw::Scissor(_) | Draw::Snow { .. }));
            let (all, fast, run, shading) = match draw {
                Draw::Sprites { run, shading, .. } => {
                    (&mut stats.sprites, &mut stats.composed_sprites, run, shading)
                }
                Draw::Effects(EffectRun { run, shading, .. }) => {
                    (&mut stats.effect_particles, &mut stats.splatted_particles, &run.range, shading)
                }
                _ => continue,
            };
            *all = all.saturating_add(run.len() as u32);
            *fast += if matches!(shading, Shading::Composed(..)) { run.len() as u32 } else { 0 };
        }
        self.particles.count(&mut stats);
        stats
    }
}
