// Blends the sprites of one block from front to back, for `fine` and `deep`.
//
// A thread has a whole block, so that it reads each sprite once for sixteen pixels.

import package::common::view::TIE_BREAK;
import package::raster::sprite_run::{BIN, SpriteRunParams, UPRIGHT, instances};
import package::raster::sprite_setup::{SpriteSetup, atlas, setup_of};
import package::raster::tiled::bins::{BLOCK, Group, List, Lists};

// Above this alpha, whatever lies behind would be lost in rounding.
const OPAQUE = 1.0 - 1.0 / 512.0;
// Fewer groups are not worth sharing out.
const LEAST_GROUPS_LEFT = 8u;
// `deep` is dispatched in rows of this many blocks.
const DEEP_ROW = 256u;

// A block that `fine` left unfinished: its column and row in 16 bits each, and the end of the groups that are left.
struct DeepBlock {
    block: u32,
    end: u32,
}

// The counts of two indirect calls, and the work of the second.
struct Indirect {
    // Draws the run as quads if the lists overflowed; otherwise the count is zero.
    draw_quads: vec4u,
    @if(FINE) deep_columns: atomic<u32>,
    @if(!FINE) deep_columns: u32,
    @if(FINE) deep_rows: atomic<u32>,
    @if(!FINE) deep_rows: u32,
    deep_layers: u32,
    @if(FINE) deep_count: atomic<u32>,
    @if(!FINE) deep_count: u32,
    deep_blocks: array<DeepBlock>,
}

@group(2) @binding(1) var<storage, read> groups: array<Group>;
@group(2) @binding(2) var<storage, read> lists: Lists;

struct Blended {
    // Each is a row of four colours.
    a: mat4x4f,
    b: mat4x4f,
    c: mat4x4f,
    d: mat4x4f,
    // The groups that were not reached, and could still show.
    rest: List,
}

// A position in a list, which is walked from its end.
struct Cursor {
    // Its `end` is the current group.
    rest: List,
    // That group's sprites that touch this block and are still to come.
    bits: u32,
    steps_left: i32,
}

// Stops once the block is opaque, or after about `steps`. Each group that it looks at is one, and so is each sprite.
fn blend_block(run: SpriteRunParams, block: vec2u, list: List, steps: i32) -> Blended {
    let corner = vec2i(block) * BLOCK;
    let mask = block % 16u + vec2u(0u, 16u);
    var a = mat4x4f();
    var b = mat4x4f();
    var c = mat4x4f();
    var d = mat4x4f();
    var cursor = skip_to_sprite(Cursor(list, 0u, steps), mask);
    loop {
        let slot = firstLeadingBit(cursor.bits) % 32u;
        if cursor.bits != 0u {
            let setup = setup_of(run, instances[run.first + groups[cursor.rest.end].sprites[slot]]);
            a = blend_under(a, setup, corner);
            b = blend_under(b, setup, corner + vec2i(0, 1));
            c = blend_under(c, setup, corner + vec2i(0, 2));
            d = blend_under(d, setup, corner + vec2i(0, 3));
        }
        let is_opaque = all(min(min(alphas(a), alphas(b)), min(alphas(c), alphas(d))) > vec4f(OPAQUE));
        cursor.bits = select(cursor.bits & ~(1u << slot), 0u, is_opaque);
        cursor.rest.end = select(cursor.rest.end, list.first, is_opaque);
        cursor = skip_to_sprite(cursor, mask);
        continuing {
            break if cursor.bits == 0u;
        }
    }
    return Blended(a, b, c, d, cursor.rest);
}

// Moves on to a group that has a sprite for the block with these two masks, if there is one.
fn skip_to_sprite(start: Cursor, mask: vec2u) -> Cursor {
    var cursor = start;
    loop {
        if needs_group(cursor) {
            cursor.rest.end--;
            let group = &groups[cursor.rest.end];
            cursor.bits = (*group).masks[mask.x / 4u][mask.x % 4u] & (*group).masks[mask.y / 4u][mask.y % 4u];
            cursor.steps_left -= i32(1u + countOneBits(cursor.bits));
        }
        continuing {
            break if !needs_group(cursor);
        }
    }
    return cursor;
}

fn needs_group(cursor: Cursor) -> bool {
    let left = cursor.rest.end - cursor.rest.first;
    return (cursor.bits == 0u) & (left > 0u) & ((cursor.steps_left > 0) | (left < LEAST_GROUPS_LEFT));
}

fn list_of(run: SpriteRunParams, block: vec2u) -> List {
    return lists.of_bin[block.y / 16u * run.bins.x + block.x / 16u];
}

fn pixel_index(run: SpriteRunParams, block: vec2u, row: u32) -> u32 {
    return (block.y * u32(BLOCK) + row) * run.bins.x * BIN + block.x * u32(BLOCK);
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

// A finished pixel is laid over the background, in the target's order of channels.
fn pack_pixel(run: SpriteRunParams, color: vec4f, is_finished: bool) -> u32 {
    let whole = color + unpack4x8unorm(select(0u, run.background, is_finished)) * (1.0 - color.a);
    let ordered = select(whole, whole.bgra, is_finished & (run.is_bgra != 0u));
    let levels = vec4u(vec4i(min(ordered, vec4f(1.0)) * 255.0 + 0.5)) << vec4u(0u, 8u, 16u, 24u);
    return levels.x | levels.y | levels.z | levels.w;
}
