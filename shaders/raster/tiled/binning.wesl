// Binning: sets each sprite's bit in every bin that it touches. Bits are in drawing order, so
// nothing has to be sorted. Where sprites are tall, several threads take turns with the rows of each.

import package::raster::sprite_run::{BIN, params};
import package::raster::tiled::bins::{CHUNK, bin_count, footprint_at, summary_index};

// For each chunk of sprites, four words for each bin.
@group(2) @binding(1) var<storage, read_write> bin_masks: array<atomic<u32>>;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let run = params;
    let sprite = id.x;
    let footprint = footprint_at(run, min(sprite, run.count - 1u));
    let first = vec2u(footprint.first) / BIN + vec2u(0u, id.y);
    let last = vec2u(footprint.end - 1) / BIN;
    let word = sprite / CHUNK * bin_count(run) * 4u + sprite % CHUNK / 32u;

    var bin = first;
    var more = (sprite < run.count) & all(footprint.first < footprint.end) & (first.y <= last.y);
    loop {
        if more {
            let index = bin.y * run.bins.x + bin.x;
            if atomicOr(&bin_masks[word + index * 4u], 1u << (sprite % 32u)) == 0u {
                atomicOr(&bin_masks[summary_index(run, sprite / CHUNK / 32u, index)], 1u << (sprite / CHUNK % 32u));
            }
        }
        bin = select(vec2u(bin.x + 1u, bin.y), vec2u(first.x, bin.y + run.threads_per_sprite), bin.x >= last.x);
        more &= bin.y <= last.y;
        continuing {
            break if !more;
        }
    }
}
