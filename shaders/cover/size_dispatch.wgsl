// Closes this step's counts, and sizes the dispatches over awake tiles without the CPU knowing.

@group(3) @binding(0) var<storage, read_write> workgroups: vec3u;

@compute @workgroup_size(1)
fn size_dispatch() {
    let awake = atomicExchange(&totals.waking, 0u);
    totals.awake = awake;
    workgroups = vec3u(DISPATCH_WIDTH, (awake + DISPATCH_WIDTH - 1u) / DISPATCH_WIDTH, 1u);

    let landing = atomicExchange(&totals.landing, 0u);
    if carried(atomicAdd(&totals.landed.low, landing), landing) {
        atomicAdd(&totals.landed.high, 1u);
    }
}
