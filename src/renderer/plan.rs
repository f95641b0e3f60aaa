//! Works out a frame's draws. All that can fail happens here, before anything is recorded.

use std::ops::Range;

use glam::UVec2;

use super::Renderer;
use super::easel::Easel;
use crate::camera::Scissor;
use crate::error::{check_range, check_size};
use crate::frame::Command;
use crate::gpu::Slot;
use crate::particles::cover::drawing::CoverDraw;
use crate::sprite::{SpriteBatch, Style};
use crate::{Camera, Frame, Rect, Result, ShaderId, Shaders, Target};

/// One step of a render pass. It owns its handles, so it outlives the removal of what it draws.
pub(super) enum Draw {
    Scissor(Scissor),
    Sprites { view: Slot, buffer: wgpu::Buffer, run: Range<u32>, shading: Shading },
    Cover(CoverDraw),
    Particles { layer: usize },
}

pub(super) enum Shading {
    Plain(wgpu::RenderPipeline),
    Custom { pipeline: wgpu::RenderPipeline, params: Slot },
    WithCaps(CoverDraw),
}

impl Renderer {
    pub(super) fn plan(&mut self, frame: &Frame) -> Result<()> {
        check_size("the frame", frame.size(), self.max_target_side)?;
        check_range("the frame's progress", frame.progress(), 0.0, 1.0)?;
        frame.entries.0.iter().try_for_each(|&entry| self.atlas.check(entry))?;
        self.sprites.prepare(&self.queue, &frame.sprites)?;
        self.draws.clear();
        self.painting_draws.clear();
        self.uniforms.clear();
        self.particles.begin_frame(&self.atlas)?;

        // The frame is drawn last but planned first, since snow follows the first camera to show it.
        self.frame_draws = self.plan_pass(&frame.commands, self.target, frame.size())?.end;
        for painting in &frame.paintings {
            self.atlas.editable(painting.picture)?;
            let (commands, size) = (&frame.painted[painting.commands.clone()], painting.picture.size());
            let draws = self.plan_pass(commands, Easel::TARGET, size)?;
            self.painting_draws.push(draws);
            self.easel.reserve(size);
        }
        Ok(())
    }

    /// Returns which of the draws are this pass's.
    fn plan_pass(&mut self, commands: &[Command], target: Target, size: UVec2) -> Result<Range<usize>> {
        let first = self.draws.len();
        let whole_pass = Scissor { min: UVec2::ZERO, size };
        let mut lens = Camera::screen(size, 1.0).lens(size);
        let mut view = self.uniforms.push(&lens.view);
        let (mut scissor, mut custom) = (whole_pass, None);
        for command in commands {
            match command {
                Command::Camera(camera) => {
                    camera.check()?;
                    lens = camera.lens(size);
                    view = self.uniforms.push(&lens.view);
                    self.change_scissor(&mut scissor, lens.scissor);
                }
                Command::Clip(None) => self.change_scissor(&mut scissor, lens.scissor),
                Command::Clip(Some(rect)) => {
                    rect.check("the clip", 0.0)?;
                    let pixels = Rect::around(rect.corners().map(|corner| lens.view.to_pixels(corner)));
                    self.change_scissor(&mut scissor, lens.scissor.cut_to(pixels));
                }
                Command::Shader(shader) => {
                    custom = shader.map(|(id, params)| (id, self.uniforms.push(&params)))
                }
                Command::Sprites { run, style, caps } => {
                    let shading = match caps {
                        Some(id) => Shading::WithCaps(self.particles.cover(*id)?.plan_caps(
                            &mut self.uniforms,
                            lens.view,
                            target,
                        )),
                        None => shading(&self.sprites, &self.shaders, custom, target, *style)?,
                    };
                    let buffer = self.sprites.buffer().clone();
                    self.draws.push(Draw::Sprites { view, buffer, run: run.clone(), shading });
                }
                Command::Batch(id) => {
                    let (buffer, runs) = self.batches.show(*id, &self.atlas)?;
                    for (style, run) in runs {
                        let shading = shading(&self.sprites, &self.shaders, custom, target, *style)?;
                        self.draws.push(Draw::Sprites {
                            view,
                            buffer: buffer.clone(),
                            run: run.clone(),
                            shading,
                        });
                    }
                }
                Command::Cover(id) => {
                    let cover = self.particles.cover(*id)?.plan_alone(&mut self.uniforms, lens.view, target);
                    self.draws.push(Draw::Cover(cover));
                }
                Command::Particles(snow) => {
                    let adjoins = matches!(self.draws[first..].last(), Some(Draw::Particles { .. }));
                    let layer = self.particles.add_layer(*snow, &lens, target, adjoins)?;
                    self.draws.push(Draw::Particles { layer });
                }
            }
        }
        self.change_scissor(&mut scissor, whole_pass);
        Ok(first..self.draws.len())
    }

    fn change_scissor(&mut self, current: &mut Scissor, next: Scissor) {
        if std::mem::replace(current, next) != next {
            self.draws.push(Draw::Scissor(next));
        }
    }
}

fn shading(
    sprites: &SpriteBatch,
    shaders: &Shaders,
    custom: Option<(ShaderId, Slot)>,
    target: Target,
    style: Style,
) -> Result<Shading> {
    Ok(match custom {
        Some((id, params)) => Shading::Custom { pipeline: shaders.pipeline(id, target, style)?, params },
        None => Shading::Plain(sprites.pipeline(target, style)),
    })
}
