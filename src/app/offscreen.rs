//! Runs a game with no window and no clock: for pictures, benchmarks and tests.

use std::ops::Range;
use std::time::Instant;

use image::RgbaImage;

use super::host::Host;
use super::{Button, Context, FrameTiming, Game, Gpu, Input, Settings};
use crate::Result;

/// Steps wait in memory until they are recorded, so a long run is sent off in parts.
const STEPS_PER_SUBMISSION: u64 = 64;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A game running on a texture. Time passes only when it is told to.
pub struct Offscreen<G> {
    host: Host<G>,
    view: wgpu::TextureView,
}

impl<G: Game> Offscreen<G> {
    /// Opens a GPU and sets the game up.
    ///
    /// # Errors
    /// If there is no usable adapter, a setting is out of range, or `set_up` fails.
    pub fn new(settings: &Settings, set_up: impl FnOnce(&mut Context<'_>) -> Result<G>) -> Result<Self> {
        Self::on(Gpu::open(&settings.gpu)?, settings, set_up)
    }

    /// The same on a GPU that is open already, in place of the one that `settings` name.
    ///
    /// # Errors
    /// If a setting is out of range, or `set_up` fails.
    pub fn on(
        gpu: Gpu,
        settings: &Settings,
        set_up: impl FnOnce(&mut Context<'_>) -> Result<G>,
    ) -> Result<Self> {
        let host = Host::new(gpu, settings, FORMAT, settings.size, set_up)?;
        Ok(Self { view: host.target(FORMAT, settings.size)?, host })
    }

    /// Gives the target another size.
    ///
    /// # Errors
    /// If it has no pixels, a side is longer than the device allows, or the GPU has no room for it.
    pub fn resize(&mut self, size: glam::UVec2) -> Result<()> {
        self.view = self.host.target(FORMAT, size)?;
        self.host.stage.size = size;
        Ok(())
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.host.game
    }

    /// The GPU that it runs on.
    pub fn gpu(&self) -> &Gpu {
        &self.host.gpu
    }

    /// What the game's next update will be given. Its size, tick and times are copies, for reading.
    pub fn context(&mut self) -> Context<'_> {
        self.host.stage.context()
    }

    /// The keyboard and mouse, to be set by hand.
    pub fn input(&mut self) -> &mut Input {
        &mut self.host.stage.input
    }

    /// Holds a key or button down during `ticks`. The first update is tick 0.
    pub fn hold(&mut self, button: impl Into<Button>, ticks: Range<u64>) {
        self.host.script.push((button.into(), ticks));
    }

    /// Makes `ticks` steps without drawing them.
    ///
    /// # Errors
    /// If the game or the GPU fails.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        for _ in 0..ticks {
            self.host.update()?;
            if self.host.stage.tick.is_multiple_of(STEPS_PER_SUBMISSION) {
                self.catch_up()?;
            }
        }
        Ok(())
    }

    /// Makes one step, draws it, and waits for the GPU to finish. The first may have to [calibrate](Gpu::costs) the
    /// device, which is not timed.
    ///
    /// # Errors
    /// If the game or the GPU fails.
    pub fn frame(&mut self) -> Result<FrameTiming> {
        self.host.calibrate(true)?;
        let start = Instant::now();
        self.host.update()?;
        let (commands, stats) = self.host.record(&self.view, 1.0, true)?;
        let cpu = start.elapsed();
        self.host.submit(commands)?;
        self.host.gpu.wait()?;
        let frame = start.elapsed();

        let mut encoder = self.host.gpu.encoder();
        self.host.stopwatch.timer.resolve(&mut encoder);
        self.host.submit(encoder.finish())?;
        self.host.gpu.wait()?;
        self.host.stage.frame_time.add(frame);
        self.host.stopwatch.submitted(frame, cpu, stats, self.host.stage.size);
        self.host
            .stopwatch
            .finished()
            .ok_or_else(|| crate::Error::Gpu("its timestamps never came back".into()))
    }

    /// Draws the game as it stands, and returns the picture with straight alpha. Light that was added to
    /// a clear background gets the least alpha that can carry it, so it is exact over black.
    ///
    /// Its paths are chosen by nothing that was timed, so it has the same bytes in every run.
    ///
    /// # Errors
    /// If the frame is refused, or the GPU fails.
    pub fn picture(&mut self) -> Result<RgbaImage> {
        self.catch_up()?;
        self.host.picture(FORMAT)
    }

    /// Prepares a frame, which has the GPU make all steps so far.
    fn catch_up(&mut self) -> Result<()> {
        self.host.calibrate(false)?;
        let mut encoder = self.host.gpu.encoder();
        self.host.prepare(&mut encoder, 1.0, true)?;
        self.host.submit(encoder.finish())?;
        self.host.gpu.wait()
    }
}
