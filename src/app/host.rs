//! What the window and offscreen runners share: a game, its renderer, and one step or frame of them.

use glam::UVec2;

use super::clock::RecentMean;
use super::{Context, Game, Gpu, Input, Settings};
use crate::error::{check_count, check_size};
use crate::{Color, Frame, Renderer, Result, Stats, gpu};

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
            input: &self.input,
            size: self.size,
            tick: self.tick,
            step_seconds: self.step_seconds,
            frame_time: self.frame_time.mean,
            quit: &mut self.quit,
        }
    }
}

pub(super) struct Host<G> {
    pub gpu: Gpu,
    pub game: G,
    pub stage: Stage,
    frame: Frame,
    background: Color,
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
        let game = set_up(&mut stage.context())?;
        Ok(Self { gpu, game, stage, frame: Frame::new(size), background: settings.background })
    }

    pub fn update(&mut self) -> Result<()> {
        self.game.update(&mut self.stage.context())?;
        self.stage.renderer.particles.step(self.stage.step_seconds)?;
        self.stage.input.end_step();
        self.stage.tick += 1;
        Ok(())
    }

    /// Has the game list a frame, and records all of it but the render pass.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, progress: f32) -> Result<Stats> {
        self.frame.begin(self.stage.size, progress);
        self.game.draw(&mut self.frame);
        self.stage.renderer.prepare(encoder, &self.frame)
    }

    pub fn render(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        timestamp_writes: Option<wgpu::RenderPassTimestampWrites<'_>>,
    ) {
        self.stage.renderer.render(&mut gpu::color_pass(
            encoder,
            view,
            Some(self.background),
            timestamp_writes,
        ));
    }
}
