// Coarse rasterisation: a thread turns one segment of one bin's mask into a linked list of groups.
//
// Each segment's first group has a fixed slot, and its last links to the next segment's first.

import package::raster::sprite_run::{BIN, SpriteRunParams, params};
import package::raster::tiled::bins::{CHUNK, NO_GROUP, SEGMENT, bin_count, counters, footprint_at, groups, summary_index};

// A deeper pile in one bin would keep a single thread busy for too long.
const MAX_GROUPS_IN_BIN = 400u;

@group(2) @binding(1) var<storage, read_write> bin_masks: array<vec4u>;

// Four of a group's masks at a time, for the columns or the rows.
struct Masks {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

// A position in a bin's mask, which is read from the last sprite to the first.
struct Scan {
    // A word of the summary, and those of its chunks that are still to come.
    word: u32,
    chunks: u32,
    // A chunk, and those of its sprites that are still to come.
    chunk: u32,
    bits: vec4u,
}

@compute @workgroup_size(64)
fn cs_main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let run = params;
    let segment = id.x;
    let bin = id.y * 64u + local_index;
    if bin >= bin_count(run) {
        return;
    }
    let bin_corner = vec2i(vec2u(bin % run.bins.x, bin / run.bins.x) * BIN);
    let head = bin * run.segments + segment;
    let first_word = segment * (SEGMENT / CHUNK / 32u);
    let end_word = (min((segment + 1u) * SEGMENT, run.count) - 1u) / CHUNK / 32u + 1u;
    var scan = skip_to_set_bit(run, Scan(end_word, 0u, 0u, vec4u()), first_word, bin);
    var group = head;
    loop {
        var columns = Masks();
        var rows = Masks();
        var slot = 0u;
        loop {
            if any(scan.bits != vec4u()) {
                let highest = highest_bit(scan.bits);
                scan.bits ^= select(vec4u(), vec4u(1u << (highest % 32u)), vec4u(highest / 32u) == vec4u(0u, 1u, 2u, 3u));
                let sprite = scan.chunk * CHUNK + highest;
                let footprint = footprint_at(run, sprite);
                let first = (footprint.first - bin_corner) >> vec2u(2u);
                let last = (footprint.end - 1 - bin_corner) >> vec2u(2u);
                columns = with_span(columns, first.x, last.x, 1u << slot);
                rows = with_span(rows, first.y, last.y, 1u << slot);
                groups[group].sprites[slot] = run.first + sprite;
            }
            slot++;
            scan = skip_to_set_bit(run, scan, first_word, bin);
            continuing {
                break if all(scan.bits == vec4u()) | (slot == 32u);
            }
        }
        groups[group].masks = array(columns.a, columns.b, columns.c, columns.d, rows.a, rows.b, rows.c, rows.d);

        var next = select(head - 1u, NO_GROUP, segment == 0u);
        var more = any(scan.bits != vec4u());
        if more {
            next = bin_count(run) * run.segments + atomicAdd(&counters.allocated, 1u);
            more = (next < run.groups) & (atomicAdd(&counters.allocated_by[bin], 1u) < MAX_GROUPS_IN_BIN);
            atomicOr(&counters.overflowed, u32(!more));
        }
        groups[group].next = next;
        group = next;
        continuing {
            break if !more;
        }
    }
}

// Moves back to a chunk that has a bit set, if there is one.
fn skip_to_set_bit(run: SpriteRunParams, start: Scan, first_word: u32, bin: u32) -> Scan {
    var scan = start;
    loop {
        if (scan.chunks == 0u) & (scan.word > first_word) {
            scan.word--;
            let index = summary_index(run, scan.word, bin);
            scan.chunks = bin_masks[index / 4u][index % 4u];
        }
        continuing {
            break if (scan.chunks != 0u) | (scan.word == first_word) | any(scan.bits != vec4u());
        }
    }
    if all(scan.bits == vec4u()) & (scan.chunks != 0u) {
        let highest = firstLeadingBit(scan.chunks);
        let chunk = 32u * scan.word + highest;
        scan = Scan(scan.word, scan.chunks ^ (1u << highest), chunk, bin_masks[chunk * bin_count(run) + bin]);
    }
    return scan;
}

fn highest_bit(bits: vec4u) -> u32 {
    let numbers = select(vec4i(), vec4i(firstLeadingBit(bits)) + vec4i(0, 32, 64, 96), bits != vec4u());
    return u32(max(max(numbers.x, numbers.y), max(numbers.z, numbers.w)));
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
