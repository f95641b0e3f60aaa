//! Answers from the GPU, fetched without ever waiting for them.

use bytemuck::Zeroable;

use super::grid::{MAX_PROBES, TILE, Totals};
use crate::gpu::Readback;

/// The state of a cover at a recent step. Always, `landed == settled + removed`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// How many steps the particles had made by then.
    pub tick: u64,
    /// Every flake that ever came to rest.
    pub landed: u64,
    /// The flakes' worth of snow that lies there now, counted from the cells.
    pub settled: u64,
    /// The flakes' worth that has melted, blown away, been trodden or swept off, or left the terrain.
    pub removed: u64,
    /// How many pixels that step simulated. Snow at rest needs none.
    pub awake_pixels: u32,
    /// The depth in pixels at each point given to [`Cover::set_probes`](crate::Cover::set_probes).
    pub depths: [f32; MAX_PROBES],
}

impl Totals {
    fn report(&self, tick: u64, flake_units: u32) -> Report {
        let wide = |[low, high]: [u32; 2]| u64::from(low) | u64::from(high) << 32;
        Report {
            tick,
            landed: wide(self.landed),
            // A flake that has partly melted still counts as lying there.
            settled: wide(self.settled).div_ceil(flake_units.into()),
            removed: wide(self.removed) / u64::from(flake_units),
            awake_pixels: self.awake * TILE * TILE,
            depths: self.depths,
        }
    }
}

pub(super) struct Reports {
    /// Each copy notes the tick that it is of.
    readback: Readback<u64>,
    flake_units: u32,
    latest: Report,
}

impl Reports {
    pub fn new(device: &wgpu::Device, flake_units: u32) -> Self {
        let readback = Readback::new(device);
        Self { readback, flake_units, latest: Totals::zeroed().report(0, flake_units) }
    }

    /// Asks for `totals` as they will be when `encoder` has run.
    pub fn request(&mut self, encoder: &mut wgpu::CommandEncoder, totals: &wgpu::Buffer, tick: u64) {
        self.latest();
        self.readback.request(encoder, totals, size_of::<Totals>() as u64, |note| *note = tick);
    }

    pub fn latest(&mut self) -> &Report {
        self.readback.receive(|bytes, &tick| {
            self.latest = bytemuck::pod_read_unaligned::<Totals>(bytes).report(tick, self.flake_units)
        });
        &self.latest
    }
}
