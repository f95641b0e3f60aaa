// Counts each emitter's living particles, or those that a sub-emitter's latest step gave birth to.

import package::effects::counters::counters;
import package::effects::particle::{ALIVE, JUST_BORN, particles};
import package::effects::work::{slot_in, thread_of, work};

override COUNTS_BIRTHS: bool;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    let state = particles[slot_in(work[thread.item].ring, thread.number)].state;
    let emitter = work[thread.item].emitter;
    if thread.exists & ((state & select(ALIVE, JUST_BORN, COUNTS_BIRTHS)) != 0u) {
        if COUNTS_BIRTHS {
            atomicAdd(&counters[emitter].born, 1u);
        } else {
            atomicAdd(&counters[emitter].alive, 1u);
        }
    }
}
