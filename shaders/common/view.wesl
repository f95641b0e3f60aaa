// The camera, and the 2D geometry that every shader shares.

struct View {
    // The point of the world that shows at `origin`.
    center: vec2f,
    // The world's x axis on the target: zoom × (cos, sin) of the rotation.
    axis: vec2f,
    // In the target's pixels.
    origin: vec2f,
    target_size: vec2f,
}

const TAU = 6.283185307;

// Art on half pixels puts every sample between two texels. Adding this much of a texel settles
// the tie the same way for all of them, where rounding errors would not.
const TIE_BREAK = 1.0 / 512.0;

// Rotates `vector` by the angle of `axis` and scales it by its length: a complex multiplication.
fn rotate(vector: vec2f, axis: vec2f) -> vec2f {
    return vector.x * axis + vector.y * vec2f(-axis.y, axis.x);
}

// (cos, sin) of an angle in 65,536ths of a turn.
fn axis_of(turn: u32) -> vec2f {
    let angle = f32(turn) * (TAU / 65536.0);
    let axis = vec2f(cos(angle), sin(angle));
    // Exact for quarter turns, or neighbouring tiles would not share their corners.
    return select(axis, round(axis), turn % 0x4000u == 0u);
}

fn to_pixels(view: View, world: vec2f) -> vec2f {
    return view.origin + rotate(world - view.center, view.axis);
}

fn to_clip(view: View, pixel: vec2f) -> vec4f {
    return vec4f(pixel / view.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

// (0, 0), (1, 0), (0, 1), (1, 1): a unit quad as a triangle strip.
fn quad_corner(vertex: u32) -> vec2f {
    return vec2f(f32(vertex & 1u), f32(vertex >> 1u));
}
