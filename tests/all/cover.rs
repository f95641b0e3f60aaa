//! The picture of lying snow, and what a game can ask of it.

use snowdrift::glam::{Vec2, vec2};
use snowdrift::image::{GenericImageView, Rgba, RgbaImage};
use snowdrift::{Camera, CoverId, Obstacle, Rect, Settling, Snow, SnowArea, Sprite, Terrain};

use crate::bad_input::assert_refused;
use crate::rig::*;

fn run(rig: &mut Rig, steps: u32) {
    (0..steps).for_each(|_| rig.renderer.particles.step(1.0 / 60.0).unwrap());
    rig.draw(|_| {});
}

/// Lets `count` flakes fall for a second, and then gives them time to settle.
fn snow_on(rig: &mut Rig, cover: CoverId, count: u32) {
    let snow = rig
        .renderer
        .particles
        .add_snow(Snow { count, area: SnowArea::Onto(cover), ..Snow::default() })
        .unwrap();
    run(rig, 60);
    rig.renderer.particles.remove_snow(snow);
    run(rig, 300);
}

#[test]
fn heaps_are_shaded_and_stay_put_in_the_world() {
    let mut rig = Rig::new(100, 60);
    let area = Rect::new(5000.0, -300.0, 100.0, 60.0);
    let id = rig.renderer.particles.add_cover(Terrain::side(area)).unwrap();
    rig.renderer.particles.cover(id).unwrap().add_obstacle(Rect::new(5000.0, -245.0, 100.0, 5.0)).unwrap();
    snow_on(&mut rig, id, 5000);
    let mut seen = |camera| {
        rig.draw(|frame| {
            frame.camera(camera);
            frame.cover(id);
        })
    };
    let whole = seen(Camera::at(area.center()));
    for x in 0..100 {
        let top = (0..60).find(|&y| whole[(x, y)] != BLACK).unwrap();
        assert!(
            (20..46).contains(&top)
                && (top + 1..55).all(|y| whole[(x, y)][2] > 200)
                && whole[(x, 55)] == BLACK,
            "column {x}: {:?}",
            Vec::from_iter((top..56).map(|y| whole[(x, y)][2]))
        );
    }
    // The crust is brighter than the body, which is bluish.
    let mean_red = |depth: u32| {
        (0..100)
            .map(|x| u32::from(whole[(x, (0..60).find(|&y| whole[(x, y)] != BLACK).unwrap() + depth)][0]))
            .sum::<u32>()
            / 100
    };
    assert!(mean_red(1) > mean_red(9) + 20 && mean_red(9) < 215);

    let panned = seen(Camera::at(area.center() + vec2(30.0, 10.0)));
    assert!(panned.view(0, 0, 70, 50).to_image() == whole.view(30, 10, 70, 50).to_image());
    let zoomed = seen(Camera { zoom: 2.0, ..Camera::at(area.min + vec2(25.0, 45.0)) });
    assert!(zoomed == RgbaImage::from_fn(100, 60, |x, y| whole[(x / 2, 30 + y / 2)]));
}

#[test]
fn caps_whiten_in_the_order_of_their_alpha_and_share_a_draw_with_sprites() {
    let mut rig = Rig::new(4, 1);
    let id = rig.renderer.particles.add_cover(Terrain::top(Rect::new(-20.0, -20.0, 40.0, 40.0))).unwrap();
    let cap = RgbaImage::from_fn(4, 1, |x, _| Rgba([255, 255, 255, [255, 40, 0, 255][x as usize]]));
    let cap = Sprite::new(rig.renderer.atlas.add(&cap).unwrap());
    let [roof, walker] = [RED, GREEN]
        .map(|color| Sprite::new(rig.renderer.atlas.add(&RgbaImage::from_pixel(1, 1, color)).unwrap()));
    let stages =
        [(0, [RED, RED, RED, GREEN]), (600, [WHITE, RED, RED, GREEN]), (9000, [WHITE, WHITE, RED, GREEN])];
    for (flakes, expected) in stages {
        snow_on(&mut rig, id, flakes);
        let found = rig.draw(|frame| {
            frame.sprite(roof.size(vec2(4.0, 1.0)));
            frame.snow_cap(id, cap);
            frame.sprite(walker.at(vec2(3.0, 0.0)));
        });
        assert_eq!(
            (Vec::from_iter(found.pixels().copied()), rig.stats.draw_calls),
            (expected.into(), 1),
            "{flakes}"
        );
    }
}

#[test]
fn asking_never_waits_for_the_gpu() {
    let mut rig = Rig::new(4, 4);
    let particles = &mut rig.renderer.particles;
    let id = particles.add_cover(Terrain::top(Rect::new(0.0, 0.0, 50.0, 50.0))).unwrap();
    particles.add_snow(Snow { area: SnowArea::Onto(id), ..Snow::default() }).unwrap();
    run(&mut rig, 10);
    let first = *rig.renderer.particles.cover(id).unwrap().report();
    assert!(first.tick == 10 && first.landed > 0);

    // Recorded but not submitted: waiting for this would never end.
    rig.renderer.particles.step(0.1).unwrap();
    let mut encoder = rig.gpu.encoder();
    rig.renderer.prepare(&mut encoder, &snowdrift::Frame::new(rig.size)).unwrap();
    assert_eq!(*rig.renderer.particles.cover(id).unwrap().report(), first);
    rig.gpu.queue.submit([encoder.finish()]);
    rig.gpu.wait().unwrap();
    assert_eq!(rig.renderer.particles.cover(id).unwrap().report().tick, 11);

    // Frames that a host drops do not stop later reports.
    for _ in 0..5 {
        rig.renderer.particles.cover(id).unwrap().report();
        rig.renderer.prepare(&mut rig.gpu.encoder(), &snowdrift::Frame::new(rig.size)).unwrap();
    }
    run(&mut rig, 1);
    assert_eq!(rig.renderer.particles.cover(id).unwrap().report().tick, 11, "nobody had asked");
    run(&mut rig, 1);
    assert_eq!(rig.renderer.particles.cover(id).unwrap().report().tick, 13);
    (0..3).for_each(|_| run(&mut rig, 40));
    assert_eq!(rig.renderer.particles.cover(id).unwrap().report().tick, 133);
}

#[test]
fn wrong_terrains_settings_and_obstacles_are_refused() {
    let mut rig = Rig::new(4, 4);
    let particles = &mut rig.renderer.particles;
    let good = Terrain::side(Rect::new(0.0, 0.0, 10.0, 10.0));
    assert_refused(
        particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 8000.0, 8000.0))),
        "number of pixels",
    );
    assert_refused(particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 1e6, 1.0))), "longer side");
    assert_refused(particles.add_cover(Terrain::top(Rect::new(0.0, 0.0, 0.0, 1.0))), "area is 0");
    assert_refused(particles.add_cover(Terrain { flake_volume: 0.0, ..good }), "flake volume is 0");

    let id = particles.add_cover(good).unwrap();
    let onto = Snow { area: SnowArea::Onto(id), ..Snow::default() };
    let snow = particles.add_snow(onto).unwrap();
    let cover = particles.cover(id).unwrap();
    assert_refused(cover.set_settling(Settling { steepness: 0.0, ..Settling::default() }), "steepness is 0");
    assert_refused(
        cover.add_obstacle(Obstacle::Circle { center: Vec2::ZERO, radius: f32::NAN }),
        "radius is NaN",
    );
    assert_refused(cover.add_mover(Sprite::rect(good.area).at(Vec2::INFINITY)), "position is inf");
    assert_refused(cover.set_probes(&[Vec2::ZERO; 65]), "number of probes is 65");
    cover.add_obstacle(Rect::new(-1e6, -1e6, 2e6, 2e6)).unwrap();
    cover.add_obstacle(Rect::new(500.0, 500.0, 5.0, 5.0)).unwrap();
    run(&mut rig, 3);

    rig.renderer.particles.remove_cover(id);
    assert_refused(rig.renderer.particles.add_snow(onto), "cover was removed");
    assert_refused(rig.draw_bytes(|frame| frame.cover(id)), "cover was removed");
    assert_refused(rig.draw_bytes(|frame| frame.particles(snow)), "cover was removed");
    run(&mut rig, 3);
}
