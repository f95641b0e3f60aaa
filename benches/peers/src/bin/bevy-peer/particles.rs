//! `snow` and `effects`, each as one Hanabi effect: one simulation and one draw.

use std::f32::consts::TAU;

use anyhow::{Result, ensure};
use bevy::prelude::{App, Assets, Entity, Image, Vec3, Vec4, Visibility, vec3};
use bevy_hanabi::prelude::*;
use peers::workloads::SCREEN;
use peers::workloads::effects::{self, Effects};
use peers::workloads::snow::{self, Snow};

use crate::headless::{self, y_up};

/// Hanabi spawns nothing until it has compiled an effect, which takes a few frames.
const MOST_COMPILING_FRAMES: u32 = 100;

pub fn add_snow(app: &mut App, options: Snow, texture: Image) -> Result<()> {
    let writer = ExprWriter::new();
    let screen = || writer.lit(y_up(SCREEN.as_vec2()).extend(1.0));
    let start = writer.rand(VectorType::VEC3F) * screen();
    let [slowest, fastest] = [0, 1].map(|end| vec3(snow::SPEED_RIGHT[end], -snow::SPEED_DOWN[end], 0.0));
    let velocity = writer.lit(slowest).mix(writer.lit(fastest), writer.rand(VectorType::VEC3F));
    // Flakes only move away from the origin, so a remainder wraps them.
    let wrapped = writer.attr(Attribute::POSITION).rem(screen());

    let start = SetAttributeModifier::new(Attribute::POSITION, start.expr());
    let velocity = SetAttributeModifier::new(Attribute::VELOCITY, velocity.expr());
    let wrap = SetAttributeModifier::new(Attribute::POSITION, wrapped.expr());
    let spawner = SpawnerSettings::once((options.flakes as f32).into());
    let effect = textured_squares(writer, options.flakes, spawner, options.quad_size())
        .init(start)
        .init(velocity)
        .update(wrap);
    start_effect(app, effect, texture)?;
    Ok(())
}

pub fn add_effects(app: &mut App, options: Effects, texture: Image) -> Result<()> {
    let writer = ExprWriter::new();
    let between = |[least, most]: [f32; 2]| writer.lit(least).uniform(writer.lit(most));
    // The emitters take turns, which costs less than a hundred effects.
    let turn = writer.attr(Attribute::PARTICLE_COUNTER);
    let [columns, rows] = effects::EMITTERS.to_array().map(|count| writer.lit(count));
    let column = turn.clone().rem(columns.clone()).cast(ScalarType::Float);
    let row = (turn / columns).rem(rows).cast(ScalarType::Float);
    let spacing = writer.lit(y_up(effects::emitter_spacing()).extend(0.0));
    let emitter = (column.vec3(row, writer.lit(0.0)) + writer.lit(0.5)) * spacing;
    let angle = between([0.0, TAU]);
    let velocity = angle.clone().cos().vec3(angle.sin(), writer.lit(0.0)) * between(effects::SPEED);

    let at_birth = [
        (Attribute::POSITION, emitter),
        (Attribute::VELOCITY, velocity),
        (Attribute::AGE, writer.lit(0.0)),
        (Attribute::LIFETIME, writer.lit(effects::LIFE_SECONDS)),
    ]
    .map(|(attribute, value)| SetAttributeModifier::new(attribute, value.expr()));
    let gravity = AccelModifier::new(writer.lit(Vec3::NEG_Y * effects::GRAVITY).expr());
    let [young, old] = effects::COLORS.map(Vec4::from);
    let spawner = SpawnerSettings::rate(options.births_per_second().into());
    let effect = textured_squares(writer, options.capacity(), spawner, options.particle_size)
        .with_alpha_mode(AlphaMode::Add)
        .update(gravity)
        .render(ColorOverLifetimeModifier::new(Gradient::linear(young, old)));
    let effect = at_birth.into_iter().fold(effect, EffectAsset::init);
    let entity = start_effect(app, effect, texture)?;
    prewarm(app, entity)
}

fn textured_squares(writer: ExprWriter, capacity: u32, spawner: SpawnerSettings, size: f32) -> EffectAsset {
    let texture_slot = writer.lit(0_u32).expr();
    let mut module = writer.finish();
    module.add_texture_slot("color");
    EffectAsset::new(capacity, spawner, module)
        .with_simulation_condition(SimulationCondition::Always)
        .render(SetSizeModifier { size: Vec3::splat(size).into() })
        .render(ParticleTextureModifier { texture_slot, sample_mapping: ImageSampleMapping::Modulate })
}

/// Returns once its first particles are born.
fn start_effect(app: &mut App, effect: EffectAsset, texture: Image) -> Result<Entity> {
    let world = app.world_mut();
    let effect = ParticleEffect::new(world.resource_mut::<Assets<EffectAsset>>().add(effect));
    let material = EffectMaterial { images: vec![world.resource_mut::<Assets<Image>>().add(texture)] };
    let entity = world.spawn((effect, material)).id();

    let mut frames = 0;
    while !app.world().get(entity).is_some_and(CompiledParticleEffect::is_ready) {
        ensure!(frames < MOST_COMPILING_FRAMES, "Hanabi did not compile the effect");
        headless::frame(app)?;
        frames += 1;
    }
    headless::frame(app)?;
    Ok(entity)
}

/// Simulates up to the steady state, without the cost of drawing.
fn prewarm(app: &mut App, effect: Entity) -> Result<()> {
    app.world_mut().entity_mut(effect).insert(Visibility::Hidden);
    (0..effects::PREWARM_TICKS).try_for_each(|_| headless::frame(app))?;
    app.world_mut().entity_mut(effect).insert(Visibility::Visible);
    Ok(())
}
