//! The pictures that every atlas starts with.
//!
//! They have a fixed place, so text and rectangles need no handle and no GPU.

use std::sync::LazyLock;

use glam::{UVec2, uvec2};
use image::{Rgba, RgbaImage, imageops};

use super::Picture;

const FONT_SIZE: UVec2 = uvec2(128, 168);
pub(crate) const FONT: Picture = Picture::new(0, UVec2::ZERO, FONT_SIZE);
pub(super) const WHITE: Picture = Picture::new(0, uvec2(FONT_SIZE.x, 0), UVec2::ONE);

pub(crate) static FONT_IMAGE: LazyLock<RgbaImage> = LazyLock::new(|| {
    let png = include_bytes!("../../assets/font.png");
    image::load_from_memory(png).expect("the embedded font is a PNG").into_rgba8()
});

/// All of them in one image, which is packed first and so lands at (0, 0) of layer 0.
pub(super) fn image() -> RgbaImage {
    let mut all = RgbaImage::from_pixel(FONT_SIZE.x + 1, FONT_SIZE.y, Rgba([255; 4]));
    imageops::replace(&mut all, &*FONT_IMAGE, 0, 0);
    all
}
