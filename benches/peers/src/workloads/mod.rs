//! The workloads, free of any renderer. Their flags and data are those of Snowdrift's scenes of the
//! same names, and the race's picture check notices if the two drift apart.
//!
//! Lengths are in pixels from the screen's top left corner, with y down.

pub mod effects;
pub mod snow;
pub mod sprites;
pub mod tiles;

use anyhow::{Context, Result};
use clap::Subcommand;
use glam::{UVec2, uvec2};
use image::RgbaImage;

pub const SCREEN: UVec2 = uvec2(1920, 1080);
pub const TICKS_PER_SECOND: u32 = 60;
/// Snowdrift's default.
const SEED: u64 = 0;

#[derive(Clone, Copy, Subcommand)]
pub enum Workload {
    /// White discs that fall in the wind
    Snow(snow::Snow),
    /// Ellipses that the CPU moves and submits in every frame
    Sprites(sprites::Sprites),
    /// A map in three layers that scrolls, animates and is edited
    Tiles(tiles::Tiles),
    /// Glowing particles from a hundred emitters
    Effects(effects::Effects),
}

impl Workload {
    /// The one texture that it draws with, in straight alpha.
    pub fn texture(&self) -> Result<RgbaImage> {
        let decode = |png: &[u8]| Ok(image::load_from_memory(png)?.into_rgba8());
        match self {
            Self::Snow(snow) => Ok(snow.disc()),
            Self::Sprites(sprites) => Ok(sprites.ellipse()),
            Self::Tiles(_) => decode(include_bytes!("../../../../assets/ground.png")),
            Self::Effects(_) => decode(include_bytes!("../../../../assets/glow.png")),
        }
    }

    /// Particles are filtered linearly and placed by each renderer's own random numbers. The rest
    /// is unfiltered and the same everywhere.
    pub fn is_particles(&self) -> bool {
        matches!(self, Self::Snow(_) | Self::Effects(_))
    }
}

/// The cells of a grid, row by row.
pub fn grid(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}

fn parse_size(text: &str) -> Result<UVec2> {
    let (width, height) = text.split_once('x').context("write it as WxH")?;
    Ok(uvec2(width.parse()?, height.parse()?))
}
