//! Whether a kernel would be faster than quads. Every threshold is here, and was measured on the software
//! rasteriser of `docs/performance.md`.

use glam::Vec2;

use super::params::BIN;
use crate::Rect;
use crate::render::DrawContext;
use crate::sprite::{Instance, direction};

/// Anything wider, in pixels, is always a quad: one thread would fill it alone, where a rasteriser uses many.
pub(super) const MAX_DISC_WIDTH: f32 = 32.0;
pub(super) const MAX_ADDITIVE_SIDE: f32 = 12.0;
/// What splatting saves on one disc or sprite, in units of what a layer costs for one pixel of the target.
/// Its own pixels cost about the same either way.
const SAVED_PER_DISC: f32 = 160.0;
const SAVED_PER_ADDITIVE_SPRITE: f32 = 100.0;

/// Fewer sprites are never tiled: a GPU's own rasteriser is at its best on a few large ones.
const LEAST_TILED_SPRITES: usize = 256;
const SAMPLES: usize = 128;

// In nanoseconds.
const QUAD_PER_SPRITE: f32 = 1000.0;
const QUAD_PER_HIDDEN_SPRITE: f32 = 100.0;
const QUAD_PER_PIXEL: f32 = 3.6;
const TILED_PER_SPRITE: f32 = 200.0;
const TILED_PER_SPRITE_AND_BIN: f32 = 0.1;
const TILED_PER_PIXEL: f32 = 2.0;
/// For each pixel of the target: to write a layer, and to resolve it if it is not copied directly.
const WRITE_LAYER: f32 = 3.0;
const RESOLVE_LAYER: f32 = 4.5;

pub(super) fn density_pays(ctx: &DrawContext<'_>, discs: u64) -> bool {
    // A clip does not make their layer smaller.
    discs as f32 * SAVED_PER_DISC > ctx.camera.scissor.size.as_vec2().element_product()
}

pub(super) fn additive_pays(ctx: &DrawContext<'_>, sprites: usize) -> bool {
    (1.0..sprites as f32 * SAVED_PER_ADDITIVE_SPRITE).contains(&ctx.scissor.size.as_vec2().element_product())
}

/// If tiling pays, judged from a sample of the sprites: about how many times one of them touches a bin.
pub(super) fn bin_touches_if_tiling_pays(
    ctx: &DrawContext<'_>,
    sprites: &[Instance],
    is_copied: bool,
) -> Option<f32> {
    if sprites.len() < LEAST_TILED_SPRITES {
        return None;
    }
    let (view, screen, zoom) = (ctx.camera.view, ctx.scissor.rect(), ctx.zoom());
    let (mut saving, mut touches) = (0.0, 0.0);
    for sample in 0..SAMPLES {
        // Steps of the golden ratio keep to no pattern that a grid of sprites might have.
        let sprite = &sprites[((sample as f64 * 0.618_033_988_75).fract() * sprites.len() as f64) as usize];
        let corners = Rect { min: Vec2::ZERO, size: sprite.size }.corners();
        let bounds = Rect::around(
            corners.map(|corner| view.to_pixels(sprite.corner + direction(sprite.turn).rotate(corner))),
        );
        let seen = bounds.max().min(screen.max()) - bounds.min.max(screen.min);
        if !(seen.cmpgt(Vec2::ZERO).all() && bounds.size.is_finite()) {
            saving += QUAD_PER_HIDDEN_SPRITE;
            continue;
        }
        let filled = (sprite.size * zoom).element_product().abs() * (seen / bounds.size).element_product();
        // Tiling works in whole blocks, all over the upright rectangle around the sprite.
        saving +=
            QUAD_PER_SPRITE + QUAD_PER_PIXEL * filled - TILED_PER_PIXEL * (seen + 3.0).element_product();
        touches += (seen / BIN as f32 + 1.0).element_product();
    }
    let (count, pixels) = (sprites.len() as f32, screen.size.element_product());
    let overhead = TILED_PER_SPRITE + TILED_PER_SPRITE_AND_BIN * pixels / (BIN * BIN) as f32;
    let layer = (WRITE_LAYER + if is_copied { 0.0 } else { RESOLVE_LAYER }) * pixels;
    (count * (saving / SAMPLES as f32 - overhead) > layer).then_some(count * touches / SAMPLES as f32)
}
