//! Aseprite's blend modes, on colours with straight alpha from 0 to 1.

use aseprite_loader::binary::blend_mode::BlendMode;
use glam::{Vec3, Vec4, vec3};

/// `source` laid on `backdrop`.
pub(super) fn over(backdrop: Vec4, source: Vec4, mode: BlendMode) -> Vec4 {
    let (below, above) = (backdrop.truncate(), source.truncate());
    // The mode counts for as much as there is a backdrop, and Aseprite leans a little further towards it.
    let weight = backdrop.w + (1.0 - backdrop.w) * backdrop.w * source.w;
    let color = above.lerp(mix(below, above, mode), weight);
    let alpha = source.w + backdrop.w * (1.0 - source.w);
    below.lerp(color, source.w / alpha.max(1e-9)).extend(alpha)
}

fn mix(below: Vec3, above: Vec3, mode: BlendMode) -> Vec3 {
    let each =
        |mix: fn(f32, f32) -> f32| vec3(mix(below.x, above.x), mix(below.y, above.y), mix(below.z, above.z));
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => above,
        BlendMode::Multiply => below * above,
        BlendMode::Screen => below + above - below * above,
        BlendMode::Overlay => each(|below, above| hard_light(above, below)),
        BlendMode::HardLight => each(hard_light),
        BlendMode::Darken => below.min(above),
        BlendMode::Lighten => below.max(above),
        BlendMode::ColorDodge => each(|below, above| divide(below, 1.0 - above)),
        BlendMode::ColorBurn => each(|below, above| 1.0 - divide(1.0 - below, above)),
        BlendMode::SoftLight => each(soft_light),
        BlendMode::Difference => (below - above).abs(),
        BlendMode::Exclusion => below + above - 2.0 * below * above,
        BlendMode::Hue => with_luminosity(with_saturation(above, below), below),
        BlendMode::Saturation => with_luminosity(with_saturation(below, above), below),
        BlendMode::Color => with_luminosity(above, below),
        BlendMode::Luminosity => with_luminosity(below, above),
        BlendMode::Addition => (below + above).min(Vec3::ONE),
        BlendMode::Subtract => (below - above).max(Vec3::ZERO),
        BlendMode::Divide => each(divide),
    }
}

fn divide(below: f32, above: f32) -> f32 {
    if below == 0.0 { 0.0 } else { (below / above).min(1.0) }
}

fn hard_light(below: f32, above: f32) -> f32 {
    if above < 0.5 { 2.0 * below * above } else { 1.0 - 2.0 * (1.0 - below) * (1.0 - above) }
}

fn soft_light(below: f32, above: f32) -> f32 {
    let lightest = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * if above <= 0.5 { below * (1.0 - below) } else { lightest - below }
}

fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let range = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * range(model) / range(color).max(1e-9)
}

fn with_luminosity(color: Vec3, model: Vec3) -> Vec3 {
    let luminosity = |color: Vec3| color.dot(vec3(0.3, 0.59, 0.11));
    let (grey, away) = (luminosity(model), color - luminosity(color));
    // Drawn towards grey until every channel is in range.
    let room = (grey / (-away.min_element()).max(1e-9)).min((1.0 - grey) / away.max_element().max(1e-9));
    grey + away * room.min(1.0)
}
