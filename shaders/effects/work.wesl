// How the threads of a dispatch are shared among emitters.

import package::sim::wind::Wind;

// What to do with one emitter's particles, which are numbered from the oldest.
struct EmitterWork {
    // It has the dispatch's threads from `end − length` up to `end`.
    end: u32,
    length: u32,
    emitter: u32,
    // How many were there before this step.
    older: u32,
    // A ring's first slot in the pool, its size, and where in it the oldest particle is.
    ring: vec4u,
    // Where the older ones are until this step has moved them.
    old_ring: vec4u,
    // The parents' ring, and in `w` how many children each parent has.
    parent_ring: vec4u,
    // Where the effect is, and where its x axis points, at its scale.
    position: vec2f,
    axis: vec2f,
    previous: vec2f,
    // Of the births at the steady rate: the age of the youngest, and the gap between two.
    spacing: vec2f,
    // The number of the first birth. `steady` of them are at the steady rate, and the rest in bursts.
    serial: u32,
    steady: u32,
    // The length of the step; when building instances, how much of it to take back.
    seconds: f32,
    // For building instances: the target's pixels in a world pixel.
    zoom: f32,
    // For compaction, whose terms `compact/occupancy.wesl` gives: this emitter's slots for each root, the
    // most roots to keep, its family's first word, and whether it emits the roots. `older` then counts roots.
    slots_per_root: u32,
    capacity: u32,
    first_word: u32,
    is_root: u32,
    // For stepping: the effect's own seconds since their last multiple of 64.
    clock: f32,
}

struct EffectParams {
    wind: Wind,
    // The cover to collide with.
    area_size: vec2f,
    area_corner: vec2f,
    first_item: u32,
    last_item: u32,
    threads: u32,
    tick: u32,
    flake_units: u32,
}

@group(0) @binding(0) var<uniform> params: EffectParams;
@group(3) @binding(1) var<storage, read> work: array<EmitterWork>;

// Which item of `work` a thread belongs to, and the number of its particle there.
struct Thread {
    item: u32,
    number: u32,
    exists: bool,
}

// A binary search over the items' ends.
fn thread_of(id: u32) -> Thread {
    let wanted = min(id, params.threads - 1u);
    var low = params.first_item;
    var high = params.last_item;
    loop {
        let middle = (low + high) / 2u;
        let is_later = work[middle].end <= wanted;
        low = select(low, middle + 1u, is_later);
        high = select(middle, high, is_later);
        continuing {
            break if low >= high;
        }
    }
    return Thread(low, wanted + work[low].length - work[low].end, id == wanted);
}

fn slot_in(ring: vec4u, number: u32) -> u32 {
    let offset = ring.z + number;
    return ring.x + select(offset, offset - ring.y, offset >= ring.y);
}
