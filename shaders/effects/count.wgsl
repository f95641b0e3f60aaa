// Counts the living particles of each order.

@group(2) @binding(0) var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(256)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let place = task.order - job.first_order;
    if task.exists & ((particles[slot_in(orders[task.order].ring, task.number)].state & ALIVE) != 0u) {
        atomicAdd(&counts[place], 1u);
    }
}
