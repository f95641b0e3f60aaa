//! Particles, which live on the GPU: the CPU's work does not grow with their number.
//!
//! [`Particles::step`] only notes that time has passed. `prepare` then records every step noted
//! since the last frame, and the final one also leaves the picture that `render` draws.

mod prepare;

use slotmap::SlotMap;

use crate::cover::{self, Cover, CoverId, Terrain};
use crate::effects::{Effect, EffectId, Effects, Pose, RunningEffect};
use crate::error::{check_count, check_range};
use crate::sim::clock::Clock;
use crate::sim::step::Step;
use crate::sim::wind::{Force, MAX_FORCES, Swirls, Wind};
use crate::snow::{Snow, SnowId, Snowfalls};
use crate::{Error, Result};

/// All snow, falling and lying, all effects, and the wind that moves them.
pub struct Particles {
    device: wgpu::Device,
    pub(crate) snowfalls: Snowfalls,
    pub(crate) covers: SlotMap<CoverId, Cover>,
    pub(crate) effects: Effects,
    wind: Wind,
    swirls: Swirls,
    forces: Vec<Force>,
    /// Steps that are not recorded yet.
    queued: Vec<Step>,
    pub(crate) latest: Step,
    clock: Clock,
    /// Whether time stood still in the game's latest step.
    is_frozen: bool,
    cover_layouts: cover::SharedLayouts,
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
            snowfalls: Snowfalls::new(device, uniforms),
            covers: SlotMap::with_key(),
            effects: Effects::new(device, [uniforms, atlas]),
            wind: Wind::default(),
            swirls: Swirls::default(),
            forces: Vec::with_capacity(MAX_FORCES),
            queued: Vec::new(),
            latest: Step::default(),
            clock: Clock::default(),
            is_frozen: false,
            cover_layouts: cover::SharedLayouts { uniforms: uniforms.clone(), atlas: atlas.clone() },
            cover_pipelines: None,
        }
    }

    /// Starts a snowfall, with its flakes already spread through the air.
    ///
    /// # Errors
    /// If a setting is outside its range, its cover was removed, or the GPU has no room for the flakes.
    pub fn add_snow(&mut self, snow: Snow) -> Result<SnowId> {
        self.snowfalls.add(snow, &self.covers, self.latest.tick)
    }

    /// A snowfall's settings.
    ///
    /// # Errors
    /// If it was removed.
    pub fn snow(&self, id: SnowId) -> Result<Snow> {
        self.snowfalls.get(id)
    }

    /// Changes a snowfall from the next step on. Its flakes stay where they are, unless it gets
    /// another seed or cover.
    ///
    /// # Errors
    /// As [`Self::add_snow`], and if it was removed. It then stays as it was.
    pub fn set_snow(&mut self, id: SnowId, snow: Snow) -> Result<()> {
        self.snowfalls.set(id, snow, &self.covers)
    }

    /// Ends a snowfall. The next frame frees its flakes.
    pub fn remove_snow(&mut self, id: SnowId) {
        self.snowfalls.remove(id);
    }

    /// How many flakes are in the air, in all snowfalls.
    pub fn flake_count(&self) -> u64 {
        self.snowfalls.flake_count()
    }

    /// Makes a place for snow to lie, with no obstacles yet.
    ///
    /// # Errors
    /// If a setting is outside its range, the terrain is too large for the limits or the GPU's memory,
    /// or the device has lower than the default limits.
    pub fn add_cover(&mut self, terrain: Terrain) -> Result<CoverId> {
        let compile = || cover::Pipelines::new(&self.device, &self.cover_layouts);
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
    /// If the effect or the pose has an impossible value, or there would be more than [`MAX_EMITTERS`](crate::MAX_EMITTERS).
    pub fn add_effect(&mut self, effect: &Effect, pose: impl Into<Pose>) -> Result<EffectId> {
        self.effects.add(effect, pose.into())
    }

    /// Has the next frame compile the effects' pipelines, as it does after the first [`Self::add_effect`]. Call it
    /// while loading if the first effect will come in the middle of play.
    pub fn precompile_effects(&mut self) {
        self.effects.are_expected = true;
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

    /// How fast time passes for all particles. At first it is 1.
    pub fn time_scale(&self) -> f32 {
        self.clock.scale()
    }

    /// Sets how fast time passes for all snow, effects and wind, from the next step on: 0 is a pause, and
    /// 0.25 slow motion. [One effect](RunningEffect::set_time_scale) can have a scale of its own as well.
    ///
    /// # Errors
    /// If `scale` is not from 0 to 10.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<()> {
        self.clock.set_scale(scale)
    }

    /// Freezes all particles for the next `seconds` of the game's time, to the nearest step. They then go on
    /// at their time scale. Of two hit-stops that overlap, the one that ends later counts.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 3600.
    pub fn hit_stop(&mut self, seconds: f32) -> Result<()> {
        self.clock.hit_stop(seconds)
    }

    /// Lets `seconds` of the game's time pass. The runners in `app` call this after each update.
    ///
    /// If no time passes for the particles, nothing moves and the step's forces and movers are forgotten.
    /// Other changes to snow wait for a step that has time.
    ///
    /// # Errors
    /// If `seconds` is not from 0 to 1, or effects have made a million steps of an emitter since the last frame.
    /// Also if the GPU has no room for effects' new particles: the step is then made without them.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        check_range("a step's length in seconds", seconds, 0.0, 1.0)?;
        self.effects.check_queue()?;
        let (game_seconds, time_scale) = (seconds, self.clock.advance(seconds));
        let seconds = game_seconds * time_scale;
        self.is_frozen = seconds == 0.0;
        if self.is_frozen {
            self.forces.clear();
            self.covers.values_mut().for_each(Cover::skip_step);
            return self.effects.step(self.latest.tick + 1, game_seconds, 0.0);
        }
        let clock = self.latest.clock + f64::from(seconds);
        self.swirls.advance(&self.wind, seconds);
        let wind = self.swirls.field(&self.wind, &self.forces, clock);
        self.forces.clear();
        self.latest = Step { tick: self.latest.tick + 1, seconds, time_scale, clock, wind };
        self.queued.push(self.latest);
        self.snowfalls.step();
        self.covers.values_mut().for_each(Cover::step);
        self.effects.step(self.latest.tick, game_seconds, seconds)
    }
}
