//! Measures what drawing costs on a device, and whether its fast paths draw the right picture.
//!
//! It draws small scenes with a renderer of its own, so a game's is left as it was. [`pictures`] compares each
//! fast path with instanced quads. [`probes`] times the paths that passed, and [`fit`] finds the cost of each
//! unit of work that explains those times best.

mod fit;
mod pictures;
mod probes;
mod scene;

pub use self::pictures::Comparison;
use self::pictures::Pictures;
use self::probes::Probes;
use self::scene::Studio;
use crate::gpu::Timer;
use crate::{Costs, Result};

/// Measures a device's [`Costs`], a little in each frame. Like the renderer, it submits nothing and never blocks.
///
/// ```no_run
/// # use snowdrift::{Calibration, Renderer, wgpu};
/// # fn host(device: &wgpu::Device, queue: &wgpu::Queue, renderer: &mut Renderer) -> snowdrift::Result<()> {
/// let mut calibration = Some(Calibration::new(device, queue)?);
///
/// // Each frame:
/// let mut encoder = device.create_command_encoder(&Default::default());
/// if let Some(costs) = calibration.as_mut().map(|running| running.record(&mut encoder)).transpose()?.flatten() {
///     (renderer.costs, calibration) = (costs, None);
/// }
/// queue.submit([encoder.finish()]);
/// # Ok(()) }
/// ```
pub struct Calibration {
    studio: Studio,
    costs: Costs,
    pictures: Pictures,
    /// Waits for the probes, which begin once it is known which paths draw rightly.
    timer: Option<Timer>,
    probes: Option<Probes>,
}

impl Calibration {
    /// One that compares pictures, and then takes times if the device has
    /// [`TIMESTAMP_QUERY`](wgpu::Features::TIMESTAMP_QUERY). It takes some hundreds of frames.
    ///
    /// # Errors
    /// As [`Renderer::new`](crate::Renderer::new).
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        Ok(Self { timer: Some(Timer::new(device, queue)), ..Self::of_pictures(device, queue)? })
    }

    /// One that only compares pictures, and leaves the times as they are assumed.
    ///
    /// # Errors
    /// As [`Self::new`].
    pub fn of_pictures(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let costs = Costs::assumed(device);
        Ok(Self {
            studio: Studio::new(device, queue)?,
            pictures: Pictures::new(device),
            costs,
            timer: None,
            probes: None,
        })
    }

    /// Records its next small frame. Submit `encoder` before calling it again. Returns the costs once they are known.
    ///
    /// # Errors
    /// If the GPU has no room for its scenes, which take about 200 MB at most.
    pub fn record(&mut self, encoder: &mut wgpu::CommandEncoder) -> Result<Option<Costs>> {
        if !self.pictures.record(&mut self.studio, encoder)? {
            return Ok(None);
        }
        for comparison in self.pictures.comparisons.iter().filter(|comparison| !comparison.is_right()) {
            self.costs.avoid(comparison.path);
        }
        if let Some(timer) = self.timer.take() {
            let is_usable = |path| self.costs.allows(path) && self.studio.renderer.raster.has(path);
            self.probes = Probes::new(timer, &self.costs, is_usable);
            self.costs.has_no_clock = self.probes.is_none();
        }
        if let Some(probes) = &mut self.probes {
            if !probes.record(&mut self.studio, encoder)? {
                return Ok(None);
            }
            match probes.samples() {
                Some(samples) => self.costs.set_times(fit::times(&samples)),
                None => self.costs.has_no_clock = true,
            }
            self.probes = None;
        }
        Ok(Some(self.costs.clone()))
    }

    /// The pictures that have been compared so far. A path that the device cannot run has none.
    pub fn comparisons(&self) -> &[Comparison] {
        &self.pictures.comparisons
    }
}
