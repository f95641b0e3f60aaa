// A prefix sum over each family's words, which also decides how many births are kept. A family has one
// workgroup, and each of its threads an equal stretch of the words.

import package::effects::compact::occupancy::{occupancy, rank_of, root_word_count};
import package::effects::counters::counters;
import package::effects::work::{params, work};

const THREADS = 256u;
var<workgroup> sums: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let item = params.first_item + group.x;
    let words = root_word_count(item);
    let stretch = (words + THREADS - 1u) / THREADS;
    let first = work[item].first_word + min(local_index * stretch, words);
    let end = work[item].first_word + min((local_index + 1u) * stretch, words);
    var own = 0u;
    for (var word = first; word < end; word++) {
        own += countOneBits(occupancy[word].occupied);
    }

    var sum = own;
    for (var gap = 1u; gap < THREADS; gap *= 2u) {
        sums[local_index] = sum;
        workgroupBarrier();
        sum += select(0u, sums[(local_index - gap) % THREADS], local_index >= gap);
        workgroupBarrier();
    }

    var before = sum - own;
    for (var word = first; word < end; word++) {
        occupancy[word].before = before;
        before += countOneBits(occupancy[word].occupied);
    }
    storageBarrier();

    if (local_index == THREADS - 1u) & (words > 0u) {
        // This step's births come after the `older` roots, and only they can be dropped.
        let older = work[item].older;
        let waiting = work[item].length - older;
        let living_older = select(sum, rank_of(item, older), waiting > 0u);
        let kept = max(living_older, min(sum, work[item].capacity));
        occupancy[work[item].first_word + words].before = kept;
        let emitter = work[item].emitter;
        atomicAdd(&counters[emitter].born, waiting - (sum - kept));
        atomicAdd(&counters[emitter].dropped, sum - kept);
        atomicStore(&counters[emitter].kept, kept + 1u);
    }
}
