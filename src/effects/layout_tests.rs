//! Compares each struct and constant that Rust and WGSL both define.

use super::compaction::WORD_BYTES;
use super::params::{EmitterParams, STAGES};
use super::passes::Counters;
use super::passes::EffectParams;
use super::pool::PARTICLE_BYTES;
use super::work::EmitterWork;
use super::{Collision, Shape, Trigger};
use crate::gpu::reflect::{assert_same_layout, constant, members, parse};
use crate::gpu::shaders;

#[test]
fn effect_structs_and_constants_agree() {
    let module = &parse(&shaders::EFFECT_STEP_AND_COLLIDE);
    assert_same_layout!(module, "EmitterParams", EmitterParams,
        forces air life_and_spin size_and_stretch art launch offset_and_extent mask rotation_and_inherit attraction trim mask_trim tints stages);
    assert_same_layout!(module, "EmitterWork", EmitterWork,
        end length emitter older ring old_ring parent_ring position axis previous spacing serial steady seconds zoom
        slots_per_root capacity first_word is_root clock);
    assert_same_layout!(module, "EffectParams", EffectParams,
        wind area_size area_corner first_item last_item threads tick flake_units);
    assert_eq!(members(module, "Particle").1 as u64, PARTICLE_BYTES);
    assert_eq!(
        constant(&parse(&shaders::EFFECT_BUILD_INSTANCES), "LEAST_PIXELS"),
        f64::from(super::instances::LEAST_PIXELS)
    );
    assert_eq!(constant(module, "STAGES"), STAGES as f64);
    let compact = &parse(&shaders::EFFECT_COMPACT[1]);
    assert_eq!(members(compact, "OccupancyWord").1, WORD_BYTES);
    assert_same_layout!(compact, "Counters", Counters, alive born dropped kept);
    let shapes = [
        ("LINE", Shape::Line),
        ("RECTANGLE", Shape::Rectangle),
        ("CIRCLE", Shape::Circle),
        ("RING", Shape::Ring),
        ("PICTURE", Shape::Picture),
    ];
    let triggers = [("ON_DEATH", Trigger::Death), ("ON_HIT", Trigger::Hit), ("TRAIL", Trigger::Trail)];
    let collisions = [("DIE", Collision::Die), ("BOUNCE", Collision::Bounce), ("PILE", Collision::Pile)];
    let numbers = [
        &shapes.map(|(name, shape)| (name, shape as u8))[..],
        &triggers.map(|(name, on)| (name, on as u8)),
        &collisions.map(|(name, kind)| (name, kind as u8)),
    ];
    for (name, number) in numbers.concat() {
        assert_eq!(constant(module, name), f64::from(number), "{name}");
    }
}
