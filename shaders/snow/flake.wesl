// What a flake is, and the forces on it. Every compute pass over flakes imports this.
//
// Only a flake's position lasts from step to step. Its size, speed and the rest are hashed from
// its index whenever they are needed, which is cheaper than loading them.

import package::common::random::{hash, random2};
import package::common::view::rotate;
import package::raster::density::disc::DiscParams;
import package::sim::wind::{Wind, wave, wind_at};

struct FlakeParams {
    wind: Wind,
    draw: DiscParams,

    area_size: vec2f,
    // The area's corner and x axis in the world.
    world_origin: vec2f,
    world_axis: vec2f,
    // How the area has changed and moved under the flakes since they were last touched.
    stretch: vec2f,
    pan: vec2f,
    // Where flakes start, within the area.
    source_min: vec2f,
    source_size: vec2f,

    // The least and the greatest of each.
    size: vec2f,
    opacity: vec2f,
    speed: vec2f,
    drift: vec2f,
    sway: f32,
    parallax: f32,

    // How far to move the flakes, and how far back from there to draw them.
    advance_seconds: f32,
    lag_seconds: f32,
    // Seconds since the last multiple of SWAY_PERIOD.
    sway_clock: f32,
    tick: u32,
    seed: u32,
    has_source: u32,
    // Indices in the whole snowfall: this buffer's first flake, and the range to work on.
    first: u32,
    begin: u32,
    end: u32,
    follows_camera: u32,
    // For snow that lands: what a flake adds to a cell, and how far it falls when seen from above.
    flake_units: u32,
    fall_height: f32,
    // In this buffer: the dispatch's first row of lanes, and how many flakes are drawn as quads.
    first_row: u32,
    quads: u32,
    padding: vec2u,
}

@group(0) @binding(0) var<uniform> params: FlakeParams;
// From the top-left corner of the snow's area.
@group(1) @binding(0) var<storage, read_write> positions: array<vec2f>;

// The area is cut into vertical lanes, and each run of flakes is born in the next lane. A dispatch
// goes through them lane by lane, so at any moment it writes to a narrow strip of the density
// buffer, which stays in cache. Sorting would do the same, at a price.
const RUN = 256u;
const LANES = 16u;
// These first flakes keep to no lane, nor does a last, partial round of runs: either would leave
// some lanes thinner than others.
const UNLANED = 16384u;
// Every sway fits a whole number of times in this many seconds, so the clock can wrap unseen.
const SWAY_PERIOD: f32 = 64.0;

// What is hashed from a flake's index.
struct Traits {
    // In this buffer.
    index: u32,
    // Whether this invocation has a flake to work on.
    exists: bool,
    identity: u32,
    // The part of the source's width that it is born in: start and length, from 0 to 1.
    lane: vec2f,
    size: f32,
    opacity: f32,
    // Its own velocity at this moment, without the wind.
    fall: vec2f,
}

fn traits_of(group: vec3u, local_index: u32) -> Traits {
    let index = ((params.first_row + group.x) * LANES + group.y) * RUN + local_index;
    let number = params.first + index;
    let identity = hash(number ^ params.seed) + params.seed;
    let is_unlaned = number < UNLANED || number >= (params.end & ~(RUN * LANES - 1u));
    let lane = select(vec2f(f32(group.y), 1.0) / f32(LANES), vec2f(0.0, 1.0), is_unlaned);

    let size_and_opacity = random2(identity);
    let phase_and_drift = random2(identity + 1u);
    let sways_per_second = f32(i32(12u + (identity & 31u))) / SWAY_PERIOD;
    let sway = wave(vec4f(phase_and_drift.x + params.sway_clock * sways_per_second)).x;
    // A quarter of a `wave` averages 2/3, so this swings `params.sway` pixels to either side.
    let sideways = between(params.drift, phase_and_drift.y) + sway * 6.0 * params.sway * sways_per_second;
    // One number sets both size and speed: larger flakes fall faster.
    let fall = vec2f(sideways, between(params.speed, size_and_opacity.x));

    let exists = number >= params.begin && number < params.end;
    return Traits(index, exists, identity, lane, between(params.size, size_and_opacity.x), between(params.opacity, size_and_opacity.y), fall);
}

fn between(range: vec2f, fraction: f32) -> f32 {
    return range.x + (range.y - range.x) * fraction;
}

fn velocity_of(flake: Traits, position: vec2f) -> vec2f {
    let world = params.world_origin + rotate(position, params.world_axis);
    let wind = wind_at(params.wind, select(position, world, params.follows_camera != 0u), world);
    let world_to_area = normalize(params.world_axis * vec2f(1.0, -1.0));
    return flake.fall + rotate(wind, world_to_area) * params.parallax;
}

// A fresh random point of the source, in the flake's lane.
fn spawn_position(flake: Traits, salt: u32) -> vec2f {
    let random = random2(flake.identity + hash(~params.tick ^ salt));
    return params.source_min + vec2f(flake.lane.x + flake.lane.y * random.x, random.y) * params.source_size;
}

// Brings a position that has left the area back in at the opposite side.
fn wrapped(position: vec2f) -> vec2f {
    let inside = position - floor(position / params.area_size) * params.area_size;
    // Rounding can leave it on the far edge, which belongs to no cell.
    return select(inside, vec2f(0.0), inside >= params.area_size);
}

// What became of a flake in one step.
struct Flight {
    position: vec2f,
    // Factors of its size and opacity.
    scale: f32,
    fade: f32,
}
