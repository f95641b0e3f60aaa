// For a direct copy: blends the density buffer over the clear colour, into the target's pixels. A thread has
// two blocks: four pixels in each of two rows.

import package::raster::density::disc::DiscParams;
import package::raster::density::encoding::alpha_of;

@group(0) @binding(0) var<uniform> params: DiscParams;
@group(1) @binding(0) var<storage, read_write> density: array<vec4u>;
@group(2) @binding(0) var<storage, read_write> pixels: array<vec4u>;

@compute @workgroup_size(16, 16)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let across = params.blocks.x / 2u;
    // Spare threads do the last row again.
    let row = min(id.y, params.blocks.y - 1u);
    let words = density[row * across + id.x];
    pixels[2u * row * across + id.x] = row_of(words.xxzz);
    pixels[(2u * row + 1u) * across + id.x] = row_of(words.yyww);
}

fn row_of(words: vec4u) -> vec4u {
    let amounts = vec4f(vec4i((words >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu)));
    let alpha = vec4f(alpha_of(amounts.x), alpha_of(amounts.y), alpha_of(amounts.z), alpha_of(amounts.w));
    let behind = 255.0 * unpack4x8unorm(params.background);
    // The colour's own opacity went into the density.
    let change = 255.0 * params.color / max(params.color.a, 1e-5) - behind;
    return levels(behind.x + change.x * alpha) | (levels(behind.y + change.y * alpha) << vec4u(8u))
        | (levels(behind.z + change.z * alpha) << vec4u(16u)) | (levels(behind.w + change.w * alpha) << vec4u(24u));
}

fn levels(values: vec4f) -> vec4u {
    return vec4u(vec4i(values + 0.5));
}
