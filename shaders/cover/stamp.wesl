// Adds obstacles to the grid, or takes them out. Each layer of the dispatch is one shape.

import package::sim::grid::{TILE, grid, index_of, tile_of};

const MAX_STAMPS = 15;

struct Stamp {
    // The cells that it may touch: the first, and the one past the last.
    bounds: vec4i,
    // A sprite's rectangle in the atlas; a width of 0 makes this a line with round ends.
    texels: vec4u,
    // The sprite's corner, or the line's start.
    origin: vec2f,
    // A sprite: an offset's dot products with these give its texel. A line: its run, and radius.
    across: vec2f,
    down: vec2f,
    layer: u32,
    padding: u32,
}

struct StampParams {
    stamps: array<Stamp, MAX_STAMPS>,
    area_size: vec2f,
    tick: u32,
    // Bits of `surface`. One of the two is zero.
    adds: u32,
    erases: u32,
    padding_1: u32,
    padding_2: vec2u,
}

@group(0) @binding(0) var<uniform> params: StampParams;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
// The grid's `surface` again, as atomics, since shapes overlap.
@group(2) @binding(0) var<storage, read_write> shared_surface: array<atomic<u32>>;

@compute @workgroup_size(8, 8)
fn cs_main(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2i(params.area_size);
    let shape = params.stamps[id.z];
    let cell = shape.bounds.xy + vec2i(id.xy);
    if any(cell >= shape.bounds.zw) || !covers(shape, vec2f(cell) + 0.5 - shape.origin) {
        return;
    }
    atomicOr(&shared_surface[index_of(size, cell)], params.adds);
    atomicAnd(&shared_surface[index_of(size, cell)], ~params.erases);
    atomicStore(&grid.tiles[tile_of(size, cell)].stirred, params.tick);
    atomicStore(&grid.tiles[tile_of(size, cell)].stamped, params.tick);
    for (var neighbour = 0; neighbour < 9; neighbour++) {
        let nearby = cell + TILE * (vec2i(neighbour % 3, neighbour / 3) - 1);
        atomicOr(&grid.tiles[tile_of(size, clamp(nearby, vec2i(0), size - 1))].crowded, u32(params.adds != 0u));
    }
}

fn covers(shape: Stamp, offset: vec2f) -> bool {
    if shape.texels.z == 0u {
        let along = saturate(dot(offset, shape.across) / max(dot(shape.across, shape.across), 1e-6));
        return distance(offset, shape.across * along) <= shape.down.x;
    }
    let texel = vec2i(floor(vec2f(dot(offset, shape.across), dot(offset, shape.down))));
    return all(vec2u(texel) < shape.texels.zw)
        && textureLoad(atlas, vec2i(shape.texels.xy) + texel, shape.layer, 0).a >= 0.5;
}
