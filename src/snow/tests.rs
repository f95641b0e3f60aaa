//! Reads flakes back from the GPU and compares them with the motion that their settings call for.

use glam::{UVec2, Vec2, uvec2, vec2};

use super::*;
use crate::app::{Gpu, GpuOptions};
use crate::{Between, Camera, DrawPath, Force, Frame, Rect, Renderer, Wind};

const AREA: Rect = Rect::new(-300.0, 100.0, 2000.0, 1000.0);
const TARGET: UVec2 = uvec2(320, 200);
const STEP: f32 = 1.0 / 60.0;

/// Flakes that move only with the wind.
fn floating(count: u32) -> Snow {
    let none = Between::exactly(0.0);
    Snow { count, area: SnowArea::World(AREA), speed: none, drift: none, sway: 0.0, ..Snow::default() }
}

struct Air {
    gpu: Gpu,
    renderer: Renderer,
    id: SnowId,
    camera: Camera,
}

impl Air {
    fn new(snow: Snow, wind: Wind) -> Self {
        let gpu = Gpu::open(&GpuOptions { baseline: true, ..Default::default() }).unwrap();
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue, wgpu::TextureFormat::Rgba8Unorm).unwrap();
        renderer.particles.set_wind(wind).unwrap();
        let id = renderer.particles.add_snow(snow).unwrap();
        Self { gpu, renderer, id, camera: Camera::at(Vec2::ZERO) }
    }

    /// Makes `steps` in one frame.
    fn frame(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.renderer.particles.step(STEP).unwrap());
        let mut frame = Frame::new(TARGET);
        frame.camera(self.camera);
        frame.particles(self.id);
        let mut encoder = self.gpu.encoder();
        self.renderer.prepare(&mut encoder, &frame).unwrap();
        self.gpu.queue.submit([encoder.finish()]);
    }

    /// Where the flakes are in their area after `steps` more.
    fn after(&mut self, steps: u32) -> Vec<Vec2> {
        self.frame(steps);
        let snowfall = &self.renderer.particles.snowfalls.falling[self.id];
        let mut positions = Vec::new();
        for (chunk, _, count) in snowfall.flakes.holding(snowfall.settings.current.count) {
            let bytes = self.gpu.read_buffer(&chunk.positions.buffer).unwrap();
            let flakes = bytes.chunks(size_of::<Vec2>()).map(bytemuck::pod_read_unaligned::<Vec2>);
            positions.extend(flakes.take(count as usize));
        }
        positions
    }

    /// Each flake's start and mean velocity over `steps`, for those too far from an edge to leave.
    fn velocities(&mut self, steps: u32) -> Vec<(Vec2, Vec2)> {
        let inner = Rect { min: Vec2::ZERO, size: AREA.size }.grown(-200.0);
        let paths = self.after(0).into_iter().zip(self.after(steps));
        let kept = paths.filter(|&(min, _)| inner.encloses(Rect { min, size: Vec2::ZERO }));
        let velocities: Vec<_> =
            kept.map(|(from, to)| (from + AREA.min, (to - from) / (steps as f32 * STEP))).collect();
        assert!(velocities.len() > 100);
        velocities
    }

    fn set_count(&mut self, count: u32) {
        let snow = self.renderer.particles.snow(self.id).unwrap();
        self.renderer.particles.set_snow(self.id, Snow { count, ..snow }).unwrap();
    }

    fn area_size(&self) -> Vec2 {
        self.renderer.particles.snowfalls.falling[self.id].seen_at.unwrap().size
    }
}

fn assert_even(positions: &[Vec2], area: Vec2, tolerance: f32) {
    let mut cells = [0.0; 64];
    for position in positions {
        assert!(position.cmpge(Vec2::ZERO).all() && position.cmple(area).all(), "{position} is outside");
        let cell = (position / area * 8.0).as_uvec2().min(UVec2::splat(7));
        cells[(cell.y * 8 + cell.x) as usize] += 64.0 / positions.len() as f32;
    }
    assert!(cells.iter().all(|share: &f32| (share - 1.0).abs() < tolerance), "{cells:?}");
}

#[test]
fn flakes_move_by_their_speed_drift_and_the_wind() {
    let snow = Snow { speed: Between::exactly(90.0), drift: Between::exactly(9.0), ..floating(2000) };
    let mut air = Air::new(snow, Wind { steady: vec2(-30.0, 5.0), ..Wind::default() });
    for (_, velocity) in air.velocities(60) {
        assert!(velocity.abs_diff_eq(vec2(-21.0, 95.0), 0.01), "{velocity}");
    }
}

#[test]
fn a_splatted_flake_takes_eight_bytes_and_wide_ones_all_move_in_several_dispatches() {
    let count = 120 * flakes::ROW;
    let snow = Snow {
        speed: Between::exactly(60.0),
        size: Between::exactly(31.0),
        softness: 0.0,
        ..floating(count)
    };
    let mut air = Air::new(snow, Wind::default());
    let bytes = |air: &Air| air.renderer.particles.snowfalls.gpu_bytes() / u64::from(count);
    air.renderer.path = DrawPath::Compute;
    assert!(air.velocities(1).iter().all(|(_, velocity)| velocity.abs_diff_eq(vec2(0.0, 60.0), 0.1)));
    assert_eq!(bytes(&air), 8);
}

#[test]
fn quads_take_twelve_bytes_more_until_they_are_no_longer_drawn() {
    let mut air = Air::new(floating(flakes::ROW), Wind::default());
    for (path, frames, bytes) in
        [(DrawPath::Quads, 99, 20), (DrawPath::Compute, 9, 20), (DrawPath::Compute, 60, 8)]
    {
        air.renderer.path = path;
        (0..frames).for_each(|_| air.frame(1));
        assert_eq!(air.renderer.particles.snowfalls.gpu_bytes(), bytes * u64::from(flakes::ROW));
    }
}

#[test]
fn slow_drift_is_not_rounded_away() {
    let mut air = Air::new(Snow { drift: Between::exactly(0.6), ..floating(2000) }, Wind::default());
    assert!(air.velocities(100).iter().all(|(_, velocity)| (velocity.x - 0.6).abs() < 0.005));
}

#[test]
fn speeds_fill_their_range() {
    let mut air = Air::new(Snow { speed: Between(20.0, 100.0), ..floating(20_000) }, Wind::default());
    let mut speeds: Vec<_> = air.velocities(30).iter().map(|(_, velocity)| velocity.y).collect();
    speeds.sort_by(f32::total_cmp);
    for quarter in 0..=4 {
        let found = speeds[(speeds.len() - 1) * quarter / 4];
        assert!((found - (20.0 + 20.0 * quarter as f32)).abs() < 1.5, "quartile {quarter} is {found}");
    }
}

#[test]
fn flakes_sway_as_far_as_asked_and_no_farther() {
    let source = Some(Rect { min: AREA.center(), size: Vec2::ZERO });
    let mut air = Air::new(Snow { sway: 6.0, source, ..floating(50) }, Wind::default());
    let paths: Vec<_> = (0..120).map(|_| air.after(3)).collect();
    for flake in 0..50 {
        let xs = paths.iter().map(|positions| positions[flake].x);
        let swing = xs.clone().fold(f32::MIN, f32::max) - xs.fold(f32::MAX, f32::min);
        assert!((swing - 12.0).abs() < 0.2, "flake {flake} swings {swing}");
    }
}

#[test]
fn gusts_rise_and_fall_around_the_steady_wind() {
    let wind = Wind { steady: vec2(50.0, 0.0), gusts: 40.0, ..Wind::default() };
    let mut air = Air::new(floating(400), wind);
    let speeds: Vec<_> = (0..140).map(|_| air.velocities(10)[0].1.x).collect();
    assert!(speeds.iter().all(|speed| (10.0..=90.0).contains(speed)));
    assert!(speeds.iter().any(|&speed| speed < 30.0) && speeds.iter().any(|&speed| speed > 70.0));
    assert!((speeds.iter().sum::<f32>() / 140.0 - 50.0).abs() < 3.0);
}

#[test]
fn turbulence_has_the_speed_asked_for_and_no_overall_direction() {
    let mut air = Air::new(floating(20_000), Wind { turbulence: 25.0, ..Wind::default() });
    let velocities = air.velocities(1);
    let count = velocities.len() as f32;
    let typical =
        (velocities.iter().map(|(_, velocity)| velocity.length_squared()).sum::<f32>() / count).sqrt();
    assert!((typical - 25.0).abs() < 2.0, "{typical}");
    assert!((velocities.iter().map(|(_, velocity)| velocity).sum::<Vec2>() / count).length() < 2.0);
}

#[test]
fn forces_push_pull_and_spin_within_their_radius_for_one_step() {
    let (center, radius) = (AREA.center(), 250.0);
    let none = Force { center, radius, ..Force::default() };
    type Heading = fn(Vec2) -> Vec2;
    let cases: [(Force, Heading); 3] = [
        (Force { push: vec2(0.0, -200.0), ..none }, |_| Vec2::NEG_Y),
        (Force { pull: 200.0, ..none }, |outwards| -outwards),
        (Force { spin: 200.0, ..none }, Vec2::perp),
    ];
    let mut air = Air::new(floating(50_000), Wind::default());
    for (force, direction) in cases {
        air.renderer.particles.apply_force(force).unwrap();
        let mut fastest = 0.0f32;
        for (position, velocity) in air.velocities(1) {
            let along = direction((position - center).normalize());
            assert!(velocity.abs_diff_eq(along * velocity.length(), 0.05), "{velocity} at {position}");
            assert!(position.distance(center) < radius || velocity == Vec2::ZERO);
            fastest = fastest.max(velocity.length());
        }
        assert!((fastest - 200.0).abs() < 2.0, "{fastest}");
    }
    assert!(air.velocities(1).iter().all(|(_, velocity)| *velocity == Vec2::ZERO));
}

#[test]
fn a_flake_that_leaves_returns_at_the_top_somewhere_else() {
    let mut air = Air::new(Snow { speed: Between::exactly(600.0), ..floating(30_000) }, Wind::default());
    let paths = air.after(0).into_iter().zip(air.after(1));
    let returned: Vec<_> = paths.filter(|(from, _)| from.y + 10.0 > AREA.size.y + 0.01).collect();
    assert!(returned.len() > 200);
    assert!(returned.iter().all(|(from, to)| (to.y - (from.y + 10.0 - AREA.size.y)).abs() < 0.01));
    assert!(
        returned.iter().filter(|(from, to)| (from.x - to.x).abs() > 1.0).count() > returned.len() * 9 / 10
    );
}

#[test]
fn cover_stays_even_through_a_minute_of_gale_a_fast_pan_and_a_zoom() {
    let mut air = Air::new(Snow { count: 60_000, ..Snow::default() }, Wind::breeze(400.0));
    assert_even(&air.after(0), air.area_size(), 0.15);
    (0..60).for_each(|_| air.frame(60));
    assert_even(&air.after(0), air.area_size(), 0.3);
    for _ in 0..30 {
        air.camera.center += vec2(-170.0, 90.0);
        air.camera.zoom *= 0.9;
        air.frame(1);
    }
    assert_even(&air.after(0), air.area_size(), 0.3);
}

#[test]
fn cover_of_a_fixed_area_stays_even_in_any_breeze() {
    for speed in [30.0, -400.0, 3000.0] {
        let snow = Snow { count: 60_000, area: SnowArea::World(AREA), ..Snow::default() };
        let mut air = Air::new(snow, Wind::breeze(speed));
        (0..30).for_each(|_| air.frame(60));
        assert_even(&air.after(0), AREA.size, 0.2);
    }
}

#[test]
fn a_pan_moves_flakes_by_their_parallax_and_never_repeats_them() {
    let mut air =
        Air::new(Snow { area: SnowArea::View { parallax: 0.5 }, ..floating(1000) }, Wind::default());
    let start = air.after(0);
    air.camera.center.x += 20.0;
    for (from, to) in start
        .iter()
        .zip(air.after(0))
        .filter(|(from, _)| from.min_element() > 20.0 && from.cmplt(TARGET.as_vec2()).all())
    {
        assert!((to - from).abs_diff_eq(vec2(-10.0, 0.0), 0.001));
    }
    air.camera.center.x = 2.0 * air.area_size().x;
    let repeated = start.iter().zip(air.after(0)).filter(|(from, to)| from.distance(*to) < 1.0).count();
    assert!(repeated < 30, "{repeated}");
}

#[test]
fn the_count_changes_without_disturbing_the_flakes_in_flight() {
    let mut air = Air::new(floating(30_000), Wind::default());
    let start = air.after(1);
    air.set_count(300_000);
    let more = air.after(1);
    assert_eq!(more[..30_000], start);
    assert_even(&more[30_000..], AREA.size, 0.1);
    air.set_count(5000);
    assert_eq!(air.after(1), start[..5000]);
    assert_even(&air.after(1), AREA.size, 0.5);
    assert!(air.renderer.particles.snowfalls.falling[air.id].flakes.gpu_bytes() <= 20 * 8192);
    air.set_count(0);
    assert!(air.after(1).is_empty());
}

#[test]
fn the_same_steps_give_the_same_flakes_at_any_frame_rate() {
    let run = |frames_per_step: &dyn Fn(u32) -> u32| {
        let mut air = Air::new(Snow { area: SnowArea::World(AREA), ..Snow::default() }, Wind::default());
        for tick in 0..120 {
            air.renderer.particles.set_wind(Wind::breeze(tick as f32)).unwrap();
            air.set_count(3000 + tick % 7 * 100);
            air.renderer.particles.step(STEP).unwrap();
            (0..frames_per_step(tick)).for_each(|_| air.frame(0));
        }
        air.after(0)
    };
    let at_60 = run(&|_| 1);
    assert_eq!(run(&|tick| tick % 2), at_60);
    assert_eq!(run(&|_| 4), at_60);
    assert_eq!(run(&|_| 0), at_60);
}

#[test]
fn seeds_give_unrelated_flakes() {
    let positions = |seed| Air::new(Snow { seed, ..floating(1000) }, Wind::default()).after(0);
    let (one, other) = (positions(1), positions(2));
    assert_eq!(positions(1), one);
    assert!(one.iter().all(|position| !other.contains(position)));
}

#[test]
fn motion_is_as_smooth_after_a_day_as_at_the_start() {
    let sharpest_turn = |clock: f64| {
        let mut air = Air::new(Snow { sway: 8.0, ..floating(500) }, Wind::breeze(20.0));
        air.renderer.particles.latest.clock = clock;
        let paths: Vec<_> = (0..20).map(|_| air.after(1)).collect();
        let turns = paths
            .windows(3)
            .flat_map(|at| (0..500).map(|flake| at[0][flake] - 2.0 * at[1][flake] + at[2][flake]));
        // Flakes that wrap round the area jump by its whole width.
        turns.map(Vec2::length).filter(|&turn| turn < 100.0).fold(0.0, f32::max)
    };
    // The day ends as the sway's clock wraps.
    let (at_first, a_day_later) = (sharpest_turn(0.0), sharpest_turn(86_400.0 - 0.1));
    assert!(at_first < 0.06 && a_day_later < 0.06, "{at_first} and {a_day_later}");
}

#[test]
fn the_last_flake_moves_past_every_default_limit() {
    // More than one 128 MiB binding, and more than 65,535 workgroups of 256.
    let count = 65_535 * 256 + 1;
    let mut air = Air::new(Snow { drift: Between::exactly(60.0), ..floating(count) }, Wind::default());
    air.renderer.path = DrawPath::Quads;
    let (before, after) = (air.after(0), air.after(1));
    assert_eq!(after.len(), count as usize);
    assert_even(&after, AREA.size, 0.02);
    let moved = |(from, to): (&Vec2, &Vec2)| ((to.x - from.x).rem_euclid(AREA.size.x) - 1.0).abs() < 0.01;
    assert!(before.iter().zip(&after).all(moved));
}
