// The density buffer that flakes are splatted into.
//
// Blending flakes of one colour lets through (1 − a₁)(1 − a₂)… of the background, in any order.
// Taking −log2 turns that product into a sum, which atomics can add up.
//
// A pixel has 16 bits. A block of 2×2 pixels is 8 bytes: top left, top right, bottom left,
// bottom right.

// Density that halves the light which gets through.
const DENSITY_PER_STOP = 256.0;

fn density_of(alpha: vec4f) -> vec4u {
    // The floor keeps an opaque flake finite, and is too dark to show.
    let clear = max(1.0 - alpha, vec4f(1.0 / 1024.0));
    return vec4u(vec4i(0.5 - DENSITY_PER_STOP * log2(clear)));
}

fn alpha_of(density: u32) -> f32 {
    return 1.0 - exp2(f32(i32(density)) / -DENSITY_PER_STOP);
}
