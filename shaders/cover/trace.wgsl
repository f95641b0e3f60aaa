// The way of a flake or a particle through a cover seen from the side.

struct Way {
    // The last free cell.
    cell: vec2i,
    hit: bool,
    // If so, whether from the left or right, and after what share of the displacement.
    sideways: bool,
    share: f32,
    // Whether it began inside something, and has met no free cell yet.
    is_inside: bool,
}

// Goes through every cell on the way, edge to edge, so that no speed gets past a thin obstacle.
// What leaves at one side comes back `wrap` cells from there. What `is_inside` something passes through
// full cells until it is out, but for those with a bit of `stops`.
fn trace(position: vec2f, displacement: vec2f, wrap: i32, is_inside: bool, stops: u32) -> Way {
    let end = position + displacement;
    var way = Way(vec2i(floor(position)), false, false, 0.0, is_inside);
    var to_go = abs(vec2i(floor(end)) - way.cell);
    // Most things are nowhere near anything, which one small load tells.
    let crowded = atomicLoad(&tiles[tile_of(clamp(way.cell, vec2i(0), grid_size() - 1))].crowded) != 0u;
    let far = any(to_go > vec2i(TILE)) | (end.x < 0.0) | (end.x >= job.area_size.x);
    to_go = select(vec2i(0), to_go, crowded | far);
    let heading = select(vec2i(-1), vec2i(1), displacement > vec2f(0.0));
    let per_cell = 1.0 / max(abs(displacement), vec2f(1e-9));
    var crossing = select(fract(position), 1.0 - fract(position), displacement > vec2f(0.0)) * per_cell;
    loop {
        way.sideways = to_go.y == 0 || (to_go.x > 0 && crossing.x < crossing.y);
        way.share = select(crossing.y, crossing.x, way.sideways);
        let axis = vec2<bool>(way.sideways, !way.sideways) & (to_go > vec2i(0));
        var next = way.cell + select(vec2i(0), heading, axis);
        next.x += select(0, wrap, next.x < 0) - select(0, wrap, next.x >= wrap);
        if any(axis) && in_grid(next) {
            let word = surface[index_of(next)];
            way.is_inside &= fill_of(word) == FULL;
            way.hit = (fill_of(word) == FULL) & (!way.is_inside | ((word & stops) != 0u));
        }
        way.cell = select(next, way.cell, way.hit);
        to_go -= vec2i(axis);
        crossing += select(vec2f(0.0), per_cell, axis);
        continuing {
            break if way.hit || to_go.x + to_go.y == 0;
        }
    }
    return way;
}
