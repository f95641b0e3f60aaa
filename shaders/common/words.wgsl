// Sums that are packed several to a word, in the atomic array `density`, and that stop at their top.

// A `Word` holds several sums, and `TOP_BITS` has the top bit of each. One addition is less than
// half of a sum's range, so a top bit that goes from 1 to 0 means that the sum overflowed.
fn add_to_word(address: i32, amount: Word) -> Word {
    let before = atomicAdd(&density[address], amount);
    return before & ~(before + amount) & TOP_BITS;
}

// Half the range is already as much as can show, so setting its top bit again is all that a sum needs.
// The overflow also carried into the next sum of the word, which gets that back.
fn repair_word(address: i32, overflows: Word) {
    if overflows != Word(0) {
        atomicOr(&density[address], overflows);
        let carries = overflows << 1u;
        let before = atomicSub(&density[address], carries);
        // If that sum had itself just wrapped to zero, it has now borrowed from a third.
        atomicAdd(&density[address], (~before & (before - carries) & TOP_BITS) << 1u);
    }
}
