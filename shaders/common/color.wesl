// Shaders work in premultiplied sRGB values, and blend as `target = color + target × (1 − color.a)`.
// A colour with zero alpha is therefore added to the target.

// Set for sRGB and float targets, which expect linear light.
override LINEAR_TARGET: bool = false;
// It goes by a number, which leaves its name free in users' shaders.
@id(1000) override MULTISAMPLED: bool = false;

fn to_target(color: vec4f) -> vec4f {
    if !LINEAR_TARGET {
        return color;
    }
    // The curve is for straight colours, so alpha is divided out. Added light has more colour than alpha,
    // and the more of it there is, the nearer the divisor is to 1.
    let most = max(max(color.r, color.g), max(color.b, color.a));
    let amount = select(mix(1.0, most, color.a / most), select(color.a, 1.0, color.a == 0.0), most <= color.a);
    let srgb = color.rgb / amount;
    let light = select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
    return vec4f(light * amount, color.a);
}
