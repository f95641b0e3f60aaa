// Fragment stages for sprites that blend neighbouring texels.
//
// They load the four texels themselves. A sampler could not keep to the sprite's own picture, and
// the atlas is premultiplied, so clear texels add no colour.

// `width` is how many texels one fades into the next over.
fn blended_color(in: Varyings, texel: vec2f, width: vec2f) -> vec4f {
    let place = texel - TIE_BREAK - 0.5;
    let weight = saturate((fract(place) - 0.5) / width + 0.5);
    let top = mix(texel_color(in, floor(place)), texel_color(in, floor(place) + vec2f(1, 0)), weight.x);
    let bottom = mix(texel_color(in, floor(place) + vec2f(0, 1)), texel_color(in, floor(place) + 1.0), weight.x);
    return mix(top, bottom, weight.y);
}

// One pixel of the target, in texels.
fn sharp_width(in: Varyings) -> vec2f {
    return clamp(fwidth(in.texel), vec2f(1e-5), vec2f(1.0));
}

@fragment
fn shade_linear(in: Varyings) -> @location(0) vec4f {
    return to_target(blended_color(in, in.texel, vec2f(1.0)) * in.tint);
}

@fragment
fn shade_sharp(in: Varyings) -> @location(0) vec4f {
    return to_target(blended_color(in, in.texel, sharp_width(in)) * in.tint);
}
