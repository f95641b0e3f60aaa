// Finds how far down each column is open to the sky, so that no new flake starts under a roof.

import package::cover::step::grid_size;
import package::sim::grid::{FULL, MOVER, fill_of, in_grid, index_of, skyline, surface};

@compute @workgroup_size(64)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    var cell = vec2i(i32(id.x), 0);
    if !in_grid(grid_size(), cell) {
        return;
    }
    while in_grid(grid_size(), cell) && fill_of(surface[index_of(grid_size(), cell)] & ~MOVER) < FULL {
        cell.y++;
    }
    skyline[id.x] = u32(cell.y);
}
