//! What the window and offscreen runners share: a game, its renderer, and one step or frame of them.

use std::ops::Range;

use glam::UVec2;
use image::RgbaImage;

use super::clock::RecentMean;
use super::stopwatch::Stopwatch;
use super::{Button, Context, Game, Gpu, Input, Settings};
use crate::error::{check_count, check_size};
use crate::gpu::Timer;
use crate::renderer::PrepareOptions;
use crate::{Color, Error, Frame, Renderer, Result, Stats, gpu};

/// Buttons, and the ticks during which each is held.
pub(super) type Script = Vec<(Button, Range<u64>)>;

/// All that a [`Context`] lends out.
pub(super) struct Stage {
    pub renderer: Renderer,
    pub input: Input,
    pub size: UVec2,
    pub tick: u64,
    pub frame_time: RecentMean,
    pub quit: bool,
    step_seconds: f32,
}

impl Stage {
    pub fn context(&mut self) -> Context<'_> {
        Context {
            atlas: &mut self.renderer.atlas,
            batches: &mut self.renderer.batches,
            shaders: &mut self.renderer.shaders,
            particles: &mut self.renderer.particles,
            path: &mut self.renderer.path,
            input: &self.input,
            size: self.size,
            tick: self.tick,
            step_seconds: self.step_seconds,
            frame_time: self.frame_time.mean,
            quit: &mut self.quit,
        }
    }

    /// Lends the context to a call that no step follows.
    pub fn lend<T>(&mut self, call: impl FnOnce(&mut Context<'_>) -> Result<T>) -> Result<T> {
        let (result, seconds) = self.lend_for_step(call)?;
        if seconds != self.step_seconds {
            return Err(Error::Invalid(
                "`Context::step_seconds` was set where no step follows; set it in `Game::update`, \
                 or change `Settings::ticks_per_second`"
                    .into(),
            ));
        }
        Ok(result)
    }

    /// Also returns the length that the call gave the step.
    fn lend_for_step<T>(&mut self, call: impl FnOnce(&mut Context<'_>) -> Result<T>) -> Result<(T, f32)> {
        let mut ctx = self.context();
        let Context { input, size, tick, frame_time, .. } = ctx;
        let result = call(&mut ctx)?;
        let changes = [
            ("input", !std::ptr::eq(ctx.input, input)),
            ("size", ctx.size != size),
            ("tick", ctx.tick != tick),
            ("frame_time", ctx.frame_time != frame_time),
        ];
        match changes.into_iter().find(|(_, has_changed)| *has_changed) {
            Some((field, _)) => {
                Err(Error::Invalid(format!("`Context::{field}` was set, but it can only be read")))
            }
            None => Ok((result, ctx.step_seconds)),
        }
    }
}

pub(super) struct Host<G> {
    pub gpu: Gpu,
    pub game: G,
    pub stage: Stage,
    pub script: Script,
    pub stopwatch: Stopwatch,
    frame: Frame,
    background: Color,
    /// Whether pixels can be copied onto its target as they are.
    pub takes_copies: bool,
    /// Whether it has costs, and whether they are measured.
    calibrated: Option<bool>,
}

impl<G: Game> Host<G> {
    pub fn new(
        gpu: Gpu,
        settings: &Settings,
        format: wgpu::TextureFormat,
        size: UVec2,
        set_up: impl FnOnce(&mut Context<'_>) -> Result<G>,
    ) -> Result<Self> {
        check_count("ticks a second", settings.ticks_per_second.into(), 1, 10_000)?;
        check_size("the target", size, gpu.device.limits().max_texture_dimension_2d)?;
        let mut stage = Stage {
            renderer: Renderer::new(&gpu.device, &gpu.queue, format)?,
            input: Input::default(),
            size,
            tick: 0,
            frame_time: RecentMean::default(),
            quit: false,
            step_seconds: (settings.ticks_per_second as f32).recip(),
        };
        if let Some(costs) = &settings.costs {
            stage.renderer.costs = costs.clone();
        }
        let game = stage.lend(set_up)?;
        Ok(Self {
            stopwatch: Stopwatch::new(&gpu),
            script: Script::new(),
            gpu,
            game,
            stage,
            frame: Frame::new(size),
            background: settings.background,
            takes_copies: true,
            calibrated: settings.costs.as_ref().map(|_| true),
        })
    }

    pub fn update(&mut self) -> Result<()> {
        for (button, _) in &self.script {
            let down =
                self.script.iter().any(|(other, ticks)| other == button && ticks.contains(&self.stage.tick));
            self.stage.input.set(*button, down);
        }
        let ((), seconds) = self.stage.lend_for_step(|ctx| self.game.update(ctx))?;
        self.stage.renderer.particles.step(seconds)?;
        self.stage.input.end_step();
        self.stage.tick += 1;
        Ok(())
    }

    /// Takes the device's costs, unless the settings gave some. Those that a picture needs are quicker to
    /// get than `measured` ones.
    pub fn calibrate(&mut self, measured: bool) -> Result<()> {
        if self.calibrated < Some(measured) {
            self.stage.renderer.costs = self.gpu.kept_or_new(measured)?;
            self.calibrated = Some(measured);
        }
        Ok(())
    }

    /// Has the game list a frame, and records all of it but the render pass. A `still` is the same in every run.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        progress: f32,
        still: bool,
    ) -> Result<Stats> {
        self.frame.begin(self.stage.size, progress);
        self.game.draw(&mut self.frame);
        let background = self.takes_copies.then_some(self.background);
        let options = PrepareOptions { background, is_repeatable: still, precompiles: !still };
        let stats =
            self.stage.renderer.prepare_passes(encoder, &self.frame, options, &mut self.stopwatch.timer)?;
        self.gpu.note_bytes(stats.gpu_bytes);
        Ok(stats)
    }

    /// Records a whole frame on `view`.
    pub fn record(
        &mut self,
        view: &wgpu::TextureView,
        progress: f32,
        is_timed: bool,
    ) -> Result<(wgpu::CommandBuffer, Stats)> {
        let mut encoder = self.gpu.encoder();
        if is_timed {
            self.stopwatch.timer.start(&mut encoder);
        }
        let stats =
            self.prepare(&mut encoder, progress, false).inspect_err(|_| self.stopwatch.timer.cancel())?;
        let timer = &mut self.stopwatch.timer;
        self.stage.renderer.render_onto(&mut encoder, view, self.background, timer);
        self.stopwatch.recorded = timer.stop(&encoder);
        timer.resolve(&mut encoder);
        Ok((encoder.finish(), stats))
    }

    pub fn submit(&self, commands: wgpu::CommandBuffer) -> Result<()> {
        self.gpu.queue.submit([commands]);
        self.gpu.check()
    }

    /// Draws the frame last prepared, and returns it with straight alpha. `format` is the target's.
    pub fn picture(&self, format: wgpu::TextureFormat) -> Result<RgbaImage> {
        let is_bgra = match format.remove_srgb_suffix() {
            wgpu::TextureFormat::Rgba8Unorm => false,
            wgpu::TextureFormat::Bgra8Unorm => true,
            _ => return Err(Error::Gpu(format!("a target of {format:?} cannot be read as a picture"))),
        };
        let (view, mut encoder) = (self.target(format, self.stage.size)?, self.gpu.encoder());
        self.stage.renderer.render_onto(&mut encoder, &view, self.background, &mut Timer::default());
        self.submit(encoder.finish())?;
        let mut bytes = self.gpu.read_texture(view.texture())?;
        for pixel in bytes.as_chunks_mut::<4>().0 {
            if is_bgra {
                pixel.swap(0, 2);
            }
            // Added light has colour without alpha, which straight alpha cannot hold. It gets the least that can.
            pixel[3] = pixel.iter().copied().fold(0, u8::max);
            crate::color::unpremultiply(pixel);
        }
        Ok(RgbaImage::from_raw(self.stage.size.x, self.stage.size.y, bytes).expect("four bytes a pixel"))
    }

    /// A new texture to draw frames on.
    pub fn target(&self, format: wgpu::TextureFormat, size: UVec2) -> Result<wgpu::TextureView> {
        check_size("the target", size, self.gpu.device.limits().max_texture_dimension_2d)?;
        gpu::render_target(&self.gpu.device, "target", size, format)
    }
}
