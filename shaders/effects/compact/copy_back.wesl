// Copies the kept roots back to the young end of their ring, and empties the rest.

import package::effects::compact::occupancy::{kept_count, occupancy, root_word_count, scratch};
import package::effects::particle::{Particle, particles};
import package::effects::work::{slot_in, thread_of, work};

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    var particle = Particle();
    if thread.exists & (work[thread.item].length - thread.number <= kept_count(thread.item) * work[thread.item].slots_per_root) {
        particle = scratch[id.x];
    }
    if thread.exists {
        particles[slot_in(work[thread.item].ring, thread.number)] = particle;
    }
    // The next compaction finds the bits clear.
    if thread.exists & (thread.number < root_word_count(thread.item)) {
        occupancy[work[thread.item].first_word + thread.number].occupied = 0u;
    }
}
