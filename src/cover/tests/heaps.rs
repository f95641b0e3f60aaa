//! The shape of heaps, and what wears them down.

use glam::vec2;

use super::*;
use crate::Wind;

fn steepest(heights: &[f32]) -> f32 {
    heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).fold(0.0, f32::max)
}

/// An even layer on the floor, and its depth.
fn blanket(width: u32, height: u32, steps: u32) -> (Yard, f32) {
    let mut yard = Yard::new(width, height);
    yard.snow_for(width * height / 2, steps);
    let depth = yard.rest().settled as f32 / 4.0 / width as f32;
    (yard, depth)
}

#[test]
fn a_heap_under_a_point_source_is_symmetric_rounded_and_as_steep_as_set() {
    for steepness in [0.3, 1.0, 2.0] {
        let mut yard = Yard::new(161, 80);
        yard.cover().set_settling(Settling { steepness, ..Settling::default() }).unwrap();
        yard.set_snow(|snow| Snow { source: Some(Rect::new(80.5, 0.0, 0.0, 10.0)), ..snow });
        yard.snow_for(100, 1000);
        assert_eq!(yard.rest().removed, 0);

        let heights = yard.cells().heights();
        assert!(heights.iter().eq(heights.iter().rev()), "{heights:?}");
        assert!((0.9 * steepness..=steepness).contains(&steepest(&heights)), "{steepness}: {heights:?}");
        assert!(heights[80] > 10.0 && heights[80] - heights[78] < 0.4, "{heights:?}");
        assert!(heights[..=80].windows(2).all(|pair| pair[0] <= pair[1] + 0.01), "{heights:?}");
    }
}

#[test]
fn lowering_the_steepness_makes_a_heap_slide() {
    let mut yard = Yard::new(161, 60);
    yard.set_snow(|snow| Snow { source: Some(Rect::new(80.5, 0.0, 0.0, 10.0)), ..snow });
    yard.snow_for(200, 300);
    yard.rest();
    assert!(steepest(&yard.cells().heights()) > 0.9);
    yard.cover().set_settling(Settling { steepness: 0.25, ..Settling::default() }).unwrap();
    assert_eq!(yard.rest().removed, 0);
    assert!(steepest(&yard.cells().heights()) <= 0.25);
}

#[test]
fn snow_at_rest_wakes_nothing_even_under_a_still_mover() {
    let (mut yard, depth) = blanket(64, 40, 40);
    assert!(depth > 5.0);
    let stand = |yard: &mut Yard, _| yard.cover().add_mover(Rect::new(20.0, 10.0, 5.0, 5.0)).unwrap();
    yard.run_with(5, stand);
    let before = yard.cells();
    assert_eq!(yard.run_with(100, stand).awake_pixels, 0);
    assert!(yard.cells() == before);
}

#[test]
fn snow_whose_support_goes_falls() {
    let mut yard = Yard::new(100, 80);
    let ledge = Rect::new(20.0, 30.0, 60.0, 1.0);
    yard.cover().add_obstacle(ledge).unwrap();
    yard.snow_for(1000, 80);
    let before = yard.rest();
    assert!(yard.cells().within(30..70, 0..30) > 100.0);
    assert_eq!(yard.cells().within(45..55, 31..80), 0.0, "the space under the ledge");

    yard.cover().erase_obstacle(ledge).unwrap();
    let after = yard.rest();
    assert_eq!((yard.cells().within(0..100, 0..60), after.settled, after.removed), (0.0, before.settled, 0));
}

#[test]
fn a_walker_ploughs_a_trench_and_pushes_a_heap_ahead() {
    let (mut yard, depth) = blanket(160, 60, 20);
    let report = yard.run_with(500, |yard, step| {
        yard.cover().add_mover(Rect::new(20.0 + step.min(140) as f32 / 2.0, 9.0, 10.0, 50.0)).unwrap();
    });
    let cells = yard.cells();
    assert_eq!((report.removed, cells.within(40..85, 0..60)), (0, 0.0));
    let heights = cells.heights();
    assert!(heights[103] > 3.0 * depth && steepest(&heights[100..]) < 1.5, "{heights:.1?}");
}

#[test]
fn snow_melts_at_the_rate_set_until_none_is_left() {
    let (mut yard, depth) = blanket(128, 60, 60);
    yard.cover().set_settling(Settling { melt: 2.0, ..Settling::default() }).unwrap();
    let melted = yard.run(192).removed as f32 / 4.0 / 128.0;
    assert!(depth > 10.0 && (melted - 6.4).abs() < 0.4, "{melted} of {depth}");
    assert_eq!(yard.run(600).settled, 0);
    assert_eq!(yard.run(40).awake_pixels, 0);
}

#[test]
fn snow_that_fills_a_box_to_its_lid_melts_too() {
    let (mut yard, _) = blanket(40, 30, 60);
    yard.cover().add_obstacle(Rect::new(0.0, 0.0, 40.0, 24.0)).unwrap();
    assert_eq!(yard.rest().settled, 40 * 5 * 4);
    yard.cover().set_settling(Settling { melt: 1.0, ..Settling::default() }).unwrap();
    assert_eq!(yard.run(600).settled, 0);
}

#[test]
fn only_strong_wind_erodes_and_it_spares_the_lee_of_a_wall() {
    let mut yard = Yard::new(200, 60);
    yard.cover().add_obstacle(Rect::new(100.0, 30.0, 2.0, 29.0)).unwrap();
    yard.snow_for(4000, 40);
    yard.rest();
    let before = yard.cells().heights();
    yard.cover().set_settling(Settling { erosion: 2.0, erosion_wind: 100.0, ..Settling::default() }).unwrap();
    let mut blow = |speed| {
        yard.renderer.particles.set_wind(Wind { steady: vec2(speed, 0.0), ..Wind::default() }).unwrap();
        (yard.run(180), yard.cells().heights())
    };
    let (breeze, heights) = blow(95.0);
    assert!(breeze.removed == 0 && breeze.awake_pixels == 0 && heights == before);
    let (gale, heights) = blow(200.0);
    assert!(gale.removed > 1000);
    let loss = |x: usize| before[x] - heights[x];
    assert!(
        loss(50) > 2.0 && loss(103) < loss(50) - 1.0,
        "{} in the open, {} in the lee",
        loss(50),
        loss(103)
    );
}

#[test]
fn probes_measure_the_snow_on_whatever_lies_below_them() {
    let mut yard = Yard::of(Terrain::side(Rect::new(-50.0, 100.0, 100.0, 80.0)));
    yard.cover().add_obstacle(Rect::new(-50.0, 175.0, 100.0, 5.0)).unwrap();
    yard.cover().add_obstacle(Rect::new(-20.0, 140.0, 40.0, 2.0)).unwrap();
    let points =
        [vec2(0.5, -999.0), vec2(0.5, 141.0), vec2(0.5, 150.0), vec2(-45.5, 174.5), vec2(70.0, 150.0)];
    yard.cover().set_probes(&points).unwrap();
    yard.snow_for(1000, 60);
    let (depths, heights) = (yard.rest().depths, yard.cells().heights());
    assert!(heights[50] > 3.0 && heights[4] > 3.0);
    assert_eq!(depths[..5], [heights[50], heights[50], 0.0, heights[4], 0.0]);
}
