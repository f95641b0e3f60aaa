// The plain way to draw snow: one instanced quad for each flake.

import package::common::color::{MULTISAMPLED, to_target};
import package::common::view::{quad_corner, to_clip, to_pixels};
import package::raster::density::disc::{Disc, DiscParams, disc, disc_alpha};

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // From the flake's centre, in pixels.
    @location(0) offset: vec2f,
    // The fields of its `Disc`, in their order.
    @location(1) @interpolate(flat, either) round_part: vec3f,
    @location(2) @interpolate(flat, either) square_part: vec2f,
    // Passed along because software rasterisers read a varying faster than a uniform.
    @location(3) @interpolate(flat, either) color: vec4f,
}

@group(0) @binding(0) var<uniform> params: DiscParams;

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32, @location(0) position: vec2f, @location(1) look: vec2f) -> VertexOutput {
    return flake_vertex(params, vertex, position, look);
}

// `look` is the flake's diameter and opacity.
fn flake_vertex(draw: DiscParams, vertex: u32, position: vec2f, look: vec2f) -> VertexOutput {
    let view = draw.view;
    let shape = disc(look.x * length(view.axis), look.y, draw.softness);
    // The fragment shader smooths the edge. A quad that covered only some samples of a pixel would dim it again.
    let reach = shape.reach + select(0.0, 0.5, MULTISAMPLED);
    // Moved out to sixteenths of a pixel, which every rasteriser keeps as they are. The offsets then stay true.
    let center = to_pixels(view, position);
    let side = 2.0 * quad_corner(vertex) - 1.0;
    let corner = side * ceil(16.0 * (side * center + reach)) / 16.0;
    let clip = to_clip(view, corner);
    let round_part = vec3f(shape.peak, shape.falloff, shape.disc_opacity);
    return VertexOutput(clip, corner - center, round_part, vec2f(shape.half_side, shape.square_opacity), to_target(draw.color));
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    let shape = Disc(in.round_part.x, in.round_part.y, in.round_part.z, in.square_part.x, in.square_part.y, 0.0);
    return in.color * disc_alpha(shape, vec4f(in.offset.x), vec4f(in.offset.y)).x;
}
