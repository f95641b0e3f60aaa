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

// A place in a bin's marks.
struct Scan {
    // A word of the summary, and those of its chunks that are still to come.
    word: u32,
    chunks: u32,
    // A chunk, and those of its sprites that are.
    chunk: u32,
    bits: vec4u,
}

@compute @workgroup_size(64)
fn list(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) member: u32) {
    job = given_job;
    let segment = id.x;
    let bin = id.y * 64u + member;
    if bin >= bin_count() {
        return;
    }
    let bin_corner = vec2i(vec2u(bin % job.bins.x, bin / job.bins.x) * BIN);
    let home = bin * job.segments + segment;
    let first_word = segment * (SEGMENT / CHUNK / 32u);
    let end_word = (min((segment + 1u) * SEGMENT, job.count) - 1u) / CHUNK / 32u + 1u;
    var scan = skip_to_mark(Scan(end_word, 0u, 0u, vec4u()), first_word, bin);
    var group = home;
    loop {
        var columns = Masks();
        var rows = Masks();
        var slot = 0u;
        loop {
            if any(scan.bits != vec4u()) {
                let highest = highest_bit(scan.bits);
                scan.bits ^= select(vec4u(), vec4u(1u << (highest % 32u)), vec4u(highest / 32u) == vec4u(0u, 1u, 2u, 3u));
                let sprite = scan.chunk * CHUNK + highest;
                let footprint = footprint_at(sprite);
                let first = (footprint.first - bin_corner) >> vec2u(2u);
                let last = (footprint.end - 1 - bin_corner) >> vec2u(2u);
                columns = with_span(columns, first.x, last.x, 1u << slot);
                rows = with_span(rows, first.y, last.y, 1u << slot);
                groups[group].sprites[slot] = job.first + sprite;
            }
            slot++;
            scan = skip_to_mark(scan, first_word, bin);
            continuing {
                break if all(scan.bits == vec4u()) | (slot == 32u);
            }
        }
        groups[group].masks = array(columns.a, columns.b, columns.c, columns.d, rows.a, rows.b, rows.c, rows.d);

        var next = select(home - 1u, NO_GROUP, segment == 0u);
        var more = any(scan.bits != vec4u());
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

// Moves back to a chunk that has a mark, if there is one.
fn skip_to_mark(start: Scan, first_word: u32, bin: u32) -> Scan {
    var scan = start;
    loop {
        if (scan.chunks == 0u) & (scan.word > first_word) {
            scan.word--;
            let index = summary_index(scan.word, bin);
            scan.chunks = marks[index / 4u][index % 4u];
        }
        continuing {
            break if (scan.chunks != 0u) | (scan.word == first_word) | any(scan.bits != vec4u());
        }
    }
    if all(scan.bits == vec4u()) & (scan.chunks != 0u) {
        let highest = firstLeadingBit(scan.chunks);
        let chunk = 32u * scan.word + highest;
        scan = Scan(scan.word, scan.chunks ^ (1u << highest), chunk, marks[chunk * bin_count() + bin]);
    }
    return scan;
}

fn highest_bit(bits: vec4u) -> u32 {
    let numbers = select(vec4i(), vec4i(firstLeadingBit(bits)) + vec4i(0, 32, 64, 96), bits != vec4u());
    return u32(max(max(numbers.x, numbers.y), max(numbers.z, numbers.w)));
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
