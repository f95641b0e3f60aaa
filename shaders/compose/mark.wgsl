// Sets each sprite's bit in every bin that it touches. Bits are in the sprites' own order, so
// nothing has to be sorted.

// For each chunk of sprites, four words for each bin.
@group(2) @binding(1) var<storage, read_write> marks: array<atomic<u32>>;

@compute @workgroup_size(256)
fn mark(@builtin(global_invocation_id) id: vec3u) {
    job = given_job;
    let sprite = id.x;
    let footprint = footprint_at(min(sprite, job.count - 1u));
    let first = vec2u(footprint.first) / BIN;
    let last = vec2u(footprint.end - 1) / BIN;
    let word = sprite / CHUNK * bin_count() * 4u + sprite % CHUNK / 32u;

    var bin = first;
    var more = (sprite < job.count) & all(footprint.first < footprint.end);
    loop {
        if more {
            let index = bin.y * job.bins.x + bin.x;
            if atomicOr(&marks[word + index * 4u], 1u << (sprite % 32u)) == 0u {
                atomicOr(&marks[summary_index(sprite / CHUNK / 32u, index)], 1u << (sprite / CHUNK % 32u));
            }
        }
        bin = select(vec2u(bin.x + 1u, bin.y), vec2u(first.x, bin.y + 1u), bin.x >= last.x);
        more &= bin.y <= last.y;
        continuing {
            break if !more;
        }
    }
}
