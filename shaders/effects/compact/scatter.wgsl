// Copies the kept places, in order, to the end of their emitter's part of `scratch`.

@compute @workgroup_size(256)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let per_place = orders[task.order].per_place;
    let place = task.number / per_place;
    let bits = atomicLoad(&occupancy[orders[task.order].first_word + place / 32u].occupied);
    let rank = rank_of(task.order, place);
    let kept = kept_count(task.order);
    if task.exists & (((bits >> (place % 32u)) & 1u) != 0u) & (rank < kept) {
        let destination = orders[task.order].end - (kept - rank) * per_place + task.number % per_place;
        scratch[destination] = particles[slot_in(orders[task.order].ring, task.number)];
    }
}
