// Obstacles push snow out of their way.

import package::cover::cell::{Cell, Outcome, Transfer};
import package::cover::side::column::{RIGHT, UP, word_at};
import package::cover::step::params;
import package::sim::grid::{FULL, OBSTACLE, SOLID};

// How far they can push it.
const PLOUGH_REACH = 48;

// Snow that an obstacle has moved onto, or that is pressed against a ceiling, goes sideways: out
// of the obstacle the shorter way, and on to the first cell with room. After a few cells without,
// it settles for one that it can rise from. It passes through a fixed obstacle only if it starts
// in one. With no exit in reach, it is removed.
fn squeeze_out(kept: Outcome, cell: Cell) -> Outcome {
    var outcome = kept;
    // Rows differ, so that a plough's load rises over some width and not all in one column.
    let search_cells = 1 + ((cell.position.y * 7 + i32(params.tick & 15u)) & 15);
    var walls = SOLID & ~cell.word;
    var inside = (cell.word & OBSTACLE) != 0u;
    var open = vec2<bool>(true);
    var exits = vec2<bool>(false);
    var reach = 0;
    for (var distance = 1; distance <= PLOUGH_REACH && any(open); distance++) {
        let left = cell.position - RIGHT * distance;
        let right = cell.position + RIGHT * distance;
        let words = vec2u(word_at(left), word_at(right));
        let clear = (words & vec2u(OBSTACLE)) == vec2u(0u);
        open &= (words & vec2u(walls)) == vec2u(0u);
        if inside && any(open & clear) {
            open &= clear;
            inside = false;
            walls = SOLID;
        }
        let roomy = open & (words < vec2u(u32(FULL)));
        let ceilings = vec2u(word_at(left + UP), word_at(right + UP));
        let usable = roomy | (open & clear & ((ceilings & vec2u(OBSTACLE)) == vec2u(0u)));
        if any(usable) {
            exits = usable;
            reach = distance;
            // More than a cellful is thrown clear, or the plough would only scoop it up again.
            if distance >= search_cells || (any(roomy) && outcome.squeezed <= u32(FULL)) {
                break;
            }
        }
    }
    let share = select(outcome.squeezed, outcome.squeezed >> 1u, all(exits));
    outcome.first = Transfer(cell.position - RIGHT * reach, select(0u, share, exits.x));
    outcome.second = Transfer(cell.position + RIGHT * reach, select(0u, outcome.squeezed - outcome.first.amount, exits.y));
    return outcome;
}
