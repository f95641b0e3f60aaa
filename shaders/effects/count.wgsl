// Counts each emitter's living particles, or those that a sub-emitter's latest step gave birth to.

override COUNTS_BIRTHS: bool;

@compute @workgroup_size(256)
fn count(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let state = particles[slot_in(orders[task.order].ring, task.number)].state;
    let counter = orders[task.order].design * COUNTERS + select(ALIVE_COUNT, BORN_COUNT, COUNTS_BIRTHS);
    if task.exists & ((state & select(ALIVE, JUST_BORN, COUNTS_BIRTHS)) != 0u) {
        atomicAdd(&counters[counter], 1u);
    }
}
