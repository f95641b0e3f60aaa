// Fills in a group's masks: which columns and rows of its bin's blocks each of its sprites touches.

import package::raster::sprite_run::{BIN, params};
import package::raster::tiled::bins::{Group, Lists, footprint_at};

const ROWS = 16u;

@group(2) @binding(1) var<storage, read_write> groups: array<Group>;
@group(2) @binding(2) var<storage, read> lists: Lists;

// Four of a group's masks at a time, for the columns or the rows.
struct Masks {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

@compute @workgroup_size(64)
fn cs_main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = params;
    // Only the first groups are in use. Each row of the dispatch gets some, since a software rasteriser
    // gives each core a row.
    let group = (id.x * ROWS + id.y) * 64u + thread;
    let allocated = lists.allocated;
    let exists = (group < allocated) & (allocated <= run.groups);
    let bin = groups[select(0u, group, exists)].bin;
    let count = select(0u, groups[select(0u, group, exists)].count, exists);
    let bin_corner = vec2i(vec2u(bin % run.bins.x, bin / run.bins.x) * BIN);

    var columns = Masks();
    var rows = Masks();
    var slot = 0u;
    loop {
        if slot < count {
            let footprint = footprint_at(run, groups[group].sprites[slot]);
            let first = (footprint.first - bin_corner) >> vec2u(2u);
            let last = (footprint.end - 1 - bin_corner) >> vec2u(2u);
            columns = with_span(columns, first.x, last.x, 1u << slot);
            rows = with_span(rows, first.y, last.y, 1u << slot);
        }
        slot++;
        continuing {
            break if slot >= count;
        }
    }
    if exists {
        groups[group].masks = array(columns.a, columns.b, columns.c, columns.d, rows.a, rows.b, rows.c, rows.d);
    }
}

// Sets `bit` in the masks of the blocks from `first` to `last`.
fn with_span(masks: Masks, first: i32, last: i32, bit: u32) -> Masks {
    return Masks(
        masks.a | within(0, first, last, bit),
        masks.b | within(4, first, last, bit),
        masks.c | within(8, first, last, bit),
        masks.d | within(12, first, last, bit),
    );
}

fn within(start: i32, first: i32, last: i32, bit: u32) -> vec4u {
    let blocks = start + vec4i(0, 1, 2, 3);
    return select(vec4u(), vec4u(bit), (blocks >= vec4i(first)) & (blocks <= vec4i(last)));
}
