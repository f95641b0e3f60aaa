// Turns each particle into a sprite instance, oldest first. A dead one has no size.

@group(2) @binding(0) var<storage, read_write> instances: array<PackedInstance>;

// Anything narrower on the target is widened and dimmed, so that it does not flicker between pixels.
const LEAST_PIXELS = 1.5;
// Below this many levels in 255, rounding to the nearest would change a colour's hue and strength.
const FAINT = 32.0;

@compute @workgroup_size(256)
fn show(@builtin(global_invocation_id) id: vec3u) {
    let task = task_of(id.x);
    let particle = particles[slot_in(orders[task.order].ring, task.number)];
    var instance = PackedInstance();
    if (particle.state & ALIVE) != 0u {
        instance = instance_of(particle, task.order, orders[task.order].seconds);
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
    let after = designs[design].stages[min(u32(stage) + 1u, STAGES)];
    let tint = unpack4x8unorm(designs[design].tints[((particle.identity >> 24u) * (art.z >> 24u)) >> 8u]);
    var color = mix(color_of(before), color_of(after), fract(stage)) * vec4f(tint.rgb * tint.a, tint.a);

    let axis = orders[order].axis;
    let roll = dice(particle.identity, 5u);
    let growth = mix(bitcast<f32>(before.x), bitcast<f32>(after.x), fract(stage));
    let width = mix(looks.x, looks.y, roll.x) * growth * length(axis);
    let trim = designs[design].trim;
    let frame_size = vec2f(halves(art.y)) / trim.zw;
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
    let rest = vec4u(texels, halves(art.z).x | (turn << 16u), dithered(color, particle.identity, (art.z & SOFT) != 0u));
    return PackedInstance(vec4f(center + rotate(trim.xy * size - middle, axis_of(turn)), trim.zw * size), rest);
}

fn color_of(stage: vec3u) -> vec4f {
    return unpack4x8unorm(stage.y) * bitcast<f32>(stage.z);
}

// Packs a colour into bytes. A faint one is rounded at random, so that many particles add up to the right sum.
fn dithered(color: vec4f, identity: u32, is_soft: bool) -> u32 {
    let levels = saturate(color) * 255.0;
    let threshold = select(0.5, 0.00005 + 0.9999 * dice(identity, 6u).x, all(levels < vec4f(FAINT)));
    // At one level, all of a picture that is under half opaque would round to nothing.
    let unit = select(1.0, 3.0, is_soft & all(levels < vec4f(3.0)));
    let bytes = vec4u(vec4i(floor(levels / unit + threshold) * unit)) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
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
