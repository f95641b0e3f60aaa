//! `effects`: additive particles that are born and die steadily, leaving in every direction.

use clap::Args;
use glam::{UVec2, Vec2};

use super::{SCREEN, TICKS_PER_SECOND};

/// There is an emitter at the centre of each cell of this grid over the screen.
pub const EMITTERS: UVec2 = UVec2::splat(10);
pub const LIFE_SECONDS: f32 = 1.0;
/// The least and greatest speed at birth, in pixels a second.
pub const SPEED: [f32; 2] = [20.0, 90.0];
/// In pixels a second squared.
pub const GRAVITY: f32 = 30.0;
/// At birth and at death: #ffcc66 and #ff3319, in straight alpha.
pub const COLORS: [[f32; 4]; 2] = [[1.0, 0.8, 0.4, 0.6], [1.0, 0.2, 25.0 / 255.0, 0.0]];
/// Steps to make before the first frame, so that the first particles have died.
pub const PREWARM_TICKS: u32 = (LIFE_SECONDS * TICKS_PER_SECOND as f32) as u32 + 1;

#[derive(Args, Clone, Copy)]
pub struct Effects {
    #[arg(long)]
    pub particles: u32,
    #[arg(long)]
    pub particle_size: f32,
}

impl Effects {
    /// Of all emitters together.
    pub fn births_per_second(&self) -> f32 {
        self.particles as f32 / LIFE_SECONDS
    }

    /// Room for all that are alive, and for those born in a step before its dead are removed.
    pub fn capacity(&self) -> u32 {
        self.particles + self.particles / 20
    }
}

pub fn emitter_spacing() -> Vec2 {
    SCREEN.as_vec2() / EMITTERS.as_vec2()
}
