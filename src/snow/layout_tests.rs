//! Compares each struct and constant that Rust and WGSL both define.

use super::flakes::{LANES, QUAD_LAYOUT, ROW};
use super::snowfall::FlakeParams;
use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;
use crate::raster::DiscParams;
use crate::render::View;
use crate::sim::step::SWAY_PERIOD;
use crate::sim::wind::{FieldForce, WindField};

#[test]
fn flake_structs_and_constants_agree() {
    let module = &parse(&shaders::FLY_FREE.splat_32);
    assert_same_layout!(module, "View", View, center axis origin target_size);
    assert_same_layout!(module, "DiscParams", DiscParams, view color blocks softness background);
    assert_same_layout!(module, "Force", FieldForce, center push inverse_radius pull spin padding);
    assert_same_layout!(module, "Wind", WindField,
        wave_x wave_y phase swirl_x swirl_y uniform_flow force_count padding forces);
    assert_same_layout!(module, "FlakeParams", FlakeParams,
        wind draw area_size world_origin world_axis stretch pan source_min source_size size opacity speed
        drift sway parallax advance_seconds lag_seconds sway_clock tick seed has_source first begin end
        follows_camera flake_units fall_height first_row quads padding);
    assert_eq!(members(&parse(&shaders::FLY_FREE.store), "FlakeQuad").1 as u64, QUAD_LAYOUT.array_stride);
    assert_eq!(constant(module, "LANES"), f64::from(LANES));
    assert_eq!(constant(module, "RUN"), f64::from(ROW / LANES));
    assert_eq!(constant(module, "SWAY_PERIOD"), SWAY_PERIOD);
}
