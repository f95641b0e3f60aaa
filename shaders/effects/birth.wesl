// Which particles are born in this step, and how they start.

import package::common::random::hash;
import package::common::view::{TAU, rotate};
import package::effects::emitter::{Emitter, OUTWARD, Region};
import package::effects::particle::{ALIVE, EMBEDDED, JUST_BORN, JUST_DIED, JUST_HIT, Particle, pick, random_of};
import package::effects::work::work;

// Shapes and triggers, in the order of their enums.
const LINE = 1u;
const RECTANGLE = 2u;
const CIRCLE = 3u;
const RING = 4u;
const PICTURE = 5u;
const ON_DEATH = 0u;
const ON_HIT = 1u;
const TRAIL = 2u;

// A mask that is 1% opaque loses one birth in 170.
const MASK_TRIES = 512u;

@group(1) @binding(0) var atlas: texture_2d_array<f32>;

struct Birth {
    happens: bool,
    // The middle of the shape before its offset, and the velocity of what gives birth.
    position: vec2f,
    velocity: vec2f,
    // How long before the end of the step.
    age: f32,
    identity: u32,
}

// For an emitter with no parent, whose `index`th birth of the step this is.
fn own_birth(item: u32, index: u32, seconds: f32, is_local: bool) -> Birth {
    let steady = work[item].steady;
    let spacing = work[item].spacing;
    let age = select(0.0, spacing.x + f32(steady - 1u - index) * spacing.y, index < steady);
    let position = mix(work[item].position, work[item].previous, saturate(age / max(seconds, 1e-9)));
    return Birth(true, select(position, vec2f(), is_local), vec2f(), age, hash(work[item].serial + index));
}

// For the `sibling`th of a parent's `count` children.
fn birth_from(parent: Particle, emitter: Emitter, sibling: u32, count: u32, seconds: f32, is_free: bool) -> Birth {
    // The children of a trail take turns. This finds the latest turn that was this one's.
    let interval = emitter.life.y / f32(count);
    // With the half, a division that is a little off still rounds down to the right whole number.
    let turn = floor((floor(parent.age / interval) - f32(sibling) + 0.5) / f32(count)) * f32(count) + f32(sibling);
    let since_turn = parent.age - turn * interval;
    let trails = ((parent.state & ALIVE) != 0u) & (turn >= 0.0) & (since_turn < seconds);
    let is_due = is_free & ((parent.state & select(JUST_DIED, JUST_HIT, emitter.trigger == ON_HIT)) != 0u);

    let age = select(0.0, since_turn, emitter.trigger == TRAIL);
    let position = parent.position - unpack2x16float(parent.motion) * age;
    let identity = hash(hash(parent.identity + sibling) ^ bitcast<u32>(parent.age) ^ bitcast<u32>(emitter.speed.y + interval));
    let with_parents_tint = (identity & 0xffffffu) | (parent.identity & 0xff000000u);
    return Birth(select(is_due, trails, emitter.trigger == TRAIL), position, parent.velocity, age, with_parents_tint);
}

// The particle at the moment of its birth. `axis` turns and scales it.
fn newborn(birth: Birth, emitter: Emitter, axis: vec2f) -> Particle {
    let point = sample_shape(birth.identity, emitter.shape, emitter.mask);
    let offset = point.xy * emitter.extent;

    let speed_and_direction = pick(emitter.speed, emitter.direction, random_of(birth.identity, 3u));
    var heading = vec2f(cos(speed_and_direction.y), sin(speed_and_direction.y));
    if ((emitter.flags & OUTWARD) != 0u) & any(offset != vec2f()) {
        heading = rotate(heading, normalize(offset));
    }
    let velocity = rotate(heading * speed_and_direction.x, axis) + birth.velocity * emitter.inherit;
    let angle = u32(i32(mix(emitter.rotation.x, emitter.rotation.y, random_of(birth.identity, 4u).x) * 65536.0)) << 16u;
    return Particle(birth.position + rotate(emitter.offset + offset, axis), velocity, 0u, 0.0, birth.identity, angle | (u32(point.z) * (ALIVE | JUST_BORN | EMBEDDED)));
}

// A random point of the shape, from −0.5 to 0.5 each way. `z` is 0 if rejection sampling of a mask found none.
fn sample_shape(identity: u32, shape: u32, mask: Region) -> vec3f {
    var random = random_of(identity, 2u);
    var found = shape != PICTURE;
    var tries = 0u;
    loop {
        if !found {
            random = random_of(identity, 16u + tries);
            found = textureLoad(atlas, mask.corner + vec2u(random * vec2f(mask.size)), mask.layer, 0).a >= 0.5;
        }
        tries++;
        continuing {
            break if found | (tries == MASK_TRIES);
        }
    }
    let rim = 0.5 * vec2f(cos(TAU * random.x), sin(TAU * random.x));
    var point = select(vec2f(), random - 0.5, shape == RECTANGLE);
    point = select(point, mask.trim.xy + random * mask.trim.zw - 0.5, shape == PICTURE);
    point = select(point, vec2f(random.x - 0.5), shape == LINE);
    point = select(point, rim * sqrt(random.y), shape == CIRCLE);
    point = select(point, rim, shape == RING);
    return vec3f(point, f32(found));
}
