// Counts the snow that lies in the grid and measures it at the probes, for the CPU to read back.

import package::sim::grid::{CELLS_PER_TILE, FULL, MAX_PROBES, OBSTACLE, PACKED, SOLID, carried, fill_of, grid, held, in_grid, inbox, index_of, surface, tile_counts};

struct CountParams {
    // Two points in each.
    probes: array<vec4f, MAX_PROBES / 2>,
    area_size: vec2f,
    tick: u32,
    // Ticks since the last count.
    elapsed: u32,
    probe_count: u32,
    from_above: u32,
    padding: vec2u,
}

@group(0) @binding(0) var<uniform> params: CountParams;

@compute @workgroup_size(8, 8)
fn cs_main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let counts = tile_counts(vec2i(params.area_size));
    let tile = i32(id.y) * counts.x + i32(id.x);
    let next_tick = params.tick + 1u;
    let elapsed = params.elapsed;
    if all(vec2i(id.xy) < counts) && next_tick - grid.tiles[tile].stirred <= elapsed {
        recount(tile);
    }
    if all(id.xy < vec2u(8u)) && local_index < params.probe_count {
        let pair = params.probes[local_index / 2u];
        grid.totals.depths[local_index] = depth_at(vec2i(floor(select(pair.xy, pair.zw, local_index % 2u == 1u)))) / f32(FULL);
    }
}

// Replaces a tile's share of the total.
fn recount(tile: i32) {
    var sum = vec2u(0u);
    for (var cell = 0u; cell < CELLS_PER_TILE; cell++) {
        let index = u32(tile) * CELLS_PER_TILE + cell;
        sum = add_wide(add_wide(sum, held[index]), inbox[index]);
    }
    let before = vec2u(grid.tiles[tile].counted_low, grid.tiles[tile].counted_high);
    grid.tiles[tile].counted_low = sum.x;
    grid.tiles[tile].counted_high = sum.y;

    let change = sum - before - vec2u(0u, u32(sum.x < before.x));
    let carry = carried(atomicAdd(&grid.totals.settled.low, change.x), change.x);
    atomicAdd(&grid.totals.settled.high, change.y + u32(carry));
}

fn add_wide(sum: vec2u, amount: u32) -> vec2u {
    return sum + vec2u(amount, u32(carried(sum.x, amount)));
}

// From above: the cell's own depth. From the side: the snow that lies on the first fixed obstacle at or below `start`.
fn depth_at(start: vec2i) -> f32 {
    let size = vec2i(params.area_size);
    var cell = vec2i(start.x, max(start.y, 0));
    while in_grid(size, cell) && (surface[index_of(size, cell)] & SOLID) == 0u {
        cell.y++;
    }
    while in_grid(size, cell) && (surface[index_of(size, cell)] & SOLID) != 0u {
        cell.y--;
    }
    var depth = 0;
    while in_grid(size, cell) && depth % FULL == 0 {
        let word = surface[index_of(size, cell)];
        if word == 0u || (word & OBSTACLE) != 0u {
            break;
        }
        depth += fill_of(word);
        cell.y--;
    }
    let index = select(0, index_of(size, start), in_grid(size, start));
    let own = select(0u, min(surface[index] & PACKED, held[index]), in_grid(size, start));
    return select(f32(depth), f32(own), params.from_above != 0u);
}
