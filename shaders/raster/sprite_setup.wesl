// Sprite setup, like a rasteriser's triangle setup: what it takes to find a sprite's texel at any pixel.

import package::raster::sprite_run::{Footprint, SpriteRunParams, UPRIGHT, footprint_of};
import package::sprite::packed::{PackedInstance, unpack_texels};

@group(1) @binding(0) var atlas: texture_2d_array<f32>;

struct SpriteSetup {
    footprint: Footprint,
    // The change in texels for a pixel to the right, and for one down.
    per_x: vec2f,
    per_y: vec2f,
    texel_corner: vec2i,
    texel_size: vec2i,
    // How far outside the picture a pixel may be and still count.
    slack: vec2f,
    layer: u32,
    tint: vec4f,
}

fn setup_of(run: SpriteRunParams, instance: PackedInstance) -> SpriteSetup {
    let rest = instance.texels_layer_turn_tint;
    let footprint = footprint_of(run, instance.corner_and_size, rest.z >> 16u);
    let texels = vec4i(unpack_texels(instance));
    // The edges are at right angles, so a texel is a projection on each.
    let across = footprint.across * (f32(texels.z) / dot(footprint.across, footprint.across));
    let down = footprint.down * (f32(texels.w) / dot(footprint.down, footprint.down));
    // An upright sprite is just its rectangle. A turned one grows by 1/400 pixel, so that no crack opens.
    let is_upright = footprint.across.x * footprint.across.y == 0.0;
    let slack = select(vec2f(length(across), length(down)) / 400.0, vec2f(1e9), is_upright);
    let per_x = vec2f(across.x, select(down.x, 0.0, UPRIGHT));
    let per_y = vec2f(select(across.y, 0.0, UPRIGHT), down.y);
    return SpriteSetup(footprint, per_x, per_y, texels.xy, texels.zw, slack, rest.z & 0xffffu, unpack4x8unorm(rest.w));
}
