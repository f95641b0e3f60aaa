// Draws the density buffer over the target: one blend a pixel, however many flakes there are.
//
// It reads a copy of the buffer in a texture, which is quicker than reading the buffer itself.
// One texel is one row of a block: a low and a high byte for each of two pixels.

struct Varyings {
    @builtin(position) clip: vec4f,
    // In blocks. Not taken from `clip`, which would be off inside a caller's viewport.
    @location(0) place: vec2f,
    // Passed along because software rasterisers read a varying faster than a uniform.
    @location(1) @interpolate(flat, either) block_size: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(1) @binding(0) var density: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Varyings {
    let pixel = quad_corner(vertex) * canvas.view.target_size;
    // The colour's own opacity went into the density.
    let color = to_target(canvas.color) / max(canvas.color.a, 1e-5);
    return Varyings(to_clip(canvas.view, pixel), 0.5 * pixel, 1.0 / vec2f(canvas.blocks), color);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let within = fract(in.place);
    let row = textureSample(density, nearest, vec2f(floor(in.place.x) + within.y, in.place.y) * in.block_size);
    let bytes = select(row.xy, row.zw, within.x > 0.5);
    return in.color * alpha_of(dot(bytes, vec2f(255.0, 255.0 * 256.0)));
}
