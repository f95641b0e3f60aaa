// The grid that snow lies in: one cell for each world pixel, grouped in tiles of 8×8.
//
// Snow is counted in whole units, and only ever moves by being taken from one cell and added to
// another's inbox. Addition does not depend on order, so nothing is lost or made, and every run
// gives the same heaps however the GPU schedules its threads.

// The snow that fills a cell, or covers it one pixel deep when seen from above.
const FULL: i32 = 256;
const TILE: i32 = 8;
const CELLS_PER_TILE = 64u;
const MAX_PROBES = 64;

// A word of `surface`.
const SOLID = 0x80000000u;
const MOVER = 0x40000000u;
const OBSTACLE = SOLID | MOVER;
const PACKED = 0x3fffffffu;

// 64 bits, from two atomics.
struct Counter64 {
    low: atomic<u32>,
    high: atomic<u32>,
}

// On DirectX 12 even loading an atomic is a write, so a word is atomic only in the passes where threads share
// it. `EXCLUSIVE` passes write only to their own tile or cell, and only `STAMP` marks other tiles as crowded.
@if(EXCLUSIVE) alias Shared = u32;
@if(!EXCLUSIVE) alias Shared = atomic<u32>;

struct Tile {
    // The ticks for which its snow, and its obstacles, last changed.
    stirred: Shared,
    stamped: Shared,
    // Whether it held snow when it was last awake.
    snowy: Shared,
    // Whether an obstacle or snow has ever been in it or next to it. Elsewhere `trace` skips the cells.
    @if(STAMP) crowded: atomic<u32>,
    @if(!STAMP) crowded: u32,
    // Its share of `totals.settled`.
    counted_low: u32,
    counted_high: u32,
}

struct Totals {
    // In flakes.
    landed: Counter64,
    // In units.
    settled: Counter64,
    removed: Counter64,
    // Tiles that this step works on.
    awake: u32,
    // Counted up during a step, and then moved into `awake` and `landed`.
    waking: atomic<u32>,
    landing: atomic<u32>,
    depths: array<f32, MAX_PROBES>,
}

struct GridState {
    totals: Totals,
    tiles: array<Tile>,
}

// What flakes and neighbours see of a cell: obstacle bits, and the snow that was at rest in it
// when the step began.
@group(2) @binding(0) var<storage, read_write> surface: array<u32>;
@group(2) @binding(1) var<storage, read_write> inbox: array<Shared>;
@group(2) @binding(2) var<storage, read_write> grid: GridState;
// Effects bind only the three above. This is all the snow in a cell, at rest or loose, and only the
// cell's own thread touches it.
@group(2) @binding(3) var<storage, read_write> held: array<u32>;
// For each column, how far a flake can fall.
@group(2) @binding(4) var<storage, read_write> skyline: array<u32>;

// Here and below, `size` is that of the grid, in cells.
fn tile_counts(size: vec2i) -> vec2i {
    return (size + TILE - 1) >> vec2u(3u);
}

fn in_grid(size: vec2i, cell: vec2i) -> bool {
    return all(vec2u(cell) < vec2u(size));
}

fn tile_of(size: vec2i, cell: vec2i) -> i32 {
    return (cell.y >> 3u) * tile_counts(size).x + (cell.x >> 3u);
}

// Cells are stored tile by tile.
fn index_of(size: vec2i, cell: vec2i) -> i32 {
    return tile_of(size, cell) * i32(CELLS_PER_TILE) + (cell.y & 7) * TILE + (cell.x & 7);
}

// How much of a cell is taken, from 0 to FULL, in a side view.
fn fill_of(word: u32) -> i32 {
    return i32(min(word, u32(FULL)));
}

// Whether adding `amount` to a word that held `before` wrapped it round.
fn carried(before: u32, amount: u32) -> bool {
    return before + amount < before;
}

// Counts snow that leaves the grid.
fn remove(amount: u32) {
    if amount > 0u && carried(atomicAdd(&grid.totals.removed.low, amount), amount) {
        atomicAdd(&grid.totals.removed.high, 1u);
    }
}

// Hands snow to a cell of the grid, which takes it in the step `tick`.
@if(!EXCLUSIVE)
fn send(size: vec2i, cell: vec2i, amount: u32, tick: u32) {
    atomicStore(&grid.tiles[tile_of(size, cell)].stirred, tick);
    if carried(atomicAdd(&inbox[index_of(size, cell)], amount), amount) {
        atomicAdd(&grid.totals.removed.high, 1u);
    }
}

// If `lands`, turns a flake or a particle into `units` of lying snow.
@if(!EXCLUSIVE)
fn land(size: vec2i, cell: vec2i, units: u32, tick: u32, lands: bool) {
    if lands {
        send(size, cell, units, tick);
        atomicAdd(&grid.totals.landing, 1u);
    }
}
