//! `sprites`, through macroquad's automatic batching.

use macroquad::prelude::*;
use peers::workloads::sprites::Sprites;

pub fn scene(options: Sprites, texture: Texture2D) -> impl FnMut() {
    let (mut movers, field) = (options.scatter(), options.field());
    let mut order = Vec::from_iter(0..movers.len());
    let half_size = options.sprite_size.as_vec2() / 2.0;
    let tint = WHITE.with_alpha(options.alpha);
    let mut keys = Vec::new();
    move || {
        movers.iter_mut().for_each(|mover| mover.step(field));
        if options.sort.is_some() {
            // Positive floats are in the order of their bits, and plain integers sort fastest.
            let key = |index: usize| u64::from(movers[index].position.y.to_bits()) << 32 | index as u64;
            keys.extend((0..movers.len()).map(key));
            keys.sort_unstable();
            order.clear();
            order.extend(keys.drain(..).map(|key| key as u32 as usize));
        }
        for mover in order.iter().map(|&index| &movers[index]) {
            let corner = mover.position - half_size;
            let params = DrawTextureParams { rotation: mover.angle, ..DrawTextureParams::default() };
            draw_texture_ex(&texture, corner.x, corner.y, tint, params);
        }
    }
}
