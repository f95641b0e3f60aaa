// Lists the tiles that have work to do. A cell looks no farther than the next tile, so a change
// wakes its own tile and the eight around it.

@compute @workgroup_size(8, 8)
fn wake(@builtin(global_invocation_id) id: vec3u) {
    let counts = tile_counts();
    let tile = min(vec2i(id.xy), counts - 1);
    let rows = clamp(tile.y + vec3i(-1, 0, 1), vec3i(0), vec3i(counts.y - 1)) * counts.x;
    let columns = clamp(tile.x + vec3i(-1, 0, 1), vec3i(0), vec3i(counts.x - 1));
    let above_and_below = min(quiet_ticks(rows.x + columns), quiet_ticks(rows.z + columns));
    let quiet_for = min(above_and_below, quiet_ticks(rows.y + columns));

    let index = rows.y + columns.y;
    let turn = has_turn(tile);
    let stirred = (quiet_for < job.patience) & (turn | (job.patience == 1u));
    let weathers = turn & (job.melt + job.erosion > 0.0) & (atomicLoad(&tiles[index].snowy) != 0u);
    let stamped = atomicLoad(&tiles[index].stamped) == job.tick;
    if all(tile == vec2i(id.xy)) & (stirred | weathers | stamped | (job.wakes_all != 0u)) {
        awake_tiles[atomicAdd(&totals.waking, 1u)] = id.x | (id.y << 16u);
        atomicStore(&tiles[index].snowy, 0u);
        atomicOr(&tiles[index].crowded, u32(stirred));
    }
}

// Ticks since any of three tiles was stirred.
fn quiet_ticks(indices: vec3i) -> u32 {
    let stirred = vec3u(
        atomicLoad(&tiles[indices.x].stirred),
        atomicLoad(&tiles[indices.y].stirred),
        atomicLoad(&tiles[indices.z].stirred),
    );
    let quiet = job.tick - stirred;
    return min(min(quiet.x, quiet.y), quiet.z);
}
