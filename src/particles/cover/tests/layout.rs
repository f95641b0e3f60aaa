//! Compares each struct and constant that Rust and WGSL both define.

use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;
use crate::particles::cover::drawing::CoverCanvas;
use crate::particles::cover::grid::{BLOCK, TILE, TILE_BYTES};
use crate::particles::cover::obstacle::{MOVER, SOLID, Stamp};
use crate::particles::cover::report::Totals;
use crate::particles::cover::settings::FULL;
use crate::particles::cover::simulate::{CensusJob, CoverJob, StampJob, TURN};

#[test]
fn cover_structs_and_constants_agree() {
    let module = &parse(&shaders::COVER_FLOW_SIDE);
    assert_same_layout!(module, "CoverStepParams", CoverJob,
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
    assert_same_layout!(module, "StampParams", StampJob, stamps area_size tick adds erases padding_1 padding_2);
    let module = &parse(&shaders::COVER_CENSUS);
    assert_same_layout!(module, "CountParams", CensusJob,
        probes area_size tick elapsed probe_count from_above padding);

    let module = &parse(&shaders::COVER_DRAW);
    assert_same_layout!(module, "CoverDrawParams", CoverCanvas, view light shade world_origin cells);
    assert_eq!(constant(module, "BLOCK"), f64::from(BLOCK * TILE));
}
