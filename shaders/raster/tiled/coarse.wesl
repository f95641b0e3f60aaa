// Coarse rasterisation: a workgroup turns one bin's mask into a list of sprites.
//
// Each thread counts the bits in its share of the mask. A prefix sum then tells it where in the list they go.

import package::raster::sprite_run::{SpriteRunParams, params};
import package::raster::tiled::bins::{CHUNK, Group, List, Lists, bin_count, chunk_count, summary_index};

const THREADS = 64u;
// A deeper pile would pass the 65,535 turns that software Vulkan allows the loops of one thread.
const MAX_SPRITES_IN_BIN = 1u << 19u;
const MAX_SPRITES_IN_SHARE = 1u << 15u;

@group(2) @binding(1) var<storage, read_write> groups: array<Group>;
@group(2) @binding(2) var<storage, read_write> lists: Lists;
@group(2) @binding(3) var<storage, read> bin_masks: array<vec4u>;

// Each thread's count, and later the sum of those before it. The last is the sum of all.
var<workgroup> counts: array<u32, THREADS + 1>;
var<workgroup> first_group: u32;

// A position in a thread's share of the mask.
struct Scan {
    // The chunks that the summary has not been asked about yet.
    next: u32,
    end: u32,
    // Those that it said have sprites, as bits counted from the chunk `base`.
    base: u32,
    chunks: u32,
    // A chunk, and those of its sprites that are still to come.
    chunk: u32,
    bits: vec4u,
}

@compute @workgroup_size(THREADS)
fn cs_main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = params;
    let bin = id.y * run.bins.x + id.x;
    let share = (chunk_count(run) + THREADS - 1u) / THREADS;
    let chunks = min(vec2u(thread, thread + 1u) * share, vec2u(chunk_count(run)));
    let start = skip_to_set_bit(run, Scan(chunks.x, chunks.y, 0u, 0u, 0u, vec4u()), bin);

    var scan = start;
    var count = 0u;
    loop {
        count += dot(countOneBits(scan.bits), vec4u(1u));
        scan.bits = vec4u();
        scan = skip_to_set_bit(run, scan, bin);
        continuing {
            break if all(scan.bits == vec4u());
        }
    }
    counts[thread] = select(count, MAX_SPRITES_IN_BIN + 1u, count > MAX_SPRITES_IN_SHARE);
    workgroupBarrier();
    allocate(run, bin, thread == 0u);
    workgroupBarrier();

    let total = counts[THREADS];
    let first = first_group;
    let fits = (first + (total + 31u) / 32u <= run.groups) & (total <= MAX_SPRITES_IN_BIN);
    for (var group = thread; fits & (32u * group < total); group += THREADS) {
        groups[first + group].bin = bin;
        groups[first + group].count = min(total - 32u * group, 32u);
    }
    var slot = 32u * first + counts[thread];
    scan = start;
    scan.bits = select(vec4u(), scan.bits, fits);
    loop {
        loop {
            let lowest = lowest_bit(scan.bits);
            if any(scan.bits != vec4u()) {
                groups[slot / 32u].sprites[slot % 32u] = scan.chunk * CHUNK + lowest;
            }
            slot++;
            scan.bits &= ~select(vec4u(), vec4u(1u << (lowest % 32u)), vec4u(lowest / 32u) == vec4u(0u, 1u, 2u, 3u));
            continuing {
                break if all(scan.bits == vec4u());
            }
        }
        scan = skip_to_set_bit(run, scan, bin);
        continuing {
            break if !fits | all(scan.bits == vec4u());
        }
    }
}

// Has the leader turn `counts` into a prefix sum, and take the bin's groups.
fn allocate(run: SpriteRunParams, bin: u32, is_leader: bool) {
    if is_leader {
        var total = 0u;
        for (var thread = 0u; thread < THREADS; thread++) {
            let count = counts[thread];
            counts[thread] = total;
            total += count;
        }
        counts[THREADS] = total;
        let needed = (total + 31u) / 32u;
        let first = atomicAdd(&lists.allocated, needed);
        if total > MAX_SPRITES_IN_BIN {
            atomicMax(&lists.allocated, run.groups + 1u);
        }
        first_group = first;
        lists.of_bin[bin] = List(first, first + needed);
    }
}

// Moves on to a chunk that has a bit set, if there is one.
fn skip_to_set_bit(run: SpriteRunParams, start: Scan, bin: u32) -> Scan {
    var scan = start;
    loop {
        if (scan.chunks == 0u) & (scan.next < scan.end) {
            let index = summary_index(run, scan.next / 32u, bin);
            scan.base = scan.next;
            scan.next = min((scan.base | 31u) + 1u, scan.end);
            scan.chunks = (bin_masks[index / 4u][index % 4u] >> (scan.base % 32u)) & (0xffffffffu >> (32u - (scan.next - scan.base)));
        }
        continuing {
            break if (scan.chunks != 0u) | (scan.next == scan.end) | any(scan.bits != vec4u());
        }
    }
    if all(scan.bits == vec4u()) & (scan.chunks != 0u) {
        scan.chunk = scan.base + firstTrailingBit(scan.chunks);
        scan.chunks &= scan.chunks - 1u;
        scan.bits = bin_masks[scan.chunk * bin_count(run) + bin];
    }
    return scan;
}

fn lowest_bit(bits: vec4u) -> u32 {
    let numbers = select(vec4u(CHUNK - 1u), firstTrailingBit(bits) + vec4u(0u, 32u, 64u, 96u), bits != vec4u());
    return min(min(numbers.x, numbers.y), min(numbers.z, numbers.w));
}
