// Snow that lands on a cover seen from the side.

import package::sim::grid::{in_grid, land, skyline};
import package::sim::trace::trace;
import package::snow::flake::{Flight, Traits, params, spawn_position, wrapped};

// How far above the grid the wind may lift a flake before it starts again.
const HEADROOM = 32.0;

fn first_position(flake: Traits) -> vec2f {
    let spawn = spawn_position(flake, 0u);
    let column = clamp(i32(spawn.x), 0, i32(params.area_size.x) - 1);
    // From about a step above the grid, where flakes that start again will follow on.
    let under_open_sky = mix(-abs(flake.fall.y) / 60.0, f32(skyline[column]), spawn.y / params.area_size.y);
    return vec2f(spawn.x, select(under_open_sky, spawn.y, params.has_source != 0u));
}

fn fly(flake: Traits, position: vec2f, displacement: vec2f) -> Flight {
    let size = vec2i(params.area_size);
    let end = position + displacement;
    let ray = trace(params.area_size, position, displacement, size.x, false, 0u);
    // Where snow reaches the top of the grid, there is no cell left to land in.
    land(size, ray.cell, params.flake_units, params.tick, ray.hit & in_grid(size, ray.cell) & flake.exists);

    var reborn = spawn_position(flake, 0u);
    let just_above = -0.01 - reborn.y / params.area_size.y * abs(displacement.y);
    reborn.y = select(just_above, reborn.y, params.has_source != 0u);
    let gone = ray.hit || end.y >= params.area_size.y || (end.y < -HEADROOM && displacement.y < 0.0);
    return Flight(select(vec2f(wrapped(end).x, end.y), reborn, gone), 1.0, 1.0);
}
