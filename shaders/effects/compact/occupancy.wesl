// What the passes of stream compaction share: mark, scan, scatter and copy back.
//
// A family is an emitter with its sub-emitters, and each item of `work` is one of them. A root is a
// particle of the first emitter with the slots of all its descendants. Roots are kept or freed whole.

import package::effects::particle::Particle;
import package::effects::work::work;

// 32 roots.
struct OccupancyWord {
    // Atomic only where it must be: on DirectX 12 even loading an atomic is a write.
    @if(MARK) occupied: atomic<u32>,
    @if(!MARK) occupied: u32,
    // How many roots before them are occupied. The word after a family's last has how many are kept.
    before: u32,
}

@group(2) @binding(0) var<storage, read_write> scratch: array<Particle>;
@group(2) @binding(2) var<storage, read_write> occupancy: array<OccupancyWord>;

// Only the item of a family's first emitter has `is_root`.
fn root_word_count(item: u32) -> u32 {
    return work[item].is_root * ((work[item].length + 31u) / 32u);
}

fn kept_count(item: u32) -> u32 {
    return occupancy[work[item].first_word + (work[item].length / work[item].slots_per_root + 31u) / 32u].before;
}

// How many roots before this one are occupied.
@if(!MARK)
fn rank_of(item: u32, root: u32) -> u32 {
    let word = work[item].first_word + root / 32u;
    return occupancy[word].before + countOneBits(occupancy[word].occupied & ((1u << (root % 32u)) - 1u));
}
