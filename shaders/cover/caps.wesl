// A fragment stage for sprites among which are snow caps: pictures of the snow on a roof or a
// tree, which show as far as the cover beneath them is deep.

import package::common::color::to_target;
import package::cover::draw_params::CoverDrawParams;
import package::sprite::sprite::{VertexOutput, texel_color};

// Set in the layer of an instance that is a cap.
const CAP = 0x8000u;

@group(2) @binding(0) var cover: texture_2d<f32>;
@group(2) @binding(1) var nearest: sampler;
@group(3) @binding(0) var<uniform> params: CoverDrawParams;

@fragment
fn fs_caps(in: VertexOutput) -> @location(0) vec4f {
    var sprite = in;
    sprite.layer &= ~CAP;
    let color = texel_color(sprite, in.texel);
    let depth = textureSample(cover, nearest, (in.world - params.world_origin) / params.cells).g;

    // A cap's alpha says how soon each pixel whitens, and its tint's how deep the snow gets.
    let showing = saturate((depth * in.tint.a * 1.2 - 1.06 + color.a) * 9.0) * step(0.002, color.a);
    let straight = color.rgb * in.tint.rgb / max(color.a * in.tint.a, 1e-5);
    return to_target(select(color * in.tint, vec4f(straight, 1.0) * showing, (in.layer & CAP) != 0u));
}
