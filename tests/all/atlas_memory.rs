//! The atlas's memory follows its pixels, and moving pictures about changes nothing that is drawn.

use proptest::prelude::*;
use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{GenericImageView, RgbaImage};
use snowdrift::*;

use crate::rig::*;

#[track_caller]
fn assert_in_proportion(rig: &mut Rig, pictures: &[Picture]) {
    rig.draw(|_| {});
    let bytes: u64 = pictures.iter().map(|picture| 4 * u64::from(picture.size().element_product())).sum();
    assert!(rig.stats.gpu_bytes <= bytes * 5 / 2 + 16_000_000, "{} for {bytes}", rig.stats.gpu_bytes);
}

fn add(rig: &mut Rig, width: u32, height: u32) -> Picture {
    rig.renderer.atlas.add(&RgbaImage::new(width, height)).unwrap()
}

#[test]
fn a_long_thin_picture_costs_little_and_all_room_is_given_back() {
    let rig = &mut Rig::new(4, 4);
    let empty = rig.renderer.atlas.gpu_bytes();
    let strip = add(rig, 4200, 8);
    assert_in_proportion(rig, &[strip]);
    rig.renderer.atlas.remove(strip).unwrap();

    let mut pictures = Vec::from_iter((0..6).map(|_| add(rig, 1920, 1080)));
    assert_in_proportion(rig, &pictures);
    pictures.extend([add(rig, 4200, 8), add(rig, 24, 32)]);
    assert_in_proportion(rig, &pictures);
    rig.draw(|frame| {
        frame.sprites(pictures.iter().copied().map(Sprite::new));
        frame.text(Text::new("and text"));
    });
    assert_eq!(rig.stats.draw_calls, 1);

    while let Some(picture) = pictures.pop() {
        rig.renderer.atlas.remove(picture).unwrap();
        assert_in_proportion(rig, &pictures);
    }
    assert!(rig.renderer.atlas.gpu_bytes() <= 3 * empty);
}

#[test]
fn pictures_that_come_one_a_frame_are_seldom_repacked() {
    let rig = &mut Rig::new(4, 4);
    let mut sizes = Vec::from_iter((0..200).map(|_| {
        add(rig, 200, 150);
        rig.draw(|_| {});
        rig.renderer.atlas.gpu_bytes()
    }));
    sizes.dedup();
    assert!(sizes.len() < 12, "{sizes:?}");
}

/// Uses `picture`, which is 16×16, in every way that the GPU reads the atlas.
fn every_use(rig: &mut Rig, picture: Picture, other: Picture) -> impl Fn(&mut Rig) -> RgbaImage + use<> {
    let sprite = move |index: u32| Sprite::new([picture, other][index as usize % 2]);
    let batch = rig
        .renderer
        .batches
        .add((0..4).map(|index| sprite(index).at(vec2(16.0 * index as f32, 16.0))))
        .unwrap();
    let emitter = Emitter {
        burst: 30,
        shape: Shape::Picture,
        mask: "mask".into(),
        picture: "art".into(),
        opacity: Curve::even([1.0]),
        ..Emitter::default()
    };
    let pictures = [("art".into(), other), ("mask".into(), picture)].into();
    let emitters = vec![emitter.clone(), Emitter { picture: "glow".into(), ..emitter }];
    let effect = Effect { emitters, pictures };
    let old = rig.renderer.particles.add_effect(&effect, vec2(10.0, 42.0)).unwrap();
    rig.renderer.particles.step(0.01).unwrap();
    move |rig| {
        let particles = &mut rig.renderer.particles;
        let new = particles.add_effect(&effect, vec2(30.0, 42.0)).unwrap();
        let cover = particles.add_cover(Terrain::side(Rect::new(0.0, 0.0, 64.0, 64.0))).unwrap();
        for index in 0..2 {
            particles
                .cover(cover)
                .unwrap()
                .add_obstacle(sprite(index).at(vec2(24.0 + 18.0 * index as f32, 46.0)))
                .unwrap();
        }
        let drops = Emitter {
            burst: 200,
            shape: Shape::Line,
            extent: vec2(40.0, 0.0),
            speed: Between::exactly(3000.0),
            direction: Between::exactly(90.0),
            collision: Collision::Settle,
            opacity: Curve::even([1.0]),
            ..Emitter::default()
        };
        let drops = particles.add_effect(&drops.into(), vec2(42.0, 40.0)).unwrap();
        for id in [new, drops] {
            let running = particles.effect(id).unwrap();
            (running.seed, running.cover) = (7, Some(cover));
        }
        (0..2).for_each(|_| particles.step(0.01).unwrap());
        let picture = rig.draw(|frame| {
            frame.sprites((0..4).map(|index| sprite(index).at(vec2(16.0 * index as f32, 0.0))));
            frame.batch(batch);
            [old, new, drops].into_iter().for_each(|id| frame.effect(id));
        });
        [new, drops].into_iter().for_each(|id| rig.renderer.particles.remove_effect(id));
        picture
    }
}

fn holed(blue: u8) -> RgbaImage {
    let mut art = pattern(16, 16, blue);
    art.enumerate_pixels_mut()
        .filter(|(x, y, _)| (x + u32::from(blue)) % 16 > *y)
        .for_each(|(.., pixel)| pixel[3] = 0);
    art
}

#[test]
fn every_use_of_a_picture_is_the_same_after_a_repack_and_from_a_texture_of_its_own() {
    let rig = &mut Rig::new(64, 64);
    let filler = add(rig, 500, 700);
    let [one, other] = [0, 200].map(|blue| rig.renderer.atlas.add(&holed(blue)).unwrap());
    let draw = every_use(rig, one, other);
    let expected = draw(rig);
    let calls = rig.stats.draw_calls;

    rig.renderer.atlas.remove(filler).unwrap();
    let large = add(rig, 3000, 2000);
    assert!(draw(rig) == expected && rig.stats.draw_calls == calls);
    rig.renderer.atlas.remove(large).unwrap();
    assert!(draw(rig) == expected);

    // No texture of a fair size holds both.
    let rig = &mut Rig::new(64, 64);
    let [one, other] = [(8000, 16, 0), (16, 8000, 200)].map(|(width, height, blue)| {
        let part = add(rig, width, height).part(uvec2(width, height) - 16, uvec2(16, 16)).unwrap();
        rig.renderer.atlas.replace(part, &holed(blue)).map(|()| part).unwrap()
    });
    assert!(every_use(rig, one, other)(rig) == expected && rig.stats.draw_calls > calls);
    assert_in_proportion(rig, &[]);
}

#[test]
fn what_was_painted_or_replaced_moves_with_its_picture() {
    let rig = &mut Rig::new(2, 1);
    let canvas = add(rig, 2, 1);
    rig.draw(|frame| frame.paint(canvas, Some(Color::hex(0xff0000)), |_| {}));
    add(rig, 2000, 1200);
    // A frame that is refused repacks the atlas, and records nothing.
    assert!(rig.draw_bytes(|frame| frame.paint(Picture::WHITE, None, |_| {})).is_err());
    add(rig, 1200, 3000);
    let right = canvas.part(uvec2(1, 0), uvec2(1, 1)).unwrap();
    rig.renderer.atlas.replace(right, &RgbaImage::from_pixel(1, 1, BLUE)).unwrap();
    let found = rig.draw(|frame| frame.sprite(Sprite::new(canvas)));
    assert_eq!([found[(0, 0)], found[(1, 0)]], [RED, BLUE]);
}

#[test]
fn painting_keeps_no_more_spare_room_than_it_needs() {
    let rig = &mut Rig::new(2, 1);
    let strips = [add(rig, 6000, 8), add(rig, 8, 6000)];
    rig.draw(|frame| strips.iter().for_each(|&strip| frame.paint(strip, Some(Color::WHITE), |_| {})));
    assert_in_proportion(rig, &strips);
    assert_eq!(ink(&rig.draw(|frame| frame.sprite(Sprite::new(strips[1]).at(-Vec2::X * 7.0)))), 1.0);
}

proptest! {
    #![proptest_config(crate::testing::seeded(4))]

    #[test]
    fn any_adding_and_removing_keeps_every_picture_and_the_bound(
        changes in prop::collection::vec((0f32..12.5, 0f32..12.5, 0usize..60, any::<bool>()), 30),
    ) {
        let rig = &mut Rig::new(8, 8);
        let mut kept = Vec::<(Picture, RgbaImage)>::new();
        for (number, (x, y, removed, is_drawn)) in changes.into_iter().enumerate() {
            let width = 7 + x.exp2() as u32;
            let art = pattern(width, 7 + (y.exp2() as u32).min(3_000_000 / width), number as u8);
            let corner = art.view(width - 8, art.height() - 8, 8, 8).to_image();
            kept.push((rig.renderer.atlas.add(&art).unwrap(), corner));
            for _ in 0..2 {
                if removed < kept.len() * 2 && !kept.is_empty() {
                    rig.renderer.atlas.remove(kept.swap_remove(removed % kept.len()).0).unwrap();
                }
            }
            if is_drawn {
                for (picture, corner) in &kept {
                    let sprite = Sprite::new(*picture).at(8.0 - picture.size().as_vec2());
                    prop_assert!(rig.draw(|frame| frame.sprite(sprite)) == *corner);
                }
                assert_in_proportion(rig, &Vec::from_iter(kept.iter().map(|(picture, _)| *picture)));
            }
        }
    }
}
