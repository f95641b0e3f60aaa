// Draws the density buffer over the target: one blend a pixel, however many flakes there are.
//
// It reads a copy of the buffer in a texture, which is quicker than reading the buffer itself.
// One texel is one row of a block: a low and a high byte for each of two pixels.

import package::common::color::to_target;
import package::common::view::{quad_corner, to_clip};
import package::raster::density::disc::DiscParams;
import package::raster::density::encoding::alpha_of;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // In blocks. Not taken from `clip`, which would be off inside a caller's viewport.
    @location(0) block: vec2f,
    // Passed along because software rasterisers read a varying faster than a uniform.
    @location(1) @interpolate(flat, either) block_size: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@group(0) @binding(0) var<uniform> params: DiscParams;
@group(1) @binding(0) var density: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let pixel = quad_corner(vertex) * params.view.target_size;
    // The colour's own opacity went into the density.
    let color = to_target(params.color) / max(params.color.a, 1e-5);
    return VertexOutput(to_clip(params.view, pixel), 0.5 * pixel, 1.0 / vec2f(params.blocks), color);
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    let within = fract(in.block);
    let row = textureSample(density, nearest, vec2f(floor(in.block.x) + within.y, in.block.y) * in.block_size);
    let bytes = select(row.xy, row.zw, within.x > 0.5);
    return in.color * alpha_of(dot(bytes, vec2f(255.0, 255.0 * 256.0)));
}
