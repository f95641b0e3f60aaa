// Snow seen from above: a cell holds a depth. What lands is loose, and spreads over a few pixels
// as it settles, into hollows first. That evens out the cover, and fills footprints in.

// Loose snow moves up to this many cells a turn.
const SCATTER = 3.0;
// Less than this is not worth spreading.
const CRUMB = 12u;

fn depth_at(place: vec2i) -> f32 {
    return f32(i32(surface[index_of(clamp(place, vec2i(0), grid_size() - 1))] & PACKED));
}

fn settle(cell: Cell) -> Outcome {
    let packed = min(cell.word & PACKED, cell.total);
    let loose = cell.total - packed;
    // Above and to the left, then below and to the right.
    let around = vec4f(
        depth_at(cell.place + vec2i(0, -1)),
        depth_at(cell.place + vec2i(-1, 0)),
        depth_at(cell.place + vec2i(0, 2)),
        depth_at(cell.place + vec2i(2, 0)),
    );
    let level = dot(around, vec4f(0.25));

    let hollow = u32(i32(0.25 * max(level - f32(packed), 0.0)));
    let settling = min(loose, loose / 8u + hollow + CRUMB);
    var keep = min(packed + settling, job.deepest);
    keep -= min(keep, cell.melt + cell.erosion);
    // A roof hides whoever walks behind it, and takes no footprints.
    let trodden = (cell.word & OBSTACLE) == MOVER;
    keep = select(keep, min(keep, u32(0.15 * level)), trodden);

    let spreading = loose - settling;
    let half = spreading >> 1u;
    let offset = vec2i(round((2.0 * random2(cell.dice + 1u) - 1.0) * SCATTER));
    let last = grid_size() - 1;
    let first = Parcel(clamp(cell.place + offset, vec2i(0), last), half);
    let second = Parcel(clamp(cell.place - offset, vec2i(0), last), spreading - half);
    return Outcome(keep, first, second, look_of(cell.place, f32(keep), around));
}

// Thin snow is a speckle of frost that closes up as it deepens. Light comes from the upper left.
fn look_of(place: vec2i, own: f32, around: vec4f) -> vec4f {
    let deepest = f32(job.deepest);
    let level = dot(around, vec4f(0.25));
    // Lumps are smoothed away, but dents stay sharp.
    let depth = min(0.6 * level + 0.4 * own, 2.0 * own) / deepest;
    let speck = grain(place);
    let ripple = ripples(place);
    let opacity = smoothstep(0.0, 0.62, depth * (0.85 + 0.3 * speck + 0.22 * ripple));

    let shadow = saturate((max(around.x, around.y) - own) / deepest);
    let glint = select(0.0, 0.4, speck > 0.992);
    let light = 0.62 + 0.2 * ripple + 0.08 * (speck - 0.5) + glint - 0.75 * shadow;
    return vec4f(light, depth, 0.0, opacity);
}
