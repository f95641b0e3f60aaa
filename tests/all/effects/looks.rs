//! How particles are drawn, on both paths.

use super::*;

#[test]
fn curves_spin_flipbooks_and_stretch_shape_a_particle() {
    let rig = &mut Rig::new(60, 60);
    let color =
        Curve(vec![(0.0, Color::hex(0xff0000)), (0.25, Color::hex(0xff0000)), (0.75, Color::hex(0x0000ff))]);
    let changing = Emitter {
        life: Between::exactly(2.0),
        size: Between::exactly(10.0),
        size_over_life: Curve::even([1.0, 3.0]),
        color,
        ..aimed(0.0, 0.0)
    };
    let id = start(
        rig,
        [Emitter { opacity: Curve::even([1.0, 0.0]), spin: Between::exactly(45.0), ..changing }],
        vec2(30.0, 30.0),
    );
    run(rig, 61);
    let found = show(rig, id);
    // A diamond, 20 pixels along each edge.
    assert!(
        found[(30, 30)]
            .0
            .into_iter()
            .zip([64, 0, 64, 255])
            .all(|(found, expected)| found.abs_diff(expected) <= 1)
    );
    assert!(lit(rig, id).len().abs_diff(400) < 30 && found[(42, 30)] != BLACK && found[(39, 39)] == BLACK);

    let strip = RgbaImage::from_fn(2, 2, |x, y| [RED, GREEN, BLUE, WHITE][(2 * y + x) as usize]);
    let mut effect = Effect::from(Emitter {
        picture: "strip".into(),
        frames: uvec2(2, 2),
        life: Between::exactly(1.0),
        ..aimed(0.0, 0.0)
    });
    effect.pictures.insert("strip".into(), rig.renderer.atlas.add(&strip).unwrap());
    let id = rig.renderer.particles.add_effect(&effect, vec2(30.0, 30.0)).unwrap();
    let shown = [8, 15, 15, 15, 15].map(|steps| {
        run(rig, steps);
        show(rig, id)[(30, 30)]
    });
    assert_eq!(shown, [RED, GREEN, BLUE, WHITE, BLACK]);

    let id = start(rig, [Emitter { stretch: 0.1, ..aimed(180.0, 90.0) }], vec2(30.0, 10.0));
    run(rig, 11);
    assert_eq!(lit(rig, id).len(), 40);
    assert_at(rig, id, vec2(30.0, 31.0));
}

#[test]
fn presets_repeat_for_a_seed_at_any_frame_rate_and_look_the_same_on_both_paths() {
    for (name, _) in Effect::PRESETS {
        let picture = |seed, steps_a_frame, path| {
            let rig = &mut Rig::new(160, 160);
            rig.renderer.path = path;
            let id = rig
                .renderer
                .particles
                .add_effect(&Effect::preset(name).unwrap(), Pose { scale: 0.5, ..vec2(80.0, 150.0).into() })
                .unwrap();
            cover(rig, id, Rect::new(0.0, 150.0, 160.0, 9.0));
            running(rig, id).seed = seed;
            for _ in 0..24 / steps_a_frame {
                run(rig, steps_a_frame);
                show(rig, id);
            }
            show(rig, id)
        };
        let first = picture(1, 24, DrawPath::Compute);
        assert!(
            ink(&first) > 20.0
                && first == picture(1, 2, DrawPath::Compute)
                && first != picture(2, 24, DrawPath::Compute),
            "{name}"
        );
        assert!(difference(&first, &picture(1, 24, DrawPath::Quads)).1 < 0.2, "{name}");
    }
}

#[test]
fn splatted_light_matches_quads_and_a_crowd_stays_in_its_pixels() {
    let rig = &mut Rig::new(150, 90);
    let light = Emitter { blend: Blend::Add, color: Curve::even([Color::hex(0xff4000)]), ..plain() };
    let spray = Emitter {
        burst: 3000,
        speed: Between(0.0, 6000.0),
        size: Between(1.0, 7.0),
        picture: "glow".into(),
        ..light.clone()
    };
    let ids = [
        start(rig, [spray], vec2(70.0, 40.0)),
        start(rig, [Emitter { burst: 200_000, ..light }], vec2(140.0, 80.0)),
    ];
    run(rig, 2);
    let [quads, splatted] = [DrawPath::Quads, DrawPath::Compute].map(|path| {
        rig.renderer.path = path;
        rig.draw(|frame| {
            frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 75.0, 90.0)).tint(Color::hex(0x203040)));
            ids.iter().for_each(|&id| frame.effect(id));
        })
    });
    let (largest, mean) = difference(&quads, &splatted);
    assert!(rig.stats.splatted_particles == 203_000 && is_alike(&quads, &splatted));
    assert!(largest <= 5 && mean < 0.15 || !places_corners_finely(), "{largest}, {mean}");
    assert_eq!(splatted[(140, 80)], Rgba([255, 255, 0, 255]));
}

#[test]
fn wide_light_is_splatted_in_several_dispatches_and_none_is_lost() {
    let rig = &mut Rig::new(40, 40);
    let light = Emitter {
        blend: Blend::Add,
        size: Between::exactly(32.0),
        color: Curve::even([Color::hex(0x010200)]),
        ..plain()
    };
    let few = Emitter { burst: 50, ..light.clone() };
    let id = start(
        rig,
        [few.clone(), Emitter { burst: 130_000, offset: vec2(900.0, 0.0), ..light }, few],
        vec2(20.0, 20.0),
    );
    run(rig, 1);
    let [quads, splatted] = [DrawPath::Quads, DrawPath::Compute].map(|path| {
        rig.renderer.path = path;
        show(rig, id)
    });
    assert!(rig.stats.splatted_particles == 130_100 && quads[(20, 20)][0] == 100 && quads == splatted);
}

#[test]
fn older_particles_stay_behind_and_a_walker_sorts_with_an_effect() {
    let rig = &mut Rig::new(8, 8);
    let color = Curve::even([0xff0000, 0x0000ff].map(Color::hex));
    let id =
        start(rig, [Emitter { rate: 60.0, life: Between::exactly(0.5), color, ..plain() }], vec2(4.0, 4.0));
    for _ in 0..100 {
        run(rig, 1);
        assert!(show(rig, id)[(4, 4)][0] > 240);
    }
    for (y, is_in_front) in [(3.0, false), (5.0, true)] {
        let found = rig.draw(|frame| {
            frame.sorted(|layer| {
                layer.sprite(Sprite::rect(Rect::new(0.0, 0.0, 8.0, 8.0)).tint(Color::hex(0x00ff00)).depth(y));
                layer.effect(id, 4.0);
            });
        });
        assert_eq!(found[(4, 4)] == GREEN, is_in_front);
    }
}

#[test]
fn streaks_that_the_wind_may_lengthen_are_not_splatted() {
    let splatted = |wind| {
        let rig = &mut Rig::new(32, 32);
        let id = start(
            rig,
            [Emitter { burst: 9000, blend: Blend::Add, stretch: 0.5, wind, ..plain() }],
            Vec2::ONE,
        );
        run(rig, 1);
        show(rig, id);
        rig.stats.splatted_particles
    };
    assert_eq!([0.0, 1.0].map(splatted), [9000, 0]);
}

#[test]
fn faint_light_adds_up_to_its_own_colour_on_both_paths() {
    let orange = Color::hex(0xff8040);
    let faint =
        |opacity| Emitter { color: Curve::even([orange]), opacity: Curve::even([opacity]), ..plain() };
    let tinted = Emitter { tints: vec![Color { a: 1, ..orange }], ..plain() };
    for (emitter, opacity) in [(faint(0.004), 0.004), (faint(0.0005), 0.0005), (tinted, 1.0 / 255.0)] {
        for path in [DrawPath::Compute, DrawPath::Quads] {
            let rig = &mut Rig::new(40, 40);
            rig.renderer.path = path;
            // So many that 0.15 of the colour falls on each pixel.
            let burst = (0.15 / opacity * 50.0 * 50.0 / 4.0) as u32;
            let extent = vec2(50.0, 50.0);
            let glow =
                Emitter { shape: Shape::Rectangle, extent, burst, blend: Blend::Add, ..emitter.clone() };
            let id = start(rig, [glow], vec2(20.0, 20.0));
            run(rig, 1);
            let picture = show(rig, id);
            for (channel, expected) in [38.25, 19.2, 9.6].into_iter().enumerate() {
                let mean = picture.pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / 1600.0;
                assert!(
                    (mean / expected - 1.0).abs() < 0.06,
                    "{opacity}, {path:?}: {mean} is not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_soft_picture_gives_as_much_light_faint_as_bright() {
    let [faint, bright] = [0.002, 0.2].map(|opacity| {
        let rig = &mut Rig::new(200, 200);
        let emitter = Emitter {
            shape: Shape::Rectangle,
            extent: vec2(180.0, 180.0),
            burst: (200.0 / opacity) as u32,
            picture: "glow".into(),
            size: Between::exactly(8.0),
            opacity: Curve::even([opacity]),
            blend: Blend::Add,
            ..plain()
        };
        let id = start(rig, [emitter], vec2(100.0, 100.0));
        run(rig, 1);
        ink(&show(rig, id))
    });
    assert!((faint / bright - 1.0).abs() < 0.1, "{faint}, {bright}");
}

#[test]
fn a_picture_shape_with_no_mask_is_told_that_it_needs_one() {
    assert_refused(Effect::from(Emitter { shape: Shape::Picture, ..plain() }).check(), "needs a `mask`");
}
