// Random numbers with no stored state: the same input always gives the same output.

fn hash(input: u32) -> u32 {
    var bits = input;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return bits ^ (bits >> 16u);
}

// Two numbers between 0 and 1, of 16 bits each.
fn random2(input: u32) -> vec2f {
    let bits = hash(input);
    return (vec2f(vec2i(vec2u(bits & 0xffffu, bits >> 16u))) + 0.5) / 65536.0;
}
