// Finds how far down each column is open to the sky, so that no new flake starts under a roof.

@compute @workgroup_size(64)
fn skyline(@builtin(global_invocation_id) id: vec3u) {
    var cell = vec2i(i32(id.x), 0);
    if !in_grid(cell) {
        return;
    }
    while in_grid(cell) && fill_of(surface[index_of(cell)] & ~MOVER) < FULL {
        cell.y++;
    }
    totals.skyline[id.x] = u32(cell.y);
}
