//! Blending, filters, shapes, sorting, clipping and cameras that share a frame.

use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::image::{GenericImageView, Rgba, RgbaImage};
use snowdrift::wgpu::TextureFormat::Rgba8UnormSrgb;
use snowdrift::{Between, Blend, Camera, Color, Filter, Frame, NineSlice, Rect, Snow, Sprite};

use crate::rig::*;

fn block(x: f32, y: f32, width: f32, height: f32, rgb: u32) -> Sprite {
    Sprite::rect(Rect::new(x, y, width, height)).tint(Color::hex(rgb))
}

#[test]
fn adding_and_multiplying_follow_their_sums() {
    let mut rig = Rig::new(4, 1);
    let found = rig.draw(|frame| {
        frame.sprite(block(0.0, 0.0, 4.0, 1.0, 0x6464c8));
        for (x, blend, alpha) in [
            (0.0, Blend::Add, 1.0),
            (1.0, Blend::Add, 0.5),
            (2.0, Blend::Multiply, 1.0),
            (3.0, Blend::Multiply, 0.5),
        ] {
            frame
                .sprite(block(x, 0.0, 1.0, 1.0, 0).tint(Color::hex(0x008080).with_alpha(alpha)).blend(blend));
        }
    });
    let expected = [[100, 228, 255, 255], [100, 164, 255, 255], [0, 50, 100, 255], [50, 75, 150, 255]];
    assert!(difference(&found, &RgbaImage::from_raw(4, 1, expected.concat()).unwrap()).0 <= 1, "{found:?}");
    assert_eq!(rig.stats.draw_calls, 2);

    let mut rig = Rig::with(1, 1, Rgba8UnormSrgb.into(), false);
    let added = rig.draw(|frame| frame.sprite(block(0.0, 0.0, 1.0, 1.0, 0x55a09e).blend(Blend::Add)));
    assert_eq!(added[(0, 0)], Rgba([0x55, 0xa0, 0x9e, 255]));
}

#[test]
fn linear_filtering_ramps_between_texels_and_leaves_no_fringe() {
    let mut rig = Rig::new(16, 1);
    let art = RgbaImage::from_fn(2, 1, |x, _| if x == 0 { RED } else { Rgba([255, 255, 255, 0]) });
    let sprite =
        Sprite::new(rig.renderer.atlas.add(&art).unwrap()).scale(vec2(8.0, 1.0)).filter(Filter::Linear);
    for (x, _, pixel) in rig.draw(|frame| frame.sprite(sprite)).enumerate_pixels() {
        let expected = 255.0 * ((11.5 - x as f32) / 8.0).clamp(0.0, 1.0);
        assert!((f32::from(pixel[0]) - expected).abs() <= 1.5 && pixel.0[1..3] == [0, 0], "{pixel:?} at {x}");
    }
}

#[test]
fn the_sharp_filter_gives_even_stripes_at_a_fractional_zoom_and_exact_ones_at_a_whole() {
    let mut rig = Rig::new(50, 1);
    let stripes = RgbaImage::from_fn(20, 1, |x, _| if x % 2 == 0 { WHITE } else { BLACK });
    let sprite = Sprite::new(rig.renderer.atlas.add(&stripes).unwrap());
    let found = rig.draw(|frame| frame.sprite(sprite.scale(vec2(2.5, 1.0)).filter(Filter::Sharp)));
    for stripe in found.as_raw().chunks(20) {
        let reds = [0, 4, 8, 12, 16].map(|index| stripe[index]);
        assert!(
            reds.iter().zip([255, 255, 128, 0, 0]).all(|(found, wanted)| found.abs_diff(wanted) <= 1),
            "{reds:?}"
        );
    }
    let [sharp, nearest] = [Filter::Sharp, Filter::Nearest]
        .map(|filter| rig.draw(|frame| frame.sprite(sprite.scale(vec2(3.0, 1.0)).filter(filter))));
    assert!(sharp == nearest);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let mut rig = Rig::new(20, 12);
    let art = pattern(6, 4, 0);
    let picture = rig.renderer.atlas.add(&art).unwrap();
    let panel = NineSlice::new(picture, uvec2(2, 0), uvec2(3, 3)).unwrap();
    let found = rig
        .draw(|frame| panel.sprites(Rect::new(0.0, 0.0, 20.0, 12.0)).for_each(|piece| frame.sprite(piece)));
    let source = |x: u32, y: u32| art[(if x < 17 { x.min(2) } else { x - 14 }, y.saturating_sub(8))];
    assert!(found == RgbaImage::from_fn(20, 12, source));

    let tiny =
        rig.draw(|frame| panel.sprites(Rect::new(0.0, 0.0, 2.0, 1.0)).for_each(|piece| frame.sprite(piece)));
    assert_eq!(tiny.pixels().filter(|pixel| **pixel != BLACK).count(), 2);
    crate::bad_input::assert_refused(
        NineSlice::new(picture, uvec2(3, 0), uvec2(3, 0)),
        "corners is 6; it must be from 0 to 5",
    );
}

#[test]
fn a_line_covers_its_length_times_its_width() {
    let mut rig = Rig::new(60, 60);
    let (from, to) = (vec2(50.0, 8.0), vec2(10.0, 38.0));
    let found = rig.draw(|frame| frame.sprite(Sprite::line(from, to, 4.0)));
    assert!((ink(&found) - 200.0).abs() < 6.0);
    for (x, y, _) in found.enumerate_pixels().filter(|(.., pixel)| **pixel == WHITE) {
        assert!((to - from).normalize().perp_dot(uvec2(x, y).as_vec2() + 0.5 - from).abs() <= 2.01);
    }
}

#[test]
fn a_layer_sorts_by_y_or_depth_and_keeps_call_order_among_equals() {
    let mut rig = Rig::new(503, 1);
    let found = rig.draw(|frame| {
        frame.sorted(|layer| {
            for x in 0..500 {
                let depth = [0.0, -0.0, -7.5, 1e9][x % 4];
                layer.sprite(block(x as f32, 0.0, 1.0, 1.0, 0xff0000).depth(depth));
                layer.sprite(block(x as f32, 0.0, 1.0, 1.0, 0x00ff00).depth(if depth == 0.0 {
                    -depth
                } else {
                    depth
                }));
            }
            layer.sprite(block(500.0, -1.0, 2.0, 5.0, 0x00ff00));
            layer.sprite(block(500.0, -2.0, 2.0, 5.0, 0xff0000));
            layer.sprite(block(501.0, -3.0, 2.0, 5.0, 0x0000ff).depth(4.0));
        });
        frame.sprite(block(502.0, -9.0, 1.0, 20.0, 0xffffff));
    });
    assert!((0..=500).all(|x| found[(x, 0)] == GREEN));
    assert_eq!((found[(501, 0)], found[(502, 0)], rig.stats.draw_calls), (BLUE, WHITE, 1));
}

#[test]
fn a_walker_passes_through_particles_by_their_depth() {
    let mut rig = Rig::new(4, 4);
    let fog =
        rig.renderer.particles.add_snow(Snow { size: Between::exactly(20.0), ..Snow::default() }).unwrap();
    for (feet, expected) in [(9.0, WHITE), (11.0, RED)] {
        let found = rig.draw(|frame| {
            frame.sorted(|layer| {
                layer.sprite(block(0.0, feet, 4.0, -20.0, 0xff0000));
                layer.particles(fog, 10.0);
            });
        });
        assert_eq!(found[(2, 2)], expected);
    }
}

#[test]
fn clipping_follows_the_camera_and_ends_with_it() {
    let mut rig = Rig::new(20, 20);
    let everywhere = |rgb| block(-99.0, -99.0, 300.0, 300.0, rgb);
    let found = rig.draw(|frame| {
        frame.camera(Camera::screen(frame.size(), 2.0));
        frame.clip(Some(Rect::new(2.0, 3.0, 40.0, 1.0)));
        frame.sprite(everywhere(0xff0000));
        frame.clip(Some(Rect::new(50.0, 50.0, 4.0, 4.0)));
        frame.sprite(everywhere(0x00ff00));
        frame.clip(None);
        frame.sprite(block(0.0, 0.0, 0.5, 0.5, 0x0000ff));
        frame.clip(Some(Rect::default()));
        frame.camera(Camera::screen(frame.size(), 1.0));
        frame.sprite(block(0.0, 1.0, 1.0, 1.0, 0x0000ff));
    });
    let expected = |x, y| {
        if x >= 4 && (6..8).contains(&y) {
            RED
        } else if x == 0 && y < 2 {
            BLUE
        } else {
            BLACK
        }
    };
    assert!(found == RgbaImage::from_fn(20, 20, expected));
}

#[test]
fn each_viewport_shows_what_a_target_of_its_size_would() {
    let mut rig = Rig::new(30, 20);
    let picture = rig.renderer.atlas.add(&pattern(64, 64, 0)).unwrap();
    let cameras = [Camera { zoom: 2.0, ..Camera::at(vec2(20.0, 30.0)) }, Camera::letterbox(uvec2(9, 8))];
    let show = |frame: &mut Frame, camera| {
        frame.camera(camera);
        frame.sprite(Sprite::new(picture));
    };
    let alone = cameras.map(|camera| rig.draw(|frame| show(frame, camera)));
    rig.size = uvec2(60, 20);
    let halves = [0.0, 30.0].map(|x| Some(Rect::new(x, 0.0, 30.0, 20.0)));
    let both = rig.draw(|frame| {
        (0..2).for_each(|half| show(frame, Camera { viewport: halves[half], ..cameras[half] }))
    });
    assert!((0..2).all(|half| both.view(30 * half, 0, 30, 20).to_image() == alone[half as usize]));

    let right = Camera { viewport: halves[1], ..cameras[0] };
    assert_eq!(right.screen_to_world(rig.size, vec2(45.0, 10.0)), right.center);
    let outside = Camera { viewport: Some(Rect::new(500.0, 0.0, 9.0, 9.0)), ..right };
    assert_eq!(ink(&rig.draw(|frame| show(frame, outside))), 0.0);
}

#[test]
fn with_snapping_still_sprites_keep_their_distance_through_a_slow_pan() {
    let mut rig = Rig::new(80, 1);
    let mut distances = |snaps| {
        let distance = |step: u32| {
            let found = rig.draw(|frame| {
                frame.camera(Camera { snaps, zoom: 1.5, ..Camera::at(Vec2::X * step as f32 * 0.1) });
                frame.sprite(block(-10.3, -5.0, 2.0, 10.0, 0xff0000));
                frame.sprite(block(12.7, -5.0, 2.0, 10.0, 0x00ff00));
            });
            let [red, green] =
                [RED, GREEN].map(|color| found.pixels().position(|pixel| *pixel == color).unwrap());
            green - red
        };
        (0..30).map(distance).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((distances(true), distances(false)), (1, 2));
}

#[test]
fn stats_count_the_bytes_that_a_frame_uploads() {
    let mut rig = Rig::new(4, 4);
    rig.renderer.path = snowdrift::DrawPath::Quads;
    let mut uploaded = |sprites: usize, picture: Option<UVec2>| {
        picture.inspect(|size| _ = rig.renderer.atlas.add(&pattern(size.x, size.y, 0)).unwrap());
        rig.draw(|frame| (0..sprites).for_each(|_| frame.sprite(block(0.0, 0.0, 1.0, 1.0, 0))));
        rig.stats.uploaded_bytes
    };
    uploaded(0, None);
    let empty = uploaded(0, None);
    assert_eq!([uploaded(1000, None), uploaded(0, Some(uvec2(10, 20)))], [empty + 32_000, empty + 800]);
}

#[test]
fn a_sorted_layer_leaves_out_only_what_cannot_show() {
    let mut rig = Rig::new(40, 30);
    rig.renderer.path = snowdrift::DrawPath::Quads;
    let mut random = fastrand::Rng::with_seed(8);
    let sprites = Vec::from_iter((0..3000).map(|index| {
        let sprite = block(0.0, 0.0, 30.0 * random.f32(), 9.0, random.u32(..)).flip_x(random.bool());
        sprite.at(vec2(random.f32(), random.f32()) * 400.0).rotation(random.f32() * 7.0).depth(index as f32)
    }));
    let camera = Camera { zoom: 0.7, rotation: 0.5, ..Camera::at(vec2(200.0, 200.0)) };
    let all = rig.draw(|frame| {
        frame.camera(camera);
        frame.sprites(sprites.clone());
    });
    let culled = rig.draw(|frame| {
        frame.camera(camera);
        frame.sorted(|layer| sprites.iter().for_each(|&sprite| layer.sprite(sprite)));
    });
    assert!(culled == all && rig.stats.sprites < 400);
}
