// Fine rasterisation: blends the sprites of one block from front to back, and stops once it is opaque.
//
// A thread has a whole block, so that it reads each sprite once for sixteen pixels.

import package::common::view::TIE_BREAK;
import package::raster::sprite_run::{BIN, SpriteRunParams, UPRIGHT, instances, params};
import package::raster::sprite_setup::{SpriteSetup, atlas, setup_of};
import package::raster::tiled::bins::{BLOCK, NO_GROUP, counters, groups};

// Above this alpha, whatever lies behind would be lost in rounding.
const OPAQUE = 1.0 - 1.0 / 512.0;

@group(2) @binding(4) var<storage, read_write> layer: array<vec4u>;

// A position in a bin's list of groups.
struct Cursor {
    group: u32,
    // The group's sprites that touch this block and are still to come.
    bits: u32,
    next: u32,
}

@compute @workgroup_size(64)
fn cs_main(@builtin(workgroup_id) column: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let run = params;
    // Four blocks across and sixteen down: threads that run together then see much the same sprites.
    let id = column.xy * vec2u(4u, 16u) + vec2u(local_index % 4u, local_index / 4u);
    let overflowed = atomicLoad(&counters.overflowed);
    if all(id == vec2u()) {
        counters.draw_layer = vec4u(4u, 1u - overflowed, 0u, 0u);
        counters.draw_quads = vec4u(4u, run.count * overflowed, 0u, 0u);
    }
    let corner = vec2i(id) * BLOCK;
    let bin = id.y / 16u * run.bins.x + id.x / 16u;
    let mask = id % 16u + vec2u(0u, 16u);

    // Each is a row of four colours.
    var a = mat4x4f();
    var b = mat4x4f();
    var c = mat4x4f();
    var d = mat4x4f();
    let front = select(NO_GROUP, (bin + 1u) * run.segments - 1u, (overflowed == 0u) & all(corner < run.size));
    var cursor = skip_to_sprite(Cursor(0u, 0u, front), mask);
    loop {
        if cursor.bits != 0u {
            let setup = setup_of(run, instances[groups[cursor.group].sprites[firstTrailingBit(cursor.bits)]]);
            a = blend_under(a, setup, corner);
            b = blend_under(b, setup, corner + vec2i(0, 1));
            c = blend_under(c, setup, corner + vec2i(0, 2));
            d = blend_under(d, setup, corner + vec2i(0, 3));
        }
        let is_opaque = all(min(min(alphas(a), alphas(b)), min(alphas(c), alphas(d))) > vec4f(OPAQUE));
        let rest = select(cursor.bits & (cursor.bits - 1u), 0u, is_opaque);
        cursor = skip_to_sprite(Cursor(cursor.group, rest, select(cursor.next, NO_GROUP, is_opaque)), mask);
        continuing {
            break if cursor.bits == 0u;
        }
    }
    store(run, a, corner);
    store(run, b, corner + vec2i(0, 1));
    store(run, c, corner + vec2i(0, 2));
    store(run, d, corner + vec2i(0, 3));
}

// Moves on to a group that has a sprite for the block with these two masks, if there is one.
fn skip_to_sprite(start: Cursor, mask: vec2u) -> Cursor {
    var cursor = start;
    loop {
        if (cursor.bits == 0u) & (cursor.next != NO_GROUP) {
            let group = &groups[cursor.next];
            let bits = (*group).masks[mask.x / 4u][mask.x % 4u] & (*group).masks[mask.y / 4u][mask.y % 4u];
            cursor = Cursor(cursor.next, bits, (*group).next);
        }
        continuing {
            break if (cursor.bits != 0u) | (cursor.next == NO_GROUP);
        }
    }
    return cursor;
}

// Blends the sprite under four pixels, from `start` to the right: `row += color × (1 − row.a)`.
fn blend_under(row: mat4x4f, setup: SpriteSetup, start: vec2i) -> mat4x4f {
    let x = start.x + vec4i(0, 1, 2, 3);
    let offset_x = vec4f(x) + 0.5 - setup.footprint.corner.x;
    let offset_y = f32(start.y) + 0.5 - setup.footprint.corner.y;
    let u = offset_x * setup.per_x.x + offset_y * setup.per_y.x;
    let v = offset_x * setup.per_x.y + offset_y * setup.per_y.y;

    let half = 0.5 * vec2f(setup.texel_size);
    let in_rows = (start.y >= setup.footprint.first.y) & (start.y < setup.footprint.end.y);
    let in_columns = (x >= vec4i(setup.footprint.first.x)) & (x < vec4i(setup.footprint.end.x));
    let in_picture = (abs(u - half.x) <= vec4f(half.x + setup.slack.x)) & (abs(v - half.y) <= vec4f(half.y + setup.slack.y));
    let showing = select(vec4f(), 1.0 - alphas(row), vec4<bool>(in_rows) & in_columns & (in_picture | vec4<bool>(UPRIGHT)));

    let left = setup.texel_corner.x + clamp(vec4i(u + TIE_BREAK), vec4i(), vec4i(setup.texel_size.x - 1));
    let top = setup.texel_corner.y + clamp(vec4i(v + TIE_BREAK), vec4i(), vec4i(setup.texel_size.y - 1));
    return mat4x4f(
        row[0] + textureLoad(atlas, vec2i(left.x, top.x), setup.layer, 0) * setup.tint * showing.x,
        row[1] + textureLoad(atlas, vec2i(left.y, top.y), setup.layer, 0) * setup.tint * showing.y,
        row[2] + textureLoad(atlas, vec2i(left.z, top.z), setup.layer, 0) * setup.tint * showing.z,
        row[3] + textureLoad(atlas, vec2i(left.w, top.w), setup.layer, 0) * setup.tint * showing.w,
    );
}

fn alphas(row: mat4x4f) -> vec4f {
    return vec4f(row[0].a, row[1].a, row[2].a, row[3].a);
}

fn store(run: SpriteRunParams, row: mat4x4f, start: vec2i) {
    let pixels = vec4u(pack_pixel(run, row[0]), pack_pixel(run, row[1]), pack_pixel(run, row[2]), pack_pixel(run, row[3]));
    layer[(start.y * i32(run.bins.x * BIN) + start.x) / BLOCK] = pixels;
}

fn pack_pixel(run: SpriteRunParams, color: vec4f) -> u32 {
    let whole = color + unpack4x8unorm(run.background) * (1.0 - color.a);
    let levels = vec4u(vec4i(min(select(whole, whole.bgra, run.is_bgra != 0u), vec4f(1.0)) * 255.0 + 0.5)) << vec4u(0u, 8u, 16u, 24u);
    return levels.x | levels.y | levels.z | levels.w;
}
