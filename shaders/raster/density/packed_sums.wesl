// A buffer of saturating sums, packed several to a word so that one atomic addition adds to them all.

@if(SPLAT_32) alias Word = u32;
@if(SPLAT_64) alias Word = u64;

// The top bit of each sum: two or four densities of 16 bits.
@if(SPLAT_32) const TOP_BITS = 0x80008000u;
@if(SPLAT_64) const TOP_BITS = 0x8000800080008000lu;

@group(3) @binding(0) var<storage, read_write> sums: array<atomic<Word>>;

// Returns the top bit of each sum that overflowed, for `repair_word`. One addition is less than
// half of a sum's range, so a top bit that goes from 1 to 0 means an overflow.
fn add_to_word(address: i32, amount: Word) -> Word {
    let before = atomicAdd(&sums[address], amount);
    return before & ~(before + amount) & TOP_BITS;
}

// Half the range is already as much as can show, so setting its top bit again is all that a sum needs.
// The overflow also carried into the next sum of the word, which gets that back.
fn repair_word(address: i32, overflows: Word) {
    if overflows != Word(0) {
        atomicOr(&sums[address], overflows);
        let carries = overflows << 1u;
        let before = atomicSub(&sums[address], carries);
        // If that sum had itself just wrapped to zero, it has now borrowed from a third.
        atomicAdd(&sums[address], (~before & (before - carries) & TOP_BITS) << 1u);
    }
}
