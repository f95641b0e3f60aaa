// Publishes the snow that came to rest in the last step, and takes in what has arrived since.

import package::cover::step::{awake_cell, grid_size, params};
import package::sim::grid::{OBSTACLE, held, inbox, index_of, remove, surface};

// A cell with more loose snow than this, enough for a heap 2000 pixels high, sheds the rest.
const MOST_HELD = 1u << 30u;

@compute @workgroup_size(8, 8)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local_id: vec3u) {
    let awake = awake_cell(group, local_id);
    let index = index_of(grid_size(), awake.cell);
    let deepest = params.deepest;
    if awake.exists {
        let resting = held[index];
        surface[index] = (surface[index] & OBSTACLE) | min(resting, deepest);

        let arrived = inbox[index];
        if arrived > 0u {
            inbox[index] = 0u;
            let taken = min(arrived, MOST_HELD - resting);
            held[index] = resting + taken;
            remove(arrived - taken);
        }
    }
}
