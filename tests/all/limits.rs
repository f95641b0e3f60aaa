//! The largest and the smallest work, on a borrowed device with the default limits and on the adapter's own.

use snowdrift::glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
use snowdrift::image::{GenericImageView, imageops};
use snowdrift::wgpu::TextureFormat::Rgba8Unorm;
use snowdrift::{Between, Camera, Color, DrawPath, Frame, Rect, Renderer, Snow, SnowArea, Sprite, wgpu};

use crate::bad_input::assert_refused;
use crate::rig::*;

const EIGHT_K: UVec2 = uvec2(7680, 4320);

#[test]
#[ignore = "it is slow; scripts/soak runs it"]
fn soak_twenty_million_flakes_cover_an_8k_target_evenly() {
    for baseline in [true, false] {
        let mut rig = Rig::with(EIGHT_K.x, EIGHT_K.y, Rgba8Unorm.into(), baseline);
        let (size, opacity) = (Between::exactly(1.128), Between::exactly(0.25));
        let snow = rig
            .renderer
            .particles
            .add_snow(Snow { count: 20_000_000, size, opacity, ..Snow::default() })
            .unwrap();
        rig.renderer.particles.step(1.0 / 60.0).unwrap();
        let picture = rig.draw(|frame| frame.particles(snow));
        assert_eq!(rig.stats.splatted_flakes, 20_000_000);
        // Each covers a quarter of a pixel, and a few lie in the border beyond the edges.
        let expected = 1.0 - (-0.25 * 0.99 * 20e6 / EIGHT_K.element_product() as f32).exp();
        for corner in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| corner * (EIGHT_K - 512)) {
            let white = ink(&picture.view(corner.x, corner.y, 512, 512).to_image()) / (512.0 * 512.0);
            assert!((white / expected - 1.0).abs() < 0.03, "{white} for {expected} at {corner}");
        }
    }
}

#[test]
#[ignore = "it is slow; scripts/soak runs it"]
fn soak_the_flake_after_65_535_workgroups_shows_and_moves() {
    for (baseline, path) in [(true, DrawPath::Compute), (false, DrawPath::Compute), (true, DrawPath::Quads)] {
        // All the others are far out of sight, since a change of count leaves them where they are.
        let mut rig = Rig::with(16, 16, Rgba8Unorm.into(), baseline);
        let still = Between::exactly(0.0);
        let others = Snow {
            count: 65_535 * 256,
            area: SnowArea::World(Rect::new(0.0, 0.0, 900.0, 900.0)),
            source: Some(Rect::new(500.0, 500.0, 0.0, 0.0)),
            size: Between::exactly(1.128),
            opacity: Between::exactly(1.0),
            speed: still,
            drift: Between::exactly(60.0),
            sway: 0.0,
            ..Snow::default()
        };
        let snow = rig.renderer.particles.add_snow(others).unwrap();
        assert_eq!(ink(&rig.draw(|frame| frame.particles(snow))), 0.0);

        let last = Snow { count: others.count + 1, source: Some(Rect::new(4.5, 8.5, 0.0, 0.0)), ..others };
        rig.renderer.particles.set_snow(snow, last).unwrap();
        rig.renderer.path = path;
        rig.renderer.particles.step(0.05).unwrap();
        let picture = rig.draw(|frame| frame.particles(snow));
        assert!(picture[(7, 8)][0] > 250 && ink(&picture) < 1.02, "{path:?}: {}", ink(&picture));
    }
}

#[test]
fn the_last_of_more_than_128_mib_of_sprites_shows() {
    let mut rig = Rig::with(8, 8, Rgba8Unorm.into(), true);
    let dot = Sprite::rect(Rect::new(3.0, 3.0, 1.0, 1.0));
    let picture = rig.draw(|frame| {
        frame.sprites(std::iter::repeat_n(dot.at(Vec2::splat(-9.0)), (128 << 20) / 32));
        frame.sprite(dot);
    });
    assert_eq!((picture[(3, 3)], ink(&picture), rig.stats.draw_calls), (WHITE, 1.0, 1));
}

#[test]
fn a_frame_of_no_pixels_draws_nothing_and_its_steps_still_count() {
    let [interrupted, steady] = [UVec2::ZERO, uvec2(60, 40)].map(|size| {
        let mut rig = Rig::with(60, 40, Rgba8Unorm.into(), true);
        let area = SnowArea::World(Rect::new(0.0, 0.0, 60.0, 40.0));
        let snow = rig.renderer.particles.add_snow(Snow { count: 10, area, ..Snow::default() }).unwrap();
        rig.renderer.particles.step(0.1).unwrap();
        let shown = rig.draw(|frame| {
            frame.begin(size, 1.0);
            frame.camera(Camera::letterbox(uvec2(60, 40)));
            frame.particles(snow);
        });
        assert_eq!(ink(&shown) == 0.0, size == UVec2::ZERO);
        rig.renderer.particles.step(0.1).unwrap();
        rig.draw(|frame| frame.particles(snow))
    });
    assert!(ink(&steady) > 5.0 && difference(&interrupted, &steady).0 <= 1);
}

#[test]
fn a_panel_shows_its_frame_wherever_it_lies_and_keeps_to_its_clip() {
    let (mut rig, size) = (Rig::with(100, 80, Rgba8Unorm.into(), true), uvec2(50, 40));
    let snow = rig.renderer.particles.add_snow(Snow { count: 90, ..Snow::default() }).unwrap();
    let art = Sprite::new(rig.renderer.atlas.add(&pattern(9, 9, 200)).unwrap());
    let fill = |frame: &mut Frame| {
        frame.begin(size, 1.0);
        frame.sprites((0..600).map(|index| art.at(vec2((index * 7 % 47) as f32, (index % 37) as f32) - 3.0)));
        frame.particles(snow);
        frame.camera(Camera::letterbox(uvec2(15, 8)));
        frame.sprite(Sprite::rect(Rect::new(-99.0, -99.0, 999.0, 999.0)).tint(Color::rgba(255, 0, 0, 90)));
    };
    (rig.size, rig.renderer.path) = (size, DrawPath::Compute);
    let alone = rig.draw(fill);
    assert!(rig.stats.composed_sprites > 0 && rig.stats.splatted_flakes > 0);

    rig.size = uvec2(100, 80);
    let clip = Rect::new(5.0, 0.0, 85.0, 70.0);
    for corner in [ivec2(21, 13), ivec2(-17, -9), ivec2(70, 55), ivec2(100, 0), IVec2::MIN, IVec2::MAX] {
        rig.panel = Some((corner, clip));
        let mut expected = snowdrift::image::RgbaImage::from_pixel(100, 80, BLACK);
        imageops::replace(
            &mut *imageops::crop(&mut expected, 5, 0, 85, 70),
            &alone,
            i64::from(corner.x) - 5,
            corner.y.into(),
        );
        assert!(rig.draw(fill) == expected, "{corner}");
    }
}

#[test]
fn a_device_with_webgl_limits_is_told_that_it_has_no_compute_shaders() {
    let descriptor = wgpu::DeviceDescriptor {
        required_limits: wgpu::Limits::downlevel_webgl2_defaults(),
        ..Default::default()
    };
    let (device, queue) = pollster::block_on(Rig::new(1, 1).gpu.adapter.request_device(&descriptor)).unwrap();
    assert_refused(Renderer::new(&device, &queue, Rgba8Unorm), "has no compute shaders");
}
