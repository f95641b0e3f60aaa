//! The wind: what a game sets, and the field that the shaders sample.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::MAX_SPEED;
use crate::error::{Result, check_range, check_vector};
use crate::rect::MAX_COORDINATE;

/// The most [`Force`]s in one step.
pub const MAX_FORCES: usize = 8;

/// The wind that all particles share. Speeds are in world pixels a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Wind {
    /// The average velocity.
    pub steady: Vec2,
    /// The most that gusts add to or take from it, along its direction (sideways in still air).
    pub gusts: f32,
    /// The typical speed of swirls. Near the speed that flakes fall at, it draws snow into veils.
    pub turbulence: f32,
    /// Their typical width.
    pub swirl_size: f32,
}

impl Default for Wind {
    /// Still air.
    fn default() -> Self {
        Self { steady: Vec2::ZERO, gusts: 0.0, turbulence: 0.0, swirl_size: 120.0 }
    }
}

impl Wind {
    /// A natural wind of `speed` to the right, or to the left if negative, with gusts and swirls to match.
    pub fn breeze(speed: f32) -> Self {
        let strength = speed.abs();
        Self {
            steady: Vec2::new(speed, 0.0),
            gusts: 0.7 * strength,
            turbulence: 1.2 * strength.sqrt(),
            ..Self::default()
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_vector("the wind's speed", self.steady, MAX_SPEED)?;
        check_range("the wind's gusts", self.gusts, 0.0, MAX_SPEED)?;
        check_range("the wind's turbulence", self.turbulence, 0.0, MAX_SPEED)?;
        check_range("the wind's swirl size", self.swirl_size, 1.0, 100_000.0)
    }
}

/// Wind in one round place, fading to nothing at its rim. Speeds are in world pixels a second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Force {
    /// Its middle, in the world.
    pub center: Vec2,
    /// How far it reaches.
    pub radius: f32,
    /// Velocity at the middle: a fan.
    pub push: Vec2,
    /// Top speed towards the middle: an attractor, or a blast if negative.
    pub pull: f32,
    /// Top speed clockwise around the middle: a vortex.
    pub spin: f32,
}

impl Force {
    pub(crate) fn check(&self) -> Result<()> {
        check_vector("a force's center", self.center, MAX_COORDINATE)?;
        check_range("a force's radius", self.radius, 0.001, MAX_COORDINATE)?;
        check_vector("a force's push", self.push, MAX_SPEED)?;
        check_range("a force's pull", self.pull, -MAX_SPEED, MAX_SPEED)?;
        check_range("a force's spin", self.spin, -MAX_SPEED, MAX_SPEED)
    }
}

/// `Force` of `shaders/sim/wind.wesl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct FieldForce {
    pub center: Vec2,
    pub push: Vec2,
    pub inverse_radius: f32,
    pub pull: f32,
    pub spin: f32,
    pub padding: f32,
}

/// `Wind` of `shaders/sim/wind.wesl`: the wind at one moment.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct WindField {
    pub wave_x: [f32; 4],
    pub wave_y: [f32; 4],
    pub phase: [f32; 4],
    pub swirl_x: [f32; 4],
    pub swirl_y: [f32; 4],
    pub uniform_flow: Vec2,
    pub force_count: u32,
    pub padding: u32,
    pub forces: [FieldForce; MAX_FORCES],
}

impl WindField {
    /// A speed that it passes nowhere, forces aside.
    pub fn top_speed(&self) -> f32 {
        let swirls = self.swirl_x.into_iter().zip(self.swirl_y).map(|(x, y)| x.hypot(y));
        self.uniform_flow.length() + swirls.sum::<f32>()
    }
}

/// The direction in radians, relative length, and cycles a second of each wave of turbulence.
/// No two are in a simple ratio, so their sum never repeats.
const WAVES: [(f32, f32, f64); 4] =
    [(0.35, 2.9, 0.071), (1.27, 2.1, -0.113), (2.03, 1.43, 0.163), (2.81, 1.07, -0.211)];
/// The share and period in seconds of each wave of gusts.
const GUSTS: [(f64, f64); 3] = [(0.5, 11.3), (0.32, 4.7), (0.18, 1.9)];
/// Swirls travel more slowly than the air, so that flakes pass through them.
const SWIRL_DRIFT: f32 = 0.6;

/// How far the swirls have travelled. Kept in cycles and wrapped, so time costs no precision.
#[derive(Default)]
pub(crate) struct Swirls {
    phases: [f64; 4],
}

impl Swirls {
    pub fn advance(&mut self, wind: &Wind, seconds: f32) {
        for (index, phase) in self.phases.iter_mut().enumerate() {
            let carried = f64::from(wave_vector(wind, index).dot(wind.steady) * SWIRL_DRIFT);
            *phase = (*phase + (WAVES[index].2 - carried) * f64::from(seconds)).rem_euclid(1.0);
        }
    }

    /// The field at `clock` seconds.
    pub fn field(&self, wind: &Wind, forces: &[Force], clock: f64) -> WindField {
        let gust: f64 = GUSTS.iter().map(|(share, period)| share * (TAU * clock / period).sin()).sum();
        let mut field = WindField {
            uniform_flow: wind.steady + wind.steady.normalize_or(Vec2::X) * wind.gusts * gust as f32,
            force_count: forces.len() as u32,
            ..Default::default()
        };
        for (index, phase) in self.phases.into_iter().enumerate() {
            let wave = wave_vector(wind, index);
            // Four waves of this height have `turbulence` as their root mean square speed.
            let swirl = wave.normalize().perp() * wind.turbulence * 0.685;
            (field.wave_x[index], field.wave_y[index]) = wave.into();
            (field.swirl_x[index], field.swirl_y[index]) = swirl.into();
            field.phase[index] = phase as f32;
        }
        for (slot, &Force { center, radius, push, pull, spin }) in field.forces.iter_mut().zip(forces) {
            *slot = FieldForce { center, push, inverse_radius: radius.recip(), pull, spin, padding: 0.0 };
        }
        field
    }
}

/// In cycles a pixel.
fn wave_vector(wind: &Wind, index: usize) -> Vec2 {
    let (angle, length, _) = WAVES[index];
    Vec2::from_angle(angle) / (length * wind.swirl_size)
}
