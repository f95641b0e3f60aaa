// The shape of a flake. Quads and splatting both use it, which is why their pictures agree.
//
// A flake's coverage adds up to its area wherever it lies between pixels, so it does not shimmer
// as it moves. A disc with a sloping edge does that well from three pixels wide. Below that only
// a square does, and at that size no one can tell the two apart.

import package::common::view::View;

// How a run of flakes is drawn.
struct DiscParams {
    view: View,
    // Premultiplied.
    color: vec4f,
    // The size of the density buffer, when splatting.
    blocks: vec2u,
    softness: f32,
    // For a direct copy: the clear colour.
    background: u32,
}

// All lengths are in the target's pixels.
struct Disc {
    // The disc's opacity is `peak − falloff × distance²`, kept between 0 and `disc_opacity`.
    peak: f32,
    falloff: f32,
    disc_opacity: f32,
    // The square's coverage ends this far from the centre, and rises by 1 a pixel inside.
    half_side: f32,
    square_opacity: f32,
    // How far from the centre any coverage lies, along either axis.
    reach: f32,
}

const PI = 3.14159265;

fn disc(diameter: f32, opacity: f32, softness: f32) -> Disc {
    let radius = 0.5 * diameter;
    let area = PI * radius * radius;
    let roundness = saturate(diameter - 2.0);

    // The edge slopes from radius² − band to radius² + band, which leaves the area as it is.
    let band = max(radius, 0.5) * max(1.0, softness * radius);
    let outer_squared = radius * radius + band;
    let falloff = opacity * roundness / (2.0 * band);

    // A flake narrower than a pixel fades instead of shrinking.
    let half_side = 0.5 * sqrt(max(area, 1.0)) + 0.5;
    let square_opacity = opacity * (1.0 - roundness) * min(area, 1.0);

    let reach = select(half_side, max(sqrt(outer_squared), half_side), roundness > 0.0);
    return Disc(outer_squared * falloff, falloff, opacity * roundness, half_side, square_opacity, reach);
}

// The opacity of four pixels whose centres lie `x` and `y` from the flake's.
fn disc_alpha(shape: Disc, x: vec4f, y: vec4f) -> vec4f {
    let round = clamp(shape.peak - shape.falloff * (x * x + y * y), vec4f(0.0), vec4f(shape.disc_opacity));
    let square = saturate(shape.half_side - abs(x)) * (saturate(shape.half_side - abs(y)) * shape.square_opacity);
    return round + square;
}
