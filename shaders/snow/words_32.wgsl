// With 32-bit atomics, a block of the density buffer is two words, one for each row.

alias Word = u32;
alias Overflows = vec2u;
const TOP_BITS = 0x80008000u;

@group(3) @binding(0) var<storage, read_write> density: array<atomic<u32>>;

fn add_to_block(block: i32, amounts: vec4u) -> Overflows {
    let rows = amounts.xz | (amounts.yw << vec2u(16u));
    return vec2u(add_to_row(2 * block, rows.x), add_to_row(2 * block + 1, rows.y));
}

// Unlike whole blocks, rows are empty often enough for the test to pay.
fn add_to_row(address: i32, amount: Word) -> Word {
    if amount == 0u {
        return 0u;
    }
    return add_to_word(address, amount);
}

fn any_overflow(overflows: Overflows) -> bool {
    return any(overflows != vec2u(0u));
}

fn repair_block(block: i32, overflows: Overflows) {
    repair_word(2 * block, overflows.x);
    repair_word(2 * block + 1, overflows.y);
}
