//! Compares each struct and constant that Rust and WGSL both define.

use super::params::{BIN, SpriteRunParams};
use super::tiled::{CHUNK, COUNTERS_HEADER_BYTES, GROUP_BYTES, SEGMENT};
use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;
use crate::sprite::Instance;

#[test]
fn raster_structs_and_constants_agree() {
    let module = &parse(&shaders::TILED_FINE);
    assert_same_layout!(module, "SpriteRunParams", SpriteRunParams, view corner size bins first count segments groups background is_bgra);
    assert_eq!(members(module, "PackedInstance").1, size_of::<Instance>());
    assert_eq!(members(module, "Group").1 as u64, GROUP_BYTES);
    assert_eq!(u64::from(members(module, "Counters").0[4].offset), COUNTERS_HEADER_BYTES);
    for (name, value) in [("BIN", BIN), ("SEGMENT", SEGMENT), ("CHUNK", CHUNK)] {
        assert_eq!(constant(module, name), f64::from(value), "{name}");
    }
}
