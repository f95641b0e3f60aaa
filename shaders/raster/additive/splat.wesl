// Splats small additive sprites into a layer. They blend as `target += color`, so order does not matter.
// A pixel is one word of four bytes, as on the target, and each sprite's colour is rounded as it would be there.
//
// Channels stop at 255 by compare-and-swap. An atomic addition would carry from one channel into the next, and
// thousands of carries can be in flight at once. A swap is retried only if another has made the pixel brighter,
// which can happen 765 times at most.

import package::common::view::TIE_BREAK;
import package::raster::sprite_run::{BIN, UPRIGHT, instances, params};
import package::raster::sprite_setup::{SpriteSetup, atlas, setup_of};

@group(2) @binding(1) var<storage, read_write> layer: array<atomic<u32>>;
@group(2) @binding(2) var filtering: sampler;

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
        var pending = vec2u();
        loop {
            address = pixel.y * row_length + pixel.x;
            let left = packed_color(setup, pixel, per_texel, shifts);
            let right = packed_color(setup, pixel + vec2i(1, 0), per_texel, shifts);
            pending = try_to_add(address, select(vec2u(), vec2u(left, right), vec2<bool>(more, more & (pixel.x + 1 < end.x))));
            pixel = select(vec2i(pixel.x + 2, pixel.y), vec2i(first.x, pixel.y + 1), pixel.x + 2 >= end.x);
            more &= pixel.y < end.y;
            continuing {
                break if !more | any(pending != vec2u());
            }
        }
        loop {
            pending = try_to_add(address, pending);
            continuing {
                break if all(pending == vec2u());
            }
        }
        continuing {
            break if !more;
        }
    }
}

// Adds to two pixels side by side. Returns the colours that another thread got in the way of, and 0 for the rest.
fn try_to_add(address: i32, colors: vec2u) -> vec2u {
    return vec2u(try_to_add_one(address, colors.x), try_to_add_one(address + 1, colors.y));
}

fn try_to_add_one(address: i32, color: u32) -> u32 {
    var before = 0u;
    if color != 0u {
        before = atomicLoad(&layer[address]);
    }
    let after = saturating_sum(before, color);
    var is_added = true;
    if after != before {
        is_added = atomicCompareExchangeWeak(&layer[address], before, after).exchanged;
    }
    return select(color, 0u, is_added);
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
