// How a cell seen from the side looks at its neighbours.

import package::cover::step::grid_size;
import package::sim::grid::{FULL, SOLID, fill_of, in_grid, index_of, surface};

// How many cells up or down a column's surface is looked for. Less than a tile.
const REACH = 6;
const UP = vec2i(0, -1);
const RIGHT = vec2i(1, 0);

// The grid has walls at its sides, and is open above and below.
fn word_at(position: vec2i) -> u32 {
    if in_grid(grid_size(), position) {
        return surface[index_of(grid_size(), position)];
    }
    return select(0u, SOLID, position.x < 0 || position.x >= grid_size().x);
}

// The height of a column's surface above the floor of `position`, in units.
fn height_at(position: vec2i) -> i32 {
    var here = fill_of(word_at(position));
    let buried = here == FULL;
    for (var distance = 1; distance <= REACH; distance++) {
        let next = fill_of(word_at(position + select(-UP, UP, buried) * distance));
        if buried != (next == FULL) {
            return select(here - (distance - 1) * FULL, distance * FULL + next, buried);
        }
        here = next;
    }
    return select(-REACH, REACH + 1, buried) * FULL;
}
