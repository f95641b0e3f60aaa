//! Cover and footprints, seen from above.

use glam::vec2;

use super::*;

const SIDE: i32 = 96;

fn field() -> Yard {
    let mut yard = Yard::of(Terrain::top(Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32)));
    // A second from the sky to the ground.
    yard.set_snow(|snow| Snow { count: 1000, speed: Between::exactly(60.0), ..snow });
    yard
}

#[test]
fn flakes_land_at_their_rate_and_cover_the_ground_evenly() {
    let mut yard = field();
    assert_eq!(yard.run(60).landed, 1000);
    yard.cover().set_probes(&[vec2(30.5, 70.5), vec2(-5.0, 5.0)]).unwrap();
    yard.snow_for(1000, 180);
    let (report, cells) = (yard.rest(), yard.cells());
    // A clump may reach the greatest depth here and there, and lose its top.
    assert!(report.landed == 4000 && report.removed < 10);
    assert_eq!(report.depths[..2], [cells.within(30..31, 70..71), 0.0]);

    let expected = 4000.0 * 4.0 / 16.0;
    for (x, y) in (0..16).map(|patch| (patch % 4 * 24, patch / 4 * 24)) {
        assert!((cells.within(x..x + 24, y..y + 24) / expected - 1.0).abs() < 0.2, "at {x}, {y}");
    }
    assert!(cells.units.iter().filter(|&&units| units == 0).count() < 10);
}

#[test]
fn cover_stops_at_its_deepest() {
    let mut yard = field();
    yard.snow_for(5000, 300);
    assert!(yard.rest().removed > 0);
    assert!(yard.cells().units.iter().all(|&units| units == 4 * 256));
}

#[test]
fn a_footprint_shows_on_the_ground_but_not_on_a_roof_and_fills_in() {
    let mut yard = field();
    yard.cover().add_obstacle(Rect::new(50.0, 0.0, 46.0, 96.0)).unwrap();
    yard.snow_for(5000, 300);
    yard.rest();
    for x in [20.0, 70.0] {
        yard.cover().add_mover(Rect::new(x, 40.0, 4.0, 3.0)).unwrap();
    }
    yard.run(2);
    let depth_at = |yard: &mut Yard, x: i32| yard.cells().within(x..x + 4, 40..43) / 12.0;
    assert!(depth_at(&mut yard, 20) < 1.5);
    assert_eq!([16, 24, 70].map(|x| depth_at(&mut yard, x)), [4.0; 3]);

    yard.snow_for(500, 400);
    assert!(depth_at(&mut yard, 20) > 3.5);
}

#[test]
fn the_same_seed_gives_the_same_cover_at_any_frame_rate() {
    let [every_step, never] = [true, false].map(|draws| {
        let mut yard = field();
        yard.cover().set_settling(Settling { melt: 0.1, ..Settling::default() }).unwrap();
        let report = yard.run_with(120, |yard, step| {
            draws.then(|| yard.frame());
            yard.cover().add_mover(Rect::new(step as f32, 40.0, 3.0, 3.0)).unwrap();
        });
        assert!(report.removed > 0);
        yard.cells()
    });
    assert!(every_step == never);
}
