// Snow seen from above: a cell holds a depth. What lands is loose, and spreads over a few pixels
// as it settles, into hollows first. That evens out the cover, and fills footprints in.

import package::common::random::random2;
import package::cover::cell::{Cell, Outcome, Transfer, grain, ripples};
import package::cover::step::{grid_size, params};
import package::sim::grid::{MOVER, OBSTACLE, PACKED, index_of, surface};

// Loose snow moves up to this many cells a turn.
const SCATTER = 5.5;
// Less than this is not worth spreading.
const MIN_SPREAD = 4u;
// Where the light comes from.
const UP_LEFT = vec2i(-1, -1);
// The share of the depth around it that is left in a footprint.
const TRODDEN = 0.3;

fn depth_at(position: vec2i) -> f32 {
    return f32(i32(surface[index_of(grid_size(), clamp(position, vec2i(0), grid_size() - 1))] & PACKED));
}

fn deeper_of(position: vec2i, offset: vec2i) -> f32 {
    return max(depth_at(position + offset), depth_at(position - offset));
}

fn settle(cell: Cell) -> Outcome {
    let packed = min(cell.word & PACKED, cell.total);
    let loose = cell.total - packed;
    // The higher of each pair, so that a footprint nearby does not echo here.
    let level = 0.5 * (deeper_of(cell.position, vec2i(4, 1)) + deeper_of(cell.position, vec2i(-1, 4)));
    let rim = depth_at(cell.position + UP_LEFT);

    let hollow = u32(i32(0.5 * max(0.85 * level - f32(packed), 0.0)));
    let settling = min(loose, loose / 7u + hollow + MIN_SPREAD);
    var keep = min(packed + settling, params.deepest);
    keep -= min(keep, cell.melt + cell.erosion);
    // A roof hides whoever walks behind it, and takes no footprints.
    let trodden = (cell.word & OBSTACLE) == MOVER;
    keep = select(keep, min(keep, u32(TRODDEN * level)), trodden);

    let spreading = loose - settling;
    let half = spreading >> 1u;
    let offset = vec2i(round((2.0 * random2(cell.random + 1u) - 1.0) * SCATTER));
    let last = grid_size() - 1;
    let first = Transfer(clamp(cell.position + offset, vec2i(0), last), half);
    let second = Transfer(clamp(cell.position - offset, vec2i(0), last), spreading - half);
    return Outcome(keep, first, second, 0u, texel_of(cell.position, f32(keep), level, rim));
}

// Thin snow is a speckle of frost that closes up as it deepens.
fn texel_of(position: vec2i, own: f32, level: f32, rim: f32) -> vec4f {
    // Lumps are smoothed away, but dents stay sharp.
    let depth = min(mix(level, own, 0.25), 1.8 * own) / f32(params.deepest);
    let speck = grain(position);
    let ripple = ripples(position);
    let opacity = smoothstep(0.0, 0.6, depth * (0.85 + 0.3 * speck + 0.2 * ripple));

    // A dent is darker, and darkest in the shadow of its rim.
    let dent = smoothstep(0.22, 0.65, 1.0 - own / max(level, 1.0));
    let shadow = dent * (0.45 + 0.4 * saturate((rim - own) / max(level, 1.0)));
    let glint = select(0.0, 0.45, speck > 0.993);
    return vec4f(0.64 + 0.13 * ripple + 0.06 * (speck - 0.5) + glint - shadow, depth, 0.0, opacity);
}
