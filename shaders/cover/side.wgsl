// Snow seen from the side: it falls, rolls downhill and comes to rest in rounded heaps.
//
// Each cell keeps as much as the heights of the columns beside it allow, and sends the rest on.
// Every rule treats left and right alike, so a heap under a point source is symmetric.

// How many cells up or down a column's surface is looked for. Less than a tile.
const REACH = 6;
// How far a column may stand above the mean of its neighbours. It rounds every peak.
const BULGE = FULL / 12;
// How far an obstacle can push snow aside, and how far the wind carries it in one hop.
const PLOUGH_REACH = 48;
const HOP = 6;
const UP = vec2i(0, -1);
const RIGHT = vec2i(1, 0);

// The grid has walls at its sides, and is open above and below.
fn word_at(place: vec2i) -> u32 {
    if in_grid(place) {
        return surface[index_of(place)];
    }
    return select(0u, SOLID, place.x < 0 || place.x >= grid_size().x);
}

// The height of a column's surface above the floor of `place`, in units.
fn height_at(place: vec2i) -> i32 {
    var here = fill_of(word_at(place));
    let buried = here == FULL;
    for (var distance = 1; distance <= REACH; distance++) {
        let next = fill_of(word_at(place + select(-UP, UP, buried) * distance));
        if buried != (next == FULL) {
            return select(here - (distance - 1) * FULL, distance * FULL + next, buried);
        }
        here = next;
    }
    return select(-REACH, REACH + 1, buried) * FULL;
}

fn settle(cell: Cell) -> Outcome {
    var outcome = Outcome();
    if cell.total == 0u {
        return outcome;
    }
    if (cell.word & OBSTACLE) != 0u {
        outcome.first = Parcel(way_out(cell.place), cell.total);
        return outcome;
    }
    let opacity = min(f32(cell.total) / f32(FULL), 1.0);
    let below = word_at(cell.place - UP);
    if fill_of(below) < FULL {
        return Outcome(0u, Parcel(cell.place - UP, cell.total), Parcel(), vec4f(0.9, 0.0, 0.0, opacity));
    }

    let sides = vec2i(height_at(cell.place - RIGHT), height_at(cell.place + RIGHT));
    let height = height_at(cell.place);
    outcome.look = vec4f(light_on(cell.place, height, sides), 1.0, 0.0, opacity);

    // Melting and erosion eat down from the surface, through whatever lies above this cell.
    let above = u32(max(height - FULL, 0));
    let lost = min(max(cell.melt, above) - above, cell.total);
    let blown = min(max(cell.erosion, above) - above, cell.total - lost);
    let total = cell.total - lost - blown;

    // Snow clings to an obstacle as if the ground went on level past its edge.
    let support = select(sides, max(sides, vec2i(0)), (below & OBSTACLE) != 0u);
    let loose = i32(min(total - min(total, cell.word & PACKED), 4u * u32(FULL)));
    let steepest = min(support.x, support.y) + job.steepest;
    // Loose snow may overshoot the bulge, or a heavy fall could never come to rest.
    let roundest = ((support.x + support.y) >> 1u) + BULGE + loose / 4;
    outcome.keep = min(total, u32(clamp(min(steepest, roundest), 0, FULL)));

    let surplus = total - outcome.keep;
    if surplus == 0u {
        return erode(outcome, cell, blown);
    }
    // While it is rolling, it is not eroded.
    return roll(outcome, cell.place, surplus + blown, sides);
}

// Sends what a cell cannot keep up onto itself if it is full, and otherwise down the lower side.
fn roll(kept: Outcome, place: vec2i, surplus: u32, sides: vec2i) -> Outcome {
    var outcome = kept;
    let lowest = min(sides.x, sides.y);
    if outcome.keep == u32(FULL) && (word_at(place + UP) & OBSTACLE) == 0u {
        outcome.first = Parcel(place + UP, surplus);
    } else if lowest < FULL {
        let even = sides.x == sides.y;
        let share = select(surplus, surplus >> 1u, even);
        let level = place - UP * ((FULL - 1 - lowest) / FULL);
        outcome.first = Parcel(level - RIGHT, select(0u, share, sides.x == lowest));
        outcome.second = Parcel(level + RIGHT, select(0u, share, sides.y == lowest));
        // An odd unit stays, since either side would tip the balance.
        outcome.keep += select(0u, surplus & 1u, even);
    }
    return outcome;
}

// Half of what the wind lifts is gone, and half comes down a hop farther on. It lifts nothing in
// the lee of something higher, which is where drifts build up.
fn erode(kept: Outcome, cell: Cell, blown: u32) -> Outcome {
    var outcome = kept;
    let downwind = RIGHT * select(-1, 1, cell.wind.x > 0.0);
    var hop = 0;
    var open = true;
    for (var distance = 1; distance <= HOP && blown > 0u; distance++) {
        if fill_of(word_at(cell.place + 2 * UP - downwind * distance)) == FULL {
            outcome.keep += blown;
            return outcome;
        }
        open = open && fill_of(word_at(cell.place + UP + downwind * distance)) < FULL;
        hop += i32(open);
    }
    outcome.first = Parcel(cell.place + UP * min(hop, 1) + downwind * hop, blown >> 1u);
    return outcome;
}

// The nearest cell beside an obstacle that has moved onto snow, or else the nearest above it.
// With neither in reach, the place returned is outside the grid.
fn way_out(place: vec2i) -> vec2i {
    var exit = vec2i(-1);
    for (var distance = 1; distance <= PLOUGH_REACH; distance++) {
        let left = (word_at(place - RIGHT * distance) & OBSTACLE) == 0u;
        if left || (word_at(place + RIGHT * distance) & OBSTACLE) == 0u {
            return place + RIGHT * select(distance, -distance, left);
        }
        if exit.x < 0 && (word_at(place + UP * distance) & OBSTACLE) == 0u {
            exit = place + UP * distance;
        }
    }
    return exit;
}

// A bright crust, lit from the upper left, over a body that turns blue with depth and glints.
fn light_on(place: vec2i, height: i32, sides: vec2i) -> f32 {
    let depth = saturate(f32(height - FULL) / f32(REACH * FULL));
    let facing = clamp(f32(sides.y - sides.x) / f32(2 * FULL), -1.0, 1.0);
    let crust = 0.9 + 0.3 * facing;
    let speck = grain(place);
    let body = 0.42 + 0.13 * ripples(place) + select(0.0, 0.5, speck > 0.988);
    return mix(crust, body, smoothstep(0.0, 1.0, depth)) + 0.07 * (speck - 0.5);
}
