//! Compares each struct and constant that Rust and WGSL both define.

use crate::cover::caps::CAP;
use crate::cover::drawing::CoverDrawParams;
use crate::cover::grid::Totals;
use crate::cover::grid::{BLOCK, TILE, TILE_BYTES};
use crate::cover::obstacle::{MOVER, SOLID, Stamp};
use crate::cover::settings::FULL;
use crate::cover::simulate::{CountParams, CoverStepParams, StampParams, TURN};
use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;

#[test]
fn cover_structs_and_constants_agree() {
    let module = &parse(&shaders::COVER_FLOW_SIDE);
    assert_same_layout!(module, "CoverStepParams", CoverStepParams,
        wind area_size world_origin tick patience wakes_all sweeps steepest deepest melt erosion erosion_wind
        waits padding);
    assert_eq!(members(module, "Tile").1 as u64, TILE_BYTES);
    assert_same_layout!(module, "Totals", Totals, landed settled removed awake waking landing depths);
    let constants = [
        ("BLOCK_SHIFT", (BLOCK * TILE).ilog2()),
        ("FULL", FULL as u32),
        ("TILE", TILE),
        ("TURN", TURN),
        ("SOLID", SOLID),
        ("MOVER", MOVER),
    ];
    for (name, value) in constants {
        assert_eq!(constant(module, name), f64::from(value), "{name}");
    }

    let module = &parse(&shaders::COVER_STAMP);
    assert_same_layout!(module, "Stamp", Stamp, bounds texels origin across down layer padding);
    assert_same_layout!(module, "StampParams", StampParams, stamps area_size tick adds erases padding_1 padding_2);
    let module = &parse(&shaders::COVER_COUNT);
    assert_same_layout!(module, "CountParams", CountParams,
        probes area_size tick elapsed probe_count from_above padding);

    let module = &parse(&shaders::COVER_DRAW);
    assert_same_layout!(module, "CoverDrawParams", CoverDrawParams, view light shade world_origin cells);
    assert_eq!(constant(module, "BLOCK"), f64::from(BLOCK * TILE));
    assert_eq!(constant(&parse(&shaders::COVER_CAPS), "CAP"), f64::from(CAP));
}
