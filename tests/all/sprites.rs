//! Sprites, text and cameras, checked pixel by pixel.

use std::f32::consts::{FRAC_PI_2, PI};

use proptest::prelude::*;
use snowdrift::glam::{UVec2, Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage, imageops};
use snowdrift::{Camera, Clip, Color, Filter, Grid, Rect, Scaling, Sprite, Text};

use crate::rig::*;

fn on_black(size: UVec2, picture: &RgbaImage, x: i64, y: i64) -> RgbaImage {
    let mut canvas = RgbaImage::from_pixel(size.x, size.y, BLACK);
    imageops::replace(&mut canvas, picture, x, y);
    canvas
}

#[test]
fn position_origin_scale_rotation_and_flip_move_the_right_pixels() {
    let mut rig = Rig::new(64, 64);
    let art = pattern(8, 6, 99);
    let sprite = Sprite::new(rig.renderer.atlas.add(&art).unwrap()).at(vec2(30.0, 30.0));
    let pivoted = sprite.origin(vec2(2.0, 1.0));
    let enlarged = RgbaImage::from_fn(24, 12, |x, y| art[(x / 3, y / 2)]);
    let cases = [
        (sprite, art.clone(), 30, 30),
        (pivoted, art.clone(), 28, 29),
        (sprite.centered(), art.clone(), 26, 27),
        (pivoted.scale(vec2(3.0, 2.0)), enlarged.clone(), 24, 28),
        (sprite.size(vec2(24.0, 12.0)), enlarged, 30, 30),
        (pivoted.flip_x(true), imageops::flip_horizontal(&art), 28, 29),
        (pivoted.flip_y(true), imageops::flip_vertical(&art), 28, 29),
        (pivoted.scale(vec2(-1.0, 1.0)), imageops::flip_horizontal(&art), 24, 29),
        (pivoted.rotation(FRAC_PI_2), imageops::rotate90(&art), 25, 28),
        (pivoted.rotation(-FRAC_PI_2), imageops::rotate270(&art), 29, 24),
        (pivoted.rotation(5.0 * PI).flip_x(true), imageops::flip_vertical(&art), 24, 25),
    ];
    for (index, (sprite, expected, x, y)) in cases.into_iter().enumerate() {
        assert!(
            rig.draw(|frame| frame.sprite(sprite)) == on_black(rig.size, &expected, x, y),
            "case {index}"
        );
    }
}

#[test]
fn tint_and_translucency_blend_as_an_editor_does() {
    let mut rig = Rig::new(2, 1);
    let half_red = rig.renderer.atlas.add(&RgbaImage::from_pixel(1, 1, Rgba([255, 0, 0, 128]))).unwrap();
    let found = rig.draw(|frame| {
        frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 2.0, 1.0)).tint(Color::hex(0x0000c8)));
        frame.sprite(Sprite::new(half_red));
        frame.sprite(Sprite::new(half_red).at(Vec2::X).tint(Color::rgba(128, 255, 255, 128)));
    });
    let expected = RgbaImage::from_raw(2, 1, vec![128, 0, 100, 255, 32, 0, 150, 255]).unwrap();
    assert!(difference(&found, &expected).0 <= 1, "{found:?}");
}

#[test]
fn call_order_is_draw_order_within_one_draw_call() {
    let mut rig = Rig::new(501, 1);
    // Each fills a layer of the atlas.
    let pictures =
        [RED, GREEN].map(|color| rig.renderer.atlas.add(&RgbaImage::from_pixel(1000, 1000, color)).unwrap());
    let found = rig.draw(|frame| {
        for x in 0..500 {
            frame.sprite(Sprite::new(pictures[x % 2]).at(vec2(x as f32, 0.0)).size(vec2(2.0, 1.0)));
        }
        frame.text(Text::new("off screen").at(vec2(0.0, 50.0)));
    });
    assert!((0..500).all(|x| found[(x, 0)] == [RED, GREEN][x as usize % 2]));
    assert_eq!((rig.stats.draw_calls, rig.stats.sprites), (1, 509));
}

#[test]
fn tiles_neither_bleed_nor_gape_under_any_pan_zoom_or_distance() {
    let mut rig = Rig::new(48, 48);
    let sheet = RgbaImage::from_fn(48, 48, |x, y| if x / 16 == 1 && y / 16 == 1 { GREEN } else { MAGENTA });
    let tile = rig.renderer.atlas.add_sheet(&sheet, Grid::new(16, 16)).unwrap().frame(1, 1).unwrap();
    let rig = std::cell::RefCell::new(rig);
    proptest!(crate::testing::seeded(150), |(x in 0f32..16.0, y in 0f32..16.0, zoom in 0.4f32..5.0, turn in 0u8..3, far: bool, filter in 0usize..3)| {
        let corner = Vec2::splat(if far { 320_000.0 } else { 0.0 });
        let found = rig.borrow_mut().draw(|frame| {
            frame.camera(Camera { zoom, rotation: f32::from(turn) * 0.4, ..Camera::at(corner + 112.0 + vec2(x, y)) });
            for index in 0..256 {
                let filter = [Filter::Nearest, Filter::Linear, Filter::Sharp][filter];
                frame.sprite(Sprite::new(tile).filter(filter).at(corner + 16.0 * uvec2(index % 16, index / 16).as_vec2()));
            }
        });
        prop_assert!(found.pixels().all(|pixel| *pixel == GREEN));
    });
}

#[test]
fn a_far_away_scene_gives_the_same_picture() {
    let mut rig = Rig::new(64, 64);
    let picture = rig.renderer.atlas.add(&pattern(16, 16, 0)).unwrap();
    let [near, far] = [0.0, 320_000.0].map(|offset| {
        rig.draw(|frame| {
            frame.camera(Camera { zoom: 2.7, ..Camera::at(vec2(8.25, 7.5) + offset) });
            frame.sprite(Sprite::new(picture).at(Vec2::splat(offset)));
        })
    });
    assert!(ink(&near) > 0.0 && near == far);
}

#[test]
fn a_checkerboard_stays_crisp_on_odd_targets_and_half_pixels() {
    let board = RgbaImage::from_fn(30, 30, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLUE });
    let mut rig = Rig::new(41, 37);
    let picture = rig.renderer.atlas.add(&board).unwrap();
    assert!(rig.draw(|frame| frame.sprite(Sprite::new(picture))) == on_black(rig.size, &board, 0, 0));
    let shifted = rig.draw(|frame| frame.sprite(Sprite::new(picture).at(vec2(3.5, 3.5))));
    assert!(shifted == on_black(rig.size, &board, 3, 3));
}

#[test]
fn a_letterbox_scales_by_whole_numbers_and_clips_to_its_bars() {
    let mut rig = Rig::new(75, 50);
    let found = rig.draw(|frame| {
        frame.camera(Camera::letterbox(uvec2(20, 15)));
        frame.sprite(Sprite::rect(Rect::new(-99.0, -99.0, 300.0, 300.0)));
        frame.sprite(Sprite::rect(Rect::new(1.0, 1.0, 1.0, 1.0)).tint(Color::hex(0xff0000)));
        frame.camera(Camera::screen(frame.size(), 1.0));
        frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 1.0, 1.0)).tint(Color::hex(0x0000ff)));
    });
    let mut expected = on_black(rig.size, &RgbaImage::from_pixel(60, 45, WHITE), 7, 2);
    imageops::replace(&mut expected, &RgbaImage::from_pixel(3, 3, RED), 10, 5);
    expected[(0, 0)] = BLUE;
    assert!(found == expected);
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn screen_and_world_convert_both_ways(
        target in (1u32..4000, 1u32..4000), pixel in (0f32..1.0, 0f32..1.0), zoom in 0.1f32..8.0, rotation in -7f32..7.0,
    ) {
        let target = UVec2::from(target);
        let pixel = Vec2::from(pixel) * target.as_vec2();
        let camera = Camera { zoom, rotation, scaling: Scaling::Fill(uvec2(320, 200)), ..Camera::at(vec2(120.0, -70.0)) };
        let point = camera.screen_to_world(target, pixel);
        prop_assert!(camera.world_to_screen(target, point).abs_diff_eq(pixel, 0.01));
        let speck = Rect { min: point, size: Vec2::ZERO };
        prop_assert!(camera.visible(target).grown(1.0).encloses(speck));
    }
}

#[test]
fn text_fills_the_size_it_measures() {
    let mut rig = Rig::new(200, 80);
    let text = Text::new("Héllo\r\nworld, 42 ☃").at(vec2(5.0, 7.0)).scale(2.0).color(Color::hex(0xff0000));
    let found = rig.draw(|frame| frame.text(text));
    let inked: Vec<_> = found.enumerate_pixels().filter(|(.., pixel)| **pixel != BLACK).collect();
    assert!(inked.iter().all(|&(_, y, pixel)| *pixel == RED && (7..7 + 48).contains(&y)));
    assert_eq!(inked.iter().map(|(x, ..)| *x).min(), Some(5));
    assert_eq!(inked.iter().map(|(x, ..)| x + 1).max(), Some(5 + text.size().x as u32));
    assert_eq!((text.size().y, rig.stats.sprites), (48.0, 14));
}

#[test]
fn a_clip_shows_each_frame_in_turn_and_loops() {
    let mut rig = Rig::new(1, 1);
    let strip = RgbaImage::from_fn(3, 1, |x, _| [RED, GREEN, BLUE][x as usize]);
    let clip =
        Clip::new(rig.renderer.atlas.add_sheet(&strip, Grid::new(1, 1)).unwrap().frames(), 0.25).unwrap();
    for (seconds, color) in
        [(0.0, RED), (0.24, RED), (0.25, GREEN), (0.6, BLUE), (0.75, RED), (7500.3, GREEN)]
    {
        assert_eq!(
            rig.draw(|frame| frame.sprite(Sprite::new(clip.frame_at(seconds))))[(0, 0)],
            color,
            "{seconds}"
        );
    }
}
