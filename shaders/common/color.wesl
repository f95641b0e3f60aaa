// Shaders work in premultiplied sRGB values, and blend as `target = color + target × (1 − color.a)`.
// A colour with zero alpha is therefore added to the target.

// Set for sRGB and float targets, which expect linear light.
override LINEAR_TARGET: bool = false;

fn to_target(color: vec4f) -> vec4f {
    if !LINEAR_TARGET {
        return color;
    }
    // An additive colour has no alpha to divide by.
    let amount = select(color.a, 1.0, color.a == 0.0);
    let srgb = color.rgb / amount;
    let light = select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
    return vec4f(light * amount, color.a);
}
