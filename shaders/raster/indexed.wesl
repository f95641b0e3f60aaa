// Indexed quads: each instance draws many quads, whose records the vertex shader loads itself.

const QUADS_PER_INSTANCE = 64u;

// The records to draw.
struct QuadRange {
    first: u32,
    count: u32,
    padding: vec2u,
}

// Which record a vertex belongs to, and which corner of its quad it is.
struct QuadVertex {
    record: u32,
    corner: u32,
}

// The last instance has quads to spare. All their corners are the same one, so they cover nothing.
fn quad_vertex(range: QuadRange, instance: u32, vertex: u32) -> QuadVertex {
    let quad = instance * QUADS_PER_INSTANCE + vertex / 4u;
    return QuadVertex(range.first + min(quad, range.count - 1u), select(0u, vertex % 4u, quad < range.count));
}
