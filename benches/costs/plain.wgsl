// Sprites of 8×8 from a row of pictures, either instanced or with corners that the CPU worked out.

const TARGET = vec2f(1920.0, 1080.0);

struct VertexOutput {
    @builtin(position) clip: vec4f,
    @location(0) texel: vec2f,
    @location(1) tint: vec4f,
}

@group(0) @binding(0) var pictures: texture_2d<f32>;

fn corner_at(pixel: vec2f, texel: vec2f, tint: vec4f) -> VertexOutput {
    return VertexOutput(vec4f((2.0 * pixel / TARGET - 1.0) * vec2f(1.0, -1.0), 0.0, 1.0), texel, tint);
}

@vertex
fn from_vertex(@location(0) pixel: vec2f, @location(1) texel: vec2f, @location(2) tint: vec4f) -> VertexOutput {
    return corner_at(pixel, texel, tint);
}

@vertex
fn from_instance(
    @builtin(vertex_index) vertex: u32,
    @location(0) pixel: vec2f,
    @location(1) size: vec2f,
    @location(2) texels: vec4u,
    @location(4) tint: vec4f,
) -> VertexOutput {
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    return corner_at(pixel + corner * size, vec2f(texels.xy) + corner * vec2f(texels.zw), tint);
}

@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4f {
    return textureLoad(pictures, vec2i(in.texel), 0) * in.tint;
}
