// A run of sprites that the tiled or the additive kernel draws into a layer, and where each one lies in it.

import package::common::view::{View, axis_of, rotate, to_pixels};
import package::sprite::packed::PackedInstance;

// The side of a bin, in pixels. A layer is a whole number of bins wide and high.
const BIN = 64u;

// Set when neither the camera nor any sprite is turned, which lets the compiler share work between rows.
override UPRIGHT: bool = false;

struct SpriteRunParams {
    view: View,
    // The layer's rectangle on the target.
    corner: vec2i,
    size: vec2i,
    bins: vec2u,
    // The run, in `instances`.
    first: u32,
    count: u32,
    // For the tiled kernel: how many groups the buffer holds, how many threads bin each sprite, and how far
    // the fine pass goes in one block.
    groups: u32,
    threads_per_sprite: u32,
    fine_steps: i32,
    padding: u32,
    // For a direct copy: the clear colour, and the target's order of channels.
    background: u32,
    is_bgra: u32,
}

// Each entry point copies this once and passes the copy on: software Vulkan reads a uniform slowly in a loop.
@group(0) @binding(0) var<uniform> params: SpriteRunParams;
@group(2) @binding(0) var<storage, read> instances: array<PackedInstance>;

// Where a sprite lies, in pixels from `run.corner`.
struct Footprint {
    corner: vec2f,
    // The two edges that start there.
    across: vec2f,
    down: vec2f,
    // The pixels whose centres are in the rectangle around it: the first, and the one past the last.
    first: vec2i,
    end: vec2i,
}

fn footprint_of(run: SpriteRunParams, corner_and_size: vec4f, turn: u32) -> Footprint {
    let axis = select(axis_of(turn), vec2f(1.0, 0.0), UPRIGHT);
    let size = corner_and_size.zw;
    // Each corner as the vertex shader finds it, so that neighbours agree on the edge between them.
    let a = local_pixel(run, corner_and_size.xy);
    let b = local_pixel(run, corner_and_size.xy + size.x * axis);
    let c = local_pixel(run, corner_and_size.xy + size.y * vec2f(-axis.y, axis.x));
    let d = local_pixel(run, corner_and_size.xy + rotate(size, axis));
    let diagonal = vec4f(min(a, d), max(a, d));
    let bounds = select(vec4f(min(diagonal.xy, min(b, c)), max(diagonal.zw, max(b, c))), diagonal, UPRIGHT);
    // A rasteriser snaps corners to 256ths of a pixel, and gives a tie to the top and left edges.
    let pixels = vec4i(clamp(ceil(round(bounds * 256.0) / 256.0 - 0.5), vec4f(0.0), vec4f(run.size.xyxy)));
    // It also draws nothing that is not finite.
    let is_finite = all((bitcast<vec4u>(vec4f(a, d)) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
    return Footprint(a, b - a, c - a, pixels.xy, select(pixels.xy, pixels.zw, is_finite));
}

fn local_pixel(run: SpriteRunParams, world: vec2f) -> vec2f {
    var view = run.view;
    view.axis.y = select(view.axis.y, 0.0, UPRIGHT);
    return to_pixels(view, world) - vec2f(run.corner);
}
