// Draws a cover's picture, one instance for each block of cells. Blocks without snow are skipped.

const BLOCK: f32 = 32.0;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat, either) light: vec4f,
    @location(2) @interpolate(flat, either) shade: vec4f,
}

@group(0) @binding(0) var<uniform> canvas: CoverCanvas;
@group(1) @binding(0) var cover: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;

@vertex
fn place(@builtin(vertex_index) vertex: u32, @builtin(instance_index) block: u32, @location(0) snowy: u32) -> Varyings {
    let across = u32(ceil(canvas.cells.x / BLOCK));
    let corner = vec2f(vec2u(block % across, block / across)) + quad_corner(vertex) * f32(snowy);
    let cell = min(corner * BLOCK, canvas.cells);
    let clip = to_clip(canvas.view, to_pixels(canvas.view, cell));
    return Varyings(clip, (cell + TIE_BREAK) / canvas.cells, canvas.light, canvas.shade);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
    let look = textureSample(cover, nearest, in.place);
    return to_target(mix(in.shade, in.light, look.r) * look.a);
}
