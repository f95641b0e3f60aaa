// Draws a cover's picture, one instance for each block of cells. Blocks without snow are skipped.

import package::common::color::to_target;
import package::common::view::{TIE_BREAK, quad_corner, to_clip, to_pixels};
import package::cover::draw_params::CoverDrawParams;

const BLOCK: f32 = 32.0;

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) light: vec4f,
    @location(2) @interpolate(flat, either) shade: vec4f,
}

@group(0) @binding(0) var<uniform> params: CoverDrawParams;
@group(1) @binding(0) var cover: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32, @location(0) snowy: u32) -> VertexOutput {
    let across = u32(ceil(params.cells.x / BLOCK));
    let corner = vec2f(vec2u(block % across, block / across)) + quad_corner(vertex) * f32(snowy);
    let cell = min(corner * BLOCK, params.cells);
    let clip = to_clip(params.view, to_pixels(params.view, cell));
    return VertexOutput(clip, (cell + TIE_BREAK) / params.cells, params.light, params.shade);
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    let texel = textureSample(cover, nearest, in.uv);
    return to_target(mix(in.shade, in.light, texel.r) * texel.a);
}
