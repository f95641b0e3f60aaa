// Totals this step's counts, and writes the arguments of the indirect dispatches over awake tiles.

import package::cover::step::DISPATCH_WIDTH;
import package::sim::grid::{carried, grid};

@group(3) @binding(0) var<storage, read_write> workgroups: vec3u;

@compute @workgroup_size(1)
fn cs_main() {
    let awake = atomicExchange(&grid.totals.waking, 0u);
    grid.totals.awake = awake;
    workgroups = vec3u(DISPATCH_WIDTH, (awake + DISPATCH_WIDTH - 1u) / DISPATCH_WIDTH, 1u);

    let landing = atomicExchange(&grid.totals.landing, 0u);
    if carried(atomicAdd(&grid.totals.landed.low, landing), landing) {
        atomicAdd(&grid.totals.landed.high, 1u);
    }
}
