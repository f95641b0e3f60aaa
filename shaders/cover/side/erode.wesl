// Strong wind wears heaps down.

import package::cover::cell::{Cell, Outcome, Transfer};
import package::cover::side::column::{RIGHT, UP, word_at};
import package::sim::grid::{FULL, fill_of};

// How far the wind carries snow in one hop.
const HOP = 6;

// Half of what the wind lifts is gone, and half comes down a hop farther on. It lifts nothing in
// the lee of something higher, which is where drifts build up.
fn erode(kept: Outcome, cell: Cell, blown: u32) -> Outcome {
    var outcome = kept;
    let downwind = RIGHT * select(-1, 1, cell.wind.x > 0.0);
    var hop = 0;
    var open = true;
    for (var distance = 1; distance <= HOP && blown > 0u; distance++) {
        if fill_of(word_at(cell.position + 2 * UP - downwind * distance)) == FULL {
            outcome.keep += blown;
            return outcome;
        }
        open = open && fill_of(word_at(cell.position + UP + downwind * distance)) < FULL;
        hop += i32(open);
    }
    outcome.first = Transfer(cell.position + UP * min(hop, 1) + downwind * hop, blown >> 1u);
    return outcome;
}
