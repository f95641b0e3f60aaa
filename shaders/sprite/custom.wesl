// Fragment stages that hand each pixel to a user's `fn shade(pixel: Pixel) -> vec4f`.

import package::common::color::to_target;
import package::common::view::TIE_BREAK;
import package::sprite::filters::{bilinear_color, sharp_width};
import package::sprite::sprite::{VertexOutput, texel_color};

struct Pixel {
    // The picture's colour here, times the tint. Like all colours, it is premultiplied.
    color: vec4f,
    tint: vec4f,
    // From (0, 0) at the picture's top-left corner to (1, 1) at its bottom-right.
    uv: vec2f,
    // The picture's size in its own pixels.
    size: vec2f,
    world: vec2f,
    // In the target's pixels.
    screen: vec2f,
}

@group(2) @binding(0) var<uniform> params: array<vec4f, 4>;

// A stand-in, which `build.rs` removes. `Shaders::add` supplies the user's function.
fn shade(pixel: Pixel) -> vec4f {
    return pixel.color;
}

// Kept here so that `picture_at` needs no argument but `uv`.
var<private> current: VertexOutput;
var<private> fade_width: vec2f;

// The sprite's picture at any `uv`, through its filter. It is clamped at the edges.
fn picture_at(uv: vec2f) -> vec4f {
    return filtered(uv * vec2f(current.texels.zw) + TIE_BREAK);
}

fn filtered(texel: vec2f) -> vec4f {
    if fade_width.x == 0.0 {
        return texel_color(current, texel);
    }
    return bilinear_color(current, texel, fade_width);
}

fn call_user(in: VertexOutput, width: vec2f) -> vec4f {
    current = in;
    fade_width = width;
    let size = vec2f(in.texels.zw);
    let uv = (in.texel - TIE_BREAK) / size;
    return to_target(shade(Pixel(filtered(in.texel) * in.tint, in.tint, uv, size, in.world, in.clip.xy)));
}

@fragment
fn fs_custom_nearest(in: VertexOutput) -> @location(0) vec4f {
    return call_user(in, vec2f(0.0));
}

@fragment
fn fs_custom_linear(in: VertexOutput) -> @location(0) vec4f {
    return call_user(in, vec2f(1.0));
}

@fragment
fn fs_custom_sharp(in: VertexOutput) -> @location(0) vec4f {
    return call_user(in, sharp_width(in));
}
