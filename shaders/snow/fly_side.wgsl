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
    let width = grid_size().x;
    let end = position + displacement;

    // Through every cell on the way, edge to edge, so that no speed gets past a thin obstacle.
    var cell = vec2i(floor(position));
    var to_go = abs(vec2i(floor(end)) - cell);
    // Most flakes are nowhere near anything, which one small load tells.
    let crowded = atomicLoad(&tiles[tile_of(clamp(cell, vec2i(0), grid_size() - 1))].crowded) != 0u;
    let far = any(to_go > vec2i(TILE)) | (end.x < 0.0) | (end.x >= job.area_size.x);
    to_go = select(vec2i(0), to_go, crowded | far);
    let heading = select(vec2i(-1), vec2i(1), displacement > vec2f(0.0));
    let per_cell = 1.0 / max(abs(displacement), vec2f(1e-9));
    var crossing = select(fract(position), 1.0 - fract(position), displacement > vec2f(0.0)) * per_cell;
    var hit = false;
    loop {
        let sideways = to_go.y == 0 || (to_go.x > 0 && crossing.x < crossing.y);
        let axis = vec2<bool>(sideways, !sideways) & (to_go > vec2i(0));
        var next = cell + select(vec2i(0), heading, axis);
        next.x += select(0, width, next.x < 0) - select(0, width, next.x >= width);
        if any(axis) && in_grid(next) {
            hit = fill_of(surface[index_of(next)]) == FULL;
        }
        cell = select(next, cell, hit);
        to_go -= vec2i(axis);
        crossing += select(vec2f(0.0), per_cell, axis);
        continuing {
            break if hit || to_go.x + to_go.y == 0;
        }
    }
    // Where snow reaches the top of the grid, there is no cell left to land in.
    land(flake, cell, hit && in_grid(cell));

    var reborn = birthplace(flake, 0u);
    let just_above = -0.01 - reborn.y / job.area_size.y * abs(displacement.y);
    reborn.y = select(just_above, reborn.y, job.has_source != 0u);
    let gone = hit || end.y >= job.area_size.y || (end.y < -HEADROOM && displacement.y < 0.0);
    return Flight(select(vec2f(wrapped(end).x, end.y), reborn, gone), 1.0, 1.0);
}
