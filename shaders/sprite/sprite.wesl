// Draws one quad for each sprite instance. There is no mesh: the vertex index picks the corner.

import package::common::color::to_target;
import package::common::view::{TIE_BREAK, View, axis_of, quad_corner, rotate, to_clip, to_pixels};

// One sprite. The vertex buffer steps once for each instance, so all four vertices read the same one.
struct Instance {
    // Where the picture's top-left corner lies in the world.
    @location(0) corner: vec2f,
    // Negative to flip.
    @location(1) size: vec2f,
    // The picture's left, top, width and height in the atlas.
    @location(2) texels: vec4u,
    // The atlas layer, and the rotation in 65,536ths of a turn.
    @location(3) layer_and_turn: vec2u,
    @location(4) tint: vec4f,
}

struct VertexOutput {
    @builtin(position) clip: vec4f,
    // From the picture's top-left corner.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) texels: vec4u,
    @location(2) @interpolate(flat, either) layer: u32,
    @location(3) @interpolate(flat, either) tint: vec4f,
    // Only custom shaders and snow caps read this.
    @location(4) world: vec2f,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;

@vertex
fn vs_main(@builtin(vertex_index) vertex: u32, sprite: Instance) -> VertexOutput {
    return sprite_vertex(view, vertex, sprite);
}

fn sprite_vertex(camera: View, vertex: u32, sprite: Instance) -> VertexOutput {
    let corner = quad_corner(vertex);
    let world = sprite.corner + rotate(corner * sprite.size, axis_of(sprite.layer_and_turn.y));

    let clip = to_clip(camera, to_pixels(camera, world));
    let texel = corner * vec2f(sprite.texels.zw) + TIE_BREAK;
    return VertexOutput(clip, texel, sprite.texels, sprite.layer_and_turn.x, sprite.tint, world);
}

fn texel_color(in: VertexOutput, position: vec2f) -> vec4f {
    // Clamped to the picture, so that its neighbours in the atlas never bleed in.
    let texel = clamp(vec2i(position), vec2i(0), vec2i(in.texels.zw) - 1);
    return textureLoad(atlas, vec2i(in.texels.xy) + texel, in.layer, 0);
}

// Colours are premultiplied, and the pipeline blends `target = color + target × (1 − color.a)`.
@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    return to_target(texel_color(in, in.texel) * in.tint);
}
