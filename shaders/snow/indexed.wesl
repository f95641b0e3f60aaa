// The vertex stage for flakes as indexed quads.

import package::raster::density::disc::DiscParams;
import package::raster::indexed::{QuadRange, quad_vertex};
import package::snow::quad::FlakeQuad;
import package::snow::quads::{VertexOutput, flake_vertex};

struct IndexedParams {
    draw: DiscParams,
    range: QuadRange,
}

@group(0) @binding(0) var<uniform> indexed: IndexedParams;
@group(0) @binding(1) var<storage, read> quads: array<FlakeQuad>;

@vertex
fn vs_indexed(@builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> VertexOutput {
    let vertex = quad_vertex(indexed.range, instance, index);
    let quad = quads[vertex.record];
    return flake_vertex(indexed.draw, vertex.corner, vec2f(quad.x, quad.y), unpack2x16float(quad.look));
}
