// Adds to a block of the density buffer: one word with 64-bit atomics, or else one for each of its two rows.

import package::raster::density::packed_sums::{add_to_word, repair_word};

@if(SPLAT_64) alias Overflows = u64;
@if(SPLAT_32) alias Overflows = vec2u;

fn add_to_block(block: i32, amounts: vec4u) -> Overflows {
    let rows = amounts.xz | (amounts.yw << vec2u(16u));
    @if(SPLAT_64) return add_to_word(block, u64(rows.x) | (u64(rows.y) << 32u));
    @if(SPLAT_32) return vec2u(add_to_row(2 * block, rows.x), add_to_row(2 * block + 1, rows.y));
}

// Unlike whole blocks, rows are empty often enough for the test to pay.
@if(SPLAT_32)
fn add_to_row(address: i32, amount: u32) -> u32 {
    if amount == 0u {
        return 0u;
    }
    return add_to_word(address, amount);
}

fn repair_block(block: i32, overflows: Overflows) {
    @if(SPLAT_64) repair_word(block, overflows);
    @if(SPLAT_32) repair_word(2 * block, overflows.x);
    @if(SPLAT_32) repair_word(2 * block + 1, overflows.y);
}
