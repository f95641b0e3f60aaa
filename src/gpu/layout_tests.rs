//! Compares each struct and constant that Rust and WGSL both define.

use std::mem::offset_of;

use super::shaders::{self, Shader};
use crate::camera::View;
use crate::frame::CAP;
use crate::particles::cover::drawing::CoverCanvas;
use crate::particles::cover::grid::{BLOCK, TILE, TILE_BYTES};
use crate::particles::cover::obstacle::{MOVER, SOLID, Stamp};
use crate::particles::cover::report::Totals;
use crate::particles::cover::settings::FULL;
use crate::particles::cover::simulate::{CensusJob, CoverJob, StampJob, TURN};
use crate::particles::drawing::Canvas;
use crate::particles::effects::design::{Design, STAGES};
use crate::particles::effects::orders::Order;
use crate::particles::effects::passes::EffectJob;
use crate::particles::effects::pool::PARTICLE_BYTES;
use crate::particles::flakes::{Flake, LANES, ROW};
use crate::particles::snowfall::FlakeJob;
use crate::particles::step::SWAY_PERIOD;
use crate::particles::wind::{FieldForce, WindField};
use crate::sprite::Instance;
use crate::sprite::compose::workspace::TALLY_HEADER_BYTES;
use crate::sprite::compose::{BIN, CHUNK, ComposeJob, GROUP_BYTES, SEGMENT};

const SPLAT: Shader =
    Shader { name: "splat", groups: &[shaders::FLAKE, shaders::FLY_FREE, shaders::ADVANCE_AND_SPLAT_32] };

fn parse(shader: &Shader<'_>) -> naga::Module {
    let source = shader.source();
    naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)))
}

fn members<'a>(module: &'a naga::Module, name: &str) -> (&'a [naga::StructMember], usize) {
    match module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).map(|(_, ty)| &ty.inner) {
        Some(naga::TypeInner::Struct { members, span }) => (members, *span as usize),
        _ => panic!("no struct {name}"),
    }
}

fn constant(module: &naga::Module, name: &str) -> f64 {
    let (_, constant) =
        module.constants.iter().find(|(_, constant)| constant.name.as_deref() == Some(name)).expect(name);
    match module.global_expressions[constant.init] {
        naga::Expression::Literal(naga::Literal::U32(value)) => value.into(),
        naga::Expression::Literal(naga::Literal::I32(value)) => value.into(),
        naga::Expression::Literal(naga::Literal::F32(value)) => value.into(),
        ref other => panic!("{name} is {other:?}"),
    }
}

/// Every field of the WGSL struct must be listed, in order, and lie where Rust puts it.
macro_rules! assert_same_layout {
    ($module:expr, $wgsl:literal, $rust:ty, $($field:ident)*) => {{
        let (members, size) = members($module, $wgsl);
        let found: Vec<_> = members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect();
        assert_eq!(found, [$((stringify!($field), offset_of!($rust, $field))),*]);
        assert_eq!(size, size_of::<$rust>(), "the size of {}", $wgsl);
    }};
}

#[test]
fn flake_structs_and_constants_agree() {
    let module = &parse(&SPLAT);
    assert_same_layout!(module, "View", View, center axis origin target_size);
    assert_same_layout!(module, "Canvas", Canvas, view color blocks softness background);
    assert_same_layout!(module, "Force", FieldForce, center push inverse_radius pull spin padding);
    assert_same_layout!(module, "Wind", WindField,
        wave_x wave_y phase swirl_x swirl_y uniform_flow padding forces);
    assert_same_layout!(module, "Flake", Flake, position lag look);
    assert_same_layout!(module, "FlakeJob", FlakeJob,
        wind canvas area_size world_origin world_axis stretch pan source_min source_size size opacity speed
        drift sway parallax advance_seconds lag_seconds sway_clock tick seed has_source first begin end
        follows_camera flake_units fall_height);
    assert_eq!(size_of::<Flake>(), 16);
    assert_eq!(constant(module, "LANES"), f64::from(LANES));
    assert_eq!(constant(module, "RUN"), f64::from(ROW / LANES));
    assert_eq!(constant(module, "SWAY_PERIOD"), SWAY_PERIOD);
}

#[test]
fn cover_structs_and_constants_agree() {
    let module = &parse(&shaders::COVER_FLOW_SIDE);
    assert_same_layout!(module, "CoverJob", CoverJob,
        wind area_size world_origin tick patience wakes_all sweeps steepest deepest melt erosion erosion_wind
        padding_1 padding_2);
    assert_eq!(members(module, "Tile").1 as u64, TILE_BYTES);
    let totals: Vec<_> = members(module, "Totals").0.iter().map(|member| member.offset as usize).collect();
    let counters = [offset_of!(Totals, landed), offset_of!(Totals, settled), offset_of!(Totals, removed)];
    let step = [offset_of!(Totals, awake), offset_of!(Totals, waking), offset_of!(Totals, landing)];
    assert_eq!(totals, [&counters[..], &step, &[offset_of!(Totals, depths), size_of::<Totals>()]].concat());
    let constants =
        [("FULL", FULL as u32), ("TILE", TILE), ("TURN", TURN), ("SOLID", SOLID), ("MOVER", MOVER)];
    for (name, value) in constants {
        assert_eq!(constant(module, name), f64::from(value), "{name}");
    }

    let module = &parse(&shaders::COVER_STAMP);
    assert_same_layout!(module, "Stamp", Stamp, bounds texels origin across down layer padding);
    assert_same_layout!(module, "StampJob", StampJob, stamps area_size tick adds erases padding_1 padding_2);
    let module = &parse(&shaders::COVER_CENSUS);
    assert_same_layout!(module, "CensusJob", CensusJob,
        probes area_size tick elapsed probe_count from_above padding);

    let module = &parse(&shaders::COVER_DRAW);
    assert_same_layout!(module, "CoverCanvas", CoverCanvas, view light shade world_origin cells);
    assert_eq!(constant(module, "BLOCK"), f64::from(BLOCK * TILE));
    assert_eq!(constant(&parse(&shaders::COVER_CAPS), "CAP"), f64::from(CAP));
}

#[test]
fn compose_structs_and_constants_agree() {
    let module = &parse(&shaders::COMPOSE_BLEND);
    assert_same_layout!(module, "ComposeJob", ComposeJob, view corner size bins first count segments groups background is_bgra);
    assert_eq!(members(module, "PackedInstance").1, size_of::<Instance>());
    assert_eq!(members(module, "Group").1 as u64, GROUP_BYTES);
    assert_eq!(u64::from(members(module, "Tally").0[4].offset), TALLY_HEADER_BYTES);
    for (name, value) in [("BIN", BIN), ("SEGMENT", SEGMENT), ("CHUNK", CHUNK)] {
        assert_eq!(constant(module, name), f64::from(value), "{name}");
    }
}

#[test]
fn effect_structs_and_constants_agree() {
    let module = &parse(&shaders::EFFECT_STEP_AND_COLLIDE);
    assert_same_layout!(module, "Design", Design,
        forces air life_and_spin size_and_stretch art launch place mask rotation_and_inherit attraction tints stages);
    assert_same_layout!(module, "Order", Order,
        end length design older ring old_ring parent_ring position axis previous spacing serial steady seconds zoom);
    assert_same_layout!(module, "EffectJob", EffectJob,
        wind area_size area_corner first_order last_order threads tick flake_units clock lag_seconds padding);
    assert_eq!(members(module, "Particle").1 as u64, PARTICLE_BYTES);
    assert_eq!(constant(module, "STAGES"), STAGES as f64);
}

#[test]
fn sprite_attributes_agree() {
    let module = parse(&shaders::SPRITE);
    let found: Vec<_> = members(&module, "Instance")
        .0
        .iter()
        .map(|member| {
            let Some(naga::Binding::Location { location, .. }) = member.binding else { panic!("{member:?}") };
            let attribute =
                Instance::LAYOUT.attributes.iter().find(|attribute| attribute.shader_location == location);
            (member.name.as_deref().unwrap(), attribute.unwrap().offset as usize)
        })
        .collect();
    let expected = [
        ("corner", offset_of!(Instance, corner)),
        ("size", offset_of!(Instance, size)),
        ("texels", offset_of!(Instance, texels)),
        ("layer_and_turn", offset_of!(Instance, layer)),
        ("tint", offset_of!(Instance, tint)),
    ];
    assert_eq!(found, expected);
    assert_eq!(offset_of!(Instance, turn), offset_of!(Instance, layer) + 2);
    assert_eq!(size_of::<Instance>(), 32);
}
