// Sets the bit of each place in which anything is alive.

@compute @workgroup_size(256)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let place = task.number / orders[task.order].per_place;
    if task.exists & ((particles[slot_in(orders[task.order].ring, task.number)].state & ALIVE) != 0u) {
        atomicOr(&occupancy[orders[task.order].first_word + place / 32u].occupied, 1u << (place % 32u));
    }
}
