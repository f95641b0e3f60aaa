//! Whether composing a run would be faster than drawing it, judged from a sample of its sprites.

use glam::Vec2;

use super::job::BIN;
use crate::Rect;
use crate::sprite::{Instance, direction};
use crate::view::Place;

/// Fewer sprites are always quads: a GPU's own rasteriser is at its best on a few large ones.
const LEAST_SPRITES: usize = 256;
const SAMPLES: usize = 128;

// In nanoseconds, on the software rasteriser of `docs/performance.md`.
const QUAD_PER_SPRITE: f32 = 1000.0;
const QUAD_PER_HIDDEN_SPRITE: f32 = 100.0;
const QUAD_PER_PIXEL: f32 = 3.6;
const COMPOSE_PER_SPRITE: f32 = 200.0;
const COMPOSE_PER_MARK: f32 = 0.1;
const COMPOSE_PER_PIXEL: f32 = 2.0;
/// For each pixel of the target: to write the layer, and to draw it.
const WRITE_LAYER: f32 = 3.0;
const DRAW_LAYER: f32 = 4.5;

/// If composing pays, about how many times one of the sprites touches a bin.
pub(super) fn touches_if_it_pays(
    sprites: &[Instance],
    &Place { view, scissor, background, .. }: &Place,
) -> Option<f32> {
    if sprites.len() < LEAST_SPRITES {
        return None;
    }
    let (screen, zoom) = (scissor.rect(), view.axis.length());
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
        // Composing works in whole blocks, all over the upright rectangle around the sprite.
        saving +=
            QUAD_PER_SPRITE + QUAD_PER_PIXEL * filled - COMPOSE_PER_PIXEL * (seen + 3.0).element_product();
        touches += (seen / BIN as f32 + 1.0).element_product();
    }
    let (count, pixels) = (sprites.len() as f32, screen.size.element_product());
    let overhead = COMPOSE_PER_SPRITE + COMPOSE_PER_MARK * pixels / (BIN * BIN) as f32;
    let pays = count * (saving / SAMPLES as f32 - overhead)
        > (WRITE_LAYER + if background.is_some() { 0.0 } else { DRAW_LAYER }) * pixels;
    pays.then_some(count * touches / SAMPLES as f32)
}
