// The wind at any point of the world.

const MAX_FORCES = 8;
// Fixed for a pipeline, because a software rasteriser pays for the branches that it does not take.
override HAS_FORCES: bool = false;

struct Force {
    center: vec2f,
    push: vec2f,
    inverse_radius: f32,
    pull: f32,
    spin: f32,
    padding: f32,
}

// Turbulence is four plane waves, one in each component of a vec4f. Each blows across the way it
// travels, so their sum swirls without gathering or thinning the snow.
struct Wind {
    // Cycles a pixel.
    wave_x: vec4f,
    wave_y: vec4f,
    phase: vec4f,
    // Velocity at a crest.
    swirl_x: vec4f,
    swirl_y: vec4f,
    // The steady wind and the gust of this moment.
    uniform_flow: vec2f,
    force_count: u32,
    padding: u32,
    // Spare ones are all zeros.
    forces: array<Force, MAX_FORCES>,
}

// Like sin(2π · cycles), but made of two parabolas, for a fraction of the work.
fn wave(cycles: vec4f) -> vec4f {
    let phase = 1.0 - 2.0 * fract(cycles);
    return 4.0 * phase * (1.0 - abs(phase));
}

fn force_at(force: Force, world: vec2f) -> vec2f {
    let offset = (world - force.center) * force.inverse_radius;
    let fade = saturate(1.0 - dot(offset, offset));
    // Pull and spin grow from nothing at the centre, so that flakes do not jitter across it.
    // The factor makes them reach their full speed at the strongest ring.
    let around = (force.spin * vec2f(-offset.y, offset.x) - force.pull * offset) * 3.494;
    return (force.push + around) * fade * fade;
}

// Swirls are sampled at `local`, so that a scene gets the same ones wherever it is placed.
fn wind_at(wind: Wind, local: vec2f, world: vec2f) -> vec2f {
    let swirl = wave(wind.wave_x * local.x + wind.wave_y * local.y + wind.phase);
    var velocity = wind.uniform_flow + vec2f(dot(wind.swirl_x, swirl), dot(wind.swirl_y, swirl));
    if HAS_FORCES {
        // Made to depend on the thread: software Vulkan recompiles a shader if a branch depends on uniforms alone.
        let count = select(wind.force_count, 0u, world.x > 3e38);
        // Not a loop: indexing an argument with a variable makes every thread copy the whole array.
        velocity += force_at(wind.forces[0], world);
        if count > 1u { velocity += force_at(wind.forces[1], world); }
        if count > 2u { velocity += force_at(wind.forces[2], world) + force_at(wind.forces[3], world); }
        if count > 4u {
            velocity += force_at(wind.forces[4], world) + force_at(wind.forces[5], world);
            velocity += force_at(wind.forces[6], world) + force_at(wind.forces[7], world);
        }
    }
    return velocity;
}
