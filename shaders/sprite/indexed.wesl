// The vertex stage for sprites as indexed quads. Any of the sprites' fragment stages can follow it.

import package::common::view::View;
import package::raster::indexed::{QuadRange, quad_vertex};
import package::sprite::packed::{PackedInstance, unpack_texels};
import package::sprite::sprite::{Instance, VertexOutput, sprite_vertex};

struct IndexedParams {
    view: View,
    range: QuadRange,
}

@group(0) @binding(0) var<uniform> params: IndexedParams;
@group(0) @binding(1) var<storage, read> instances: array<PackedInstance>;

@vertex
fn vs_indexed(@builtin(instance_index) instance: u32, @builtin(vertex_index) index: u32) -> VertexOutput {
    let vertex = quad_vertex(params.range, instance, index);
    let packed = instances[vertex.record];
    let rest = packed.texels_layer_turn_tint;
    let texels = unpack_texels(packed);
    let layer_and_turn = vec2u(rest.z & 0xffffu, rest.z >> 16u);
    let sprite = Instance(packed.corner_and_size.xy, packed.corner_and_size.zw, texels, layer_and_turn, unpack4x8unorm(rest.w));
    return sprite_vertex(params.view, vertex.corner, sprite);
}
