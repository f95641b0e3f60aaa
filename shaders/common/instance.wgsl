// `Instance` of `sprite.wgsl`, as it lies in memory.
struct PackedInstance {
    corner_and_size: vec4f,
    texels_layer_turn_tint: vec4u,
}
