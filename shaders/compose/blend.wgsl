// Blends the sprites of one block of pixels from the front, until nothing behind could show.
//
// A thread has a whole block, so that it reads each sprite once for sixteen pixels.

// Less than this gets through, and the rest would be lost in rounding.
const OPAQUE = 1.0 - 1.0 / 512.0;

@group(2) @binding(4) var<storage, read_write> layer: array<vec4u>;

// A place in a bin's chain of groups.
struct Cursor {
    group: u32,
    // The group's sprites that touch this block and are still to come.
    bits: u32,
    next: u32,
}

@compute @workgroup_size(64)
fn blend(@builtin(workgroup_id) column: vec3u, @builtin(local_invocation_index) member: u32) {
    job = given_job;
    // Four blocks across and sixteen down: threads that run together then see much the same sprites.
    let id = column.xy * vec2u(4u, 16u) + vec2u(member % 4u, member / 4u);
    let overflowed = atomicLoad(&tally.overflowed);
    if all(id == vec2u()) {
        tally.draw_layer = vec4u(4u, 1u - overflowed, 0u, 0u);
        tally.draw_quads = vec4u(4u, job.count * overflowed, 0u, 0u);
    }
    let corner = vec2i(id) * BLOCK;
    let bin = id.y / 16u * job.bins.x + id.x / 16u;
    let mask = id % 16u + vec2u(0u, 16u);

    // Each is a row of four colours.
    var a = mat4x4f();
    var b = mat4x4f();
    var c = mat4x4f();
    var d = mat4x4f();
    let front = select(NO_GROUP, (bin + 1u) * job.segments - 1u, (overflowed == 0u) & all(corner < job.size));
    var cursor = skip_to_sprite(Cursor(0u, 0u, front), mask);
    loop {
        if cursor.bits != 0u {
            let brush = brush_of(instances[groups[cursor.group].sprites[firstTrailingBit(cursor.bits)]]);
            a = beneath(a, brush, corner);
            b = beneath(b, brush, corner + vec2i(0, 1));
            c = beneath(c, brush, corner + vec2i(0, 2));
            d = beneath(d, brush, corner + vec2i(0, 3));
        }
        let is_opaque = all(min(min(alphas(a), alphas(b)), min(alphas(c), alphas(d))) > vec4f(OPAQUE));
        let rest = select(cursor.bits & (cursor.bits - 1u), 0u, is_opaque);
        cursor = skip_to_sprite(Cursor(cursor.group, rest, select(cursor.next, NO_GROUP, is_opaque)), mask);
        continuing {
            break if cursor.bits == 0u;
        }
    }
    store(a, corner);
    store(b, corner + vec2i(0, 1));
    store(c, corner + vec2i(0, 2));
    store(d, corner + vec2i(0, 3));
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

// Puts the sprite beneath four pixels, from `start` to the right.
fn beneath(row: mat4x4f, brush: Brush, start: vec2i) -> mat4x4f {
    let x = start.x + vec4i(0, 1, 2, 3);
    let offset_x = vec4f(x) + 0.5 - brush.footprint.corner.x;
    let offset_y = f32(start.y) + 0.5 - brush.footprint.corner.y;
    let u = offset_x * brush.per_x.x + offset_y * brush.per_y.x;
    let v = offset_x * brush.per_x.y + offset_y * brush.per_y.y;

    let half = 0.5 * vec2f(brush.texel_size);
    let in_rows = (start.y >= brush.footprint.first.y) & (start.y < brush.footprint.end.y);
    let in_columns = (x >= vec4i(brush.footprint.first.x)) & (x < vec4i(brush.footprint.end.x));
    let in_picture = (abs(u - half.x) <= vec4f(half.x + brush.slack.x)) & (abs(v - half.y) <= vec4f(half.y + brush.slack.y));
    let showing = select(vec4f(), 1.0 - alphas(row), vec4<bool>(in_rows) & in_columns & (in_picture | vec4<bool>(UPRIGHT)));

    let left = brush.texel_corner.x + clamp(vec4i(u + TIE_BREAK), vec4i(), vec4i(brush.texel_size.x - 1));
    let top = brush.texel_corner.y + clamp(vec4i(v + TIE_BREAK), vec4i(), vec4i(brush.texel_size.y - 1));
    return mat4x4f(
        row[0] + textureLoad(atlas, vec2i(left.x, top.x), brush.layer, 0) * brush.tint * showing.x,
        row[1] + textureLoad(atlas, vec2i(left.y, top.y), brush.layer, 0) * brush.tint * showing.y,
        row[2] + textureLoad(atlas, vec2i(left.z, top.z), brush.layer, 0) * brush.tint * showing.z,
        row[3] + textureLoad(atlas, vec2i(left.w, top.w), brush.layer, 0) * brush.tint * showing.w,
    );
}

fn alphas(row: mat4x4f) -> vec4f {
    return vec4f(row[0].a, row[1].a, row[2].a, row[3].a);
}

fn store(row: mat4x4f, start: vec2i) {
    let pixels = vec4u(finished(row[0]), finished(row[1]), finished(row[2]), finished(row[3]));
    layer[(start.y * i32(job.bins.x * BIN) + start.x) / BLOCK] = pixels;
}

fn finished(color: vec4f) -> u32 {
    let whole = color + unpack4x8unorm(job.background) * (1.0 - color.a);
    let levels = vec4u(vec4i(min(select(whole, whole.bgra, job.is_bgra != 0u), vec4f(1.0)) * 255.0 + 0.5)) << vec4u(0u, 8u, 16u, 24u);
    return levels.x | levels.y | levels.z | levels.w;
}
