// What the CPU reads back for each emitter.
struct Counters {
    alive: atomic<u32>,
    born: atomic<u32>,
    dropped: atomic<u32>,
    kept: atomic<u32>,
}

@group(2) @binding(1) var<storage, read_write> counters: array<Counters>;
