// What the passes of the tiled rasteriser share.
//
// `binning` sets a bit for each sprite in every bin that it touches. `coarse` turns each bin's bits into a
// list, and `spans` notes the blocks that each listed sprite touches. `fine` blends each block's sprites, front
// to back, and leaves the rest of a deep pile to `deep`, which shares it among many threads.

import package::raster::sprite_run::{Footprint, SpriteRunParams, footprint_of, instances};

// The side of a block, in pixels. A bin is 16×16 blocks.
const BLOCK = 4;
// The sprites whose bits a bin keeps together, in four words.
const CHUNK = 128u;

// Up to 32 sprites of a bin's list, back to front.
struct Group {
    // A bit for each sprite that touches a column of blocks; then the same for the rows.
    masks: array<vec4u, 8>,
    sprites: array<u32, 32>,
    bin: u32,
    count: u32,
}

// A bin's groups, which lie in a row.
struct List {
    first: u32,
    end: u32,
}

// `coarse` counts groups with an atomic. To the later passes that is a plain word, since on DirectX 12 even
// loading an atomic is a write.
struct Lists {
    // If this is more than the buffer holds, the lists are incomplete and the run is drawn as quads.
    @if(COARSE) allocated: atomic<u32>,
    @if(!COARSE) allocated: u32,
    of_bin: array<List>,
}

fn footprint_at(run: SpriteRunParams, sprite: u32) -> Footprint {
    let index = run.first + sprite;
    return footprint_of(run, instances[index].corner_and_size, instances[index].texels_layer_turn_tint.z >> 16u);
}

// A summary follows the bins' masks in their buffer: for each 32 chunks and each bin, a word with a bit
// for each chunk that is not empty. This is that word's index.
fn summary_index(run: SpriteRunParams, word: u32, bin: u32) -> u32 {
    return (chunk_count(run) * 4u + word) * bin_count(run) + bin;
}

fn chunk_count(run: SpriteRunParams) -> u32 {
    return (run.count + CHUNK - 1u) / CHUNK;
}

fn bin_count(run: SpriteRunParams) -> u32 {
    return run.bins.x * run.bins.y;
}
