// Turns one segment of one bin's marks into a chain of groups.
//
// Each segment's first group has a fixed place, and its last leads to the next segment's first.

// A deeper pile in one bin would keep a single thread busy for too long.
const MAX_TAKEN_BY_BIN = 400u;

@group(2) @binding(1) var<storage, read_write> marks: array<vec4u>;

// Four of a group's masks at a time, for the columns or the rows.
struct Masks {
    a: vec4u,
    b: vec4u,
    c: vec4u,
    d: vec4u,
}

@compute @workgroup_size(64)
fn list(@builtin(global_invocation_id) id: vec3u) {
    let bin = id.x;
    if bin >= bin_count() {
        return;
    }
    let bin_corner = vec2i(vec2u(bin % job.bins.x, bin / job.bins.x) * BIN);
    let home = bin * job.segments + id.y;
    let first_chunk = id.y * (SEGMENT / CHUNK);
    var chunk = min(first_chunk + SEGMENT / CHUNK, (job.count + CHUNK - 1u) / CHUNK);
    var bits = vec4u();
    var group = home;
    loop {
        var columns = Masks();
        var rows = Masks();
        var slot = 0u;
        loop {
            while all(bits == vec4u()) & (chunk > first_chunk) {
                chunk--;
                bits = marks[chunk * bin_count() + bin];
            }
            if all(bits == vec4u()) | (slot == 32u) {
                break;
            }
            let sprite = chunk * CHUNK + take_highest(&bits);
            let footprint = footprint_at(sprite);
            let first = (footprint.first - bin_corner) >> vec2u(2u);
            let last = (footprint.end - 1 - bin_corner) >> vec2u(2u);
            columns = with_span(columns, first.x, last.x, 1u << slot);
            rows = with_span(rows, first.y, last.y, 1u << slot);
            groups[group].sprites[slot] = job.first + sprite;
            slot++;
        }
        groups[group].masks = array(columns.a, columns.b, columns.c, columns.d, rows.a, rows.b, rows.c, rows.d);

        var next = select(home - 1u, NO_GROUP, id.y == 0u);
        var more = any(bits != vec4u());
        if more {
            next = bin_count() * job.segments + atomicAdd(&tally.taken, 1u);
            more = (next < job.groups) & (atomicAdd(&tally.taken_by[bin], 1u) < MAX_TAKEN_BY_BIN);
            atomicOr(&tally.overflowed, u32(!more));
        }
        groups[group].next = next;
        group = next;
        continuing {
            break if !more;
        }
    }
}

// Clears the highest of 128 bits, and returns its number.
fn take_highest(bits: ptr<function, vec4u>) -> u32 {
    let numbers = select(vec4i(), vec4i(firstLeadingBit(*bits)) + vec4i(0, 32, 64, 96), *bits != vec4u());
    let highest = u32(max(max(numbers.x, numbers.y), max(numbers.z, numbers.w)));
    *bits ^= select(vec4u(), vec4u(1u << (highest % 32u)), vec4u(highest / 32u) == vec4u(0u, 1u, 2u, 3u));
    return highest;
}

fn with_span(masks: Masks, first: i32, last: i32, bit: u32) -> Masks {
    return Masks(
        masks.a | within(0, first, last, bit),
        masks.b | within(4, first, last, bit),
        masks.c | within(8, first, last, bit),
        masks.d | within(12, first, last, bit),
    );
}

fn within(start: i32, first: i32, last: i32, bit: u32) -> vec4u {
    let places = start + vec4i(0, 1, 2, 3);
    return select(vec4u(), vec4u(bit), (places >= vec4i(first)) & (places <= vec4i(last)));
}
