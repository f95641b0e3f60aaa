//! Hands each of a pass's commands to the feature that draws it.

use crate::frame::Command;
use crate::raster::Raster;
use crate::render::DrawContext;
use crate::sprite::{Instances, Material, Run, Source};
use crate::{Batches, EffectId, Frame, Particles, Result, Shaders};

/// The features, while a pass is being prepared.
pub(super) struct Features<'a> {
    pub frame: &'a Frame,
    /// Where the frame's own sprites are.
    pub instances: &'a wgpu::Buffer,
    pub batches: &'a mut Batches,
    pub particles: &'a mut Particles,
    pub shaders: &'a Shaders,
    pub sprites: SpriteDrawer<'a>,
}

/// Draws instances from any source.
pub(super) struct SpriteDrawer<'a> {
    pub raster: &'a mut Raster,
    pub plain: &'a Material,
    /// A user's shader, while one is in force.
    pub custom: Option<Material>,
}

impl Features<'_> {
    pub fn draw(&mut self, ctx: &mut DrawContext<'_>, commands: &[Command]) -> Result<()> {
        // Effects in a row can share a draw call.
        for alike in commands.chunk_by(|one, next| one.effect().and(next.effect()).is_some()) {
            // So can snowfalls, even through different cameras, so they wait for something else to come.
            if !matches!(alike[0], Command::Snow(_) | Command::Camera(_)) {
                self.particles.snowfalls.flush(ctx, self.sprites.raster)?;
            }
            match &alike[0] {
                Command::Camera(camera) => {
                    let camera = camera.check().map(|()| camera.resolve(ctx.list.size))?;
                    if camera.scissor != ctx.scissor {
                        self.particles.snowfalls.flush(ctx, self.sprites.raster)?;
                    }
                    ctx.set_camera(camera);
                }
                Command::Clip(rect) => {
                    ctx.set_clip(rect.map(|rect| rect.check("the clip", 0.0).map(|()| rect)).transpose()?)
                }
                Command::Shader(shading) => {
                    self.sprites.custom =
                        shading.map(|(id, params)| self.shaders.material(ctx, id, &params)).transpose()?;
                }
                Command::Sprites(run) => self.draw_sprites(ctx, run)?,
                Command::Batch(id) => {
                    self.batches
                        .show(*id, ctx.atlas)?
                        .for_each(|instances| self.sprites.draw(ctx, &instances, None));
                }
                Command::Effect(_) => self.draw_effects(ctx, alike.iter().filter_map(Command::effect))?,
                Command::Cover(id) => self.particles.cover(*id)?.draw(ctx),
                Command::Snow(id) => self.particles.snowfalls.show(ctx, &self.particles.covers, *id)?,
            }
        }
        self.particles.snowfalls.flush(ctx, self.sprites.raster)
    }

    fn draw_sprites(&mut self, ctx: &mut DrawContext<'_>, run: &Run) -> Result<()> {
        // The caps' shader cannot call a user's function.
        for (range, cover) in self.frame.caps.split(run.range.clone(), self.sprites.custom.is_none()) {
            let caps =
                cover.map(|id| self.particles.cover(id).map(|cover| cover.cap_material(ctx))).transpose()?;
            for (run, page) in (Run { range, ..*run }).by_page(ctx.atlas, &self.frame.entries) {
                let source = Source::Cpu(&self.frame.sprites, &self.frame.entries);
                self.sprites.draw(
                    ctx,
                    &Instances { run, page, buffer: self.instances, source },
                    caps.as_ref(),
                );
            }
        }
        Ok(())
    }

    fn draw_effects(&mut self, ctx: &mut DrawContext<'_>, ids: impl Iterator<Item = EffectId>) -> Result<()> {
        let emitters = self.particles.effects.build_instances(ctx, self.frame.progress(), ids)?;
        let mut emitters = emitters.into_iter().peekable();
        while let Some(mut joined) = emitters.next() {
            let key =
                |one: &Instances<'_>| (one.run.style, one.page, self.sprites.raster.may_splat(ctx, one));
            while let Some(next) = emitters.next_if(|next| key(next) == key(&joined)) {
                joined.append(&next);
            }
            self.sprites.draw(ctx, &joined, None);
        }
        Ok(())
    }
}

impl SpriteDrawer<'_> {
    /// Only the plain shader has kernels.
    fn draw(&mut self, ctx: &mut DrawContext<'_>, instances: &Instances<'_>, material: Option<&Material>) {
        let material = material.or(self.custom.as_ref());
        let is_computed = material.is_none() && self.raster.compute_sprites(ctx, instances, self.plain);
        if !is_computed {
            let quads = material.unwrap_or(self.plain).quads(ctx, instances, self.raster.indexed_sprites());
            ctx.draw(quads);
        }
        let stats = &mut *ctx.stats;
        let (all, computed) = match instances.source {
            Source::Cpu(..) => (&mut stats.sprites, &mut stats.composed_sprites),
            Source::Gpu { .. } => (&mut stats.effect_particles, &mut stats.splatted_particles),
        };
        let count = instances.run.range.len() as u32;
        *all = all.saturating_add(count);
        *computed += if is_computed { count } else { 0 };
    }
}
