// The format of the density buffer that flakes are splatted into.
//
// Blending flakes of one colour lets through (1 − a₁)(1 − a₂)… of the background, in any order.
// Taking −log2 turns that product into a sum, which atomics can add up.
//
// A pixel has 16 bits. A block of 2×2 pixels is 8 bytes: top left, top right, bottom left,
// bottom right.

// The density at which half of the background shows through.
const DENSITY_PER_STOP = 256.0;

// log2 to within 0.001, from the float's own exponent and a cubic. That is finer than the buffer,
// and the built-in costs a software rasteriser three times as much.
fn quick_log2(value: vec4f) -> vec4f {
    let rough = vec4f(bitcast<vec4i>(value) - bitcast<i32>(1.0f)) / 8388608.0;
    let mantissa = fract(rough);
    return rough + mantissa * (1.0 - mantissa) * (0.4228 - 0.1559 * mantissa);
}

fn density_of(alpha: vec4f) -> vec4u {
    // A thousandth always gets through. It is too little to show, and keeps opaque flakes finite.
    return vec4u(vec4i(0.5 - DENSITY_PER_STOP * quick_log2(1.0 - 0.999 * alpha)));
}

fn alpha_of(density: f32) -> f32 {
    return 1.0 - exp2(density / -DENSITY_PER_STOP);
}
