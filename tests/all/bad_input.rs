//! Wrong values get an error that names them, and leave the renderer working.

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::RgbaImage;
use snowdrift::{Between, Camera, Clip, Force, Grid, MAX_FORCES, Rect, Result, Snow, SnowArea, Sprite, Wind};

use crate::rig::*;

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, words: &str) {
    let message = result.err().expect("it was accepted").to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn wrong_snow_and_wind() {
    let mut rig = Rig::new(8, 8);
    let particles = &mut rig.renderer.particles;
    let good = Snow::default();
    let id = particles.add_snow(good).unwrap();
    let cases = [
        (Snow { count: u32::MAX, ..good }, "count is 4294967295; it must be from 0 to 1000000000"),
        (Snow { size: Between(1.0, f32::NAN), ..good }, "size is NaN"),
        (Snow { size: Between(4.1, 2.0), ..good }, "size is 2; it must be from 4.1"),
        (Snow { speed: Between::exactly(f32::INFINITY), ..good }, "speed is inf"),
        (Snow { opacity: Between(0.0, 255.0), ..good }, "opacity is 255"),
        (Snow { area: SnowArea::World(Rect::new(0.0, 0.0, 0.0, 9.0)), ..good }, "area is 0"),
        (
            Snow {
                area: SnowArea::World(Rect::new(0.0, 0.0, 9.0, 9.0)),
                source: Some(Rect::new(0.0, -2.0, 9.0, 1.0)),
                ..good
            },
            "y of the snow's source is -2",
        ),
        (Snow { source: Some(Rect::new(f32::NAN, 0.0, 1.0, 1.0)), ..good }, "source is NaN"),
    ];
    for (snow, words) in cases {
        assert_refused(particles.add_snow(snow), words);
        assert_refused(particles.set_snow(id, snow), words);
    }
    assert_eq!(particles.snow(id).unwrap(), good);

    assert_refused(particles.set_wind(Wind::breeze(f32::NAN)), "wind's speed is NaN");
    assert_refused(particles.step(-1.0), "length in seconds is -1");
    assert_refused(particles.apply_force(Force::default()), "radius is 0");
    let force = Force { radius: 1.0, ..Force::default() };
    (0..MAX_FORCES).for_each(|_| particles.apply_force(force).unwrap());
    assert_refused(particles.apply_force(force), "number of forces");

    particles.remove_snow(id);
    assert_refused(particles.snow(id), "snow was removed");
    assert_refused(rig.draw_bytes(|frame| frame.particles(id)), "snow was removed");
}

#[test]
fn wrong_pictures_and_clips() {
    let mut rig = Rig::new(8, 8);
    let atlas = &mut rig.renderer.atlas;
    let art = pattern(8, 8, 0);
    assert_refused(atlas.add(&RgbaImage::new(0, 5)), "picture is 0x5 pixels");
    assert_refused(atlas.add(&RgbaImage::new(70_000, 1)), "picture is 70000x1 pixels");
    assert_refused(atlas.add_sheet(&RgbaImage::new(0, 0), Grid::new(1, 1)), "picture is 0x0 pixels");
    assert_refused(atlas.add_sheet(&art, Grid::new(0, 4)), "frame width is 0");
    assert_refused(atlas.add_sheet(&art, Grid::new(4, 9)), "frame height is 9; it must be from 1 to 8");
    assert_refused(atlas.add_sheet(&art, Grid { margin: 8, ..Grid::new(1, 1) }), "margin is 8");
    assert_refused(atlas.add_sheet(&art, Grid { spacing: u32::MAX, ..Grid::new(1, 1) }), "spacing");
    let sheet = atlas.add_sheet(&art, Grid::new(4, 4)).unwrap();
    assert_refused(sheet.frame(2, 0), "column is 2; it must be from 0 to 1");
    assert_refused(sheet.frame(0, 0).unwrap().part(uvec2(3, 0), uvec2(2, 1)), "width is 2");
    assert_refused(Clip::new([], 0.1), "at least one frame");
    assert_refused(Clip::new(sheet.frames(), 0.0), "duration is 0");
}

#[test]
fn a_refused_frame_leaves_the_next_one_right() {
    let mut rig = Rig::new(4, 4);
    let white = Sprite::rect(Rect::new(0.0, 0.0, 4.0, 4.0));
    assert_refused(rig.draw_bytes(|frame| frame.camera(Camera::at(Vec2::NAN))), "center is NaN");
    assert_refused(
        rig.draw_bytes(|frame| frame.camera(Camera { zoom: 0.0, ..Camera::at(Vec2::ZERO) })),
        "zoom is 0",
    );
    assert_refused(rig.draw_bytes(|frame| frame.begin(uvec2(70_000, 4), 1.0)), "frame is 70000x4 pixels");
    assert_refused(rig.draw_bytes(|frame| frame.begin(uvec2(4, 4), f32::NAN)), "progress is NaN");
    assert_eq!(ink(&rig.draw(|frame| frame.sprite(white))), 16.0);

    let nowhere = [white.at(Vec2::NAN), white.scale(Vec2::ZERO), white.at(vec2(1e30, 0.0))];
    assert_eq!(ink(&rig.draw(|frame| nowhere.into_iter().for_each(|sprite| frame.sprite(sprite)))), 0.0);
}
