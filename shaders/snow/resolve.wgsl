// Draws the density buffer over the target: one blend a pixel, however many flakes there are.

struct Varyings {
    @builtin(position) clip: vec4f,
    // Not taken from `clip`, which would be off inside a caller's viewport.
    @location(0) pixel: vec2f,
}

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(1) @binding(0) var<storage> density: array<u32>;

@vertex
fn place(@builtin(vertex_index) vertex: u32) -> Varyings {
    let pixel = quad_corner(vertex) * canvas.view.target_size;
    return Varyings(to_clip(canvas.view, pixel), pixel);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let pixel = vec2u(vec2i(in.pixel));
    let block = (pixel.y >> 1u) * canvas.blocks_across + (pixel.x >> 1u);
    let row = density[2u * block + (pixel.y & 1u)];
    let alpha = alpha_of((row >> (16u * (pixel.x & 1u))) & 0xffffu);
    // The colour's own opacity went into the density.
    return to_target(canvas.color) * (alpha / max(canvas.color.a, 1e-5));
}
