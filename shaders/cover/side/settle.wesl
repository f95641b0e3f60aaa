// Snow seen from the side: it falls, rolls downhill and comes to rest in rounded heaps.
//
// Each cell keeps as much as the heights of the columns beside it allow, and sends the rest on.
// Every rule treats left and right alike, so a heap under a point source is symmetric.

import package::cover::cell::{Cell, Outcome, Transfer, grain, ripples};
import package::cover::side::column::{REACH, RIGHT, UP, height_at, word_at};
import package::cover::side::erode::erode;
import package::cover::side::plough::squeeze_out;
import package::cover::step::params;
import package::sim::grid::{FULL, OBSTACLE, PACKED, fill_of};

// How far a column may stand above the mean of its neighbours. It rounds every peak.
const BULGE = FULL / 12;
// This much loose snow in one cell bursts out both ways, instead of rolling off as one ball.
const BURST = 2u * u32(FULL);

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
    let below = word_at(cell.position - UP);
    if fill_of(below) < FULL {
        return Outcome(0u, Transfer(cell.position - UP, cell.total), Transfer(), 0u, vec4f(0.9, 0.0, 0.0, opacity));
    }

    let sides = vec2i(height_at(cell.position - RIGHT), height_at(cell.position + RIGHT));
    let height = height_at(cell.position);
    outcome.texel = vec4f(light_on(cell.position, height, sides), 1.0, 0.0, opacity);

    // Melting and erosion eat down from the surface, through the snow above this cell. They stop
    // at REACH, below which a cell cannot tell how deep it lies.
    let ceiling = (word_at(cell.position + UP) & OBSTACLE) != 0u;
    let above = select(u32(max(height - FULL, 0)), 0u, ceiling);
    let eaten = clamp(vec2u(cell.melt, cell.erosion), vec2u(above), vec2u(u32(REACH * FULL))) - above;
    let lost = min(eaten.x, cell.total);
    let blown = min(eaten.y, cell.total - lost);
    let total = cell.total - lost - blown;

    // On an obstacle's very edge, snow clings as if the ground went on level. That puts a white
    // line on every ledge and bough, however steep.
    let clings = (below & OBSTACLE) != 0u && min(sides.x, sides.y) < 0;
    let support = select(sides, max(sides, vec2i(0)), clings);
    let packed = i32(cell.word & PACKED);
    let steepest = min(support.x, support.y) + params.steepest;
    // A peak sheds a part of its excess in each step. All of it at once would start a wave.
    let excess = packed - ((support.x + support.y) >> 1u) - BULGE;
    let roundest = select(FULL, packed - (excess + 3) / 4, excess > 0 && !clings);
    let room = select(clamp(min(steepest, roundest), 0, FULL), FULL, total >= 2u * BURST);
    outcome.keep = min(total, u32(room));

    let surplus = total - outcome.keep;
    if surplus == 0u {
        return erode(outcome, cell, blown);
    }
    // Snow that is rolling is not eroded.
    return roll(outcome, cell.position, surplus + blown, sides, ceiling);
}

// Sends what a cell cannot keep up onto itself if it is full, and otherwise down the lower side.
fn roll(kept: Outcome, position: vec2i, surplus: u32, sides: vec2i, ceiling: bool) -> Outcome {
    var outcome = kept;
    let lowest = min(sides.x, sides.y);
    if outcome.keep == u32(FULL) && !ceiling {
        let corners = vec2u(word_at(position + UP - RIGHT), word_at(position + UP + RIGHT));
        let spread = vec2i(((corners & vec2u(OBSTACLE)) == vec2u(0u)) & vec2<bool>(surplus >= BURST));
        let odd = surplus & u32(surplus >= BURST);
        outcome.first = Transfer(position + UP - RIGHT * spread.x, surplus >> 1u);
        outcome.second = Transfer(position + UP + RIGHT * spread.y, surplus - (surplus >> 1u) - odd);
        outcome.keep += odd;
    } else if lowest < FULL {
        let even = sides.x == sides.y;
        let share = select(surplus, surplus >> 1u, even);
        let level = position - UP * ((FULL - 1 - lowest) / FULL);
        outcome.first = Transfer(level - RIGHT, select(0u, share, sides.x == lowest));
        outcome.second = Transfer(level + RIGHT, select(0u, share, sides.y == lowest));
        // An odd unit stays, since either side would tip the balance.
        outcome.keep += select(0u, surplus & 1u, even);
    } else {
        outcome.squeezed = surplus;
    }
    return outcome;
}

// A bright crust, lit from the upper left, over a body that turns blue with depth and glints.
fn light_on(position: vec2i, height: i32, sides: vec2i) -> f32 {
    let depth = saturate(f32(height - FULL) / f32(REACH * FULL));
    let facing = clamp(f32(sides.y - sides.x) / f32(2 * FULL), -1.0, 1.0);
    let crust = 0.9 + 0.3 * facing;
    let speck = grain(position);
    let body = 0.42 + 0.13 * ripples(position) + select(0.0, 0.5, speck > 0.988);
    return mix(crust, body, smoothstep(0.0, 1.0, depth)) + 0.07 * (speck - 0.5);
}
