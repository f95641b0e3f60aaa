// Copies the kept roots, in order, to the end of their emitter's part of `scratch`.

import package::effects::compact::occupancy::{kept_count, occupancy, rank_of, scratch};
import package::effects::particle::particles;
import package::effects::work::{slot_in, thread_of, work};

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    let slots_per_root = work[thread.item].slots_per_root;
    let root = thread.number / slots_per_root;
    let bits = occupancy[work[thread.item].first_word + root / 32u].occupied;
    let rank = rank_of(thread.item, root);
    let kept = kept_count(thread.item);
    if thread.exists & (((bits >> (root % 32u)) & 1u) != 0u) & (rank < kept) {
        let destination = work[thread.item].end - (kept - rank) * slots_per_root + thread.number % slots_per_root;
        scratch[destination] = particles[slot_in(work[thread.item].ring, thread.number)];
    }
}
