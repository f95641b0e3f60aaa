// What the passes that compose a run of sprites share. `src/sprite/compose/mod.rs` says how they work.

// A bin is 16×16 blocks, and a block 4×4 pixels.
const BIN = 64u;
const BLOCK = 4;
// How many sprites one thread of `list` looks through, and how many bits it loads at once.
const SEGMENT = 65536u;
const CHUNK = 128u;
const NO_GROUP = 0xffffffffu;

// Set when neither the camera nor any sprite is turned, which lets the compiler share work between rows.
override UPRIGHT: bool = false;

struct ComposeJob {
    view: View,
    // The pixels to compose.
    corner: vec2i,
    size: vec2i,
    bins: vec2u,
    // The run, in `instances`.
    first: u32,
    count: u32,
    segments: u32,
    groups: u32,
    // For a layer that is copied straight onto the target: what lies behind it, and its order of channels.
    background: u32,
    is_bgra: u32,
}

// Up to 32 of a bin's sprites, front first.
struct Group {
    // A bit for each sprite that touches a column of blocks; then the same for the rows.
    masks: array<vec4u, 8>,
    sprites: array<u32, 32>,
    next: u32,
}

struct Tally {
    // The arguments of two indirect draws, one of which is empty.
    draw_layer: vec4u,
    draw_quads: vec4u,
    overflowed: atomic<u32>,
    // Groups taken besides the first of each segment: in all, and by each bin.
    taken: atomic<u32>,
    taken_by: array<atomic<u32>>,
}

@group(0) @binding(0) var<uniform> given_job: ComposeJob;
// Each stage copies it here first: software Vulkan reads a uniform slowly inside a loop.
var<private> job: ComposeJob;

@group(2) @binding(0) var<storage, read> instances: array<PackedInstance>;
@group(2) @binding(2) var<storage, read_write> groups: array<Group>;
@group(2) @binding(3) var<storage, read_write> tally: Tally;

// Where a sprite lies, in pixels from `job.corner`.
struct Footprint {
    corner: vec2f,
    // The two edges that start there.
    across: vec2f,
    down: vec2f,
    // The pixels whose centres are in the rectangle around it: the first, and the one past the last.
    first: vec2i,
    end: vec2i,
}

fn footprint_of(corner_and_size: vec4f, turn: u32) -> Footprint {
    let axis = select(axis_of(turn), vec2f(1.0, 0.0), UPRIGHT);
    let size = corner_and_size.zw;
    // Each corner as the vertex shader finds it, so that neighbours agree on the edge between them.
    let a = local_pixel(corner_and_size.xy);
    let b = local_pixel(corner_and_size.xy + size.x * axis);
    let c = local_pixel(corner_and_size.xy + size.y * vec2f(-axis.y, axis.x));
    let d = local_pixel(corner_and_size.xy + rotate(size, axis));
    let diagonal = vec4f(min(a, d), max(a, d));
    let bounds = select(vec4f(min(diagonal.xy, min(b, c)), max(diagonal.zw, max(b, c))), diagonal, UPRIGHT);
    // A rasteriser snaps corners to 256ths of a pixel, and gives a tie to the top and left edges.
    let pixels = vec4i(clamp(ceil(round(bounds * 256.0) / 256.0 - 0.5), vec4f(0.0), vec4f(job.size.xyxy)));
    // It also draws nothing that is not finite.
    let is_finite = all((bitcast<vec4u>(vec4f(a, d)) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
    return Footprint(a, b - a, c - a, pixels.xy, select(pixels.xy, pixels.zw, is_finite));
}

fn local_pixel(world: vec2f) -> vec2f {
    var view = job.view;
    view.axis.y = select(view.axis.y, 0.0, UPRIGHT);
    return to_pixels(view, world) - vec2f(job.corner);
}

fn footprint_at(sprite: u32) -> Footprint {
    let index = job.first + sprite;
    return footprint_of(instances[index].corner_and_size, instances[index].texels_layer_turn_tint.z >> 16u);
}

// After the marks, in words: for each 32 chunks, a word for each bin that says which of them have any.
fn summary_index(word: u32, bin: u32) -> u32 {
    return ((job.count + CHUNK - 1u) / CHUNK * 4u + word) * bin_count() + bin;
}

fn bin_count() -> u32 {
    return job.bins.x * job.bins.y;
}
