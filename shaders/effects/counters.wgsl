// What the CPU reads back: for each emitter, `Counters` of `src/particles/effects/census.rs`.

const COUNTERS = 4u;
const ALIVE_COUNT = 0u;
const BORN_COUNT = 1u;
const DROPPED_COUNT = 2u;
const KEPT_COUNT = 3u;

@group(2) @binding(1) var<storage, read_write> counters: array<atomic<u32>>;
