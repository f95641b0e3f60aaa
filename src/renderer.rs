//! Turns a [`Frame`] into commands in the caller's encoder and render pass.

use std::ops::Range;

use glam::UVec2;

use crate::camera::{Scissor, View};
use crate::error::{check_limit, check_range, check_size};
use crate::frame::Command;
use crate::gpu::{Slot, Uniforms};
use crate::particles::WIDE_ATOMICS;
use crate::particles::cover::drawing::CoverDraw;
use crate::sprite::SpriteBatch;
use crate::{Atlas, Camera, CoverId, Error, Frame, Particles, Rect, Result, Target};

/// Figures of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls that [`Renderer::render`] makes.
    pub draw_calls: u32,
    /// Sprites drawn, glyphs included.
    pub sprites: u32,
    /// Flakes drawn as instanced quads.
    pub quad_flakes: u64,
    /// Flakes drawn by splatting.
    pub splatted_flakes: u64,
    /// The size of all the renderer's buffers and textures.
    pub gpu_bytes: u64,
    /// What was sent to the GPU: sprites, uniforms and new pictures.
    pub uploaded_bytes: u64,
}

/// One step of `render`.
enum Draw {
    Scissor(Scissor),
    Sprites { view: Slot, run: Range<u32>, shading: Shading },
    Cover(CoverDraw),
    Particles { layer: usize },
}

enum Shading {
    Plain(wgpu::RenderPipeline),
    WithCaps(CoverDraw),
}

/// Draws sprites and particles inside someone else's device and render pass.
///
/// It opens no window, submits nothing, never blocks and installs no error handler.
pub struct Renderer {
    /// The pictures that sprites are drawn from.
    pub atlas: Atlas,
    /// Snow and wind.
    pub particles: Particles,
    queue: wgpu::Queue,
    max_target_side: u32,
    uniforms: Uniforms,
    sprites: SpriteBatch,
    draws: Vec<Draw>,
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
        Ok(Self {
            sprites: SpriteBatch::new(device, target, [&uniforms.layout, &atlas.layout]),
            particles: Particles::new(device, target, &uniforms.layout, &atlas.layout),
            atlas,
            uniforms,
            queue: queue.clone(),
            max_target_side: limits.max_texture_dimension_2d,
            draws: Vec::new(),
        })
    }

    /// Uploads `frame` and records the particles' compute work, before the render pass begins.
    ///
    /// Submit `encoder` before preparing again: it holds steps of the simulation, and the next
    /// frame's uploads would overtake it.
    ///
    /// # Errors
    /// If the frame's size, progress, a camera or a clip is out of range, it has more sprites than a buffer
    /// can hold, or it names snow or a cover that was removed. Nothing is recorded or drawn then.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, frame: &Frame) -> Result<Stats> {
        self.plan(frame).inspect_err(|_| self.draws.clear())?;
        let picture_bytes = self.atlas.prepare(&self.queue, encoder);
        self.particles.prepare(
            encoder,
            &mut self.uniforms,
            &self.atlas.bind_group,
            frame.size(),
            frame.progress(),
        );
        let uniform_bytes = self.uniforms.upload(&self.queue);

        let mut stats = Stats {
            draw_calls: self
                .draws
                .iter()
                .filter(|draw| matches!(draw, Draw::Sprites { .. } | Draw::Cover(_)))
                .count() as u32,
            sprites: frame.sprites.len() as u32,
            gpu_bytes: self.atlas.gpu_bytes() + self.sprites.gpu_bytes() + self.uniforms.gpu_bytes(),
            uploaded_bytes: (picture_bytes + uniform_bytes + size_of_val(&frame.sprites[..])) as u64,
            ..Stats::default()
        };
        self.particles.count(&mut stats);
        Ok(stats)
    }

    /// Draws the prepared frame over whatever `pass` already holds.
    ///
    /// It changes the pass's pipeline, bind groups and vertex buffer. The scissor rectangle is left
    /// alone unless a camera or a clip needs it; after that it is the whole frame.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        for draw in &self.draws {
            match draw {
                Draw::Scissor(Scissor { min, size }) => pass.set_scissor_rect(min.x, min.y, size.x, size.y),
                Draw::Sprites { view, run, shading } => {
                    match shading {
                        Shading::Plain(pipeline) => pass.set_pipeline(pipeline),
                        Shading::WithCaps(cover) => cover.bind_for_caps(pass, &self.uniforms),
                    }
                    self.uniforms.bind(pass, 0, *view);
                    self.sprites.render(pass, &self.atlas.bind_group, run.clone());
                }
                Draw::Cover(cover) => cover.render(pass, &self.uniforms),
                Draw::Particles { layer } => self.particles.render(pass, &self.uniforms, *layer),
            }
        }
    }

    /// Works out the draws. All that can fail happens here, before anything is recorded.
    fn plan(&mut self, frame: &Frame) -> Result<()> {
        check_size("the frame", frame.size(), self.max_target_side)?;
        check_range("the frame's progress", frame.progress(), 0.0, 1.0)?;
        self.sprites.prepare(&self.queue, &frame.sprites)?;
        self.draws.clear();
        self.uniforms.clear();
        self.particles.begin_frame();

        let whole_frame = Scissor { min: UVec2::ZERO, size: frame.size() };
        let mut lens = Camera::screen(frame.size(), 1.0).lens(frame.size());
        let mut view = self.uniforms.push(&lens.view);
        let mut scissor = whole_frame;
        for command in &frame.commands {
            match command {
                Command::Camera(camera) => {
                    camera.check()?;
                    lens = camera.lens(frame.size());
                    view = self.uniforms.push(&lens.view);
                    self.change_scissor(&mut scissor, lens.scissor);
                }
                Command::Clip(rect) => {
                    rect.map_or(Ok(()), |rect| rect.check("the clip", 0.0))?;
                    let pixels = rect
                        .map(|rect| Rect::around(rect.corners().map(|corner| lens.view.to_pixels(corner))));
                    self.change_scissor(
                        &mut scissor,
                        pixels.map_or(lens.scissor, |pixels| lens.scissor.cut_to(pixels)),
                    );
                }
                Command::Sprites { run, style, caps } => {
                    let shading = match caps {
                        Some(id) => Shading::WithCaps(self.plan_cover(*id, lens.view)?),
                        None => Shading::Plain(self.sprites.pipeline(*style).clone()),
                    };
                    self.draws.push(Draw::Sprites { view, run: run.clone(), shading });
                }
                Command::Cover(id) => {
                    let cover = self.plan_cover(*id, lens.view)?;
                    self.draws.push(Draw::Cover(cover));
                }
                Command::Particles(snow) => {
                    let adjoins = matches!(self.draws.last(), Some(Draw::Particles { .. }));
                    let layer = self.particles.add_layer(*snow, &lens, adjoins)?;
                    self.draws.push(Draw::Particles { layer });
                }
            }
        }
        self.change_scissor(&mut scissor, whole_frame);
        Ok(())
    }

    fn change_scissor(&mut self, current: &mut Scissor, next: Scissor) {
        if std::mem::replace(current, next) != next {
            self.draws.push(Draw::Scissor(next));
        }
    }

    fn plan_cover(&mut self, id: CoverId, view: View) -> Result<CoverDraw> {
        Ok(self.particles.cover(id)?.plan_draw(&mut self.uniforms, view))
    }
}
