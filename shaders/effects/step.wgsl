// One step of every particle: it may be born, it moves, and it may die.

// Which particles a dispatch has. Each kind has a pipeline of its own, without the others' code.
const OLDER = 0u;
const NEWBORN = 1u;
const CHILDREN = 2u;
override ROLE: u32;

@compute @workgroup_size(256)
fn step(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let order = task.order;
    let design = orders[order].design;
    let older = orders[order].older;
    let is_local = (designs[design].art.z & LOCAL) != 0u;
    let axis = orders[order].axis;
    var seconds = orders[order].seconds;

    var particle = Particle();
    if (ROLE == OLDER) | ((ROLE == CHILDREN) & (task.number < older)) {
        particle = particles[slot_in(orders[order].old_ring, task.number)];
        particle.state &= ~(JUST_DIED | JUST_HIT | JUST_BORN);
    }
    var birth = Birth();
    if ROLE == CHILDREN {
        let count = orders[order].parent_ring.w;
        let parent = particles[slot_in(orders[order].parent_ring, task.number / count)];
        birth = birth_from(parent, design, task.number % count, count, seconds, (particle.state & ALIVE) == 0u);
    } else if ROLE == NEWBORN {
        birth = own_birth(order, task.number, seconds, is_local);
    }
    if birth.happens {
        // Local particles are turned when they are shown.
        particle = newborn(birth, design, select(axis, vec2f(length(axis), 0.0), is_local));
        seconds = birth.age;
    }

    if (particle.state & ALIVE) != 0u {
        particle = lived(particle, design, seconds, Placement(orders[order].position, axis, is_local, orders[order].clock), task.exists);
    }
    if task.exists {
        particles[slot_in(orders[order].ring, task.number + select(0u, older, ROLE == NEWBORN))] = particle;
    }
}

// Where the effect is, and when.
struct Placement {
    position: vec2f,
    axis: vec2f,
    is_local: bool,
    clock: f32,
}

fn lived(before: Particle, design: u32, most_seconds: f32, placement: Placement, exists: bool) -> Particle {
    let nature = nature_of(before.identity, designs[design].life_and_spin);
    // It goes no farther than its life takes it, so that its children start in the right place.
    let seconds = clamp(nature.x - before.age, 0.0, most_seconds);
    let is_resting = (before.state & RESTING) != 0u;

    let scale = length(placement.axis);
    let turn = select(vec2f(1.0, 0.0), placement.axis / scale, placement.is_local);
    let world = select(before.position, placement.position + rotate(before.position, turn), placement.is_local);
    let forces = designs[design].forces;
    let air = designs[design].air;
    let push = (forces.xy + attraction(designs[design].attraction, world, placement)) * scale;
    let flow = wind_at(world, world) * air.x + swirl_at(world * air.z / scale, placement.clock) * air.y * scale;
    let unturn = turn * vec2f(1.0, -1.0);
    let acceleration = rotate(push, unturn);
    let carried = select(rotate(flow, unturn), vec2f(), is_resting);

    // Exact for a steady push against drag, at any step length. Series stand in where it would cancel.
    let lost = forces.z * seconds;
    let decay = exp(-lost);
    let coast = seconds * select((1.0 - decay) / lost, 1.0 - lost / 2.0 + lost * lost / 6.0, lost < 0.05);
    let gain = select((seconds - coast) / forces.z, seconds * seconds * (0.5 - lost / 6.0 + lost * lost / 24.0), lost < 0.05);
    let displacement = before.velocity * coast + acceleration * gain + carried * seconds;

    var particle = before;
    particle.velocity = before.velocity * decay + acceleration * coast;
    particle.position += displacement;
    particle.age += most_seconds;
    particle.motion = pack2x16float(clamp(particle.velocity + carried, vec2f(-60000.0), vec2f(60000.0)));
    particle.state += u32(i32(round(select(nature.y * seconds, 0.0, is_resting) * 65536.0))) << 16u;
    particle = collided(before, particle, design, u32(forces.w), exists & (seconds > 0.0));
    particle.state = select(particle.state, dead(particle.state), particle.age >= nature.x);
    return particle;
}

fn dead(state: u32) -> u32 {
    return (state & ~ALIVE) | JUST_DIED;
}

fn attraction(attractor: vec4f, world: vec2f, placement: Placement) -> vec2f {
    let offset = placement.position + rotate(attractor.xy, placement.axis) - world;
    // It fades within a few pixels, so that particles do not jitter across the point.
    let inwards = offset * inverseSqrt(dot(offset, offset) + 4.0);
    return inwards * attractor.z + vec2f(inwards.y, -inwards.x) * attractor.w;
}

// Like the wind's turbulence, with a speed and a size of about 1. Each wave repeats in 64 seconds.
fn swirl_at(place: vec2f, clock: f32) -> vec2f {
    let x = vec4f(0.939, 0.296, -0.443, -0.946);
    let y = vec4f(0.343, 0.955, 0.896, 0.326);
    let waves = wave((x * place.x + y * place.y) / vec4f(2.9, 2.1, 1.43, 1.07) + clock * vec4f(19.0, -29.0, 43.0, -53.0) / 64.0);
    return 0.685 * vec2f(-dot(y, waves), dot(x, waves));
}
