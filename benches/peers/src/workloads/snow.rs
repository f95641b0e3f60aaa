//! `snow`: equal white discs, spread evenly, which wrap round the screen as they fall.

use clap::Args;
use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage};

use super::grid;

/// The least and greatest speeds in pixels a second: a wind of 30, and each flake's own drift.
pub const SPEED_RIGHT: [f32; 2] = [24.0, 36.0];
pub const SPEED_DOWN: [f32; 2] = [60.0, 120.0];
const OPACITY: f32 = 0.8;

#[derive(Args, Clone, Copy)]
pub struct Snow {
    #[arg(long)]
    pub flakes: u32,
    #[arg(long)]
    pub flake_size: f32,
}

impl Snow {
    /// An anti-aliased edge reaches half a pixel beyond the disc.
    pub fn quad_size(&self) -> f32 {
        self.flake_size + 1.0
    }

    /// The quad's texture. Each texel holds how much of a pixel centred on it the disc covers.
    pub(super) fn disc(&self) -> RgbaImage {
        const TEXELS: u32 = 16;
        const SAMPLES: u32 = 16;
        let from_middle = |cell: UVec2, side: u32| (cell.as_vec2() + 0.5) / side as f32 - 0.5;
        RgbaImage::from_fn(TEXELS, TEXELS, |x, y| {
            let pixel = from_middle(uvec2(x, y), TEXELS) * self.quad_size();
            let inside = grid(UVec2::splat(SAMPLES))
                .filter(|&sample| (pixel + from_middle(sample, SAMPLES)).length() <= self.flake_size / 2.0);
            let coverage = inside.count() as f32 / (SAMPLES * SAMPLES) as f32;
            Rgba([255, 255, 255, (255.0 * OPACITY * coverage).round() as u8])
        })
    }
}
