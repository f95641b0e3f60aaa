// Traces a flake or a particle through a grid seen from the side, cell by cell (DDA).

import package::sim::grid::{FULL, TILE, fill_of, grid, in_grid, index_of, surface, tile_of};

struct Trace {
    // The last free cell.
    cell: vec2i,
    hit: bool,
    // If so, whether from the left or right, and after what fraction of the displacement.
    sideways: bool,
    fraction: f32,
    // Whether it began inside something, and has met no free cell yet.
    is_inside: bool,
}

// Visits every cell on the segment, so that nothing is fast enough to pass a thin obstacle.
// A ray that leaves at one side comes back `wrap` cells from there. One that starts inside something
// passes through full cells until it is out, except those that have a bit of `stops`.
fn trace(area_size: vec2f, position: vec2f, displacement: vec2f, wrap: i32, is_inside: bool, stops: u32) -> Trace {
    let size = vec2i(area_size);
    let end = position + displacement;
    var ray = Trace(vec2i(floor(position)), false, false, 0.0, is_inside);
    var to_go = abs(vec2i(floor(end)) - ray.cell);
    // Most things are nowhere near anything, which one small load tells.
    let crowded = grid.tiles[tile_of(size, clamp(ray.cell, vec2i(0), size - 1))].crowded != 0u;
    let far = any(to_go > vec2i(TILE)) | (end.x < 0.0) | (end.x >= area_size.x);
    to_go = select(vec2i(0), to_go, crowded | far);
    let heading = select(vec2i(-1), vec2i(1), displacement > vec2f(0.0));
    let per_cell = 1.0 / max(abs(displacement), vec2f(1e-9));
    var crossing = select(fract(position), 1.0 - fract(position), displacement > vec2f(0.0)) * per_cell;
    loop {
        ray.sideways = to_go.y == 0 || (to_go.x > 0 && crossing.x < crossing.y);
        ray.fraction = select(crossing.y, crossing.x, ray.sideways);
        let axis = vec2<bool>(ray.sideways, !ray.sideways) & (to_go > vec2i(0));
        var next = ray.cell + select(vec2i(0), heading, axis);
        next.x += select(0, wrap, next.x < 0) - select(0, wrap, next.x >= wrap);
        if any(axis) && in_grid(size, next) {
            let word = surface[index_of(size, next)];
            ray.is_inside &= fill_of(word) == FULL;
            ray.hit = (fill_of(word) == FULL) & (!ray.is_inside | ((word & stops) != 0u));
        }
        ray.cell = select(next, ray.cell, ray.hit);
        to_go -= vec2i(axis);
        crossing += select(vec2f(0.0), per_cell, axis);
        continuing {
            break if ray.hit || to_go.x + to_go.y == 0;
        }
    }
    return ray;
}
