//! Turns the commands of one render pass into draws, keeping track of its camera, clip and shader.

use std::ops::Range;

use glam::UVec2;

use super::draw::{Draw, EffectRun, Shading};
use crate::frame::CustomShading;
use crate::gpu::{Slot, Uniforms};
use crate::particles::effects::Shown;
use crate::sprite::compose::{Composer, MAX_LIGHT_SIDE, Source};
use crate::sprite::{SpriteBatch, Style};
use crate::view::{Lens, Place, Scissor};
use crate::{Camera, Color, Cover, Particles, Rect, Result, ShaderId, Shaders, SnowId, Target};

/// What a pass draws on: the frame's target, or a picture that is painted.
pub(super) struct Surface {
    pub size: UVec2,
    pub target: Target,
    /// Set if a first layer may be copied onto it, in place of clearing it to this.
    pub background: Option<Color>,
    pub may_compose: bool,
}

pub(super) struct Planner<'a> {
    surface: Surface,
    draws: &'a mut Vec<Draw>,
    uniforms: &'a mut Uniforms,
    composer: &'a mut Composer,
    sprites: &'a SpriteBatch,
    shaders: &'a Shaders,
    /// The pass's first draw, and the first with the present camera and shader.
    first: usize,
    first_alike: usize,
    lens: Lens,
    view: Slot,
    scissor: Scissor,
    custom: Option<(ShaderId, Slot)>,
}

impl<'a> Planner<'a> {
    pub fn new(
        surface: Surface,
        draws: &'a mut Vec<Draw>,
        uniforms: &'a mut Uniforms,
        composer: &'a mut Composer,
        sprites: &'a SpriteBatch,
        shaders: &'a Shaders,
    ) -> Self {
        let (first, lens) = (draws.len(), Camera::screen(surface.size, 1.0).lens(surface.size));
        let (view, scissor) = (uniforms.push(&lens.view), lens.scissor);
        Self {
            surface,
            draws,
            uniforms,
            composer,
            sprites,
            shaders,
            first,
            first_alike: first,
            lens,
            view,
            scissor,
            custom: None,
        }
    }

    /// Returns which of the draws are this pass's.
    pub fn finish(mut self) -> Range<usize> {
        self.set_scissor(Scissor::whole(self.surface.size));
        self.first..self.draws.len()
    }

    pub fn look_through(&mut self, camera: &Camera) -> Result<()> {
        camera.check()?;
        self.lens = camera.lens(self.surface.size);
        (self.view, self.first_alike) = (self.uniforms.push(&self.lens.view), self.draws.len());
        self.clip(None)
    }

    pub fn clip(&mut self, rect: Option<Rect>) -> Result<()> {
        rect.map_or(Ok(()), |rect| rect.check("the clip", 0.0))?;
        let Lens { view, scissor, .. } = self.lens;
        let pixels = rect.map(|rect| Rect::around(rect.corners().map(|corner| view.to_pixels(corner))));
        self.set_scissor(pixels.map_or(scissor, |pixels| scissor.cut_to(pixels)));
        Ok(())
    }

    pub fn shade(&mut self, shading: Option<CustomShading>) {
        self.custom = shading.map(|(id, params)| (id, self.uniforms.push(&params)));
        self.first_alike = self.draws.len();
    }

    /// How many pixels of the surface one world pixel is wide.
    pub fn zoom(&self) -> f32 {
        self.lens.view.axis.length()
    }

    pub fn sprites(&mut self, source: &Source<'_>) -> Result<()> {
        let (mut shading, place) = (self.shading(source.run.style)?, self.place());
        if self.surface.may_compose
            && let Shading::Plain(pipeline) = &shading
            && let Some(composed) = self.composer.plan(self.uniforms, source, &place)
        {
            shading = Shading::Composed(composed, pipeline.clone());
        }
        self.push_run(source, shading);
        Ok(())
    }

    /// A run of the frame's sprites with snow caps among them.
    pub fn caps(&mut self, cover: &Cover, source: &Source<'_>) {
        let caps = cover.plan_caps(self.uniforms, self.lens.view, self.surface.target);
        self.push_run(source, Shading::WithCaps(caps));
    }

    pub fn cover(&mut self, cover: &Cover) {
        self.draws.push(Draw::Cover(cover.plan_alone(self.uniforms, self.lens.view, self.surface.target)));
    }

    pub fn snow(&mut self, particles: &mut Particles, id: SnowId) -> Result<()> {
        let adjoins = matches!(self.draws[self.first..].last(), Some(Draw::Snow { .. }));
        let layer = particles.snowfalls.show(id, &particles.covers, &self.lens, self.place(), adjoins)?;
        self.draws.push(Draw::Snow { layer });
        Ok(())
    }

    pub fn emitter(&mut self, Shown { run, atlas, longest_side }: Shown<'_>) -> Result<()> {
        let is_light = self.surface.may_compose && run.adds && longest_side * self.zoom() <= MAX_LIGHT_SIDE;
        if let Some(Draw::Effects(last)) = self.draws[self.first_alike..].last_mut()
            && (last.run.style, &last.atlas, last.light.is_some()) == (run.style, atlas, is_light)
        {
            last.run.range.end = run.range.end;
            last.run.turns |= run.turns;
            return Ok(());
        }
        let (shading, light) = (self.shading(run.style)?, is_light.then(|| self.place()));
        self.draws.push(Draw::Effects(EffectRun {
            view: self.view,
            atlas: atlas.clone(),
            run,
            shading,
            light,
        }));
        Ok(())
    }

    fn push_run(&mut self, &Source { buffer, run, atlas, .. }: &Source<'_>, shading: Shading) {
        self.draws.push(Draw::Sprites {
            view: self.view,
            atlas: atlas.clone(),
            buffer: buffer.clone(),
            run: run.range.clone(),
            shading,
        });
    }

    fn shading(&self, style: Style) -> Result<Shading> {
        let target = self.surface.target;
        Ok(match self.custom {
            Some((id, params)) => {
                Shading::Custom { pipeline: self.shaders.pipeline(id, target, style)?, params }
            }
            None => Shading::Plain(self.sprites.pipeline(target, style)),
        })
    }

    /// Where the next draw goes.
    fn place(&self) -> Place {
        // A clip would be a draw too, so the first one fills the surface.
        let background = self.surface.background.filter(|_| self.draws.is_empty());
        Place { view: self.lens.view, scissor: self.scissor, target: self.surface.target, background }
    }

    fn set_scissor(&mut self, scissor: Scissor) {
        if std::mem::replace(&mut self.scissor, scissor) != scissor {
            self.draws.push(Draw::Scissor(scissor));
        }
    }
}
