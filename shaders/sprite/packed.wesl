// `Instance` of `sprite.wesl` as it lies in memory, for compute shaders.
struct PackedInstance {
    corner_and_size: vec4f,
    texels_layer_turn_tint: vec4u,
}

// The picture's left, top, width and height in the atlas.
fn unpack_texels(instance: PackedInstance) -> vec4u {
    return (instance.texels_layer_turn_tint.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xffffu);
}
