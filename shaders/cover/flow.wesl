// Moves and shades the snow of each awake cell. `side/settle.wesl` or `top.wesl` supplies the rules.

import package::common::random::{hash, random2};
import package::cover::cell::{Cell, Transfer};
import package::cover::step::{awake_cell, grid_size, has_turn, params};
import package::sim::grid::{PACKED, TILE, grid, held, in_grid, index_of, remove, send, surface, tile_counts, tile_of};
import package::sim::wind::wind_at;
@if(SIDE) import package::cover::side::settle::settle;
@if(TOP) import package::cover::top::settle;

// The blocks that `draw.wesl` draws are 2⁵ cells wide.
const BLOCK_SHIFT = 5u;

// Red is how brightly the snow is lit, green how deep it lies, alpha how much it hides.
@group(1) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
// For each block of 4×4 tiles, whether it ever showed snow. Only those that did are drawn.
@group(1) @binding(2) var<storage, read_write> snowy_blocks: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn cs_main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local_id: vec3u) {
    let awake = awake_cell(group, local_id);
    let index = index_of(grid_size(), awake.cell);
    let before = held[index];
    let cell = load_cell(awake.cell, surface[index], select(before, 0u, params.sweeps != 0u));
    let outcome = settle(cell);
    let next_tick = params.tick + 1u;
    let tile = &grid.tiles[tile_of(grid_size(), awake.cell)];
    let block_xy = awake.cell >> vec2u(BLOCK_SHIFT);
    let block = block_xy.y * (((tile_counts(grid_size()).x * TILE - 1) >> BLOCK_SHIFT) + 1) + block_xy.x;

    if awake.exists {
        textureStore(picture, awake.cell, outcome.texel);
        let changes = outcome.keep != before || min(before, params.deepest) != (cell.word & PACKED);
        if changes {
            atomicStore(&(*tile).stirred, next_tick);
        }
        if changes & (params.waits == 0u) {
            held[index] = outcome.keep;
            let sent = deliver(outcome.first, next_tick) + deliver(outcome.second, next_tick);
            remove(before - outcome.keep - sent);
        }
        if max(outcome.keep, before * params.waits) > 0u || outcome.texel.a > 0.0 {
            atomicStore(&(*tile).snowy, 1u);
            atomicStore(&snowy_blocks[block], 1u);
        }
    }
}

fn load_cell(position: vec2i, word: u32, total: u32) -> Cell {
    let random = hash(u32(index_of(grid_size(), position)) + hash(params.tick));
    let middle = vec2f(position) + 0.5;
    let wind = wind_at(params.wind, middle, params.world_origin + middle);
    let rates = vec2f(params.melt, params.erosion * max(length(wind) - params.erosion_wind, 0.0));
    // Rounded at random, so that a rate of less than a unit a turn still adds up.
    let losses = select(vec2u(0u), vec2u(vec2i(rates + random2(random))), has_turn(position >> vec2u(3u)));
    return Cell(position, word, total, random, losses.x, losses.y, wind);
}

fn deliver(transfer: Transfer, tick: u32) -> u32 {
    if transfer.amount == 0u || !in_grid(grid_size(), transfer.to) {
        return 0u;
    }
    send(grid_size(), transfer.to, transfer.amount, tick);
    return transfer.amount;
}
