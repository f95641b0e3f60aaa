// A prefix sum over each family's words, which also decides how many births are kept. A family has one
// workgroup, and each of its threads an equal stretch of the words.

const THREADS = 256u;
var<workgroup> sums: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn scan(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) member: u32) {
    let order = job.first_order + group.x;
    let words = root_word_count(order);
    let stretch = (words + THREADS - 1u) / THREADS;
    let first = orders[order].first_word + min(member * stretch, words);
    let end = orders[order].first_word + min((member + 1u) * stretch, words);
    var own = 0u;
    for (var word = first; word < end; word++) {
        own += countOneBits(atomicLoad(&occupancy[word].occupied));
    }

    var sum = own;
    for (var gap = 1u; gap < THREADS; gap *= 2u) {
        sums[member] = sum;
        workgroupBarrier();
        sum += select(0u, sums[(member - gap) % THREADS], member >= gap);
        workgroupBarrier();
    }

    var before = sum - own;
    for (var word = first; word < end; word++) {
        occupancy[word].before = before;
        before += countOneBits(atomicLoad(&occupancy[word].occupied));
    }
    storageBarrier();

    if (member == THREADS - 1u) & (words > 0u) {
        // Births that wait for a place come after the `older` places, and only they can be dropped.
        let older = orders[order].older;
        let waiting = orders[order].length - older;
        let living_older = select(sum, rank_of(order, older), waiting > 0u);
        let kept = max(living_older, min(sum, orders[order].capacity));
        occupancy[orders[order].first_word + words].before = kept;
        let counter = orders[order].design * COUNTERS;
        atomicAdd(&counters[counter + BORN_COUNT], waiting - (sum - kept));
        atomicAdd(&counters[counter + DROPPED_COUNT], sum - kept);
        atomicStore(&counters[counter + KEPT_COUNT], kept + 1u);
    }
}
