// Moves and shades the snow of each awake cell. `side.wgsl` or `top.wgsl` supplies the rules.

// The blocks that `draw.wgsl` draws are 2⁵ cells wide.
const BLOCK_SHIFT = 5u;

// Red is how brightly the snow is lit, green how deep it lies, alpha how much it hides.
@group(1) @binding(1) var picture: texture_storage_2d<rgba8unorm, write>;
// For each block of 4×4 tiles, whether it ever showed snow. Only those that did are drawn.
@group(1) @binding(2) var<storage, read_write> snowy_blocks: array<atomic<u32>>;

struct Cell {
    place: vec2i,
    // Its word of `surface`.
    word: u32,
    total: u32,
    // Random bits for this cell and tick.
    dice: u32,
    // Units that this step takes from its top, and the wind that blows them away.
    melt: u32,
    erosion: u32,
    wind: vec2f,
}

struct Parcel {
    to: vec2i,
    amount: u32,
}

// What a cell neither keeps nor sends to a cell of the grid is counted as removed.
struct Outcome {
    keep: u32,
    first: Parcel,
    second: Parcel,
    // For the rules' own use: snow that has no room where it is, and no parcel yet.
    squeezed: u32,
    look: vec4f,
}

@compute @workgroup_size(8, 8)
fn flow(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) member: vec3u) {
    let work = work_of(group, member);
    let index = index_of(work.cell);
    let before = held[index];
    let cell = describe(work.cell, surface[index], select(before, 0u, job.sweeps != 0u));
    let outcome = settle(cell);
    let next_tick = job.tick + 1u;
    let tile = &tiles[tile_of(work.cell)];
    let place = work.cell >> vec2u(BLOCK_SHIFT);
    let block = place.y * (((tile_counts().x * TILE - 1) >> BLOCK_SHIFT) + 1) + place.x;

    if work.exists {
        textureStore(picture, work.cell, outcome.look);
        let changes = outcome.keep != before || min(before, job.deepest) != (cell.word & PACKED);
        if changes {
            atomicStore(&(*tile).stirred, next_tick);
        }
        if changes & (job.waits == 0u) {
            held[index] = outcome.keep;
            let sent = deliver(outcome.first, next_tick) + deliver(outcome.second, next_tick);
            remove(before - outcome.keep - sent);
        }
        if max(outcome.keep, before * job.waits) > 0u || outcome.look.a > 0.0 {
            atomicStore(&(*tile).snowy, 1u);
            atomicStore(&snowy_blocks[block], 1u);
        }
    }
}

fn describe(place: vec2i, word: u32, total: u32) -> Cell {
    let dice = hash(u32(index_of(place)) + hash(job.tick));
    let middle = vec2f(place) + 0.5;
    let wind = wind_at(middle, job.world_origin + middle);
    let rates = vec2f(job.melt, job.erosion * max(length(wind) - job.erosion_wind, 0.0));
    // Rounded at random, so that a rate of less than a unit a turn still adds up.
    let losses = select(vec2u(0u), vec2u(vec2i(rates + random2(dice))), has_turn(place >> vec2u(3u)));
    return Cell(place, word, total, dice, losses.x, losses.y, wind);
}

fn deliver(parcel: Parcel, tick: u32) -> u32 {
    if parcel.amount == 0u || !in_grid(parcel.to) {
        return 0u;
    }
    send(parcel.to, parcel.amount, tick);
    return parcel.amount;
}

// A number from 0 to 1 that belongs to a cell for good.
fn grain(place: vec2i) -> f32 {
    return random2(u32(place.x + (place.y << 16u))).x;
}

// Broad, gentle ripples from about −1 to 1, longer than they are high.
fn ripples(place: vec2i) -> f32 {
    let at = vec2f(place);
    let bend = wave(at.x * vec4f(0.0093, 0.0171, 0.0057, 0.023) + at.y * vec4f(0.004, -0.006, 0.011, 0.002));
    let bands = wave(at.y * vec4f(0.043, 0.071, 0.026, 0.11) + 0.22 * bend + 0.3 * bend.yzwx);
    return dot(bands, vec4f(0.4, 0.25, 0.45, 0.15));
}
