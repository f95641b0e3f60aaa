// The shape of a flake. Quads and splatting both use it, which is why their pictures agree.
//
// A flake's coverage adds up to its area wherever it lies between pixels, so it does not shimmer
// as it moves. A disc with a sloping edge does that well from three pixels wide. Below that only
// a square does, and at that size no one can tell the two apart.

// How a run of flakes is drawn.
struct Canvas {
    view: View,
    // Premultiplied.
    color: vec4f,
    softness: f32,
    // The width of the density buffer, when splatting.
    blocks_across: u32,
    padding: vec2u,
}

// All lengths are in the target's pixels.
struct Disc {
    // Where the disc's coverage reaches zero, and how fast it rises inside.
    radius: f32,
    slope: f32,
    // The same for the square, whose slope is 1.
    half_side: f32,
    disc_opacity: f32,
    square_opacity: f32,
    // How far from the centre any coverage lies, along either axis.
    reach: f32,
}

const PI = 3.14159265;

fn disc(diameter: f32, opacity: f32, softness: f32) -> Disc {
    let radius = 0.5 * diameter;
    let edge = max(1.0, 1.5 * softness * radius);
    // A sloping edge adds area, so the disc shrinks to make up for it.
    let outer = sqrt(max(radius * radius - edge * edge / 12.0, 0.0)) + 0.5 * edge;

    // A flake narrower than a pixel fades instead of shrinking.
    let area = PI * radius * radius;
    let half_side = 0.5 * sqrt(max(area, 1.0)) + 0.5;

    let roundness = saturate(diameter - 2.0);
    let square_opacity = opacity * (1.0 - roundness) * min(area, 1.0);
    let reach = select(half_side, max(outer, half_side), roundness > 0.0);
    return Disc(outer, 1.0 / edge, half_side, opacity * roundness, square_opacity, reach);
}

// The opacity of four pixels whose centres lie `x` and `y` from the flake's.
fn disc_alpha(shape: Disc, x: vec4f, y: vec4f) -> vec4f {
    let round = saturate((shape.radius - sqrt(x * x + y * y)) * shape.slope);
    let square = saturate(shape.half_side - abs(x)) * saturate(shape.half_side - abs(y));
    return round * shape.disc_opacity + square * shape.square_opacity;
}
