// `Instance` of `sprite.wesl` as it lies in memory, for compute shaders.
struct PackedInstance {
    corner_and_size: vec4f,
    texels_layer_turn_tint: vec4u,
}
