//! No snow is lost or made, and a run repeats exactly. Every `Yard::run` checks the first.

use glam::vec2;
use proptest::prelude::*;

use super::*;
use crate::{Force, Wind};

#[test]
fn thousands_landing_on_one_spot_in_one_step_are_all_kept() {
    let mut yard = Yard::new(301, 120);
    let source = Some(Rect::new(150.5, 118.5, 0.0, 0.0));
    yard.set_snow(|snow| Snow { source, ..snow });
    yard.snow_for(20_000, 1);
    assert_eq!(yard.frame().landed, 20_000);
    let report = yard.rest();
    assert_eq!((report.settled, report.removed), (20_000, 0));
    let heights = yard.cells().heights();
    assert!(heights.iter().eq(heights.iter().rev()));
    assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= 1.0));
}

#[test]
fn more_than_a_cell_can_count_is_accounted_for() {
    let mut yard = Yard::of(Terrain { flake_volume: 1000.0, ..Terrain::side(Rect::new(0.0, 0.0, 9.0, 9.0)) });
    yard.cover().add_obstacle(Rect::new(0.0, 8.0, 9.0, 1.0)).unwrap();
    yard.set_snow(|snow| Snow { source: Some(Rect::new(4.5, 7.5, 0.0, 0.0)), ..snow });
    yard.snow_for(100_000, 1);
    assert_eq!(yard.run(30).landed, 100_000);
}

#[test]
fn a_scene_that_fills_to_the_top_keeps_running() {
    let mut yard = Yard::new(50, 30);
    yard.set_snow(|snow| Snow { count: 20_000, ..snow });
    yard.run(200);
    assert_eq!(yard.run(100).settled, 50 * 29 * 4);

    // Once the floor goes, the same flakes fall and land again.
    yard.cover().erase_obstacle(Rect::new(0.0, 29.0, 45.0, 1.0)).unwrap();
    let landed = yard.run(100).landed;
    assert!(yard.run(20).landed > landed + 1000);
}

/// Wind, a force, melting, a mover, edits and changes of count, in a terrain at `corner`.
fn busy_yard(corner: Vec2, seed: u32, mut after_step: impl FnMut(&mut Yard, u32)) -> Cells {
    let mut yard = Yard::of(Terrain::side(Rect { min: corner, size: vec2(120.0, 70.0) }));
    yard.set_snow(|snow| Snow { count: 2000, seed, sway: 3.0, ..snow });
    yard.cover()
        .set_settling(Settling { melt: 0.3, erosion: 2.0, erosion_wind: 30.0, ..Settling::default() })
        .unwrap();
    yard.cover().add_obstacle(Rect::new(0.0, 68.0, 120.0, 2.0).moved(corner)).unwrap();
    let disc = Obstacle::Circle { center: corner + vec2(80.0, 30.0), radius: 9.0 };
    yard.cover().add_obstacle(disc).unwrap();
    yard.run_with(150, |yard, step| {
        after_step(yard, step);
        yard.renderer.particles.set_wind(Wind::breeze(step as f32 / 2.0)).unwrap();
        yard.set_snow(|snow| Snow { count: 2000 + step / 40 * 300, ..snow });
        yard.cover().add_mover(Rect::new(step as f32 / 2.0, 50.0, 6.0, 18.0).moved(corner)).unwrap();
        if step == 91 {
            yard.cover().erase_obstacle(disc).unwrap();
        }
    });
    yard.cells()
}

#[test]
fn the_same_seed_gives_the_same_heaps_at_any_frame_rate() {
    let at_rate = |frames_before: fn(u32) -> u32| {
        busy_yard(Vec2::ZERO, 1, |yard, step| (0..frames_before(step)).for_each(|_| _ = yard.frame()))
    };
    let at_60 = at_rate(|_| 1);
    assert!(at_60.within(0..120, 0..70) > 300.0);
    assert!(at_rate(|step| step % 2) == at_60, "30 frames a second");
    assert!(at_rate(|_| 4) == at_60, "240 frames a second");
    assert!(at_rate(|_| 0) == at_60, "no frames");
    assert!(busy_yard(Vec2::ZERO, 2, |_, _| {}) != at_60, "another seed");
}

#[test]
fn heaps_do_not_depend_on_the_camera_the_target_or_the_place_in_the_world() {
    let plain = busy_yard(Vec2::ZERO, 1, |_, _| {});
    let watched = busy_yard(Vec2::ZERO, 1, |yard, step| {
        yard.camera = Camera { zoom: 0.5 + step as f32 / 20.0, ..Camera::at(vec2(7.0, -3.0) * step as f32) };
        yard.target = uvec2(10 + step, 200 - step);
        yard.frame();
    });
    assert!(watched == plain);
    assert!(busy_yard(vec2(300.0, -300.0), 1, |_, _| {}) == plain);
}

proptest! {
    #![proptest_config(crate::testing::seeded(12))]

    #[test]
    fn any_scene_accounts_for_its_snow_and_comes_to_rest_on_something(
        size in (20u32..90, 20u32..70),
        shapes in prop::collection::vec((0f32..90.0, 0f32..70.0, -30f32..30.0, -12f32..12.0, 0u8..3), 1..12),
        steepness in 0.1f32..4.0,
        wind in -300f32..300.0,
    ) {
        let mut yard = Yard::new(size.0, size.1);
        yard.cover().set_settling(Settling { steepness, ..Settling::default() }).unwrap();
        yard.renderer.particles.set_wind(Wind::breeze(wind)).unwrap();
        yard.set_snow(|snow| Snow { count: 1500, ..snow });
        for (x, y, across, down, action) in shapes {
            let line = Obstacle::Line { from: vec2(x, y), to: vec2(x + across, y + down), width: down.abs() };
            yard.run_with(8, |yard, _| {
                let force = Force { center: vec2(x, y), radius: 30.0, pull: 10.0 * across, spin: 90.0, ..Force::default() };
                yard.renderer.particles.apply_force(force).unwrap();
                [Cover::add_obstacle, Cover::erase_obstacle, Cover::add_mover][usize::from(action)](yard.cover(), line).unwrap();
            });
        }
        yard.set_snow(|snow| Snow { count: 0, ..snow });
        prop_assert!(yard.rest().landed > 0);
        // With every obstacle gone, all of it must fall out of the bottom.
        yard.cover().erase_obstacle(Rect::new(0.0, 0.0, 99.0, 99.0)).unwrap();
        prop_assert_eq!(yard.rest().settled, 0);
    }
}

#[test]
fn snow_that_is_removed_still_makes_the_steps_that_it_was_there_for() {
    let [drawn_first, removed_first] = [true, false].map(|draws| {
        let mut yard = Yard::new(40, 20);
        let early = yard
            .renderer
            .particles
            .add_snow(Snow { area: SnowArea::Onto(yard.cover), ..Snow::default() })
            .unwrap();
        let report = yard.run_with(12, |yard, step| {
            if step == 6 {
                draws.then(|| yard.frame());
                yard.renderer.particles.remove_snow(early);
            }
        });
        report.landed
    });
    assert!(drawn_first > 100 && removed_first == drawn_first);
}
