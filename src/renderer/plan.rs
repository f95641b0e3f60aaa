//! Works out a frame. All that can fail happens here, before anything is recorded.

use std::ops::Range;

use super::Renderer;
use super::draw::{Draw, EffectRun, Shading};
use super::easel::Easel;
use super::planner::{Planner, Surface};
use crate::error::{check_range, check_size};
use crate::frame::{Command, Painting};
use crate::sprite::compose::Source;
use crate::{Color, DrawPath, Error, Frame, Result};

impl Renderer {
    pub(super) fn plan(&mut self, frame: &Frame, background: Option<Color>) -> Result<()> {
        let (size, target) = (frame.size(), self.target);
        let commands = if size.min_element() == 0 {
            &[][..]
        } else {
            check_size("the frame", size, self.max_target_side)?;
            &frame.commands
        };
        check_range("the frame's progress", frame.progress(), 0.0, 1.0)?;
        self.atlas.repack_if_due();
        self.sprites.prepare(&self.queue, &self.atlas, &frame.sprites, &frame.entries)?;
        self.draws.clear();
        self.painting_draws.clear();
        self.uniforms.clear();
        self.composer.begin_frame();
        self.easel.begin_frame();
        self.batches.begin_frame();
        self.particles.begin_frame(&self.atlas)?;
        frame.paintings.iter().try_for_each(|painting| self.note_glow(frame, painting))?;

        // The frame is drawn last but planned first, since snow follows the first camera to show it.
        let surface = Surface { size, target, background, may_compose: self.path == DrawPath::Auto };
        (self.frame_size, self.frame_draws) = (size, self.plan_pass(frame, commands, surface)?.end);
        for Painting { picture, commands, .. } in &frame.paintings {
            // Composing reads the atlas after all paintings, so it is not for them.
            let surface =
                Surface { size: picture.size(), target: Easel::TARGET, background: None, may_compose: false };
            let draws = self.plan_pass(frame, &frame.painted[commands.clone()], surface)?;
            self.painting_draws.push(draws);
            self.easel.reserve(picture.size())?;
        }
        self.batches.stage(&self.queue, &self.atlas)?;
        self.plan_light()
    }

    /// Refuses a picture that cannot be painted on, and notes if it will glow: light painted on anything but
    /// an opaque background leaves more colour than opacity.
    fn note_glow(
        &mut self,
        frame: &Frame,
        Painting { picture, background, commands }: &Painting,
    ) -> Result<()> {
        let entry = self.atlas.editable(*picture)?;
        if picture.is_trimmed() {
            return Err(Error::Trimmed);
        }
        if background.is_some_and(|color| color.a == u8::MAX) {
            return Ok(());
        }
        let mut may_add = false;
        for command in &frame.painted[commands.clone()] {
            may_add |= match command {
                Command::Sprites { run, .. } => {
                    run.by_page(&self.atlas, &frame.entries).any(|(run, _)| run.adds)
                }
                Command::Batch(id) => self.batches.show(*id, &self.atlas)?.2.iter().any(|(run, _)| run.adds),
                other => matches!(other, Command::Effect(_) | Command::Shader(Some(_))),
            };
        }
        if may_add {
            self.atlas.mark_glowing(entry);
        }
        Ok(())
    }

    /// Returns which of the draws are this pass's.
    fn plan_pass(&mut self, frame: &Frame, commands: &[Command], surface: Surface) -> Result<Range<usize>> {
        let Self { atlas, batches, particles, draws, uniforms, composer, sprites, shaders, .. } = self;
        let mut planner = Planner::new(surface, draws, uniforms, composer, sprites, shaders);
        for command in commands {
            match command {
                Command::Camera(camera) => planner.look_through(camera)?,
                Command::Clip(rect) => planner.clip(*rect)?,
                Command::Shader(shading) => planner.shade(*shading),
                Command::Sprites { run, caps } => {
                    for (run, page) in run.by_page(atlas, &frame.entries) {
                        let (instances, buffer) = (&frame.sprites[..], sprites.buffer());
                        let source = &Source { instances, buffer, run: &run, atlas: atlas.bind_group(page) };
                        match caps {
                            Some(id) => planner.caps(particles.cover(*id)?, source),
                            None => planner.sprites(source)?,
                        }
                    }
                }
                Command::Batch(id) => {
                    let (instances, buffer, runs) = batches.show(*id, atlas)?;
                    for (run, page) in runs {
                        planner.sprites(&Source {
                            instances,
                            buffer,
                            run,
                            atlas: atlas.bind_group(*page),
                        })?;
                    }
                }
                Command::Effect(id) => {
                    let zoom = planner.zoom();
                    particles
                        .effects
                        .show(*id, atlas, zoom, frame.progress(), |shown| planner.emitter(shown))?;
                }
                Command::Cover(id) => planner.cover(particles.cover(*id)?),
                Command::Particles(id) => planner.snow(particles, *id)?,
            }
        }
        Ok(planner.finish())
    }

    /// Sends runs of small particles that add light to the fast path, where that pays.
    fn plan_light(&mut self) -> Result<()> {
        let buffer = self.particles.effects.reserve()?;
        self.effect_instances = Some(buffer.clone());
        for draw in &mut self.draws {
            if let Draw::Effects(EffectRun { atlas, run, shading, light: Some(place), .. }) = draw
                && let Shading::Plain(pipeline) = shading
                && let Some(light) = self.composer.plan_light(&mut self.uniforms, buffer, run, atlas, place)
            {
                *shading = Shading::Composed(light, pipeline.clone());
            }
        }
        Ok(())
    }
}
