// Lays a composed run of sprites over the target.

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@group(1) @binding(0) var layer: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Varyings {
    job = given_job;
    let pixel = quad_corner(vertex) * vec2f(job.size);
    return Varyings(to_clip(job.view, vec2f(job.corner) + pixel), pixel / vec2f(job.bins * BIN));
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    return to_target(textureSampleLevel(layer, nearest, in.uv, 0.0));
}

// For the sums of `splat.wgsl`, which a texture reads as shares of 1023.
@fragment
fn shade_light(in: Varyings) -> @location(0) vec4f {
    return to_target(vec4f(textureSampleLevel(layer, nearest, in.uv, 0.0).rgb * (1023.0 / 255.0), 0.0));
}
