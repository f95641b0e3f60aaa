//! Works out a frame's draws. All that can fail happens here, before anything is recorded.

use std::ops::Range;

use glam::UVec2;

use super::Renderer;
use super::easel::Easel;
use crate::camera::Scissor;
use crate::error::{check_range, check_size};
use crate::frame::{Command, Painting};
use crate::gpu::Slot;
use crate::particles::cover::drawing::CoverDraw;
use crate::particles::effects::showing::Shown;
use crate::sprite::Run;
use crate::sprite::compose::light::MAX_LIGHT_SIDE;
use crate::sprite::compose::{ComposeDraw, Place, Source};
use crate::{Camera, Color, DrawPath, Frame, Rect, Result};

/// One step of a render pass. It owns its handles, so it outlives the removal of what it draws.
pub(super) enum Draw {
    Scissor(Scissor),
    Sprites {
        view: Slot,
        buffer: wgpu::Buffer,
        run: Range<u32>,
        shading: Shading,
    },
    /// Their buffer is known, and their shading chosen, only when all effects have been shown.
    Effects(EffectRun),
    Cover(CoverDraw),
    Particles {
        layer: usize,
    },
}

/// Emitters in a row that share a draw call.
pub(super) struct EffectRun {
    pub view: Slot,
    pub run: Run,
    pub shading: Shading,
    /// Where it is seen, if it could be splatted.
    pub light: Option<Place>,
}

pub(super) enum Shading {
    Plain(wgpu::RenderPipeline),
    /// The pipeline is for when the GPU gives up on composing.
    Composed(ComposeDraw, wgpu::RenderPipeline),
    Custom {
        pipeline: wgpu::RenderPipeline,
        params: Slot,
    },
    WithCaps(CoverDraw),
}

impl Renderer {
    pub(super) fn plan(&mut self, frame: &Frame, background: Option<Color>) -> Result<()> {
        check_size("the frame", frame.size(), self.max_target_side)?;
        check_range("the frame's progress", frame.progress(), 0.0, 1.0)?;
        frame.entries.0.iter().try_for_each(|&entry| self.atlas.check(entry))?;
        self.sprites.prepare(&self.queue, &frame.sprites)?;
        self.draws.clear();
        self.painting_draws.clear();
        self.uniforms.clear();
        self.composer.begin_frame();
        self.batches.begin_frame();
        self.particles.begin_frame(&self.atlas)?;

        self.note_glowing_pictures(frame)?;

        // The frame is drawn last but planned first, since snow follows the first camera to show it.
        self.frame_draws = self.plan_pass(frame, None, background)?.end;
        for painting in &frame.paintings {
            self.atlas.editable(painting.picture)?;
            let draws = self.plan_pass(frame, Some(painting), None)?;
            self.painting_draws.push(draws);
            self.easel.reserve(painting.picture.size());
        }
        self.plan_light();
        Ok(())
    }

    /// Light painted on anything but an opaque background leaves more colour than opacity.
    fn note_glowing_pictures(&mut self, frame: &Frame) -> Result<()> {
        self.glowing.retain(|picture| self.atlas.check(picture.entry).is_ok());
        for Painting { picture, background, commands } in &frame.paintings {
            if background.is_some_and(|color| color.a == u8::MAX)
                || self.glowing.iter().any(|known| known.entry == picture.entry)
            {
                continue;
            }
            for command in &frame.painted[commands.clone()] {
                let may_add = match command {
                    Command::Sprites { run, .. } => run.adds,
                    Command::Batch(id) => self.batches.show(*id, &self.atlas)?.2.iter().any(|run| run.adds),
                    other => matches!(other, Command::Effect(_) | Command::Shader(Some(_))),
                };
                if may_add {
                    self.glowing.push(*picture);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Sends runs of small particles that add light to the fast path, where that pays.
    fn plan_light(&mut self) {
        let buffer = self.particles.effect_instances();
        self.effect_instances = Some(buffer.clone());
        for draw in &mut self.draws {
            if let Draw::Effects(EffectRun { run, shading, light: Some(place), .. }) = draw
                && let Shading::Plain(pipeline) = shading
                && let Some(light) = self.composer.plan_light(&mut self.uniforms, buffer, run, place)
            {
                *shading = Shading::Composed(light, pipeline.clone());
            }
        }
    }

    /// Returns which of the draws are this pass's.
    fn plan_pass(
        &mut self,
        frame: &Frame,
        painting: Option<&Painting>,
        background: Option<Color>,
    ) -> Result<Range<usize>> {
        let (commands, target, size) = match painting {
            Some(Painting { picture, commands, .. }) => {
                (&frame.painted[commands.clone()], Easel::TARGET, picture.size())
            }
            None => (&frame.commands[..], self.target, frame.size()),
        };
        // Composing reads the atlas after all paintings, so it is not for them.
        let may_compose = painting.is_none() && self.path == DrawPath::Auto;
        let first = self.draws.len();
        let whole_pass = Scissor { min: UVec2::ZERO, size };
        let mut lens = Camera::screen(size, 1.0).lens(size);
        let mut view = self.uniforms.push(&lens.view);
        let (mut scissor, mut custom) = (whole_pass, None);
        // Effects may join draws from this one on, which have the same camera and shader.
        let mut joinable = first;
        for command in commands {
            if matches!(command, Command::Camera(_) | Command::Shader(_)) {
                joinable = self.draws.len();
            }
            let place_after = |draws: &[Draw]| {
                let is_first = draws.is_empty() && scissor == whole_pass;
                Place { view: lens.view, scissor, target, background: background.filter(|_| is_first) }
            };
            let shading_of = |style| {
                Result::<_>::Ok(match custom {
                    Some((id, params)) => {
                        Shading::Custom { pipeline: self.shaders.pipeline(id, target, style)?, params }
                    }
                    None => Shading::Plain(self.sprites.pipeline(target, style)),
                })
            };
            let mut plan_run = |source: Source<'_>| {
                let mut shading = shading_of(source.run.style)?;
                if let (Shading::Plain(pipeline), true) = (&shading, may_compose && self.glowing.is_empty())
                    && let Some(composed) =
                        self.composer.plan(&mut self.uniforms, &source, &place_after(&self.draws))
                {
                    shading = Shading::Composed(composed, pipeline.clone());
                }
                self.draws.push(Draw::Sprites {
                    view,
                    buffer: source.buffer.clone(),
                    run: source.run.range.clone(),
                    shading,
                });
                Result::<()>::Ok(())
            };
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
                Command::Sprites { run, caps: None } => {
                    plan_run(Source { instances: &frame.sprites, buffer: self.sprites.buffer(), run })?;
                }
                Command::Sprites { run, caps: Some(id) } => {
                    let caps = self.particles.cover(*id)?.plan_caps(&mut self.uniforms, lens.view, target);
                    let (buffer, run) = (self.sprites.buffer().clone(), run.range.clone());
                    self.draws.push(Draw::Sprites { view, buffer, run, shading: Shading::WithCaps(caps) });
                }
                Command::Batch(id) => {
                    let (instances, buffer, runs) = self.batches.show(*id, &self.atlas)?;
                    runs.iter().try_for_each(|run| plan_run(Source { instances, buffer, run }))?;
                }
                Command::Effect(id) => {
                    let zoom = lens.view.axis.length();
                    self.particles.show_effect(
                        *id,
                        &self.atlas,
                        zoom,
                        frame.progress(),
                        |Shown { run, longest_side }| {
                            let light = (may_compose && run.adds && longest_side * zoom <= MAX_LIGHT_SIDE)
                                .then(|| place_after(&self.draws));
                            match self.draws[joinable..].last_mut() {
                                Some(Draw::Effects(last))
                                    if last.run.style == run.style
                                        && last.light.is_some() == light.is_some() =>
                                {
                                    (last.run.range.end, last.run.turns) =
                                        (run.range.end, last.run.turns | run.turns)
                                }
                                _ => self.draws.push(Draw::Effects(EffectRun {
                                    view,
                                    shading: shading_of(run.style)?,
                                    run,
                                    light,
                                })),
                            }
                            Ok(())
                        },
                    )?;
                }
                Command::Cover(id) => {
                    let cover = self.particles.cover(*id)?.plan_alone(&mut self.uniforms, lens.view, target);
                    self.draws.push(Draw::Cover(cover));
                }
                Command::Particles(snow) => {
                    let adjoins = matches!(self.draws[first..].last(), Some(Draw::Particles { .. }));
                    let layer = self.particles.add_layer(*snow, &lens, &place_after(&self.draws), adjoins)?;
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
