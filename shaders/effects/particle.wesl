// One particle of an effect.

import package::common::random::random2;
import package::effects::emitter::Emitter;

// Bits of a particle's state. The high half is its angle, in 65,536ths of a turn.
const ALIVE = 1u;
const RESTING = 2u;
// These three are set for one step, for its children and the count of births to see.
const JUST_DIED = 4u;
const JUST_HIT = 8u;
const JUST_BORN = 16u;
// It has not yet been outside all obstacles and lying snow.
const EMBEDDED = 32u;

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

@group(3) @binding(0) var<storage, read_write> particles: array<Particle>;

fn dead(state: u32) -> u32 {
    return (state & ~ALIVE) | JUST_DIED;
}

// Two numbers from 0 to 1: always the same for a particle, and unrelated for each `salt`.
fn random_of(identity: u32, salt: u32) -> vec2f {
    return random2(identity + salt * 0x9e3779b9u);
}

// A value from each of two ranges.
fn pick(first: vec2f, second: vec2f, random: vec2f) -> vec2f {
    return mix(vec2f(first.x, second.x), vec2f(first.y, second.y), random);
}

struct Traits {
    life: f32,
    spin: f32,
}

fn traits_of(identity: u32, emitter: Emitter) -> Traits {
    let picked = pick(emitter.life, emitter.spin, random_of(identity, 1u));
    return Traits(picked.x, picked.y);
}
