//! `tiles`. macroquad uploads even a `Mesh` anew in every frame, so chunks would only add the
//! cells that are off screen.

use macroquad::prelude::*;
use peers::workloads::tiles::{LAYERS, Map, TILE, Tiles};

pub fn scene(options: Tiles, sheet: Texture2D) -> impl FnMut() {
    let mut map = Map::new(options);
    let side = TILE as f32;
    move || {
        map.step();
        for layer in 0..LAYERS.len() {
            for cell in map.visible_squares(TILE) {
                let Some(tile) = map.tile(layer, cell) else { continue };
                let (from, to) = (tile.as_vec2() * side, (cell * TILE - map.view_corner()).as_vec2());
                let source = Some(Rect::new(from.x, from.y, side, side));
                draw_texture_ex(
                    &sheet,
                    to.x,
                    to.y,
                    WHITE,
                    DrawTextureParams { source, ..Default::default() },
                );
            }
        }
    }
}
