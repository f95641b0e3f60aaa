// For a direct copy: starts the layer as the background, four pixels to a thread.

import package::raster::sprite_run::{BIN, params};

@group(2) @binding(1) var<storage, read_write> layer: array<vec4u>;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let background = unpack4x8unorm(params.background);
    layer[id.y * params.bins.x * (BIN * BIN / 4u) + id.x] = vec4u(pack4x8unorm(select(background, background.bgra, params.is_bgra != 0u)));
}
