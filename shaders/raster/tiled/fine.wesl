// Fine rasterisation: a thread blends the front of one block's sprites. For most blocks that is all that shows.

import package::raster::sprite_run::{SpriteRunParams, params};
import package::raster::tiled::bins::{BLOCK, List};
import package::raster::tiled::block::{DEEP_ROW, DeepBlock, Indirect, blend_block, list_of, lists, pack_pixel, pixel_index};

@group(2) @binding(3) var<storage, read_write> layer: array<vec4u>;
@group(2) @binding(4) var<storage, read_write> indirect: Indirect;

@compute @workgroup_size(64)
fn cs_main(@builtin(workgroup_id) column: vec3u, @builtin(local_invocation_index) local_index: u32) {
    let run = params;
    // Four blocks across and sixteen down: threads that run together then see much the same sprites.
    let block = column.xy * vec2u(4u, 16u) + vec2u(local_index % 4u, local_index / 4u);
    let has_overflowed = lists.allocated > run.groups;
    if all(block == vec2u()) {
        indirect.draw_quads = vec4u(4u, select(0u, run.count, has_overflowed), 0u, 0u);
        indirect.deep_layers = 1u;
    }
    var list = list_of(run, block);
    list.end = select(list.end, list.first, has_overflowed | any(vec2i(block) * BLOCK >= run.size));

    let blended = blend_block(run, block, list, run.fine_steps);
    let is_finished = blended.rest.end == blended.rest.first;
    layer[pixel_index(run, block, 0u) / 4u] = pack_row(run, blended.a, is_finished);
    layer[pixel_index(run, block, 1u) / 4u] = pack_row(run, blended.b, is_finished);
    layer[pixel_index(run, block, 2u) / 4u] = pack_row(run, blended.c, is_finished);
    layer[pixel_index(run, block, 3u) / 4u] = pack_row(run, blended.d, is_finished);
    if !is_finished {
        let index = atomicAdd(&indirect.deep_count, 1u);
        atomicMax(&indirect.deep_columns, min(index + 1u, DEEP_ROW));
        atomicMax(&indirect.deep_rows, index / DEEP_ROW + 1u);
        indirect.deep_blocks[index] = DeepBlock(block.x | (block.y << 16u), blended.rest.end);
    }
}

fn pack_row(run: SpriteRunParams, row: mat4x4f, is_finished: bool) -> vec4u {
    return vec4u(
        pack_pixel(run, row[0], is_finished),
        pack_pixel(run, row[1], is_finished),
        pack_pixel(run, row[2], is_finished),
        pack_pixel(run, row[3], is_finished),
    );
}
