// One instance is one sprite. Its four vertices differ only in their index.

struct Instance {
    // Where the picture's top-left corner lies in the world.
    @location(0) corner: vec2f,
    // Negative to flip.
    @location(1) size: vec2f,
    // The picture's left, top, width and height in the atlas.
    @location(2) texels: vec4u,
    @location(3) layer_and_turn: vec2u,
    @location(4) tint: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    // From the picture's top-left corner.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) texels: vec4u,
    @location(2) @interpolate(flat, either) layer: u32,
    @location(3) @interpolate(flat, either) tint: vec4f,
    // For other fragment stages than the one below.
    @location(4) world: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;

@vertex
fn place(@builtin(vertex_index) vertex: u32, sprite: Instance) -> Varyings {
    let corner = quad_corner(vertex);
    let world = sprite.corner + rotate(corner * sprite.size, axis_of(sprite.layer_and_turn.y));

    let clip = to_clip(view, to_pixels(view, world));
    let texel = corner * vec2f(sprite.texels.zw) + TIE_BREAK;
    return Varyings(clip, texel, sprite.texels, sprite.layer_and_turn.x, sprite.tint, world);
}

fn texel_color(in: Varyings, place: vec2f) -> vec4f {
    // Kept inside the picture, so that its neighbours in the atlas never bleed in.
    let texel = clamp(vec2i(place), vec2i(0), vec2i(in.texels.zw) - 1);
    return textureLoad(atlas, vec2i(in.texels.xy) + texel, in.layer, 0);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    return to_target(texel_color(in, in.texel) * in.tint);
}
