// The wind at any point of the world.

const MAX_FORCES = 8;
// How many forces to add up; spare ones are all zeros. It is fixed for a pipeline because
// software Vulkan recompiles a shader at each use if a branch depends on uniforms alone.
override FORCES: u32 = 0u;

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
    padding: vec2u,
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
    // Not a loop: indexing an argument with a variable makes every thread copy the whole array.
    if FORCES > 0u { velocity += force_at(wind.forces[0], world); }
    if FORCES > 1u { velocity += force_at(wind.forces[1], world); }
    if FORCES > 2u { velocity += force_at(wind.forces[2], world); }
    if FORCES > 3u { velocity += force_at(wind.forces[3], world); }
    if FORCES > 4u { velocity += force_at(wind.forces[4], world); }
    if FORCES > 5u { velocity += force_at(wind.forces[5], world); }
    if FORCES > 6u { velocity += force_at(wind.forces[6], world); }
    if FORCES > 7u { velocity += force_at(wind.forces[7], world); }
    return velocity;
}
