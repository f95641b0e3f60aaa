// With 64-bit atomics, a block of the density buffer is one word.

alias Word = u64;
alias Overflows = u64;
const TOP_BITS = 0x8000800080008000lu;

@group(3) @binding(0) var<storage, read_write> density: array<atomic<u64>>;

fn add_to_block(block: i32, amounts: vec4u) -> Overflows {
    let rows = amounts.xz | (amounts.yw << vec2u(16u));
    return add_to_word(block, u64(rows.x) | (u64(rows.y) << 32u));
}

fn any_overflow(overflows: Overflows) -> bool {
    return overflows != 0lu;
}

fn repair_block(block: i32, overflows: Overflows) {
    repair_word(block, overflows);
}
