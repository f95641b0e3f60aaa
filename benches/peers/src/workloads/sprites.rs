//! `sprites`: ellipses that bounce off the screen's edges.

use std::f32::consts::PI;

use bytemuck::{Pod, Zeroable};
use clap::{Args, ValueEnum};
use glam::{UVec2, Vec2, vec2};
use image::{Rgba, RgbaImage};

use super::{SCREEN, SEED, parse_size};

/// In pixels and radians a tick.
const TOP_SPEED: f32 = 2.0;
const TOP_SPIN: f32 = 0.05;

#[derive(Args, Clone, Copy)]
pub struct Sprites {
    #[arg(long)]
    pub sprites: u32,
    #[arg(long, value_parser = parse_size, default_value = "24x32")]
    pub sprite_size: UVec2,
    #[arg(long)]
    pub rotate: bool,
    #[arg(long, default_value_t = 1.0)]
    pub alpha: f32,
    #[arg(long)]
    pub sort: Option<SortBy>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SortBy {
    Y,
}

/// `love/sprites.lua` reads these as they lie in memory.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Mover {
    /// Of the sprite's middle.
    pub position: Vec2,
    velocity: Vec2,
    /// Clockwise.
    pub angle: f32,
    spin: f32,
}

impl Sprites {
    /// The corners of where a sprite's middle can be while all of it is on screen.
    pub fn field(&self) -> [Vec2; 2] {
        let margin = self.sprite_size.as_vec2() / 2.0;
        [margin, SCREEN.as_vec2() - margin]
    }

    /// In drawing order, unless they are sorted.
    pub fn scatter(&self) -> Vec<Mover> {
        let [min, max] = self.field();
        let mut random = fastrand::Rng::with_seed(SEED);
        let mut signed = || 2.0 * vec2(random.f32(), random.f32()) - 1.0;
        let mover = |_| {
            let position = min.midpoint(max) + signed() * (max - min) / 2.0;
            let velocity = signed() * TOP_SPEED;
            let [angle, spin] = (signed() * vec2(PI, TOP_SPIN) * f32::from(self.rotate)).into();
            Mover { position, velocity, angle, spin }
        };
        (0..self.sprites).map(mover).collect()
    }

    pub(super) fn ellipse(&self) -> RgbaImage {
        RgbaImage::from_fn(self.sprite_size.x, self.sprite_size.y, |x, y| {
            let across = (vec2(x as f32, y as f32) + 0.5) / self.sprite_size.as_vec2();
            let inside = across.distance(Vec2::splat(0.5)) <= 0.5;
            Rgba([(255.0 * across.x) as u8, (255.0 * across.y) as u8, 200, if inside { 255 } else { 0 }])
        })
    }
}

impl Mover {
    #[inline]
    pub fn step(&mut self, [min, max]: [Vec2; 2]) {
        let next = self.position + self.velocity;
        self.position = next.clamp(min, max);
        self.velocity = Vec2::select(next.cmpeq(self.position), self.velocity, -self.velocity);
        self.angle += self.spin;
    }
}
