// Snow that lands on a cover seen from the side.

// How far above the grid the wind may lift a flake before it starts again.
const HEADROOM = 32.0;

fn first_position(flake: Traits) -> vec2f {
    let place = birthplace(flake, 0u);
    let column = clamp(i32(place.x), 0, grid_size().x - 1);
    // From about a step above the grid, where flakes that start again will follow on.
    let under_open_sky = mix(-abs(flake.fall.y) / 60.0, f32(totals.skyline[column]), place.y / job.area_size.y);
    return vec2f(place.x, select(under_open_sky, place.y, job.has_source != 0u));
}

fn fly(flake: Traits, position: vec2f, displacement: vec2f) -> Flight {
    let end = position + displacement;
    let way = trace(position, displacement, grid_size().x, false, 0u);
    // Where snow reaches the top of the grid, there is no cell left to land in.
    land(way.cell, way.hit & in_grid(way.cell) & flake.exists);

    var reborn = birthplace(flake, 0u);
    let just_above = -0.01 - reborn.y / job.area_size.y * abs(displacement.y);
    reborn.y = select(just_above, reborn.y, job.has_source != 0u);
    let gone = way.hit || end.y >= job.area_size.y || (end.y < -HEADROOM && displacement.y < 0.0);
    return Flight(select(vec2f(wrapped(end).x, end.y), reborn, gone), 1.0, 1.0);
}
