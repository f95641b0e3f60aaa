// What every pass over the particles of effects reads. `src/particles/effects/mod.rs` says how they fit together.

// A life is cut into this many stages, with a straight line through each.
const STAGES = 64u;

// Bits of a particle's state. The high half is its angle, in 65,536ths of a turn.
const ALIVE = 1u;
const RESTING = 2u;
// These three are set for one step, for its children and the count of births to see.
const JUST_DIED = 4u;
const JUST_HIT = 8u;
const JUST_BORN = 16u;
// It has not yet been outside all obstacles and lying snow.
const EMBEDDED = 32u;

// Bits of `Design.art.z`.
const HAS_LEVELS = 0x10000u;
const LOCAL = 0x20000u;
const OUTWARD = 0x40000u;
// Its picture may be mostly translucent.
const SOFT = 0x80000u;

struct Particle {
    // In the world, or from the effect if it is local.
    position: vec2f,
    // Its own, without the wind.
    velocity: vec2f,
    // With the wind, as two f16s.
    motion: u32,
    age: f32,
    // Its life, size and the rest are hashed from this. The top byte picks its tint.
    identity: u32,
    state: u32,
}

// One emitter. Fields that a pass needs together share a vector, which is one load.
struct Design {
    // Gravity; drag; the kind of collision.
    forces: vec4f,
    // The share of the wind; turbulence; one over the swirls' size; bounce.
    air: vec4f,
    // The least and the greatest of each. Spin is in turns a second.
    life_and_spin: vec4f,
    // The least and greatest size; stretch; frames a second.
    size_and_stretch: vec4f,
    // In halves: the first frame's left, top, width, height and layer; flags, and the number of tints;
    // frames across, and the last frame.
    art: vec4u,
    // The least and the greatest speed and direction.
    launch: vec4f,
    // Offset and extent.
    place: vec4f,
    // The mask's texels in halves, and its layer; in halves, the shape and the trigger.
    mask: vec4u,
    // The least and greatest first angle, in turns; the share of the parent's velocity; friction.
    rotation_and_inherit: vec4f,
    // The attractor; pull and orbit.
    attraction: vec4f,
    // What is stored of a trimmed picture, and of a trimmed mask: its corner and size, as shares of the whole.
    trim: vec4f,
    mask_trim: vec4f,
    // With straight alpha.
    tints: array<u32, 8>,
    // A factor of the size, the colour and its opacity. That is a float, so that faint colours keep their hue.
    stages: array<vec3u, STAGES + 1u>,
}

// What to do with one emitter's particles, which are numbered from the oldest.
struct Order {
    // It has the dispatch's threads from `end − length` up to `end`.
    end: u32,
    length: u32,
    design: u32,
    // How many were there before this step.
    older: u32,
    // A ring's first slot in the pool, its size, and where in it the oldest particle is.
    ring: vec4u,
    // Where the older ones are until this step has moved them.
    old_ring: vec4u,
    // After those three, how many children each parent has.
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
    // The length of the step; for showing, how much of it to take back.
    seconds: f32,
    // For showing: the target's pixels in a world pixel.
    zoom: f32,
    // For compacting: its slots in each place, the most places to keep, where its family's bits
    // start, and whether it is the family's first emitter. `older` then counts places.
    per_place: u32,
    capacity: u32,
    first_word: u32,
    is_root: u32,
    // For stepping: the effect's own seconds since their last multiple of 64.
    clock: f32,
}

struct EffectJob {
    wind: Wind,
    // The cover to collide with.
    area_size: vec2f,
    area_corner: vec2f,
    first_order: u32,
    last_order: u32,
    threads: u32,
    tick: u32,
    flake_units: u32,
}

@group(0) @binding(0) var<uniform> job: EffectJob;
@group(3) @binding(0) var<storage, read_write> particles: array<Particle>;
@group(3) @binding(1) var<storage, read> orders: array<Order>;
@group(3) @binding(2) var<storage, read> designs: array<Design>;

// Which order a thread belongs to, and the number of its particle there.
struct Task {
    order: u32,
    number: u32,
    exists: bool,
}

fn task_of(thread: u32) -> Task {
    let wanted = min(thread, job.threads - 1u);
    var low = job.first_order;
    var high = job.last_order;
    loop {
        let middle = (low + high) / 2u;
        let is_later = orders[middle].end <= wanted;
        low = select(low, middle + 1u, is_later);
        high = select(middle, high, is_later);
        continuing {
            break if low >= high;
        }
    }
    return Task(low, wanted + orders[low].length - orders[low].end, thread == wanted);
}

fn slot_in(ring: vec4u, number: u32) -> u32 {
    let place = ring.z + number;
    return ring.x + select(place, place - ring.y, place >= ring.y);
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}

// From 0 to 1: the same for a particle whenever it is asked, and unrelated for each `salt`.
fn dice(identity: u32, salt: u32) -> vec2f {
    return random2(identity + salt * 0x9e3779b9u);
}

// Its life and its spin.
fn nature_of(identity: u32, life_and_spin: vec4f) -> vec2f {
    return mix(life_and_spin.xz, life_and_spin.yw, dice(identity, 1u));
}
