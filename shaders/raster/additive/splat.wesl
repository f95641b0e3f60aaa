// Splats small additive sprites into a layer. They blend as `target += color`, so order does not matter.
// A pixel is one word, of ten bits a channel.
// Each sprite's colour is rounded to a whole level, as it would be on the target.

import package::common::view::TIE_BREAK;
import package::raster::packed_sums::{add_to_word, repair_word};
import package::raster::sprite_run::{BIN, UPRIGHT, instances, params};
import package::raster::sprite_setup::{SpriteSetup, atlas, setup_of};

@group(2) @binding(2) var filtering: sampler;

@compute @workgroup_size(256)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let run = params;
    let setup = setup_of(run, instances[run.first + min(id.x, run.count - 1u)]);
    let first = setup.footprint.first;
    let end = setup.footprint.end;
    let per_texel = 1.0 / vec2f(textureDimensions(atlas));
    let row_length = i32(run.bins.x * BIN);

    var pixel = first;
    var more = (id.x < run.count) & all(first < end) & any(setup.tint != vec4f());
    // Two loops, so that the rare repair of an overflow stays out of the inner one.
    loop {
        var address = 0;
        var overflows = vec2u();
        loop {
            address = pixel.y * row_length + pixel.x;
            let left = packed_color(setup, pixel, per_texel);
            let right = packed_color(setup, pixel + vec2i(1, 0), per_texel);
            if more & (left != 0u) {
                overflows.x = add_to_word(address, left);
            }
            if more & (right != 0u) & (pixel.x + 1 < end.x) {
                overflows.y = add_to_word(address + 1, right);
            }
            pixel = select(vec2i(pixel.x + 2, pixel.y), vec2i(first.x, pixel.y + 1), pixel.x + 2 >= end.x);
            more &= pixel.y < end.y;
            continuing {
                break if !more | any(overflows != vec2u());
            }
        }
        repair_word(address, overflows.x);
        repair_word(address + 1, overflows.y);
        continuing {
            break if !more;
        }
    }
}

fn packed_color(setup: SpriteSetup, pixel: vec2i, per_texel: vec2f) -> u32 {
    let offset = vec2f(pixel) + 0.5 - setup.footprint.corner;
    let texel = offset.x * setup.per_x + offset.y * setup.per_y;
    let half = 0.5 * vec2f(setup.texel_size);
    // Kept half a texel inside the picture, so that the filter never reaches its neighbours.
    let position = vec2f(setup.texel_corner) + clamp(texel + TIE_BREAK, vec2f(0.5), 2.0 * half - 0.5);
    let color = textureSampleLevel(atlas, filtering, position * per_texel, setup.layer, 0.0);
    let levels = vec3u(vec3i(color.rgb * setup.tint.rgb * 255.0 + 0.5));
    return select(0u, levels.r | (levels.g << 10u) | (levels.b << 20u), UPRIGHT | all(abs(texel - half) <= half + setup.slack));
}
