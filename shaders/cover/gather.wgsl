// Publishes the snow that came to rest in the last step, and takes in what has arrived since.

// A cell with more loose snow than this, enough for a heap 2000 pixels high, sheds the rest.
const MOST_HELD = 1u << 30u;

@compute @workgroup_size(8, 8)
fn gather(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) member: vec3u) {
    let work = work_of(group, member);
    let index = index_of(work.cell);
    let deepest = job.deepest;
    if work.exists {
        let resting = held[index];
        surface[index] = (surface[index] & OBSTACLE) | min(resting, deepest);

        let arrived = atomicLoad(&inbox[index]);
        if arrived > 0u {
            atomicStore(&inbox[index], 0u);
            let taken = min(arrived, MOST_HELD - resting);
            held[index] = resting + taken;
            remove(arrived - taken);
        }
    }
}
