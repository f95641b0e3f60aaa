// An emitter's settings.

// A particle's life is cut into this many stages, and its curves are linear within each.
const STAGES = 64u;

// Bits of `Emitter.flags`. A soft picture may be mostly translucent.
const HAS_LEVELS = 1u;
const LOCAL = 2u;
const OUTWARD = 4u;
const SOFT = 8u;

// A rectangle of the atlas.
struct Region {
    corner: vec2u,
    size: vec2u,
    layer: u32,
    // The part of the picture that trimming kept: its corner and size, as fractions of the whole.
    trim: vec4f,
}

// `life`, `spin`, `size`, `speed`, `direction` and `rotation` are ranges: the least and the greatest.
// `spin` and `rotation` are in turns, and `direction` in radians.
struct Emitter {
    gravity: vec2f, drag: f32, collision: u32,
    wind: f32, turbulence: f32, inverse_swirl_size: f32, bounce: f32,
    life: vec2f, spin: vec2f,
    size: vec2f, stretch: f32, fps: f32,
    first_frame: Region, flags: u32, tint_count: u32, frames_across: u32, last_frame: u32,
    speed: vec2f, direction: vec2f,
    offset: vec2f, extent: vec2f,
    mask: Region, shape: u32, trigger: u32,
    rotation: vec2f, inherit: f32, friction: f32,
    attractor: vec2f, pull: f32, orbit: f32,
}

// An emitter in memory: one vector for each line of `Emitter`, because software Vulkan pays for each load.
struct EmitterParams {
    forces: vec4f,
    air: vec4f,
    life_and_spin: vec4f,
    size_and_stretch: vec4f,
    art: vec4u,
    launch: vec4f,
    offset_and_extent: vec4f,
    mask: vec4u,
    rotation_and_inherit: vec4f,
    attraction: vec4f,
    trim: vec4f,
    mask_trim: vec4f,
    // With straight alpha.
    tints: array<u32, 8>,
    // Size factor, colour and opacity. Opacity is a float, so that faint colours keep their hue.
    stages: array<vec3u, STAGES + 1u>,
}

@group(3) @binding(2) var<storage, read> emitters: array<EmitterParams>;

// The compiler drops the loads of whatever the caller leaves unread.
fn emitter_at(index: u32) -> Emitter {
    let forces = emitters[index].forces;
    let air = emitters[index].air;
    let life = emitters[index].life_and_spin;
    let size = emitters[index].size_and_stretch;
    let art = emitters[index].art;
    let launch = emitters[index].launch;
    let area = emitters[index].offset_and_extent;
    let mask = emitters[index].mask;
    let rotation = emitters[index].rotation_and_inherit;
    let attraction = emitters[index].attraction;
    return Emitter(
        forces.xy, forces.z, u32(forces.w),
        air.x, air.y, air.z, air.w,
        life.xy, life.zw,
        size.xy, size.z, size.w,
        region_of(art, emitters[index].trim), (art.z >> 16u) & 0xffu, art.z >> 24u, halves(art.w).x, halves(art.w).y,
        launch.xy, launch.zw,
        area.xy, area.zw,
        region_of(mask, emitters[index].mask_trim), halves(mask.w).x, halves(mask.w).y,
        rotation.xy, rotation.z, rotation.w,
        attraction.xy, attraction.z, attraction.w,
    );
}

fn region_of(words: vec4u, trim: vec4f) -> Region {
    return Region(halves(words.x), halves(words.y), halves(words.z).x, trim);
}

fn halves(word: u32) -> vec2u {
    return vec2u(word & 0xffffu, word >> 16u);
}
