// Who is born in this step, and where and how they start.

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
fn own_birth(order: u32, index: u32, seconds: f32, is_local: bool) -> Birth {
    let steady = orders[order].steady;
    let spacing = orders[order].spacing;
    let age = select(0.0, spacing.x + f32(steady - 1u - index) * spacing.y, index < steady);
    let position = mix(orders[order].position, orders[order].previous, saturate(age / max(seconds, 1e-9)));
    return Birth(true, select(position, vec2f(), is_local), vec2f(), age, hash(orders[order].serial + index));
}

// For the `sibling`th of a parent's `count` children.
fn birth_from(parent: Particle, design: u32, sibling: u32, count: u32, seconds: f32, is_free: bool) -> Birth {
    let trigger = halves(designs[design].mask.w).y;
    // The children of a trail take turns. This finds the latest turn that was this one's.
    let interval = designs[design].life_and_spin.y / f32(count);
    let turn = floor((floor(parent.age / interval) - f32(sibling)) / f32(count)) * f32(count) + f32(sibling);
    let since_turn = parent.age - turn * interval;
    let trails = ((parent.state & ALIVE) != 0u) & (turn >= 0.0) & (since_turn < seconds);
    let is_due = is_free & ((parent.state & select(JUST_DIED, JUST_HIT, trigger == ON_HIT)) != 0u);

    let age = select(0.0, since_turn, trigger == TRAIL);
    let position = parent.position - unpack2x16float(parent.motion) * age;
    let identity = hash(hash(parent.identity + sibling) ^ bitcast<u32>(parent.age) ^ bitcast<u32>(designs[design].launch.y + interval));
    let with_parents_tint = (identity & 0xffffffu) | (parent.identity & 0xff000000u);
    return Birth(select(is_due, trails, trigger == TRAIL), position, parent.velocity, age, with_parents_tint);
}

// The particle at the moment of its birth. `axis` turns and scales it.
fn newborn(birth: Birth, design: u32, axis: vec2f) -> Particle {
    let place = designs[design].place;
    let spot = spot_in_shape(birth.identity, designs[design].mask, designs[design].mask_trim);
    let offset = spot.xy * place.zw;

    let launch = designs[design].launch;
    let speed_and_direction = mix(launch.xz, launch.yw, dice(birth.identity, 3u));
    var heading = vec2f(cos(speed_and_direction.y), sin(speed_and_direction.y));
    if ((designs[design].art.z & OUTWARD) != 0u) & any(offset != vec2f()) {
        heading = rotate(heading, normalize(offset));
    }
    let start = designs[design].rotation_and_inherit;
    let velocity = rotate(heading * speed_and_direction.x, axis) + birth.velocity * start.z;
    let angle = u32(i32(mix(start.x, start.y, dice(birth.identity, 4u).x) * 65536.0)) << 16u;
    return Particle(birth.position + rotate(place.xy + offset, axis), velocity, 0u, 0.0, birth.identity, angle | (u32(spot.z) * (ALIVE | JUST_BORN | EMBEDDED)));
}

// A point from −0.5 to 0.5 each way, and 1 unless none was found.
fn spot_in_shape(identity: u32, mask: vec4u, trim: vec4f) -> vec3f {
    let shape = halves(mask.w).x;
    var roll = dice(identity, 2u);
    var found = shape != PICTURE;
    var tries = 0u;
    loop {
        if !found {
            roll = dice(identity, 16u + tries);
            found = textureLoad(atlas, halves(mask.x) + vec2u(roll * vec2f(halves(mask.y))), mask.z, 0).a >= 0.5;
        }
        tries++;
        continuing {
            break if found | (tries == MASK_TRIES);
        }
    }
    let rim = 0.5 * vec2f(cos(TAU * roll.x), sin(TAU * roll.x));
    var spot = select(vec2f(), roll - 0.5, shape == RECTANGLE);
    spot = select(spot, trim.xy + roll * trim.zw - 0.5, shape == PICTURE);
    spot = select(spot, vec2f(roll.x - 0.5), shape == LINE);
    spot = select(spot, rim * sqrt(roll.y), shape == CIRCLE);
    spot = select(spot, rim, shape == RING);
    return vec3f(spot, f32(found));
}
