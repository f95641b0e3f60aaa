// Turns each particle into a sprite instance, oldest first. A dead one has no size.

@group(2) @binding(0) var<storage, read_write> instances: array<PackedInstance>;

// Anything narrower on the target is widened and dimmed, so that it does not flicker between pixels.
const LEAST_PIXELS = 1.5;

@compute @workgroup_size(256)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let particle = particles[slot_in(orders[task.order].ring, task.number)];
    var instance = PackedInstance();
    if (particle.state & ALIVE) != 0u {
        instance = instance_of(particle, task.order, job.lag_seconds);
    }
    if task.exists {
        instances[id.x] = instance;
    }
}

fn instance_of(particle: Particle, order: u32, most_lag: f32) -> PackedInstance {
    let design = orders[order].design;
    let art = designs[design].art;
    let looks = designs[design].size_and_stretch;
    let nature = nature_of(particle.identity, designs[design].life_and_spin);
    let lag = min(most_lag, particle.age);
    let age = particle.age - lag;
    let stage = saturate(age / nature.x) * f32(STAGES);
    let before = designs[design].stages[u32(stage)];
    let after = designs[design].stages[u32(stage) + 1u];
    let tint = designs[design].tints[(particle.identity >> 24u) * (art.z >> 24u) >> 8u];
    var color = mix(unpack4x8unorm(before.y), unpack4x8unorm(after.y), fract(stage)) * unpack4x8unorm(tint);

    let axis = orders[order].axis;
    let roll = dice(particle.identity, 5u);
    let growth = mix(bitcast<f32>(before.x), bitcast<f32>(after.x), fract(stage));
    let width = mix(looks.x, looks.y, roll.x) * growth * length(axis);
    let frame_size = vec2f(halves(art.y));
    let motion = unpack2x16float(particle.motion);
    let true_size = width * vec2f(1.0, frame_size.y / frame_size.x) + vec2f(looks.z * length(motion), 0.0);
    let zoom = orders[order].zoom;
    let size = max(true_size, vec2f(LEAST_PIXELS / zoom));
    color *= (true_size.x / size.x) * (true_size.y / size.y);

    let spun = f32(particle.state >> 16u) / 65536.0 - select(nature.y * lag, 0.0, (particle.state & RESTING) != 0u);
    let is_streak = (looks.z > 0.0) & any(motion != vec2f());
    let is_local = (art.z & LOCAL) != 0u;
    let frame_axis = select(vec2f(1.0, 0.0), normalize(axis), is_local);
    let center = rotate(particle.position - motion * lag, frame_axis) + select(vec2f(), orders[order].position, is_local);
    let heading = rotate(select(vec2f(1.0, 0.0), motion, is_streak), frame_axis);
    let turns = atan2(heading.y, heading.x) / TAU + select(spun, 0.0, is_streak);
    let turn = u32(i32(round(turns * 65536.0))) & 0xffffu;
    // A streak trails behind its particle, so that it never pokes through what that is about to hit.
    let middle = vec2f(select(0.5 * size.x, size.x - 0.5 * width, is_streak), 0.5 * size.y);

    let frames = f32(halves(art.w).y + 1u);
    let frame = u32(frames * select(min(age / nature.x, 0.9999), fract(roll.y + age * looks.w / frames), looks.w > 0.0));
    let texels = texels_of(art, frame, size.y * zoom);
    let rest = vec4u(texels, halves(art.z).x | (turn << 16u), pack4x8unorm(color));
    return PackedInstance(vec4f(center - rotate(middle, axis_of(turn)), size), rest);
}

fn texels_of(art: vec4u, frame: u32, pixels: f32) -> vec2u {
    let across = halves(art.w).x;
    let size = halves(art.y);
    let row = u32((f32(frame) + 0.5) / f32(across));
    let corner = halves(art.x) + vec2u(frame - row * across, row) * size;
    // Built-in art has smaller copies to its left, each half as wide and as far from the row's start.
    let level = min(1u << u32(clamp(ceil(log2(pixels)), 2.0, 15.0)), size.x);
    let packed = vec2u(corner.x | (corner.y << 16u), art.y);
    return select(packed, vec2u(art.x - (size.x - level), level * 0x10001u), (art.z & HAS_LEVELS) != 0u);
}
