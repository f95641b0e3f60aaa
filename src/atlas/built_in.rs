//! The pictures that every atlas starts with.
//!
//! They have fixed places in one entry, so text, rectangles and particles need no handle and no GPU.

use std::sync::LazyLock;

use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage, imageops};

use super::Picture;

const FONT_SIZE: UVec2 = uvec2(128, 168);
pub(crate) const FONT: Picture = Picture::new(UVec2::ZERO, FONT_SIZE);

impl Picture {
    /// One white pixel, which every atlas has. Stretched and tinted, it is any rectangle.
    pub const WHITE: Self = Self::new(uvec2(FONT_SIZE.x, 0), UVec2::ONE);
}

/// `assets/particles.png`, beside those two.
const PARTICLES: UVec2 = uvec2(FONT_SIZE.x + 1, 0);
const PARTICLES_SIZE: UVec2 = uvec2(256, 128);

/// A picture for particles.
#[derive(Clone, Copy)]
pub(crate) struct ParticleArt {
    pub picture: Picture,
    pub frames: UVec2,
    /// Whether it has smaller copies to its left, as `shaders/effects/build_instances.wesl` expects.
    pub has_levels: bool,
    /// Whether much of it may be translucent.
    pub is_soft: bool,
}

impl ParticleArt {
    pub fn plain(picture: Picture) -> Self {
        Self { picture, frames: UVec2::ONE, has_levels: false, is_soft: true }
    }
}

/// The names that [`particle`] knows, for messages.
pub(crate) const PARTICLE_NAMES: &str = "dot, glow, square, puff or leaf";

pub(crate) fn particle(name: &str) -> Option<ParticleArt> {
    let part = |x, y, size| ParticleArt::plain(Picture::new(PARTICLES + uvec2(x, y), size));
    let levels = |x: u32, y| ParticleArt { has_levels: true, ..part(x + 64, y, UVec2::splat(64)) };
    Some(match name {
        "square" => ParticleArt { is_soft: false, ..ParticleArt::plain(Picture::WHITE) },
        "dot" => ParticleArt { is_soft: false, ..levels(0, 0) },
        "glow" => levels(128, 0),
        "puff" => levels(0, 64),
        "leaf" => ParticleArt { frames: uvec2(8, 1), ..part(128, 64, uvec2(128, 16)) },
        _ => return None,
    })
}

fn decode(png: &[u8]) -> RgbaImage {
    image::load_from_memory(png).expect("the embedded art is a PNG").into_rgba8()
}

pub(crate) static FONT_IMAGE: LazyLock<RgbaImage> =
    LazyLock::new(|| decode(include_bytes!("../../assets/font.png")));

/// All of them in one image.
pub(super) fn image() -> RgbaImage {
    let mut all = RgbaImage::from_pixel(PARTICLES.x + PARTICLES_SIZE.x, FONT_SIZE.y, Rgba([255; 4]));
    imageops::replace(&mut all, &*FONT_IMAGE, 0, 0);
    imageops::replace(&mut all, &decode(include_bytes!("../../assets/particles.png")), PARTICLES.x.into(), 0);
    all
}
