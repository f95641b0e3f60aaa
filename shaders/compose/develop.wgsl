// Turns the sums of `splat.wgsl` into the target's own pixels, four at a time, when they are its first layer.

@group(2) @binding(1) var<storage, read_write> layer: array<vec4u>;

@compute @workgroup_size(256)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    job = given_job;
    let index = id.y * job.bins.x * (BIN * BIN / 4u) + id.x;
    let sums = layer[index];
    let red = lit(sums, 0u);
    let blue = lit(sums, 2u);
    let swaps = job.is_bgra != 0u;
    layer[index] = select(red, blue, swaps) | (lit(sums, 1u) << vec4u(8u)) | (select(blue, red, swaps) << vec4u(16u))
        | vec4u(job.background & 0xff000000u);
}

fn lit(sums: vec4u, channel: u32) -> vec4u {
    return min(((sums >> vec4u(10u * channel)) & vec4u(1023u)) + ((job.background >> (8u * channel)) & 255u), vec4u(255u));
}
