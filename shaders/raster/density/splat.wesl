// Adds a flake to the density buffer, one block of 2×2 pixels at a time.

import package::common::view::to_pixels;
import package::raster::density::blocks::{Overflows, add_to_block, repair_block};
import package::raster::density::disc::{Disc, DiscParams, disc, disc_alpha};
import package::raster::density::encoding::density_of;

// Set when no flake touches more than 2×2 pixels. Those are then worked out once for a flake,
// and not again for each of the up to four blocks that they fall in.
override SPECKS: bool = false;

fn splat(draw: DiscParams, position: vec2f, diameter: f32, opacity: f32) {
    let view = draw.view;
    let center = to_pixels(view, position);
    let shape = disc(diameter * length(view.axis), opacity * draw.color.a, draw.softness);

    // The pixels whose centres are within reach, and the blocks that hold them.
    let first_pixel = max(floor(center - shape.reach + 0.5), vec2f(0.0));
    let last_pixel = min(floor(center + shape.reach - 0.5), view.target_size - 1.0);
    let first = vec2i(first_pixel) >> vec2u(1u);
    let last = vec2i(last_pixel) >> vec2u(1u);
    let across = i32(draw.blocks.x);

    let speck_corner = floor(center - 0.5);
    let speck = density_at(shape, speck_corner - center);

    var block = first;
    var more = opacity > 0.0 && all(first_pixel <= last_pixel);
    // Two loops, so that the rare repair of an overflow stays out of the inner one.
    loop {
        var address = 0;
        var overflows = Overflows();
        loop {
            let corner = vec2f(block * 2);
            let amounts = select(density_at(shape, corner - center), shifted(speck, corner - speck_corner), SPECKS);
            address = block.y * across + block.x;
            if more {
                overflows = add_to_block(address, amounts);
            }
            block = select(vec2i(block.x + 1, block.y), vec2i(first.x, block.y + 1), block.x >= last.x);
            more = more && block.y <= last.y;
            continuing {
                break if !more || any(overflows != Overflows());
            }
        }
        repair_block(address, overflows);
        continuing {
            break if !more;
        }
    }
}

// The density of the 2×2 pixels whose top-left corner lies `corner` from the flake's centre.
fn density_at(shape: Disc, corner: vec2f) -> vec4u {
    return density_of(disc_alpha(shape, corner.x + vec4f(0.5, 1.5, 0.5, 1.5), corner.y + vec4f(0.5, 0.5, 1.5, 1.5)));
}

// The part of 2×2 `pixels` that falls in a block which lies −1, 0 or 1 from them along each axis.
fn shifted(pixels: vec4u, by: vec2f) -> vec4u {
    var seen = select(pixels, vec4u(0u, pixels.x, 0u, pixels.z), by.x < 0.0);
    seen = select(seen, vec4u(seen.y, 0u, seen.w, 0u), by.x > 0.0);
    seen = select(seen, vec4u(0u, 0u, seen.xy), by.y < 0.0);
    return select(seen, vec4u(seen.zw, 0u, 0u), by.y > 0.0);
}
