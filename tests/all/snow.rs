//! The picture of falling snow, on both paths and with both widths of atomics.

use std::f32::consts::PI;

use proptest::prelude::*;
use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::wgpu::TextureFormat::Rgba8Unorm;
use snowdrift::{
    Between, Camera, Color, DrawPath, Frame, Rect, Scaling, Snow, SnowArea, SnowId, Sprite, Wind,
};

use crate::rig::*;

/// With 64-bit atomics where the adapter has them, and with 32-bit ones.
fn rigs(width: u32, height: u32) -> [Rig; 2] {
    [false, true].map(|baseline| Rig::with(width, height, Rgba8Unorm.into(), baseline))
}

/// Flakes that hang still at `point`.
fn hanging(count: u32, point: Vec2, size: f32, opacity: f32) -> Snow {
    Snow {
        count,
        area: SnowArea::World(Rect::centered(point, Vec2::splat(400.0))),
        source: Some(Rect { min: point, size: Vec2::ZERO }),
        size: Between::exactly(size),
        speed: Between::exactly(0.0),
        drift: Between::exactly(0.0),
        sway: 0.0,
        opacity: Between::exactly(opacity),
        softness: 0.0,
        ..Snow::default()
    }
}

fn add(rig: &mut Rig, snow: Snow) -> SnowId {
    rig.renderer.particles.add_snow(snow).unwrap()
}

/// The frame splatted, then as quads.
fn both_paths(rig: &mut Rig, fill: impl Fn(&mut Frame)) -> [RgbaImage; 2] {
    [DrawPath::Compute, DrawPath::Quads].map(|path| {
        rig.renderer.path = path;
        let picture = rig.draw(&fill);
        assert_eq!(rig.stats.splatted_flakes > 0, path == DrawPath::Compute);
        picture
    })
}

fn center_of_ink(picture: &RgbaImage) -> Vec2 {
    let weighted =
        picture.enumerate_pixels().map(|(x, y, pixel)| (uvec2(x, y).as_vec2() + 0.5) * f32::from(pixel[0]));
    weighted.sum::<Vec2>() / 255.0 / ink(picture)
}

#[test]
fn splatting_and_quads_give_the_same_picture() {
    for rig in rigs(203, 117) {
        let rig = std::cell::RefCell::new(rig);
        let settings = (500u32..4000, 0.2f32..6.0, 0f32..=1.0, 0.3f32..=1.0, any::<[u8; 3]>(), 100u8..=255);
        let views = (any::<bool>(), 0.7f32..2.0, -1f32..1.0, 0f32..=1.0);
        proptest!(crate::testing::seeded(24), |(settings in settings, views in views)| {
                let (count, size, softness, opacity, [r, g, b], a) = settings;
                let (in_world, zoom, rotation, progress) = views;
                let rig = &mut *rig.borrow_mut();
                let area = if in_world { SnowArea::World(Rect::new(-150.0, -100.0, 300.0, 200.0)) } else { Snow::default().area };
                let (size, opacity) = (Between(size / 2.0, size), Between(opacity / 2.0, opacity));
                let snow = add(rig, Snow { count, area, size, opacity, softness, color: Color { r, g, b, a }, ..Snow::default() });
                rig.renderer.particles.set_wind(Wind::breeze(80.0)).unwrap();
                rig.renderer.particles.step(0.02).unwrap();
                rig.progress = progress;
                let fill = |frame: &mut Frame| {
            frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 100.0, 200.0)).tint(Color::hex(0x804020)));
            frame.camera(Camera { zoom, rotation, ..Camera::at(Vec2::ZERO) });
            frame.particles(snow);
        };
        // The step is made in this frame, so that both of the next show the same moment.
        rig.draw(fill);
        let [splatted, quads] = both_paths(rig, fill);
        rig.renderer.particles.remove_snow(snow);
                // Quads round to 8 bits after every flake, and splatting only once.
                let (largest, mean) = difference(&splatted, &quads);
                        prop_assert!(largest <= 5 && mean < 0.4, "{largest} at most, {mean} on average");
            });
    }
}

#[test]
fn specks_give_the_same_picture_up_to_every_edge() {
    for mut rig in rigs(37, 23) {
        let snow = add(&mut rig, Snow { count: 1500, size: Between(0.4, 1.12), ..Snow::default() });
        let [splatted, quads] = both_paths(&mut rig, |frame| frame.particles(snow));
        assert!(ink(&quads) > 50.0 && difference(&splatted, &quads).0 <= 2);
    }
}

#[test]
fn a_flake_keeps_its_brightness_and_glides_between_pixels() {
    let mut rig = Rig::new(11, 11);
    for (size, softness) in
        [(0.8, 0.0), (1.0, 0.0), (1.7, 0.0), (2.5, 0.0), (3.0, 0.0), (4.0, 0.0), (4.0, 0.5), (5.0, 1.0)]
    {
        let area = PI * size * size / 4.0 * 0.8;
        for step in 0..12 {
            let point = vec2(5.0, 5.0) + vec2(0.125, 0.083) * step as f32;
            let snow = add(&mut rig, Snow { softness, ..hanging(1, point, size, 0.8) });
            for picture in both_paths(&mut rig, |frame| frame.particles(snow)) {
                assert!(
                    (ink(&picture) / area - 1.0).abs() < 0.05,
                    "size {size} has {} of {area}",
                    ink(&picture)
                );
                assert!(center_of_ink(&picture).distance(point) < 0.125, "size {size} at {point}");
            }
        }
    }
}

#[test]
fn a_flake_is_round_with_a_soft_edge() {
    let mut rig = Rig::new(15, 15);
    let snow = add(&mut rig, hanging(1, vec2(7.5, 7.5), 12.0, 0.8));
    for (x, y, pixel) in rig.draw(|frame| frame.particles(snow)).enumerate_pixels() {
        let distance = uvec2(x, y).as_vec2().distance(vec2(7.0, 7.0));
        let expected = 204.0 * (6.5 - distance).clamp(0.0, 1.0);
        assert!((f32::from(pixel[0]) - expected).abs() < 6.0, "{pixel:?} at {x}, {y}");
    }
}

#[test]
fn frames_between_steps_show_flakes_between_them() {
    let mut rig = Rig::new(9, 14);
    let snow = add(&mut rig, Snow { speed: Between::exactly(240.0), ..hanging(1, vec2(4.5, 4.0), 4.0, 1.0) });
    rig.renderer.particles.step(1.0 / 60.0).unwrap();
    for progress in [0.0, 0.25, 0.6, 1.0] {
        rig.progress = progress;
        for picture in both_paths(&mut rig, |frame| frame.particles(snow)) {
            assert!((center_of_ink(&picture).y - (4.0 + 4.0 * progress)).abs() < 0.05, "at {progress}");
        }
    }
}

#[test]
fn a_million_flakes_on_a_pixel_whiten_it_and_no_other() {
    for mut rig in rigs(8, 8) {
        // Every place in a block of 2×2, and then two that share a word.
        let spots = [&[(2, 2)][..], &[(3, 2)], &[(2, 3)], &[(3, 3)], &[(2, 2), (3, 2)], &[(3, 2), (2, 3)]];
        for pixels in spots {
            let crowd = |&(x, y): &(u32, u32)| {
                add(&mut rig, hanging(1_000_000, uvec2(x, y).as_vec2() + 0.5, 1.0, 0.8))
            };
            let crowds: Vec<_> = pixels.iter().map(crowd).collect();
            let found = rig.draw(|frame| crowds.iter().for_each(|&snow| frame.particles(snow)));
            assert_eq!((rig.stats.quad_flakes, rig.stats.draw_calls), (0, 1));
            assert!(
                found
                    == RgbaImage::from_fn(8, 8, |x, y| if pixels.contains(&(x, y)) { WHITE } else { BLACK }),
                "{pixels:?}"
            );
            crowds.into_iter().for_each(|snow| rig.renderer.particles.remove_snow(snow));
        }
    }
}

#[test]
fn a_faint_flake_beside_a_crowd_keeps_its_own_brightness() {
    for mut rig in rigs(8, 8) {
        let crowd = add(&mut rig, hanging(200_000, vec2(2.5, 2.5), 1.0, 1.0));
        let faint = add(&mut rig, hanging(1, vec2(3.5, 2.5), 1.0, 0.3));
        let [splatted, quads] =
            both_paths(&mut rig, |frame| [faint, crowd].into_iter().for_each(|snow| frame.particles(snow)));
        assert!(difference(&splatted, &quads).0 <= 1);
        assert!(splatted[(3, 2)][0].abs_diff(60) <= 1);
    }
}

#[test]
fn a_whiteout_has_no_holes() {
    for mut rig in rigs(33, 31) {
        let snow = add(&mut rig, Snow { count: 400_000, size: Between(2.0, 6.0), ..Snow::default() });
        assert!(rig.draw(|frame| frame.particles(snow)).pixels().all(|pixel| *pixel == WHITE));
    }
}

#[test]
fn snow_lies_behind_and_in_front_of_sprites_in_call_order() {
    let mut rig = Rig::new(12, 4);
    let behind = add(&mut rig, Snow { color: Color::hex(0xff0000), ..hanging(9, vec2(4.0, 2.0), 20.0, 1.0) });
    let in_front =
        add(&mut rig, Snow { color: Color::hex(0x0000ff), ..hanging(9, vec2(12.0, 2.0), 8.0, 1.0) });
    for picture in both_paths(&mut rig, |frame| {
        frame.particles(behind);
        frame.sprite(Sprite::rect(Rect::new(4.0, 0.0, 8.0, 4.0)).tint(Color::hex(0x00ff00)));
        frame.particles(in_front);
    }) {
        assert_eq!([1, 5, 10].map(|x| picture[(x, 2)]), [RED, GREEN, BLUE]);
    }
}

#[test]
fn snow_stays_inside_a_letterbox_and_scales_with_it() {
    let mut rig = Rig::new(100, 64);
    let snow = add(&mut rig, Snow { count: 20_000, ..Snow::default() });
    for picture in both_paths(&mut rig, |frame| {
        frame.camera(Camera { scaling: Scaling::Letterbox(uvec2(30, 30)), ..Camera::at(Vec2::ZERO) });
        frame.particles(snow);
    }) {
        let inside = |x, y| (20..80).contains(&x) && (2..62).contains(&y);
        assert!(picture.enumerate_pixels().all(|(x, y, pixel)| (*pixel != BLACK) == inside(x, y)));
    }
}

#[test]
fn snowfalls_share_a_layer_across_cameras_and_a_clip_does_not_make_one_cheaper() {
    let rig = &mut Rig::new(400, 400);
    let [far, near] = [(); 2].map(|()| add(rig, hanging(800, vec2(5.0, 5.0), 2.0, 0.5)));
    // A layer of this size pays from 1,200 flakes.
    let times = [("InstancedFlake", 1e4), ("IndexedFlake", 1e4), ("ResolvedDensity", 75.0)];
    rig.renderer.costs = crate::paths::costs_of(rig, &times);
    rig.draw(|frame| {
        for (snow, zoom) in [(far, 1.0), (near, 2.0)] {
            frame.camera(Camera { zoom, ..Camera::at(Vec2::ZERO) });
            frame.particles(snow);
        }
    });
    assert_eq!((rig.stats.splatted_flakes, rig.stats.draw_calls), (1600, 1));
    rig.draw(|frame| {
        frame.clip(Some(Rect::new(0.0, 0.0, 10.0, 10.0)));
        frame.particles(far);
    });
    assert_eq!(rig.stats.quad_flakes, 800);
}

#[test]
fn the_path_follows_the_work() {
    let mut rig = Rig::new(1280, 720);
    for (count, size, splats) in
        [(250, 4.0, false), (50_000, 4.0, true), (50_000, 0.5, true), (600, 100.0, false)]
    {
        let snow = add(&mut rig, Snow { count, size: Between::exactly(size), ..Snow::default() });
        rig.draw(|frame| frame.particles(snow));
        assert_eq!(rig.stats.splatted_flakes > 0, splats, "{count} flakes of {size}");
    }
}

#[test]
fn the_far_corner_of_an_8k_target_gets_its_snow() {
    let mut rig = Rig::with(7680, 4320, Rgba8Unorm.into(), true);
    let snow = add(&mut rig, hanging(400_000, vec2(7679.5, 4319.5), 1.0, 1.0));
    rig.renderer.path = DrawPath::Compute;
    let found = rig.draw(|frame| frame.particles(snow));
    assert_eq!((rig.stats.splatted_flakes, found[(7679, 4319)], ink(&found)), (400_000, WHITE, 1.0));
}
