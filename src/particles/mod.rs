//! Particles, which live on the GPU: the CPU's work does not grow with their number.
//!
//! [`Particles::step`] only notes that time has passed. `prepare` then records every step noted
//! since the last frame, and the final one also leaves the picture that `render` draws.

pub(crate) mod cover;
mod density;
pub(crate) mod drawing;
pub(crate) mod effects;
pub(crate) mod flakes;
mod kernels;
mod placement;
mod prepare;
mod snow;
pub(crate) mod snowfall;
pub(crate) mod step;
#[cfg(all(test, feature = "app"))]
mod tests;
mod underlay;
pub(crate) mod wind;

use slotmap::SlotMap;

pub use self::cover::{
    Cover, MAX_PROBES, MAX_TERRAIN_PIXELS, Obstacle, Report, Settling, Terrain, Viewpoint,
};
use self::drawing::Drawing;
use self::effects::Effects;
pub use self::effects::{
    Collision, Counts, Curve, Effect, EffectId, Emitter, MAX_EFFECT_PARTICLES, MAX_EMITTERS, Pose,
    RunningEffect, Shape, Trigger,
};
use self::kernels::Kernels;
pub(crate) use self::kernels::WIDE_ATOMICS;
use self::placement::Site;
pub use self::snow::{Between, MAX_FLAKE_SIZE, MAX_FLAKES, Snow, SnowArea};
use self::snowfall::Snowfall;
use self::step::Step;
use self::wind::Swirls;
pub use self::wind::{Force, MAX_FORCES, Wind};
use crate::error::{check_count, check_range};
use crate::{Error, Result};

/// The highest speed that any setting may have, in world pixels a second.
pub const MAX_SPEED: f32 = 10_000.0;

slotmap::new_key_type! {
    /// Names a [`Snow`] in the [`Particles`] that made it.
    pub struct SnowId;
    /// Names a [`Cover`] in the [`Particles`] that made it.
    pub struct CoverId;
}

/// All snow, falling and lying, all effects, and the wind that moves them.
pub struct Particles {
    device: wgpu::Device,
    snowfalls: SlotMap<SnowId, Snowfall>,
    covers: SlotMap<CoverId, Cover>,
    effects: Effects,
    /// Of the latest frame.
    effect_dispatches: u32,
    wind: Wind,
    swirls: Swirls,
    forces: Vec<Force>,
    /// Steps that are not recorded yet.
    queued: Vec<Step>,
    latest: Step,
    kernels: Kernels,
    drawing: Drawing,
    cover_host: cover::Host,
    cover_pipelines: Option<cover::Pipelines>,
}

impl Particles {
    pub(crate) fn new(
        device: &wgpu::Device,
        uniforms: &wgpu::BindGroupLayout,
        atlas: &wgpu::BindGroupLayout,
    ) -> Self {
        Self {
            device: device.clone(),
            snowfalls: SlotMap::with_key(),
            covers: SlotMap::with_key(),
            effects: Effects::new(device, [uniforms, atlas]),
            effect_dispatches: 0,
            wind: Wind::default(),
            swirls: Swirls::default(),
            forces: Vec::with_capacity(MAX_FORCES),
            queued: Vec::new(),
            latest: Step::default(),
            kernels: Kernels::new(device, uniforms),
            drawing: Drawing::new(device, uniforms),
            cover_host: cover::Host { uniforms: uniforms.clone(), atlas: atlas.clone() },
            cover_pipelines: None,
        }
    }

    /// Starts a snowfall, with its flakes already spread through the air.
    ///
    /// # Errors
    /// If a setting is outside its range, or its cover was removed.
    pub fn add_snow(&mut self, snow: Snow) -> Result<SnowId> {
        snow.check()?;
        Site::of(&snow, &self.covers)?;
        Ok(self.snowfalls.insert(Snowfall::new(&self.device, snow, self.latest.tick)))
    }

    /// A snowfall's settings.
    ///
    /// # Errors
    /// If it was removed.
    pub fn snow(&self, id: SnowId) -> Result<Snow> {
        let snowfall = self.snowfalls.get(id).filter(|snowfall| !snowfall.ended);
        Ok(snowfall.ok_or(Error::Removed("snow"))?.settings.current)
    }

    /// Changes a snowfall from the next step on. Its flakes stay where they are, unless it gets
    /// another seed or cover.
    ///
    /// # Errors
    /// If it was removed, or a setting is outside its range. It then stays as it was.
    pub fn set_snow(&mut self, id: SnowId, snow: Snow) -> Result<()> {
        snow.check()?;
        Site::of(&snow, &self.covers)?;
        self.snow(id)?;
        self.snowfalls[id].settings.current = snow;
        Ok(())
    }

    /// Ends a snowfall. The next frame frees its flakes.
    pub fn remove_snow(&mut self, id: SnowId) {
        if let Some(snowfall) = self.snowfalls.get_mut(id) {
            (snowfall.ended, snowfall.settings.current.count) = (true, 0);
        }
    }

    /// How many flakes are in the air, in all snowfalls.
    pub fn flake_count(&self) -> u64 {
        self.snowfalls.values().map(|snowfall| u64::from(snowfall.settings.current.count)).sum()
    }

    /// Makes a place for snow to lie, with no obstacles yet.
    ///
    /// # Errors
    /// If a setting is outside its range, the terrain is too large, or the device has lower than
    /// the default limits.
    pub fn add_cover(&mut self, terrain: Terrain) -> Result<CoverId> {
        let compile = || cover::Pipelines::new(&self.device, &self.cover_host);
        let pipelines = || self.cover_pipelines.get_or_insert_with(compile).clone();
        Ok(self.covers.insert(Cover::new(&self.device, pipelines, terrain, self.latest.tick)?))
    }

    /// A cover, to edit or to question.
    ///
    /// # Errors
    /// If it was removed.
    pub fn cover(&mut self, id: CoverId) -> Result<&mut Cover> {
        self.covers.get_mut(id).ok_or(Error::Removed("cover"))
    }

    /// Frees a cover. Snow that was falling onto it cannot be drawn until it is given another area.
    pub fn remove_cover(&mut self, id: CoverId) {
        self.covers.remove(id);
    }

    /// Starts an effect at a position, or in a full [`Pose`].
    ///
    /// # Errors
    /// If the effect or the pose has an impossible value, or there would be more than [`MAX_EMITTERS`].
    pub fn add_effect(&mut self, effect: &Effect, pose: impl Into<Pose>) -> Result<EffectId> {
        self.effects.add(effect, pose.into())
    }

    /// A running effect, to move, stop or question.
    ///
    /// # Errors
    /// If it was removed.
    pub fn effect(&mut self, id: EffectId) -> Result<&mut RunningEffect> {
        self.effects.get(id)
    }

    /// Changes what a running effect is. Living particles change with it, unless their emitter is
    /// renamed or gets another parent or `count`.
    ///
    /// # Errors
    /// As [`Self::add_effect`], and if it was removed. It then stays as it was.
    pub fn set_effect(&mut self, id: EffectId, effect: &Effect) -> Result<()> {
        self.effects.set(id, effect)
    }

    /// Ends an effect and its particles at once. To let them die, [`stop`](RunningEffect::stop) it first.
    pub fn remove_effect(&mut self, id: EffectId) {
        self.effects.remove(id);
    }

    /// The wind. At first the air is still.
    pub fn wind(&self) -> Wind {
        self.wind
    }

    /// Changes the wind from the next step on.
    ///
    /// # Errors
    /// If a setting is outside its range.
    pub fn set_wind(&mut self, wind: Wind) -> Result<()> {
        wind.check()?;
        self.wind = wind;
        Ok(())
    }

    /// Adds a local wind to the next step alone. Call it in every step for as long as it blows.
    ///
    /// # Errors
    /// If a setting is outside its range, or the step already has [`MAX_FORCES`].
    pub fn apply_force(&mut self, force: Force) -> Result<()> {
        force.check()?;
        check_count("the number of forces in a step", self.forces.len() as u64 + 1, 0, MAX_FORCES as u64)?;
        self.forces.push(force);
        Ok(())
    }

    /// Lets `seconds` pass. The runners in [`app`](crate::app) call this after each update.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 1, or effects have made a million steps of an emitter since the last frame.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("a step's length in seconds", seconds, 0.0, 1.0)?;
        self.effects.check_queue()?;
        let clock = self.latest.clock + f64::from(seconds);
        self.swirls.advance(&self.wind, seconds);
        let wind = self.swirls.field(&self.wind, &self.forces, clock);
        self.forces.clear();
        self.latest = Step { tick: self.latest.tick + 1, seconds, clock, wind };
        self.queued.push(self.latest);
        self.effects.step(&self.latest);
        self.snowfalls.values_mut().for_each(|snowfall| snowfall.settings.record());
        self.covers.values_mut().for_each(Cover::step);
        Ok(())
    }
}
