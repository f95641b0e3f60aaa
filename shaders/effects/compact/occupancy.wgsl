// What the passes that free the places of the dead share.
// `src/particles/effects/compaction.rs` says how they work.
//
// Each order is one emitter of a family, and a place is a particle with all the slots of its descendants.

// 32 places.
struct Word {
    occupied: atomic<u32>,
    // How many places before them are occupied. The word after a family's last has how many are kept.
    before: u32,
}

@group(2) @binding(0) var<storage, read_write> scratch: array<Particle>;
@group(2) @binding(2) var<storage, read_write> occupancy: array<Word>;

// Only the order of a family's first emitter has `is_root`.
fn root_word_count(order: u32) -> u32 {
    return orders[order].is_root * ((orders[order].length + 31u) / 32u);
}

fn kept_count(order: u32) -> u32 {
    return occupancy[orders[order].first_word + (orders[order].length / orders[order].per_place + 31u) / 32u].before;
}

// How many places before this one are occupied.
fn rank_of(order: u32, place: u32) -> u32 {
    let word = orders[order].first_word + place / 32u;
    return occupancy[word].before + countOneBits(atomicLoad(&occupancy[word].occupied) & ((1u << (place % 32u)) - 1u));
}
