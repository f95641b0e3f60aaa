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
    let outcome = settle_freely(cell);
    if outcome.squeezed == 0u {
        return outcome;
    }
    return squeeze_out(outcome, cell);
}

fn settle_freely(cell: Cell) -> Outcome {
    var outcome = Outcome();
    if cell.total == 0u || (cell.word & OBSTACLE) != 0u {
        outcome.squeezed = cell.total;
        return outcome;
    }
    let opacity = min(f32(cell.total) / f32(FULL), 1.0);
    let below = word_at(cell.place - UP);
    if fill_of(below) < FULL {
        return Outcome(0u, Parcel(cell.place - UP, cell.total), Parcel(), 0u, vec4f(0.9, 0.0, 0.0, opacity));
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
    // Snow that is rolling is not eroded.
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
    } else {
        outcome.squeezed = surplus;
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

// Snow that an obstacle has moved onto, or that is pressed against a ceiling, goes sideways to the
// nearest cell with room or open air above. It passes through a fixed obstacle only if it starts
// in one. With no such cell in reach, it is removed.
fn squeeze_out(kept: Outcome, cell: Cell) -> Outcome {
    var outcome = kept;
    let walls = SOLID & ~cell.word;
    var open = vec2<bool>(true);
    for (var distance = 1; distance <= PLOUGH_REACH && any(open); distance++) {
        let left = cell.place - RIGHT * distance;
        let right = cell.place + RIGHT * distance;
        let words = vec2u(word_at(left), word_at(right));
        let ceilings = vec2u(word_at(left + UP), word_at(right + UP));
        open &= (words & vec2u(walls)) == vec2u(0u);
        let roomy = (words < vec2u(u32(FULL))) | (((words | ceilings) & vec2u(OBSTACLE)) == vec2u(0u));
        let exits = open & roomy;
        if any(exits) {
            let share = select(outcome.squeezed, outcome.squeezed >> 1u, all(exits));
            outcome.first = Parcel(left, select(0u, share, exits.x));
            outcome.second = Parcel(right, select(0u, outcome.squeezed - outcome.first.amount, exits.y));
            break;
        }
    }
    return outcome;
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
