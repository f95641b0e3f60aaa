// Lists the tiles that have work to do. A cell looks no farther than the next tile, so a change
// wakes its own tile and the eight around it.

import package::cover::step::{awake_tiles, grid_size, has_turn, params};
import package::sim::grid::{grid, tile_counts};

@compute @workgroup_size(8, 8)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let counts = tile_counts(grid_size());
    let tile = min(vec2i(id.xy), counts - 1);
    let rows = clamp(tile.y + vec3i(-1, 0, 1), vec3i(0), vec3i(counts.y - 1)) * counts.x;
    let columns = clamp(tile.x + vec3i(-1, 0, 1), vec3i(0), vec3i(counts.x - 1));
    let above_and_below = min(quiet_ticks(rows.x + columns), quiet_ticks(rows.z + columns));
    let quiet_for = min(above_and_below, quiet_ticks(rows.y + columns));

    let index = rows.y + columns.y;
    let turn = has_turn(tile);
    let stirred = (quiet_for < params.patience) & (turn | (params.patience == 1u));
    let weathers = turn & (params.melt + params.erosion > 0.0) & (grid.tiles[index].snowy != 0u);
    let stamped = grid.tiles[index].stamped == params.tick;
    if all(tile == vec2i(id.xy)) & (stirred | weathers | stamped | (params.wakes_all != 0u)) {
        awake_tiles[atomicAdd(&grid.totals.waking, 1u)] = id.x | (id.y << 16u);
        grid.tiles[index].snowy = 0u;
        grid.tiles[index].crowded |= u32(stirred);
    }
}

// Ticks since any of three tiles was stirred.
fn quiet_ticks(indices: vec3i) -> u32 {
    let stirred = vec3u(grid.tiles[indices.x].stirred, grid.tiles[indices.y].stirred, grid.tiles[indices.z].stirred);
    let quiet = params.tick - stirred;
    return min(min(quiet.x, quiet.y), quiet.z);
}
