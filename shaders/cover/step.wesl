// What the passes of one step share.
//
// A step works only on the tiles that are awake, so snow at rest costs nothing:
// `wake` lists them, `size_dispatch` counts them, `gather` empties their inboxes, and `flow`
// moves and shades their snow.

import package::common::random::hash;
import package::sim::grid::{TILE, grid};
import package::sim::wind::Wind;

struct CoverStepParams {
    wind: Wind,
    area_size: vec2f,
    world_origin: vec2f,
    tick: u32,
    // A tile that was stirred within this many ticks wakes on its turn; with 1, at once.
    patience: u32,
    wakes_all: u32,
    sweeps: u32,
    // In units: the greatest step from one column to the next, and the most that a cell packs.
    steepest: i32,
    deepest: u32,
    // In units a turn. Erosion is for each pixel a second by which the wind passes `erosion_wind`.
    melt: f32,
    erosion: f32,
    erosion_wind: f32,
    // In slow motion, snow waits out some steps: its tiles stay awake, and nothing moves.
    waits: u32,
    // Not an array, whose elements a uniform would space 16 bytes apart.
    padding: vec2u,
}

@group(0) @binding(0) var<uniform> params: CoverStepParams;
// Column in the low half of each entry, row in the high half.
@group(1) @binding(0) var<storage, read_write> awake_tiles: array<u32>;

// Slow changes are not worth waking every tile in every step. Each has a turn once in this many.
const TURN = 32u;
// Awake tiles are dispatched in rows of this many, since one dimension holds only 65,535.
const DISPATCH_WIDTH = 16u;

fn grid_size() -> vec2i {
    return vec2i(params.area_size);
}

// Tiles take their turns in patches, which stir fewer neighbours than lone tiles would.
fn has_turn(tile: vec2i) -> bool {
    return ((hash(u32((tile.x >> 3u) + ((tile.y >> 2u) << 16u))) + params.tick) & (TURN - 1u)) == 0u;
}

// The cell of one thread in a dispatch over the awake tiles.
struct AwakeCell {
    cell: vec2i,
    // False in the spare workgroups of the last row.
    exists: bool,
}

fn awake_cell(group: vec3u, local_id: vec3u) -> AwakeCell {
    let slot = group.y * DISPATCH_WIDTH + group.x;
    let exists = slot < grid.totals.awake;
    let entry = awake_tiles[select(0u, slot, exists)];
    return AwakeCell(vec2i(vec2u(entry & 0xffffu, entry >> 16u)) * TILE + vec2i(local_id.xy), exists);
}
