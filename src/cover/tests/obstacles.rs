//! What flakes hit.

use std::f32::consts::FRAC_PI_2;

use glam::vec2;
use image::{Rgba, RgbaImage};

use super::*;
use crate::{MAX_SPEED, Sprite, Wind};

#[test]
fn no_flake_passes_a_roof_one_pixel_thick_at_any_speed() {
    let level = Obstacle::Rect(Rect::new(0.0, 40.2, 100.0, 0.1));
    // A staircase that touches only at corners, and ends level so that wrapping gets no flake under it.
    let stairs: Vec<_> = (0..100)
        .map(|x| Rect::new(x as f32, 40.0 - (x % 20).min(20 - x % 20) as f32, 1.0, 1.0).into())
        .collect();
    for roof in [vec![level], stairs] {
        for (speed, wind) in
            [(300.0, 0.0), (700.0, 700.0), (MAX_SPEED, 0.0), (MAX_SPEED, -MAX_SPEED), (50.0, 5000.0)]
        {
            let mut yard = Yard::new(100, 90);
            roof.iter().for_each(|&piece| yard.cover().add_obstacle(piece).unwrap());
            yard.renderer.particles.set_wind(Wind { steady: vec2(wind, 0.0), ..Wind::default() }).unwrap();
            yard.set_snow(|snow| Snow { count: 100, speed: Between(speed / 2.0, speed), ..snow });
            assert!(yard.run(50).landed > 50);
            assert_eq!(yard.cells().within(0..100, 41..90), 0.0, "falling at {speed} in a wind of {wind}");
        }
    }
}

#[test]
fn an_obstacle_stops_flakes_in_the_very_step_that_it_appears() {
    let mut yard = Yard::new(40, 90);
    let source = Some(Rect::new(0.0, 36.0, 40.0, 0.0));
    yard.set_snow(|snow| Snow { count: 500, source, speed: Between::exactly(400.0), ..snow });
    yard.frame();
    yard.cover().add_obstacle(Rect::new(0.0, 41.0, 40.0, 1.0)).unwrap();
    assert_eq!(yard.run(1).landed, 500);
}

/// For each column, the row that the first snow to fall comes to lie in.
fn first_rows(yard: &mut Yard) -> Vec<i32> {
    yard.cover().set_settling(Settling { steepness: 4.0, ..Settling::default() }).unwrap();
    yard.snow_for(3000, 2);
    let cells = yard.cells();
    (0..cells.size.x)
        .map(|x| (0..cells.size.y).rev().find(|&y| cells.within(x..x + 1, y..y + 1) > 0.0).unwrap_or(-1))
        .collect()
}

#[test]
fn sprites_block_with_their_opaque_pixels_as_they_are_drawn() {
    // An L, with a faint pixel that must not count.
    let art = RgbaImage::from_fn(2, 2, |x, y| Rgba([9, 9, 9, if (x, y) == (1, 0) { 100 } else { 200 }]));
    type Pose = fn(Sprite) -> Sprite;
    let poses: [(Pose, [i32; 2]); 4] = [
        (|sprite| sprite, [19, 29]),
        (|sprite| sprite.flip_x(true), [29, 19]),
        (|sprite| sprite.rotation(FRAC_PI_2), [19, 19]),
        (|sprite| sprite.rotation(-FRAC_PI_2), [29, 19]),
    ];
    for (pose, expected) in poses {
        let mut yard = Yard::new(40, 50);
        let picture = yard.renderer.atlas.add(&art).unwrap();
        yard.cover()
            .add_obstacle(pose(Sprite::new(picture).centered().at(vec2(20.0, 30.0)).scale(Vec2::splat(10.0))))
            .unwrap();
        let rows = first_rows(&mut yard);
        assert_eq!([rows[4], rows[15], rows[25], rows[36]], [48, expected[0], expected[1], 48]);
    }
}

#[test]
fn shapes_block_where_they_lie_and_can_be_cut() {
    let mut yard = Yard::new(90, 50);
    let cover = yard.cover();
    cover.add_obstacle(Obstacle::Circle { center: vec2(15.5, 30.0), radius: 10.0 }).unwrap();
    cover.add_obstacle(Obstacle::Line { from: vec2(30.0, 20.5), to: vec2(50.0, 20.5), width: 0.0 }).unwrap();
    cover.add_obstacle(Rect::new(60.0, 10.0, 25.0, 20.0)).unwrap();
    cover.erase_obstacle(Rect::new(70.0, 0.0, 20.0, 25.0)).unwrap();
    let rows = first_rows(&mut yard);
    assert_eq!([rows[2], rows[15], rows[40], rows[55], rows[65], rows[78]], [48, 19, 19, 48, 9, 24]);
}

#[test]
fn a_mover_leaves_nothing_behind_for_snow_to_land_on() {
    let mut yard = Yard::new(120, 60);
    yard.set_snow(|snow| Snow { count: 2000, ..snow });
    yard.run_with(80, |yard, step| yard.cover().add_mover(Rect::new(step as f32, 20.0, 20.0, 2.0)).unwrap());
    assert!(yard.cells().within(79..99, 0..20) > 5.0, "snow rides on it");
    yard.run(80);
    assert_eq!(yard.cells().within(0..120, 0..30), 0.0);
}

#[test]
fn a_level_loaded_after_a_step_starts_with_no_flake_under_its_roof() {
    let mut yard = Yard::new(40, 60);
    yard.renderer.particles.step(STEP).unwrap();
    yard.cover().add_obstacle(Rect::new(0.0, 20.0, 40.0, 1.0)).unwrap();
    yard.snow = yard
        .renderer
        .particles
        .add_snow(Snow { area: SnowArea::Onto(yard.cover), ..Snow::default() })
        .unwrap();
    yard.frame();
    assert!(yard.run(30).landed > 1000);
    assert_eq!(yard.cells().within(0..40, 21..60), 0.0);
}
