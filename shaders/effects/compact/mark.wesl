// Sets the bit of each root in which anything is alive.

import package::effects::compact::occupancy::occupancy;
import package::effects::particle::{ALIVE, particles};
import package::effects::work::{slot_in, thread_of, work};

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    let root = thread.number / work[thread.item].slots_per_root;
    if thread.exists & ((particles[slot_in(work[thread.item].ring, thread.number)].state & ALIVE) != 0u) {
        atomicOr(&occupancy[work[thread.item].first_word + root / 32u].occupied, 1u << (root % 32u));
    }
}
