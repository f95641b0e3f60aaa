//! Runs a game with no window and no clock: for pictures, benchmarks and tests.

use std::ops::Range;
use std::time::{Duration, Instant};

use image::RgbaImage;

use super::host::Host;
use super::timer::Timer;
use super::{Button, Context, Game, Gpu, Input, Settings};
use crate::{Result, Stats, gpu};

/// Steps wait in memory until they are recorded, so a long run is sent off in parts.
const STEPS_PER_SUBMISSION: u64 = 64;

/// How long one offscreen frame took, and what it held.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FrameTiming {
    /// From the start of the update until the GPU had finished.
    pub frame: Duration,
    /// The part of that before submission.
    pub cpu: Duration,
    /// By the GPU's own clock, if it has one.
    pub gpu: Option<Duration>,
    /// What was drawn.
    pub stats: Stats,
}

/// A game running on a texture. Time passes only when it is told to.
pub struct Offscreen<G> {
    host: Host<G>,
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    timer: Option<Timer>,
    script: Vec<(Button, Range<u64>)>,
}

impl<G: Game> Offscreen<G> {
    /// Opens a GPU and sets the game up.
    ///
    /// # Errors
    /// If there is no usable adapter, a setting is out of range, or `set_up` fails.
    pub fn new(settings: &Settings, set_up: impl FnOnce(&mut Context<'_>) -> Result<G>) -> Result<Self> {
        let gpu = Gpu::open(&settings.gpu)?;
        let host = Host::new(gpu, settings, wgpu::TextureFormat::Rgba8Unorm, settings.size, set_up)?;
        let device = &host.gpu.device;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let texture = gpu::rgba_texture(device, "offscreen", gpu::extent(settings.size), usage);
        let view = texture.create_view(&Default::default());
        Ok(Self { timer: Timer::new(device), host, texture, view, script: Vec::new() })
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.host.game
    }

    /// The GPU that it runs on.
    pub fn gpu(&self) -> &Gpu {
        &self.host.gpu
    }

    /// What the game's next update will be given.
    pub fn context(&mut self) -> Context<'_> {
        self.host.stage.context()
    }

    /// The keyboard and mouse, to be set by hand.
    pub fn input(&mut self) -> &mut Input {
        &mut self.host.stage.input
    }

    /// Holds a key or button down during `ticks`. The first update is tick 0.
    pub fn hold(&mut self, button: impl Into<Button>, ticks: Range<u64>) {
        self.script.push((button.into(), ticks));
    }

    /// Makes `ticks` steps without drawing them.
    ///
    /// # Errors
    /// If the game or the GPU fails.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        for _ in 0..ticks {
            self.update()?;
            if self.host.stage.tick.is_multiple_of(STEPS_PER_SUBMISSION) {
                let mut encoder = self.host.gpu.encoder();
                self.host.prepare(&mut encoder, 1.0)?;
                self.submit(encoder.finish())?;
            }
        }
        Ok(())
    }

    /// Makes one step, draws it, and waits for the GPU to finish.
    ///
    /// # Errors
    /// If the game or the GPU fails.
    pub fn frame(&mut self) -> Result<FrameTiming> {
        let start = Instant::now();
        self.update()?;
        let (commands, stats) = self.record()?;
        let cpu = start.elapsed();
        self.submit(commands)?;
        let frame = start.elapsed();

        self.host.stage.frame_time.add(frame);
        let gpu = self.timer.as_ref().map(|timer| timer.read(&self.host.gpu)).transpose()?.flatten();
        Ok(FrameTiming { frame, cpu, gpu, stats })
    }

    /// Draws the game as it stands, and returns the picture with straight alpha.
    ///
    /// # Errors
    /// If the frame is refused, or the GPU fails.
    pub fn picture(&mut self) -> Result<RgbaImage> {
        let (commands, _) = self.record()?;
        self.submit(commands)?;
        let mut bytes = self.host.gpu.read_texture(&self.texture)?;
        for [r, g, b, alpha] in
            bytes.as_chunks_mut().0.iter_mut().filter(|pixel| (1..255).contains(&pixel[3]))
        {
            let alpha = u16::from(*alpha);
            for channel in [r, g, b] {
                *channel = ((u16::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        Ok(RgbaImage::from_raw(self.texture.width(), self.texture.height(), bytes)
            .expect("four bytes a pixel"))
    }

    fn update(&mut self) -> Result<()> {
        let stage = &mut self.host.stage;
        for (button, _) in &self.script {
            let down =
                self.script.iter().any(|(other, ticks)| other == button && ticks.contains(&stage.tick));
            stage.input.set(*button, down);
        }
        self.host.update()
    }

    fn record(&mut self) -> Result<(wgpu::CommandBuffer, Stats)> {
        let mut encoder = self.host.gpu.encoder();
        if let Some(timer) = &self.timer {
            timer.start(&mut encoder);
        }
        let stats = self.host.prepare(&mut encoder, 1.0)?;
        self.host.render(&mut encoder, &self.view, self.timer.as_ref().map(Timer::end));
        Ok((encoder.finish(), stats))
    }

    fn submit(&self, commands: wgpu::CommandBuffer) -> Result<()> {
        self.host.gpu.queue.submit([commands]);
        self.host.gpu.wait()
    }
}
