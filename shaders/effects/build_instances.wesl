// Turns each particle into a sprite instance, oldest first. A dead one has no size.

import package::common::view::{TAU, axis_of, rotate};
import package::effects::emitter::{Emitter, HAS_LEVELS, LOCAL, SOFT, STAGES, emitter_at, emitters};
import package::effects::particle::{ALIVE, Particle, RESTING, particles, random_of, traits_of};
import package::effects::work::{slot_in, thread_of, work};
import package::sprite::packed::PackedInstance;

@group(2) @binding(0) var<storage, read_write> instances: array<PackedInstance>;

// Set if no emitter of the frame is local, stretched, turned or trimmed, which spares the trigonometry and some loads.
override SIMPLE: bool;

// Anything narrower on the target is widened and dimmed, so that it does not flicker between pixels.
const LEAST_PIXELS: f32 = 1.5;
// Below this many levels in 255, rounding to the nearest would change a colour's hue and strength.
const FAINT = 32.0;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let thread = thread_of(id.x);
    let particle = particles[slot_in(work[thread.item].ring, thread.number)];
    var instance = PackedInstance();
    if (particle.state & ALIVE) != 0u {
        instance = instance_of(particle, thread.item, work[thread.item].seconds);
    }
    if thread.exists {
        instances[id.x] = instance;
    }
}

fn instance_of(particle: Particle, item: u32, most_lag: f32) -> PackedInstance {
    let emitter_index = work[item].emitter;
    let emitter = emitter_at(emitter_index);
    let traits = traits_of(particle.identity, emitter);
    let lag = min(most_lag, particle.age);
    let age = particle.age - lag;
    let stage = saturate(age / traits.life) * f32(STAGES);
    let before = emitters[emitter_index].stages[u32(stage)];
    let after = emitters[emitter_index].stages[min(u32(stage) + 1u, STAGES)];
    let tint = unpack4x8unorm(emitters[emitter_index].tints[((particle.identity >> 24u) * emitter.tint_count) >> 8u]);
    var color = mix(color_of(before), color_of(after), fract(stage)) * vec4f(tint.rgb * tint.a, tint.a);

    let axis = work[item].axis;
    let random = random_of(particle.identity, 5u);
    let growth = mix(bitcast<f32>(before.x), bitcast<f32>(after.x), fract(stage));
    let width = mix(emitter.size.x, emitter.size.y, random.x) * growth * length(axis);
    let trim = select(emitter.first_frame.trim, vec4f(0.0, 0.0, 1.0, 1.0), SIMPLE);
    let frame_size = vec2f(emitter.first_frame.size) / trim.zw;
    let motion = unpack2x16float(particle.motion);
    let true_size = width * vec2f(1.0, frame_size.y / frame_size.x) + vec2f(select(emitter.stretch * length(motion), 0.0, SIMPLE), 0.0);
    let zoom = work[item].zoom;
    let size = max(true_size, vec2f(LEAST_PIXELS / zoom));
    color *= (true_size.x / size.x) * (true_size.y / size.y);

    let spun = f32(particle.state >> 16u) / 65536.0 - select(traits.spin * lag, 0.0, (particle.state & RESTING) != 0u);
    let is_streak = !SIMPLE & (emitter.stretch > 0.0) & any(motion != vec2f());
    let is_local = !SIMPLE & ((emitter.flags & LOCAL) != 0u);
    let frame_axis = select(vec2f(1.0, 0.0), normalize(axis), is_local);
    let center = rotate(particle.position - motion * lag, frame_axis) + select(vec2f(), work[item].position, is_local);
    let heading = rotate(select(vec2f(1.0, 0.0), motion, is_streak), frame_axis);
    let turns = turns_of(heading) + select(spun, 0.0, is_streak);
    let turn = select(u32(i32(round(turns * 65536.0))) & 0xffffu, 0u, SIMPLE);
    let turn_axis = select(axis_of(turn), vec2f(1.0, 0.0), SIMPLE);
    // A streak trails behind its particle, so that it never pokes through what that is about to hit.
    let middle = vec2f(select(0.5 * size.x, size.x - 0.5 * width, is_streak), 0.5 * size.y);

    let frames = f32(emitter.last_frame + 1u);
    let frame = u32(frames * select(min(age / traits.life, 0.9999), fract(random.y + age * emitter.fps / frames), emitter.fps > 0.0));
    let texels = texels_of(emitter, frame, size.y * zoom);
    let rest = vec4u(texels, emitter.first_frame.layer | (turn << 16u), dithered(color, particle.identity, (emitter.flags & SOFT) != 0u));
    return PackedInstance(vec4f(center + rotate(trim.xy * size - middle, turn_axis), trim.zw * size), rest);
}

// The angle of a vector, in turns. On an axis, Metal's `atan2` can be half a turn off, so it is asked only
// about the first quadrant, and kept off the axes.
fn turns_of(vector: vec2f) -> f32 {
    let sides = max(abs(vector), vec2f(1e-6 * (abs(vector.x) + abs(vector.y)) + 1e-30));
    let within = atan2(sides.y, sides.x) / TAU;
    let upper = select(within, 0.5 - within, vector.x < 0.0);
    return select(upper, -upper, vector.y < 0.0);
}

fn color_of(stage: vec3u) -> vec4f {
    return unpack4x8unorm(stage.y) * bitcast<f32>(stage.z);
}

// Packs a colour into bytes. A faint one is rounded at random, so that many particles add up to the right sum.
fn dithered(color: vec4f, identity: u32, is_soft: bool) -> u32 {
    let levels = saturate(color) * 255.0;
    let threshold = select(0.5, 0.00005 + 0.9999 * random_of(identity, 6u).x, all(levels < vec4f(FAINT)));
    // At one level, all of a picture that is under half opaque would round to nothing.
    let unit = select(1.0, 3.0, is_soft & all(levels < vec4f(3.0)));
    let bytes = vec4u(vec4i(floor(levels / unit + threshold) * unit)) << vec4u(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

// The frame's corner and size in the atlas, in 16-bit halves, when it is `pixels` high on the target.
fn texels_of(emitter: Emitter, frame: u32, pixels: f32) -> vec2u {
    let first = emitter.first_frame;
    let row = u32((f32(frame) + 0.5) / f32(emitter.frames_across));
    let corner = first.corner + vec2u(frame - row * emitter.frames_across, row) * first.size;
    // Built-in art has mip levels to its left, each half as wide and as far from the row's start.
    let level = min(1u << u32(clamp(ceil(log2(pixels)), 2.0, 15.0)), first.size.x);
    let mip = vec4u(first.corner.x - (first.size.x - level), first.corner.y, level, level);
    let texels = select(vec4u(corner, first.size), mip, (emitter.flags & HAS_LEVELS) != 0u);
    return texels.xz | (texels.yw << vec2u(16u));
}
