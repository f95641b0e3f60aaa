// Draws the layer of the tiled or the additive kernel over the target, as one quad.

import package::common::color::to_target;
import package::common::view::{quad_corner, to_clip};
import package::raster::sprite_run::{BIN, params};

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@group(1) @binding(0) var layer: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32) -> VertexOutput {
    let pixel = quad_corner(vertex) * vec2f(params.size);
    return VertexOutput(to_clip(params.view, vec2f(params.corner) + pixel), pixel / vec2f(params.bins * BIN));
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    return to_target(textureSampleLevel(layer, nearest, in.uv, 0.0));
}
