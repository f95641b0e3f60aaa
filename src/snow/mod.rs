//! Falling snow: a fixed number of flakes, each of which starts again when it leaves or lands.
//!
//! One compute pass moves the flakes, and in a frame's last step it also leaves their picture.

mod drawing;
mod flakes;
mod kernels;
#[cfg(test)]
mod layout_tests;
mod placement;
mod quads;
mod settings;
mod snowfall;
#[cfg(all(test, feature = "app"))]
mod tests;

use slotmap::SlotMap;

use self::drawing::Shown;
use self::flakes::Flakes;
use self::kernels::Kernels;
pub(crate) use self::kernels::WIDE_ATOMICS;
use self::placement::Site;
use self::quads::FlakeQuads;
pub use self::settings::{MAX_FLAKE_SIZE, MAX_FLAKES, Snow, SnowArea};
use self::snowfall::Snowfall;
use crate::{Cover, CoverId, Error, Result};

slotmap::new_key_type! {
    /// Names a [`Snow`] in the [`Particles`](crate::Particles) that made it.
    pub struct SnowId;
}

pub(crate) struct Snowfalls {
    device: wgpu::Device,
    falling: SlotMap<SnowId, Snowfall>,
    kernels: Kernels,
    quads: FlakeQuads,
    /// What this frame draws, in order.
    shown: Vec<Shown>,
    /// How many of those have their draw items.
    drawn: usize,
}

impl Snowfalls {
    pub fn new(device: &wgpu::Device, uniforms: &wgpu::BindGroupLayout) -> Self {
        Self {
            device: device.clone(),
            falling: SlotMap::with_key(),
            kernels: Kernels::new(device, uniforms),
            quads: FlakeQuads::new(device, uniforms),
            shown: Vec::new(),
            drawn: 0,
        }
    }

    /// `tick` is the latest step, which it has no part in.
    pub fn add(&mut self, snow: Snow, covers: &SlotMap<CoverId, Cover>, tick: u64) -> Result<SnowId> {
        snow.check()?;
        Site::of(&snow, covers)?;
        let flakes = Flakes::new(&self.device, &self.kernels.storage);
        Ok(self.falling.insert(Snowfall::new(flakes, snow, tick)?))
    }

    pub fn get(&self, id: SnowId) -> Result<Snow> {
        let snowfall = self.falling.get(id).filter(|snowfall| !snowfall.ended);
        Ok(snowfall.ok_or(Error::Removed("snow"))?.settings.current)
    }

    pub fn set(&mut self, id: SnowId, snow: Snow, covers: &SlotMap<CoverId, Cover>) -> Result<()> {
        snow.check()?;
        Site::of(&snow, covers)?;
        self.get(id)?;
        self.falling[id].set(snow)
    }

    pub fn remove(&mut self, id: SnowId) {
        if let Some(snowfall) = self.falling.get_mut(id) {
            (snowfall.ended, snowfall.settings.current.count) = (true, 0);
        }
    }

    pub fn flake_count(&self) -> u64 {
        self.falling.values().map(|snowfall| u64::from(snowfall.settings.current.count)).sum()
    }

    /// Notes the settings that a step is made with.
    pub fn step(&mut self) {
        self.falling.values_mut().for_each(|snowfall| snowfall.settings.record());
    }
}
