//! Pictures that are drawn on, and then drawn.

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{GenericImageView, RgbaImage};
use snowdrift::{Camera, Color, Frame, Picture, Rect, Snow, SnowArea, Sprite, Target, Terrain, Text, wgpu};

use crate::bad_input::assert_refused;
use crate::rig::*;

#[test]
fn a_painted_scene_looks_like_the_scene_on_any_target() {
    let fancy = Target {
        format: wgpu::TextureFormat::Rgba8UnormSrgb,
        depth_format: Some(wgpu::TextureFormat::Depth32Float),
        samples: 4,
    };
    let [direct, plain, fancy] =
        [None, Some(wgpu::TextureFormat::Rgba8Unorm.into()), Some(fancy)].map(|target| {
            let mut rig = target.map_or_else(|| Rig::new(90, 60), |target| Rig::with(128, 70, target, false));
            // Only the direct one could compose its text, and would round differently.
            rig.renderer.costs.avoid(snowdrift::FastPath::TiledSprites);
            rig.renderer.path = snowdrift::DrawPath::Compute;
            let canvas = rig.renderer.atlas.add(&RgbaImage::new(90, 60)).unwrap();
            let particles = &mut rig.renderer.particles;
            let cover = particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 45.0, 30.0))).unwrap();
            particles.cover(cover).unwrap().add_obstacle(Rect::new(0.0, 28.0, 45.0, 2.0)).unwrap();
            let snow = particles
                .add_snow(Snow { count: 60, area: SnowArea::Onto(cover), ..Snow::default() })
                .unwrap();
            (0..120).for_each(|_| particles.step(1.0 / 60.0).unwrap());
            let scene = |frame: &mut Frame| {
                frame.camera(Camera::screen(frame.size(), 2.0));
                frame.text(Text::new("Snow").color(Color::hex(0x55a09e).with_alpha(0.6)));
                frame.cover(cover);
                frame.particles(snow);
            };
            let found = rig.draw(|frame| match target {
                None => scene(frame),
                Some(_) => {
                    frame.paint(canvas, Some(Color::BLACK), scene);
                    frame.sprite(Sprite::new(canvas));
                }
            });
            assert_eq!(rig.stats.splatted_flakes, 60);
            found.view(0, 0, 90, 60).to_image()
        });
    assert!(ink(&direct) > 200.0 && direct == plain && difference(&direct, &fancy).0 <= 1);
}

#[test]
fn paint_stays_builds_up_and_keeps_to_its_part() {
    let mut rig = Rig::new(8, 2);
    let canvas = rig.renderer.atlas.add(&RgbaImage::from_pixel(8, 2, BLUE)).unwrap();
    let middle = canvas.part(uvec2(2, 0), uvec2(4, 2)).unwrap();
    let column = |x, rgb| Sprite::rect(Rect::new(x, -9.0, 1.0, 99.0)).tint(Color::hex(rgb));
    rig.draw(|frame| {
        frame.paint(middle, None, |frame| {
            frame.sprites([column(0.0, 0xff0000), column(-1.0, 0), column(4.0, 0)])
        })
    });
    rig.draw(|frame| frame.paint(middle, None, |frame| frame.sprite(column(3.0, 0x00ff00))));
    // Growing the atlas keeps what was painted.
    rig.renderer.atlas.add(&RgbaImage::new(2000, 2000)).unwrap();
    let found = rig.draw(|frame| frame.sprite(Sprite::new(canvas)));
    assert_eq!(
        Vec::from_iter((0..8).map(|x| found[(x, 1)])),
        [BLUE, BLUE, RED, BLUE, BLUE, GREEN, BLUE, BLUE]
    );
}

#[test]
fn paintings_nest_can_show_themselves_and_leave_the_frame_as_it_was() {
    let mut rig = Rig::new(8, 2);
    let [inner, outer] = [2, 4].map(|width| rig.renderer.atlas.add(&RgbaImage::new(width, 1)).unwrap());
    let found = rig.draw(|frame| {
        frame.camera(Camera::screen(frame.size(), 2.0));
        frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 4.0, 1.0)).tint(Color::hex(0x0000ff)));
        frame.paint(outer, Some(Color::TRANSPARENT), |frame| {
            assert_eq!(frame.size(), uvec2(4, 1));
            frame.paint(inner, Some(Color::hex(0xff0000)), |frame| frame.sprite(Sprite::new(Picture::WHITE)));
            frame.sprite(Sprite::new(inner));
        });
        frame.paint(outer, None, |frame| frame.sprite(Sprite::new(outer).at(vec2(3.0, 0.0))));
        frame.sprite(Sprite::new(outer).at(Vec2::ZERO));
    });
    assert_eq!([0, 2, 4, 6].map(|x| found[(x, 1)]), [WHITE, RED, BLUE, WHITE]);

    assert_refused(rig.draw_bytes(|frame| frame.paint(Picture::WHITE, None, |_| {})), "built-in picture");
    rig.renderer.atlas.remove(inner).unwrap();
    assert_refused(rig.draw_bytes(|frame| frame.paint(inner, None, |_| {})), "picture was removed");
}
