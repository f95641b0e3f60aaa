// Copies the kept places back to the young end of their ring, and empties the rest.

@compute @workgroup_size(256)
fn copy_back(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    var particle = Particle();
    if task.exists & (orders[task.order].length - task.number <= kept_count(task.order) * orders[task.order].per_place) {
        particle = scratch[id.x];
    }
    if task.exists {
        particles[slot_in(orders[task.order].ring, task.number)] = particle;
    }
    // The next compaction finds the bits clear.
    if task.exists & (task.number < root_word_count(task.order)) {
        atomicStore(&occupancy[orders[task.order].first_word + task.number].occupied, 0u);
    }
}
