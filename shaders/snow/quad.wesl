// What a quad needs to know of its flake. Splatted flakes have none.
struct FlakeQuad {
    // Where it is drawn. Not a `vec2f`, which would pad this to 16 bytes.
    x: f32,
    y: f32,
    // Its diameter and opacity, as two f16s.
    look: u32,
}
