//! The one number of a scene that `stress` and `bench --counts` vary.

use snowdrift::glam::UVec2;
use snowdrift::{DrawPath, MAX_EFFECT_PARTICLES, MAX_FLAKES};

use super::Options;
use crate::parse::{MAX_SIDE, MAX_SPRITES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Flakes,
    Sprites,
    Npcs,
    Particles,
    /// The particles of effects that set their own rates, which a census has to count.
    Living,
    /// Of a square map.
    Cells,
}

impl Counted {
    pub fn name(self) -> &'static str {
        match self {
            Self::Flakes => "flakes",
            Self::Sprites => "sprites",
            Self::Npcs => "NPCs",
            Self::Particles | Self::Living => "particles",
            Self::Cells => "cells",
        }
    }

    /// The flag that sets it.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Npcs => "npcs",
            Self::Cells => "map-size",
            _ => self.name(),
        }
    }

    pub fn most(self) -> u32 {
        match self {
            Self::Flakes => MAX_FLAKES,
            Self::Sprites | Self::Npcs => MAX_SPRITES,
            Self::Particles | Self::Living => MAX_EFFECT_PARTICLES,
            Self::Cells => MAX_SIDE * MAX_SIDE,
        }
    }

    /// The most GPU memory that one takes. Sprites' buffers double, and composing takes as much again.
    pub fn gpu_bytes(self, options: &Options) -> f64 {
        match self {
            // Wide flakes are quads on any path, and softness widens them.
            Self::Flakes if options.path == DrawPath::Quads || options.flake_size > Some(20.0) => 20.0,
            Self::Flakes => 8.0,
            Self::Sprites | Self::Npcs | Self::Particles | Self::Living => 200.0,
            Self::Cells => 0.0,
        }
    }
}

impl Options {
    pub fn count(&self, counted: Counted) -> u32 {
        match counted {
            Counted::Flakes => self.flakes,
            Counted::Sprites => self.sprites.sprites,
            Counted::Npcs => self.npcs,
            Counted::Particles | Counted::Living => self.particles,
            Counted::Cells => self.map_size.element_product(),
        }
    }

    pub fn set_count(&mut self, counted: Counted, count: u32) {
        match counted {
            Counted::Flakes => self.flakes = count,
            Counted::Sprites => self.sprites.sprites = count,
            Counted::Npcs => self.npcs = count,
            Counted::Particles => self.particles = count,
            Counted::Living => {
                self.density *= f64::from(count) / f64::from(self.particles.max(1));
                self.particles = count;
            }
            Counted::Cells => self.map_size = UVec2::splat(count.isqrt().max(1)),
        }
    }
}
