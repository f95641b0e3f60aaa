//! Turns a frame into passes of draw items. All that can fail happens here, before anything is recorded.

use glam::UVec2;

use super::commands::{Features, SpriteDrawer};
use super::painting::{self, PaintPass};
use super::{PrepareOptions, Renderer};
use crate::error::{check_range, check_size};
use crate::frame::{Command, Painting};
use crate::render::{DrawContext, DrawList};
use crate::sprite::Style;
use crate::{Camera, DrawPath, Error, FastPath, Frame, Result, Stats, Target, sprite};

impl Renderer {
    /// Returns the frame's own pass, and those of its paintings.
    pub(super) fn plan(
        &mut self,
        frame: &Frame,
        options: PrepareOptions,
        stats: &mut Stats,
    ) -> Result<(DrawList, Vec<PaintPass>)> {
        let size = frame.size();
        let commands = if size.min_element() == 0 {
            &[][..]
        } else {
            check_size("the frame", size, self.device.limits().max_texture_dimension_2d)?;
            &frame.commands
        };
        check_range("the frame's progress", frame.progress(), 0.0, 1.0)?;
        self.atlas.repack_if_due();
        sprite::check_room("the number of sprites in a frame", frame.sprites.len(), &self.instances)?;
        self.instances.reserve(size_of_val(&frame.sprites[..]))?;
        sprite::upload(
            &self.queue,
            &self.atlas,
            (&frame.sprites, &frame.entries),
            (self.instances.buffer(), 0),
        )?;

        self.uniforms.clear();
        self.raster.chooser.begin_frame(self.path, &self.costs, options.is_repeatable);
        // On a GPU a clear is free, and a copy is not.
        self.raster.begin_frame(options.background.filter(|_| self.costs.is_software()));
        if options.precompiles {
            self.precompile(self.target);
            if !frame.paintings.is_empty() {
                self.precompile(painting::TARGET);
            }
        }
        self.scratch.begin_frame();
        self.batches.begin_frame();
        self.particles
            .begin_frame(&self.atlas, commands.iter().chain(&frame.painted).filter_map(Command::effect))?;
        frame.paintings.iter().try_for_each(|painting| self.check_painting(frame, painting))?;

        // The frame is drawn last but planned first, since snow follows the first camera to show it.
        let list = self.plan_pass(frame, commands, (size, None), stats)?;
        let mut paintings = Vec::new();
        for &Painting { picture, background, ref commands } in &frame.paintings {
            let target = (picture.size(), Some(painting::TARGET));
            let list = self.plan_pass(frame, &frame.painted[commands.clone()], target, stats)?;
            let scratch = self.scratch.get(picture.size(), painting::TARGET.format)?;
            paintings.push(PaintPass { picture, background, scratch, list });
        }
        self.batches.stage(&self.queue, &self.atlas)?;
        Ok((list, paintings))
    }

    /// Compiles every pipeline that the things added so far could come to need on `target`, so that no change of
    /// count, size, style or force stalls a later frame.
    fn precompile(&mut self, target: Target) {
        for material in self.shaders.materials().chain([&self.plain]) {
            material.precompile(target, &Style::ALL, self.raster.indexed_sprites().as_deref());
        }
        // What the tiled rasteriser falls back on.
        self.plain.precompile(target, &[Style::default()], None);
        // The assumed costs of a GPU hardly ever choose it.
        if self.costs.is_measured() || self.costs.is_software() || self.path == DrawPath::Compute {
            let _ = self.raster.precompile(FastPath::TiledSprites, target);
        }
        self.particles.precompile(&mut self.raster, target);
    }

    /// Compiles what one fast path needs for plain sprites and for the snow there is now.
    pub(crate) fn precompile_path(&mut self, path: FastPath) -> Result<()> {
        self.raster.chooser.begin_frame(self.path, &self.costs, false);
        self.raster.precompile(path, self.target)?;
        self.plain.precompile(self.target, &[Style::default()], self.raster.indexed_sprites().as_deref());
        self.particles.snowfalls.precompile(&mut self.raster, self.target, &self.particles.covers, None);
        Ok(())
    }

    /// A pass of `size` pixels, on an `intermediate` target or else on the frame's.
    fn plan_pass(
        &mut self,
        frame: &Frame,
        commands: &[Command],
        (size, intermediate): (UVec2, Option<Target>),
        stats: &mut Stats,
    ) -> Result<DrawList> {
        let Self { atlas, batches, particles, shaders, uniforms, raster, plain, instances, .. } = self;
        let (mut list, camera) =
            (DrawList { size, items: Vec::new() }, Camera::screen(size, 1.0).resolve(size));
        let ctx = &mut DrawContext {
            target: intermediate.unwrap_or(self.target),
            is_final: intermediate.is_none(),
            camera,
            view: uniforms.push(&camera.view),
            scissor: camera.scissor,
            atlas,
            uniforms,
            stats,
            list: &mut list,
        };
        let sprites = SpriteDrawer { raster, plain, custom: None };
        Features { frame, instances: instances.buffer(), batches, particles, shaders, sprites }
            .draw(ctx, commands)?;
        Ok(list)
    }

    /// Refuses a picture that cannot be painted on, and notes if it will add light when it is drawn: light
    /// painted on anything but an opaque background leaves more colour than opacity.
    fn check_painting(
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
                Command::Sprites(run) => {
                    run.clone().by_page(&self.atlas, &frame.entries).any(|(run, _)| run.adds)
                }
                Command::Batch(id) => {
                    self.batches.show(*id, &self.atlas)?.any(|instances| instances.run.adds)
                }
                other => matches!(other, Command::Effect(_) | Command::Shader(Some(_))),
            };
        }
        if may_add {
            self.atlas.mark_glowing(entry);
        }
        Ok(())
    }
}
