//! The choice of path, indexed quads, and what is compiled when.

use std::cell::Cell;

use snowdrift::glam::{Vec2, Vec4, vec2};
use snowdrift::*;

use crate::rig::*;

/// Costs in which each unit takes the nanoseconds that `times` gives, and any other none.
pub fn costs_of(rig: &Rig, times: &[(&str, f32)]) -> Costs {
    let line = |line: &str| match line.split_once(' ') {
        Some((unit, _)) if unit.starts_with(char::is_uppercase) => {
            format!(
                "{unit} {}\n",
                times.iter().find(|(name, _)| *name == unit).map_or(0.0, |(_, time)| *time)
            )
        }
        _ => format!("{line}\n"),
    };
    let text = rig.gpu.costs().unwrap().to_string();
    assert!(times.iter().all(|(unit, _)| text.contains(&format!("\n{unit} "))));
    String::from_iter(text.lines().map(line)).parse().unwrap()
}

fn splats(rig: &mut Rig, snow: SnowId, count: u32) -> bool {
    rig.renderer.particles.set_snow(snow, Snow { count, ..Snow::default() }).unwrap();
    rig.draw(|frame| frame.particles(snow));
    rig.stats.splatted_flakes > 0
}

/// Splatting pays from 1,000 flakes.
fn rig_with_crossover() -> (Rig, SnowId) {
    let mut rig = Rig::new(16, 16);
    rig.renderer.costs = costs_of(&rig, &[("InstancedFlake", 1e3), ("IndexedFlake", 1e3), ("Layer", 0.95e6)]);
    let snow = rig.renderer.particles.add_snow(Snow::default()).unwrap();
    (rig, snow)
}

#[test]
fn auto_follows_the_costs_and_the_forced_paths_do_not() {
    let (mut rig, snow) = rig_with_crossover();
    for (path, expected) in
        [(DrawPath::Auto, [false, true]), (DrawPath::Quads, [false; 2]), (DrawPath::Compute, [true; 2])]
    {
        rig.renderer.path = path;
        assert_eq!([700, 1400].map(|count| splats(&mut rig, snow, count)), expected, "{path:?}");
    }
    rig.renderer.costs.avoid(FastPath::SplattedFlakes);
    assert!(!splats(&mut rig, snow, 9000));
}

#[test]
fn the_choice_does_not_flip_while_the_work_wavers_but_follows_a_lasting_change() {
    let (mut rig, snow) = rig_with_crossover();
    let mut random = fastrand::Rng::with_seed(1);
    let mut changes = |counts: std::ops::Range<u32>| {
        let choices = Vec::from_iter((0..100).map(|_| splats(&mut rig, snow, random.u32(counts.clone()))));
        (choices.array_windows().filter(|[one, next]| one != next).count(), choices[99])
    };
    assert_eq!(changes(960..1040).0, 0);
    assert!(changes(850..1150).0 <= 3);
    assert!(matches!(changes(1070..1100), (0 | 1, true)));
    assert!(matches!(changes(900..930), (0 | 1, false)));
}

#[test]
fn the_choice_sees_where_sprites_crowd_and_what_they_hide() {
    let rig = &mut Rig::new(1024, 512);
    let mut random = fastrand::Rng::with_seed(2);
    let mut composes = |rig: &mut Rig, spread: f32, alpha: f32| {
        let sprite = Sprite::rect(Rect::new(0.0, 0.0, 8.0, 8.0)).tint(Color::WHITE.with_alpha(alpha));
        let place = |_| sprite.at(vec2(random.f32(), random.f32()) * vec2(1016.0, 504.0) * spread);
        let sprites = Vec::from_iter((0..4000).map(place));
        rig.draw(|frame| frame.sprites(sprites));
        rig.stats.composed_sprites > 0
    };
    // A device on which only a crowd makes tiling slow.
    rig.renderer.costs = costs_of(rig, &[("NearestPixel", 2.0), ("CrowdedTile", 1000.0)]);
    assert_eq!([1.0, 0.03].map(|spread| composes(rig, spread, 0.01)), [true, false]);
    // One on which tiling gains only what it can skip.
    rig.renderer.costs = costs_of(rig, &[("NearestPixel", 10.0), ("BlendedBlock", 320.0)]);
    let cases = [(1.0, 1.0), (0.03, 1.0), (0.03, 0.01)];
    assert_eq!(cases.map(|(spread, alpha)| composes(rig, spread, alpha)), [false, true, false]);
}

#[test]
fn a_gpu_that_was_not_measured_keeps_ordinary_scenes_on_quads() {
    let rig = &mut Rig::new(1920, 1080);
    rig.renderer.costs = assumed_costs(&rig.gpu, false);
    let snow = rig.renderer.particles.add_snow(Snow::default()).unwrap();
    assert_eq!([100_000, 5_000_000].map(|count| splats(rig, snow, count)), [false, true]);
    let sprite = |index: u32| {
        Sprite::rect(Rect::new((index * 37 % 1900) as f32, (index * 11 % 1049) as f32, 24.0, 32.0))
    };
    rig.draw(|frame| frame.sprites((0..20_000).map(sprite)));
    assert_eq!(rig.stats.composed_sprites, 0);
}

#[test]
fn indexed_quads_draw_what_instanced_ones_do() {
    let rig = &mut Rig::with(96, 64, wgpu::TextureFormat::Rgba8Unorm.into(), true);
    rig.renderer.costs = costs_of(rig, &[("InstancedSprite", 1.0), ("InstancedFlake", 1.0), ("Layer", 1e9)]);
    let picture = rig.renderer.atlas.add(&pattern(7, 5, 90)).unwrap();
    let swapped =
        rig.renderer.shaders.add("fn shade(pixel: Pixel) -> vec4f { return pixel.color.bgra; }").unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    for count in [1, 63, 64, 65, 200] {
        let snow = rig.renderer.particles.add_snow(Snow { count, ..Snow::default() }).unwrap();
        let sprites = Vec::from_iter((0..count).map(|_| {
            let tint = Color::hex(random.u32(..1 << 24)).with_alpha(0.5);
            Sprite::new(picture)
                .at(vec2(random.f32() * 90.0, random.f32() * 60.0))
                .rotation(random.f32())
                .tint(tint)
        }));
        let batch = rig.renderer.batches.add(sprites.iter().map(|sprite| sprite.moved(Vec2::ONE))).unwrap();
        let [(instanced, plain), (indexed, fast)] = [DrawPath::Quads, DrawPath::Auto].map(|path| {
            rig.renderer.path = path;
            let picture = rig.draw(|frame| {
                frame.sprites(sprites.iter().map(|sprite| sprite.filter(Filter::Linear).flip_x(true)));
                frame.batch(batch);
                frame.sprites(sprites.iter().map(|sprite| sprite.blend(Blend::Multiply)));
                frame.shaded(swapped, [Vec4::ZERO; 4], |frame| frame.sprites(sprites.iter().copied()));
                frame.particles(snow);
            });
            (picture, rig.stats)
        });
        assert!(ink(&instanced) > 0.0 && difference(&instanced, &indexed).0 <= 1, "{count}");
        assert_eq!((plain.indexed_draws, fast.indexed_draws, fast.draw_calls), (0, 5, 5));
    }
}

thread_local!(static COMPILED: Cell<u32> = const { Cell::new(0) });

/// Counts the pipelines that wgpu says it has made.
struct PipelineCounter;

impl log::Log for PipelineCounter {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("wgpu_core")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            let message = record.args().to_string();
            let is_pipeline = ["create_render_pipeline", "create_compute_pipeline"]
                .iter()
                .any(|call| message.contains(call));
            COMPILED.set(COMPILED.get() + u32::from(is_pipeline));
        }
    }

    fn flush(&self) {}
}

#[test]
fn nothing_compiles_after_the_first_frame() {
    log::set_logger(&PipelineCounter).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    let rig = &mut Rig::new(200, 120);
    let particles = &mut rig.renderer.particles;
    let cover = particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 200.0, 120.0))).unwrap();
    let areas = [Snow::default().area, SnowArea::Onto(cover)];
    let snows = areas.map(|area| particles.add_snow(Snow { count: 1, area, ..Snow::default() }).unwrap());
    particles.precompile_effects();
    rig.draw(|_| {});
    assert!(COMPILED.replace(0) > 20);

    let effects = ["fireworks", "rain", "fire"].map(|name| {
        let id =
            rig.renderer.particles.add_effect(&Effect::preset(name).unwrap(), vec2(100.0, 60.0)).unwrap();
        rig.renderer.particles.effect(id).unwrap().cover = Some(cover);
        id
    });
    let mut seen = [false; 4];
    for round in 0..9u32 {
        let particles = &mut rig.renderer.particles;
        for (id, area) in snows.into_iter().zip(areas) {
            let size = Between::exactly([0.8, 3.0, 40.0][round as usize % 3]);
            particles
                .set_snow(id, Snow { count: 1 + 50 * round.pow(2), area, size, ..Snow::default() })
                .unwrap();
        }
        (0..round).for_each(|_| {
            particles.apply_force(Force { radius: 50.0, spin: 9.0, ..Force::default() }).unwrap()
        });
        particles.step(0.3).unwrap();
        particles.effect(effects[0]).unwrap().counts();
        rig.renderer.path = if round < 7 { DrawPath::Auto } else { DrawPath::Compute };
        let sprite = Sprite::rect(Rect::new(9.0, 9.0, 30.0, 30.0)).rotation((round % 2) as f32);
        rig.draw(|frame| {
            frame.sprites(vec![sprite; 1 + 100 * round as usize]);
            frame.sprite(sprite.filter(Filter::Sharp).blend(Blend::Multiply));
            frame.snow_cap(cover, sprite);
            frame.cover(cover);
            snows.into_iter().for_each(|id| frame.particles(id));
            effects.into_iter().for_each(|id| frame.effect(id));
        });
        let Stats { composed_sprites, splatted_particles, quad_flakes, splatted_flakes, .. } = rig.stats;
        let counts = [composed_sprites.into(), splatted_particles.into(), quad_flakes, splatted_flakes];
        seen = std::array::from_fn(|index| seen[index] || counts[index] > 0);
    }
    log::set_max_level(log::LevelFilter::Off);
    assert_eq!((COMPILED.get(), seen), (0, [true; 4]));
}
