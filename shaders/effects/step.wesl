// One step of every particle: it may be born, it moves, and it may die.

import package::common::view::rotate;
import package::effects::birth::{Birth, birth_from, newborn, own_birth};
import package::effects::emitter::{Emitter, LOCAL, emitter_at};
import package::effects::particle::{ALIVE, JUST_BORN, JUST_DIED, JUST_HIT, Particle, RESTING, dead, particles, traits_of};
import package::effects::work::{params, slot_in, thread_of, work};
import package::sim::wind::{wave, wind_at};
@if(COLLIDING) import package::effects::collide::collide;

// Which particles a dispatch has. Each kind has a pipeline of its own, without the others' code.
const OLDER = 0u;
const NEWBORN = 1u;
const CHILDREN = 2u;
override ROLE: u32;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    let item = thread.item;
    let emitter_index = work[item].emitter;
    let older = work[item].older;
    let is_local = (emitter_at(emitter_index).flags & LOCAL) != 0u;
    let axis = work[item].axis;
    var seconds = work[item].seconds;

    var particle = Particle();
    if (ROLE == OLDER) | ((ROLE == CHILDREN) & (thread.number < older)) {
        particle = particles[slot_in(work[item].old_ring, thread.number)];
        particle.state &= ~(JUST_DIED | JUST_HIT | JUST_BORN);
    }
    var birth = Birth();
    if ROLE == CHILDREN {
        let count = work[item].parent_ring.w;
        let parent = particles[slot_in(work[item].parent_ring, thread.number / count)];
        birth = birth_from(parent, emitter_at(emitter_index), thread.number % count, count, seconds, (particle.state & ALIVE) == 0u);
    } else if ROLE == NEWBORN {
        birth = own_birth(item, thread.number, seconds, is_local);
    }
    if birth.happens {
        // Local particles are turned when their instances are built.
        particle = newborn(birth, emitter_at(emitter_index), select(axis, vec2f(length(axis), 0.0), is_local));
        seconds = birth.age;
    }

    if (particle.state & ALIVE) != 0u {
        particle = advance(particle, emitter_index, seconds, Placement(work[item].position, axis, is_local, work[item].clock), thread.exists);
    }
    if thread.exists {
        particles[slot_in(work[item].ring, thread.number + select(0u, older, ROLE == NEWBORN))] = particle;
    }
}

// Where the effect is, and when.
struct Placement {
    position: vec2f,
    axis: vec2f,
    is_local: bool,
    clock: f32,
}

fn advance(before: Particle, emitter_index: u32, most_seconds: f32, placement: Placement, exists: bool) -> Particle {
    let emitter = emitter_at(emitter_index);
    let traits = traits_of(before.identity, emitter);
    // It goes no farther than its life takes it, so that its children start in the right place.
    let seconds = clamp(traits.life - before.age, 0.0, most_seconds);
    let is_resting = (before.state & RESTING) != 0u;

    let scale = length(placement.axis);
    let turn = select(vec2f(1.0, 0.0), placement.axis / scale, placement.is_local);
    let world = select(before.position, placement.position + rotate(before.position, turn), placement.is_local);
    let push = (emitter.gravity + attraction(emitter, world, placement)) * scale;
    let flow = wind_at(params.wind, world, world) * emitter.wind
        + swirl_at(world * emitter.inverse_swirl_size / scale, placement.clock) * emitter.turbulence * scale;
    let unturn = turn * vec2f(1.0, -1.0);
    let acceleration = rotate(push, unturn);
    let carried = select(rotate(flow, unturn), vec2f(), is_resting);

    // The exact solution of dv/dt = acceleration − drag × v. Taylor series stand in where it would lose precision.
    let lost = emitter.drag * seconds;
    let decay = exp(-lost);
    let coast = seconds * select((1.0 - decay) / lost, 1.0 - lost / 2.0 + lost * lost / 6.0, lost < 0.05);
    let gain = select((seconds - coast) / emitter.drag, seconds * seconds * (0.5 - lost / 6.0 + lost * lost / 24.0), lost < 0.05);
    let displacement = before.velocity * coast + acceleration * gain + carried * seconds;

    var particle = before;
    particle.velocity = before.velocity * decay + acceleration * coast;
    particle.position += displacement;
    particle.age += most_seconds;
    particle.motion = pack2x16float(clamp(particle.velocity + carried, vec2f(-60000.0), vec2f(60000.0)));
    particle.state += u32(i32(round(select(traits.spin * seconds, 0.0, is_resting) * 65536.0))) << 16u;
    @if(COLLIDING) {
        particle = collide(before, particle, emitter_index, emitter.collision, exists & (seconds > 0.0));
    }
    particle.state = select(particle.state, dead(particle.state), particle.age >= traits.life);
    return particle;
}

fn attraction(emitter: Emitter, world: vec2f, placement: Placement) -> vec2f {
    let offset = placement.position + rotate(emitter.attractor, placement.axis) - world;
    // It fades within a few pixels, so that particles do not jitter across the point.
    let inwards = offset * inverseSqrt(dot(offset, offset) + 4.0);
    return inwards * emitter.pull + vec2f(inwards.y, -inwards.x) * emitter.orbit;
}

// Like the wind's turbulence, with a speed and a size of about 1. Each wave repeats in 64 seconds.
fn swirl_at(position: vec2f, clock: f32) -> vec2f {
    let x = vec4f(0.939, 0.296, -0.443, -0.946);
    let y = vec4f(0.343, 0.955, 0.896, 0.326);
    let waves = wave((x * position.x + y * position.y) / vec4f(2.9, 2.1, 1.43, 1.07) + clock * vec4f(19.0, -29.0, 43.0, -53.0) / 64.0);
    return 0.685 * vec2f(-dot(y, waves), dot(x, waves));
}
