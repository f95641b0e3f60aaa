// Fragment stages for sprites with a smooth filter.
//
// They load the four texels themselves. A sampler could not keep to the sprite's own picture, and
// the atlas is premultiplied, so clear texels add no colour.

import package::common::color::to_target;
import package::common::view::TIE_BREAK;
import package::sprite::sprite::{VertexOutput, texel_color};

// `width` is the length of the fade between two texels, in texels: 1 is plain bilinear filtering.
fn bilinear_color(in: VertexOutput, texel: vec2f, width: vec2f) -> vec4f {
    let position = texel - TIE_BREAK - 0.5;
    let weight = saturate((fract(position) - 0.5) / width + 0.5);
    let top = mix(texel_color(in, floor(position)), texel_color(in, floor(position) + vec2f(1, 0)), weight.x);
    let bottom = mix(texel_color(in, floor(position) + vec2f(0, 1)), texel_color(in, floor(position) + 1.0), weight.x);
    return mix(top, bottom, weight.y);
}

// One pixel of the target, in texels.
fn sharp_width(in: VertexOutput) -> vec2f {
    return clamp(fwidth(in.texel), vec2f(1e-5), vec2f(1.0));
}

@fragment
fn fs_linear(in: VertexOutput) -> @location(0) vec4f {
    return to_target(bilinear_color(in, in.texel, vec2f(1.0)) * in.tint);
}

@fragment
fn fs_sharp(in: VertexOutput) -> @location(0) vec4f {
    return to_target(bilinear_color(in, in.texel, sharp_width(in)) * in.tint);
}
