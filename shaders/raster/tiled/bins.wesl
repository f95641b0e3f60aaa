// What the three stages of the tiled rasteriser share.
//
// `binning` sets a bit for each sprite in every bin that it touches. `coarse` turns each bin's bits into
// a list, with the blocks that each sprite touches. `fine` blends each block's sprites, front to back.

import package::raster::sprite_run::{Footprint, SpriteRunParams, footprint_of, instances};

// The side of a block, in pixels. A bin is 16×16 blocks.
const BLOCK = 4;
// How many sprites one thread of `coarse` looks through, and how many of their bits it loads at once.
const SEGMENT = 65536u;
const CHUNK = 128u;
const NO_GROUP = 0xffffffffu;

// A node of a bin's linked list: up to 32 sprites, front first.
struct Group {
    // A bit for each sprite that touches a column of blocks; then the same for the rows.
    masks: array<vec4u, 8>,
    sprites: array<u32, 32>,
    next: u32,
}

struct Counters {
    // Two indirect draws. The run is drawn as quads if the lists overflowed, and as a layer otherwise.
    draw_layer: vec4u,
    draw_quads: vec4u,
    overflowed: atomic<u32>,
    // Groups allocated besides the first of each segment: in all, and by each bin.
    allocated: atomic<u32>,
    allocated_by: array<atomic<u32>>,
}

@group(2) @binding(2) var<storage, read_write> groups: array<Group>;
@group(2) @binding(3) var<storage, read_write> counters: Counters;

fn footprint_at(run: SpriteRunParams, sprite: u32) -> Footprint {
    let index = run.first + sprite;
    return footprint_of(run, instances[index].corner_and_size, instances[index].texels_layer_turn_tint.z >> 16u);
}

// A summary follows the bins' masks in their buffer: for each 32 chunks and each bin, a word with a bit
// for each chunk that is not empty. This is that word's index.
fn summary_index(run: SpriteRunParams, word: u32, bin: u32) -> u32 {
    return ((run.count + CHUNK - 1u) / CHUNK * 4u + word) * bin_count(run) + bin;
}

fn bin_count(run: SpriteRunParams) -> u32 {
    return run.bins.x * run.bins.y;
}
