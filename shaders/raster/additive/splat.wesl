// Splats small additive sprites into a layer. They blend as `target += color`, so order does not matter.
// A pixel is one word of four bytes, as on the target, and each sprite's colour is rounded as it would be there.
//
// Channels stop at 255 by compare-and-swap. An atomic addition would carry from one channel into the next, and
// thousands of carries can be in flight at once. A swap is retried only if another has made the pixel brighter,
// which can happen 765 times at most. That still makes a pile of faint light slow, and the cost model counts it.

import package::common::view::TIE_BREAK;
import package::raster::sprite_run::{BIN, UPRIGHT, instances, params};
import package::raster::sprite_setup::{SpriteSetup, atlas, setup_of};

@group(2) @binding(1) var<storage, read_write> layer: array<atomic<u32>>;
@group(2) @binding(2) var filtering: sampler;

// A colour to add, and what its pixel was last seen to hold.
struct Addition {
    color: u32,
    before: u32,
}

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let run = params;
    let setup = setup_of(run, instances[run.first + min(id.x, run.count - 1u)]);
    let first = setup.footprint.first;
    let end = setup.footprint.end;
    let per_texel = 1.0 / vec2f(textureDimensions(atlas));
    let row_length = i32(run.bins.x * BIN);
    let shifts = select(vec3u(0u, 8u, 16u), vec3u(16u, 8u, 0u), run.is_bgra != 0u);

    var pixel = first;
    var more = (id.x < run.count) & all(first < end) & any(setup.tint != vec4f());
    // Two loops, so that the rare retry stays out of the inner one.
    loop {
        var address = 0;
        var pending = array<Addition, 2>();
        loop {
            address = pixel.y * row_length + pixel.x;
            let left = packed_color(setup, pixel, per_texel, shifts);
            let right = packed_color(setup, pixel + vec2i(1, 0), per_texel, shifts);
            pending[0] = try_to_add(address, addition_to(address, select(0u, left, more)));
            pending[1] = try_to_add(address + 1, addition_to(address + 1, select(0u, right, more & (pixel.x + 1 < end.x))));
            pixel = select(vec2i(pixel.x + 2, pixel.y), vec2i(first.x, pixel.y + 1), pixel.x + 2 >= end.x);
            more &= pixel.y < end.y;
            continuing {
                break if !more | ((pending[0].color | pending[1].color) != 0u);
            }
        }
        loop {
            pending = array(try_to_add(address, pending[0]), try_to_add(address + 1, pending[1]));
            continuing {
                break if (pending[0].color | pending[1].color) == 0u;
            }
        }
        continuing {
            break if !more;
        }
    }
}

fn addition_to(address: i32, color: u32) -> Addition {
    var addition = Addition(color, 0u);
    if color != 0u {
        addition.before = atomicLoad(&layer[address]);
    }
    return addition;
}

// Returns what is left to do, which has no colour unless another thread got in the way.
fn try_to_add(address: i32, addition: Addition) -> Addition {
    let after = saturating_sum(addition.before, addition.color);
    var left = Addition();
    if after != addition.before {
        let swap = atomicCompareExchangeWeak(&layer[address], addition.before, after);
        left = Addition(select(addition.color, 0u, swap.exchanged), swap.old_value);
    }
    return left;
}

// Of each pair of bytes.
fn saturating_sum(a: u32, b: u32) -> u32 {
    const TOP_BITS = 0x80808080u;
    let low = (a & ~TOP_BITS) + (b & ~TOP_BITS);
    let carries = ((a & b) | ((a | b) & low)) & TOP_BITS;
    return (low ^ ((a ^ b) & TOP_BITS)) | ((carries >> 7u) * 255u);
}

fn packed_color(setup: SpriteSetup, pixel: vec2i, per_texel: vec2f, shifts: vec3u) -> u32 {
    let offset = vec2f(pixel) + 0.5 - setup.footprint.corner;
    let texel = offset.x * setup.per_x + offset.y * setup.per_y;
    let half = 0.5 * vec2f(setup.texel_size);
    // Kept half a texel inside the picture, so that the filter never reaches its neighbours.
    let position = vec2f(setup.texel_corner) + clamp(texel + TIE_BREAK, vec2f(0.5), 2.0 * half - 0.5);
    let color = textureSampleLevel(atlas, filtering, position * per_texel, setup.layer, 0.0);
    let levels = vec3u(vec3i(color.rgb * setup.tint.rgb * 255.0 + 0.5)) << shifts;
    return select(0u, levels.r | levels.g | levels.b, UPRIGHT | all(abs(texel - half) <= half + setup.slack));
}
