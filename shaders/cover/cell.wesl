// What the rules of `flow.wesl` are given and return, and the noise that they shade snow with.

import package::common::random::random2;
import package::sim::wind::wave;

struct Cell {
    position: vec2i,
    // Its word of `surface`.
    word: u32,
    total: u32,
    // Random bits for this cell and tick.
    random: u32,
    // Units that this step takes from its top, and the wind that blows them away.
    melt: u32,
    erosion: u32,
    wind: vec2f,
}

struct Transfer {
    to: vec2i,
    amount: u32,
}

// What a cell neither keeps nor sends to a cell of the grid is counted as removed.
struct Outcome {
    keep: u32,
    first: Transfer,
    second: Transfer,
    // For the rules' own use: snow that has no room where it is, and no transfer yet.
    squeezed: u32,
    // The cell's texel in the cover's picture.
    texel: vec4f,
}

// A number from 0 to 1 that is fixed for each cell.
fn grain(position: vec2i) -> f32 {
    return random2(u32(position.x + (position.y << 16u))).x;
}

// Broad, gentle ripples from about −1 to 1, longer than they are high.
fn ripples(position: vec2i) -> f32 {
    let at = vec2f(position);
    let bend = wave(at.x * vec4f(0.0093, 0.0171, 0.0057, 0.023) + at.y * vec4f(0.004, -0.006, 0.011, 0.002));
    let bands = wave(at.y * vec4f(0.043, 0.071, 0.026, 0.11) + 0.22 * bend + 0.3 * bend.yzwx);
    return dot(bands, vec4f(0.4, 0.25, 0.45, 0.15));
}
