//! A GPU 2D particle and sprite renderer on wgpu.

mod animation;
#[cfg(feature = "app")]
pub mod app;
mod atlas;
mod camera;
mod color;
mod error;
mod frame;
mod gpu;
mod particles;
mod rect;
mod renderer;
mod sprite;
#[cfg(test)]
mod testing;
mod text;

pub use {glam, image, wgpu};

pub use crate::animation::Clip;
pub use crate::atlas::{Atlas, Grid, Picture, Sheet};
pub use crate::camera::{Camera, Scaling};
pub use crate::color::Color;
pub use crate::error::{Error, Result};
pub use crate::frame::Frame;
pub use crate::gpu::Target;
pub use crate::particles::{
    Between, Cover, CoverId, DrawPath, Force, MAX_FLAKE_SIZE, MAX_FLAKES, MAX_FORCES, MAX_PROBES, MAX_SPEED,
    MAX_TERRAIN_PIXELS, Obstacle, Particles, Report, Settling, Snow, SnowArea, SnowId, Terrain, Viewpoint,
    Wind,
};
pub use crate::rect::Rect;
pub use crate::renderer::{Renderer, Stats};
pub use crate::sprite::Sprite;
pub use crate::text::Text;
