// For a direct copy: turns the sums of `splat.wesl` into the target's pixels in place, four to a thread.

import package::raster::sprite_run::{BIN, SpriteRunParams, params};

@group(2) @binding(1) var<storage, read_write> layer: array<vec4u>;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let run = params;
    let index = id.y * run.bins.x * (BIN * BIN / 4u) + id.x;
    let sums = layer[index];
    let red = channel_of(run, sums, 0u);
    let blue = channel_of(run, sums, 2u);
    let swaps = run.is_bgra != 0u;
    layer[index] = select(red, blue, swaps) | (channel_of(run, sums, 1u) << vec4u(8u)) | (select(blue, red, swaps) << vec4u(16u))
        | vec4u(run.background & 0xff000000u);
}

fn channel_of(run: SpriteRunParams, sums: vec4u, channel: u32) -> vec4u {
    return min(((sums >> vec4u(10u * channel)) & vec4u(1023u)) + ((run.background >> (8u * channel)) & 255u), vec4u(255u));
}
