//! Compares each struct and constant that Rust and WGSL both define.

use super::indexed::{QUADS_PER_INSTANCE, QuadRange};
use super::params::{BIN, SpriteRunParams};
use super::tiled::{CHUNK, DEEP_BLOCKS_AT, DEEP_DISPATCH_AT, GROUP_BYTES, LEAST_GROUPS_LEFT, SPAN_ROWS};
use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;
use crate::sprite::Instance;

#[test]
fn raster_structs_and_constants_agree() {
    let module = &parse(&shaders::TILED_FINE);
    assert_same_layout!(module, "SpriteRunParams", SpriteRunParams,
        view corner size bins first count groups threads_per_sprite fine_steps padding background is_bgra);
    assert_eq!(members(module, "PackedInstance").1, size_of::<Instance>());
    assert_eq!(members(module, "Group").1 as u64, GROUP_BYTES);
    let indirect = members(module, "Indirect").0;
    assert_eq!([1, 5].map(|index| u64::from(indirect[index].offset)), [DEEP_DISPATCH_AT, DEEP_BLOCKS_AT]);
    for (name, value) in [("BIN", BIN), ("CHUNK", CHUNK), ("LEAST_GROUPS_LEFT", LEAST_GROUPS_LEFT)] {
        assert_eq!(constant(module, name), f64::from(value), "{name}");
    }
    assert_eq!(constant(&parse(&shaders::TILED_SPANS), "ROWS"), f64::from(SPAN_ROWS));

    let module = &parse(&shaders::SPRITE_INDEXED);
    assert_same_layout!(module, "QuadRange", QuadRange, first count padding);
    assert_eq!(constant(module, "QUADS_PER_INSTANCE"), f64::from(QUADS_PER_INSTANCE));
}
