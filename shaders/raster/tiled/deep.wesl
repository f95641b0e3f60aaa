// Finishes the blocks that `fine` left, with a workgroup for each.
//
// Blending is associative, so each thread blends one slice of the pile by itself, and the slices are then
// laid under each other. A slice cannot tell that those in front have hidden it, so the first of two passes takes
// only as much of the pile as is likely to be needed.

import package::raster::sprite_run::params;
import package::raster::tiled::bins::List;
import package::raster::tiled::block::{DEEP_ROW, Indirect, OPAQUE, blend_block, list_of, pack_pixel, pixel_index};

const THREADS = 64u;

@group(2) @binding(3) var<storage, read_write> layer: array<u32>;
@group(2) @binding(4) var<storage, read> indirect: Indirect;

// The 16 colours of each thread's slice, at 16 bits a channel.
var<workgroup> slices: array<array<vec2u, 16>, THREADS>;
// The block's pixels so far.
var<workgroup> colors: array<vec4f, 16>;

@compute @workgroup_size(THREADS)
fn cs_main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let run = params;
    let index = id.y * DEEP_ROW + id.x;
    let exists = index < indirect.deep_count;
    let deep = indirect.deep_blocks[select(0u, index, exists)];
    let block = vec2u(deep.block & 0xffffu, deep.block >> 16u);
    let list = list_of(run, block);
    let has_pixel = exists & (thread < 16u);
    let pixel = pixel_index(run, block, thread / 4u) + thread % 4u;
    if has_pixel {
        colors[thread] = unpack4x8unorm(layer[pixel]);
    }

    var end = deep.end;
    for (var pass_number = 0u; pass_number < 2u; pass_number++) {
        workgroupBarrier();
        let wanted = groups_to_hide(list.end - end, pass_number == 1u);
        let count = select(0u, min(wanted, end - list.first), exists);
        let share = max((count + THREADS - 1u) / THREADS, 1u);
        // Thread 0 has the front.
        let slice = end - min(vec2u(thread + 1u, thread) * share, vec2u(count));
        let blended = blend_block(run, block, List(slice.x, slice.y), 0x7fffffff);
        share_row(thread, 0u, blended.a);
        share_row(thread, 4u, blended.b);
        share_row(thread, 8u, blended.c);
        share_row(thread, 12u, blended.d);
        workgroupBarrier();

        if has_pixel {
            var color = colors[thread];
            for (var behind = 0u; behind * share < count; behind++) {
                let packed = slices[behind][thread];
                color += vec4f(unpack2x16unorm(packed.x), unpack2x16unorm(packed.y)) * (1.0 - color.a);
            }
            colors[thread] = color;
        }
        end -= count;
    }
    if has_pixel {
        layer[pixel] = pack_pixel(run, colors[thread], true);
    }
}

// How many more groups are likely to make the block opaque, going by the `done` so far. If `is_last`, any that could show.
fn groups_to_hide(done: u32, is_last: bool) -> u32 {
    var clearest = 1.0;
    for (var pixel = 0u; pixel < 16u; pixel++) {
        clearest = min(clearest, colors[pixel].a);
    }
    let halvings = max(-log2(1.0 - min(clearest, OPAQUE)), 1e-3);
    let likely = u32(f32(done) * (1.5 * -log2(1.0 - OPAQUE) / halvings - 1.0)) + 1u;
    return select(select(likely, 0xffffffffu, is_last), 0u, clearest > OPAQUE);
}

fn share_row(thread: u32, first: u32, row: mat4x4f) {
    slices[thread][first] = pack_color(row[0]);
    slices[thread][first + 1u] = pack_color(row[1]);
    slices[thread][first + 2u] = pack_color(row[2]);
    slices[thread][first + 3u] = pack_color(row[3]);
}

fn pack_color(color: vec4f) -> vec2u {
    return vec2u(pack2x16unorm(color.rg), pack2x16unorm(color.ba));
}
