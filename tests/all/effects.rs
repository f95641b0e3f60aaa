//! Effects: births, motion and collisions against their closed forms, read from pictures and counts.

use snowdrift::glam::{Vec2, uvec2, vec2};
use snowdrift::image::{Rgba, RgbaImage};
use snowdrift::*;

use crate::bad_input::assert_refused;
use crate::rig::*;

const STEP: f32 = 1.0 / 60.0;

/// White squares that do not fade.
fn plain() -> Emitter {
    Emitter {
        picture: "square".into(),
        size: Between::exactly(2.0),
        opacity: Curve::even([1.0]),
        life: Between::exactly(100.0),
        ..Emitter::default()
    }
}

fn aimed(speed: f32, degrees: f32) -> Emitter {
    Emitter { burst: 1, speed: Between::exactly(speed), direction: Between::exactly(degrees), ..plain() }
}

fn start(rig: &mut Rig, emitters: impl Into<Vec<Emitter>>, pose: impl Into<Pose>) -> EffectId {
    rig.renderer
        .particles
        .add_effect(&Effect { emitters: emitters.into(), ..Effect::default() }, pose)
        .unwrap()
}

fn run(rig: &mut Rig, steps: u32) {
    (0..steps).for_each(|_| rig.renderer.particles.step(STEP).unwrap());
}

fn running(rig: &mut Rig, id: EffectId) -> &mut RunningEffect {
    rig.renderer.particles.effect(id).unwrap()
}

fn counts(rig: &mut Rig, id: EffectId) -> Counts {
    running(rig, id).counts();
    rig.draw(|_| {});
    running(rig, id).counts()
}

fn show(rig: &mut Rig, id: EffectId) -> RgbaImage {
    rig.draw(|frame| frame.effect(id))
}

/// The centres of the pixels that have any red.
fn lit(rig: &mut Rig, id: EffectId) -> Vec<Vec2> {
    let picture = show(rig, id);
    picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[0] > 0)
        .map(|(x, y, _)| vec2(x as f32, y as f32) + 0.5)
        .collect()
}

#[track_caller]
fn assert_at(rig: &mut Rig, id: EffectId, expected: Vec2) {
    let lit = lit(rig, id);
    let middle = lit.iter().sum::<Vec2>() / lit.len() as f32;
    assert!((middle - expected).abs().max_element() <= 0.6, "{middle} is not {expected}");
}

/// A cover as large as the picture, with one obstacle.
fn cover(rig: &mut Rig, id: EffectId, obstacle: Rect) -> CoverId {
    let cover = rig
        .renderer
        .particles
        .add_cover(Terrain::side(Rect { min: Vec2::ZERO, size: rig.size.as_vec2() }))
        .unwrap();
    rig.renderer.particles.cover(cover).unwrap().add_obstacle(obstacle).unwrap();
    running(rig, id).cover = Some(cover);
    cover
}

#[test]
fn gravity_drag_and_wind_follow_their_closed_form_at_any_step_length() {
    let (origin, velocity, gravity, wind) =
        (vec2(30.0, 150.0), Vec2::from_angle(-1.0) * 160.0, vec2(10.0, 120.0), vec2(14.0, -6.0));
    for (drag, steps) in [(0.0, 90), (1.3, 90), (1.3, 3), (0.01, 500)] {
        let rig = &mut Rig::new(240, 200);
        rig.renderer.particles.set_wind(Wind { steady: 2.0 * wind, ..Wind::default() }).unwrap();
        let id =
            start(rig, [Emitter { gravity, drag, wind: 0.5, ..aimed(160.0, -1f32.to_degrees()) }], origin);
        // A burst is born at the end of a step.
        (0..=steps).for_each(|_| rig.renderer.particles.step(1.5 / steps as f32).unwrap());
        let coast = if drag == 0.0 { 1.5 } else { -(-drag * 1.5).exp_m1() / drag };
        let gain = if drag == 0.0 { 1.125 } else { (1.5 - coast) / drag };
        assert_at(rig, id, origin + velocity * coast + gravity * gain + wind * 1.5);
    }
}

#[test]
fn a_frame_between_steps_and_an_attractor_and_a_pose_place_a_particle() {
    let rig = &mut Rig::new(200, 200);
    let id = start(rig, [aimed(1200.0, 0.0)], vec2(20.0, 20.0));
    run(rig, 4);
    rig.progress = 0.25;
    assert_at(rig, id, vec2(65.0, 20.0));
    rig.progress = 1.0;

    // At this speed, the pull holds it on a circle of radius 50: a quarter turn takes π / 2 seconds.
    let id = start(
        rig,
        [Emitter { attractor: vec2(0.0, 50.0), pull: 50.0, ..aimed(50.0, 0.0) }],
        vec2(100.0, 50.0),
    );
    (0..=400).for_each(|_| rig.renderer.particles.step(std::f32::consts::FRAC_PI_2 / 400.0).unwrap());
    assert_at(rig, id, vec2(150.0, 100.0));

    for (local, expected) in [(false, vec2(50.0, 130.0)), (true, vec2(180.0, 20.0))] {
        let pose = Pose { position: vec2(50.0, 50.0), rotation: 90f32.to_radians(), scale: 2.0 };
        let id = start(rig, [Emitter { local, offset: vec2(10.0, 0.0), ..aimed(30.0, 0.0) }], pose);
        run(rig, 61);
        running(rig, id).move_to(Pose { position: vec2(100.0, 20.0), rotation: 0.0, ..pose }).unwrap();
        rig.renderer.particles.step(0.0).unwrap();
        assert_at(rig, id, expected);
    }
}

#[test]
fn each_shape_is_filled_and_nothing_outside_it() {
    let rig = &mut Rig::new(100, 100);
    let mask = rig
        .renderer
        .atlas
        .add(&RgbaImage::from_fn(8, 6, |x, y| Rgba([0, 0, 0, if x < 4 && y < 3 { 200 } else { 100 }])))
        .unwrap();
    type Inside = fn(Vec2) -> bool;
    let shapes: [(Shape, Inside, f32); 6] = [
        (Shape::Point, |at| at.length() < 0.03, 4.0),
        (Shape::Line, |at| (at.x - at.y).abs() < 0.05, 240.0),
        (Shape::Rectangle, |at| at.abs().max_element() < 0.52, 4800.0),
        (Shape::Circle, |at| at.length() < 0.53, 3770.0),
        (Shape::Ring, |at| (at.length() - 0.5).abs() < 0.03, 480.0),
        (Shape::Picture, |at| at.max_element() < 0.02, 1200.0),
    ];
    for (shape, is_inside, area) in shapes {
        let mut effect = Effect::from(Emitter {
            shape,
            extent: vec2(80.0, 60.0),
            mask: "mask".into(),
            burst: 20_000,
            ..plain()
        });
        effect.pictures.insert("mask".into(), mask);
        let id = rig.renderer.particles.add_effect(&effect, vec2(50.0, 50.0)).unwrap();
        run(rig, 1);
        let lit = lit(rig, id);
        assert!(lit.iter().all(|&pixel| is_inside((pixel - 50.0) / vec2(80.0, 60.0))), "{shape:?}");
        assert!((0.95..1.3).contains(&(lit.len() as f32 / area)), "{shape:?}: {}", lit.len());
    }
}

#[test]
fn any_number_of_emitters_emit_at_the_stated_rate_in_two_dispatches_and_one_draw() {
    for number in [65, 100, 1000] {
        let rig = &mut Rig::with(128, 128, wgpu::TextureFormat::Rgba8Unorm.into(), true);
        let rate_of = |index: u32| [0.5, 7.0, 130.0][index as usize % 3];
        let place = |index: u32| (uvec2(index % 32, index / 32) * 4 + 2).as_vec2();
        let ids = Vec::from_iter((0..number).map(|index| {
            start(
                rig,
                [Emitter { rate: rate_of(index), life: Between::exactly(2.01), ..plain() }],
                place(index),
            )
        }));
        run(rig, 239);
        rig.draw(|_| {});
        run(rig, 1);
        ids.iter().for_each(|&id| _ = running(rig, id).counts());
        let found = rig.draw(|frame| ids.iter().rev().for_each(|&id| frame.effect(id)));
        assert_eq!(
            (ink(&found), rig.stats.effect_dispatches, rig.stats.draw_calls),
            (4.0 * number as f32, 2, 1)
        );
        for (index, &id) in (0..).zip(&ids) {
            let Counts { alive, born, dropped, .. } = running(rig, id).counts();
            let rate = rate_of(index);
            assert_eq!(
                (born as f32, alive as f32, dropped),
                (4.0 * rate, (2.01 * rate).ceil(), 0),
                "{index}"
            );
        }
    }
}

#[test]
fn prewarming_stopping_bursts_and_capacity_give_the_expected_counts() {
    let rig = &mut Rig::new(8, 8);
    let id =
        start(rig, [Emitter { rate: 1000.0, prewarm: 5.0, life: Between(1.0, 2.0), ..plain() }], Vec2::ZERO);
    assert!(counts(rig, id).alive.abs_diff(1500) < 50);
    running(rig, id).stop();
    run(rig, 90);
    assert!(counts(rig, id).alive.abs_diff(125) < 35 && !running(rig, id).is_finished());
    run(rig, 40);
    assert!(counts(rig, id).alive == 0 && running(rig, id).is_finished());

    running(rig, id).burst(70_000);
    run(rig, 1);
    assert_eq!(counts(rig, id).alive, 70_000);
    running(rig, id).clear();
    assert_eq!(counts(rig, id).alive, 0);

    let id = start(rig, [Emitter { rate: 600.0, capacity: 250, ..plain() }], Vec2::ZERO);
    run(rig, 60);
    let Counts { alive, born, dropped, .. } = counts(rig, id);
    assert_eq!((alive, born, dropped), (250, 250, 350));
}

#[test]
fn a_full_pool_drops_what_has_no_room() {
    let rig = &mut Rig::with(8, 8, wgpu::TextureFormat::Rgba8Unorm.into(), true);
    let family = [
        Emitter { name: "a".into(), burst: 5000, ..plain() },
        Emitter { parent: "a".into(), count: 1000, ..plain() },
    ];
    let id = start(rig, family, Vec2::ZERO);
    run(rig, 1);
    let Counts { alive, born, dropped, .. } = counts(rig, id);
    assert!((3500..4195).contains(&alive) && born == u64::from(alive) && born + dropped == 5000, "{alive}");
}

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
fn fast_particles_never_pass_a_thin_roof_however_they_collide() {
    for collision in [Collision::Die, Collision::Bounce, Collision::Settle, Collision::Pile] {
        let rig = &mut Rig::new(120, 100);
        let hail = Emitter {
            shape: Shape::Line,
            extent: vec2(60.0, 0.0),
            burst: 3000,
            speed: Between(100.0, 9000.0),
            direction: Between(88.0, 92.0),
            ..plain()
        };
        let id = start(
            rig,
            [Emitter { collision, gravity: vec2(0.0, 500.0), bounce: 0.01, friction: 1.0, ..hail }],
            vec2(60.0, -200.0),
        );
        let cover = cover(rig, id, Rect::new(0.0, 70.0, 120.0, 1.0));
        for _ in 0..20 {
            run(rig, 6);
            assert!(lit(rig, id).iter().all(|pixel| pixel.y < 71.0), "{collision:?}");
        }
        let lives = matches!(collision, Collision::Bounce | Collision::Settle);
        rig.renderer.particles.cover(cover).unwrap().report();
        assert_eq!(counts(rig, id).alive, if lives { 3000 } else { 0 });
        assert!(lit(rig, id).iter().all(|pixel| pixel.y > 68.0) && lit(rig, id).is_empty() != lives);
        let report = *rig.renderer.particles.cover(cover).unwrap().report();
        assert_eq!([report.landed, report.settled], [if collision == Collision::Pile { 3000 } else { 0 }; 2]);

        rig.renderer
            .particles
            .cover(cover)
            .unwrap()
            .erase_obstacle(Rect::new(0.0, 0.0, 120.0, 100.0))
            .unwrap();
        run(rig, 60);
        assert!(lit(rig, id).is_empty(), "{collision:?}");
    }
}

#[test]
fn a_bounce_mirrors_the_way_and_the_same_happens_300_pixels_away() {
    for shift in [Vec2::ZERO, vec2(300.0, -300.0)] {
        let rig = &mut Rig::new(200, 100);
        let ball = Emitter {
            collision: Collision::Bounce,
            bounce: 0.5,
            friction: 0.25,
            ..aimed(60.0 * 2f32.sqrt(), 45.0)
        };
        let id = start(rig, [ball], shift + vec2(10.0, 20.2));
        let cover = rig
            .renderer
            .particles
            .add_cover(Terrain::side(Rect::new(0.0, 0.0, 200.0, 100.0).moved(shift)))
            .unwrap();
        rig.renderer
            .particles
            .cover(cover)
            .unwrap()
            .add_obstacle(Rect::new(0.0, 80.0, 200.0, 9.0).moved(shift))
            .unwrap();
        running(rig, id).cover = Some(cover);
        run(rig, 121);
        let found = rig.draw(|frame| {
            frame.camera(Camera::at(shift + vec2(100.0, 50.0)));
            frame.effect(id);
        });
        assert!(ink(&found) == 4.0 && found[(114, 49)] == WHITE);
    }
}

#[test]
fn children_are_born_where_their_parent_dies_or_hits_or_passes() {
    let rig = &mut Rig::new(200, 100);
    let parent = Emitter {
        name: "a".into(),
        life: Between::exactly(1.005),
        color: Curve::even([Color::BLACK]),
        ..aimed(100.0, 0.0)
    };
    let child =
        Emitter { name: "b".into(), parent: "a".into(), count: 5, life: Between::exactly(0.5), ..plain() };
    let grandchild = Emitter { parent: "b".into(), count: 3, offset: vec2(0.0, 20.0), ..plain() };
    let id =
        start(rig, [grandchild, parent.clone(), Emitter { inherit: 0.5, ..child.clone() }], vec2(20.0, 50.0));
    run(rig, 62);
    assert_eq!(counts(rig, id).alive, 5);
    assert_at(rig, id, vec2(120.5, 50.0));
    run(rig, 40);
    assert_eq!(counts(rig, id).alive, 15);
    assert_at(rig, id, vec2(145.5, 70.0));

    let id = start(
        rig,
        [
            Emitter { collision: Collision::Settle, gravity: vec2(50.0, 0.0), ..parent.clone() },
            Emitter { on: Trigger::Hit, ..child.clone() },
        ],
        vec2(20.0, 50.0),
    );
    cover(rig, id, Rect::new(40.0, 0.0, 1.0, 100.0));
    run(rig, 20);
    assert_at(rig, id, vec2(40.0, 50.0));
    // Lying there is not hitting again.
    run(rig, 35);
    assert_eq!(counts(rig, id).alive, 1);

    let id = start(rig, [parent, Emitter { on: Trigger::Trail, ..child }], vec2(20.0, 50.0));
    run(rig, 52);
    let columns = Vec::from_iter(
        lit(rig, id).into_iter().filter(|pixel| pixel.y == 50.5).step_by(2).map(|pixel| pixel.x + 0.5),
    );
    assert_eq!(columns, [60.0, 70.0, 80.0, 90.0, 100.0]);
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
        let first = picture(1, 24, DrawPath::Auto);
        assert!(
            ink(&first) > 20.0
                && first == picture(1, 2, DrawPath::Auto)
                && first != picture(2, 24, DrawPath::Auto),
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
    let [quads, splatted] = [DrawPath::Quads, DrawPath::Auto].map(|path| {
        rig.renderer.path = path;
        rig.draw(|frame| {
            frame.sprite(Sprite::rect(Rect::new(0.0, 0.0, 75.0, 90.0)).tint(Color::hex(0x203040)));
            ids.iter().for_each(|&id| frame.effect(id));
        })
    });
    let (largest, mean) = difference(&quads, &splatted);
    assert!(rig.stats.splatted_particles == 203_000 && largest <= 5 && mean < 0.15, "{largest}, {mean}");
    assert_eq!(splatted[(140, 80)], Rgba([255, 255, 0, 255]));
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
fn a_change_reaches_living_particles_and_an_impossible_one_changes_nothing() {
    let rig = &mut Rig::new(200, 20);
    let mut effect = Effect::from(Emitter { name: "a".into(), rate: 10.0, burst: 0, ..aimed(100.0, 0.0) });
    let id = rig.renderer.particles.add_effect(&effect, vec2(10.0, 10.0)).unwrap();
    run(rig, 90);
    let before = show(rig, id);

    // The rate moves its particles to a larger ring, and the child moves them again.
    (effect.emitters[0].color, effect.emitters[0].rate) = (Curve::even([Color::hex(0xff0000)]), 5000.0);
    effect.emitters.insert(0, Emitter { parent: "a".into(), count: 3, ..plain() });
    rig.renderer.particles.set_effect(id, &effect).unwrap();
    let after = show(rig, id);
    assert!(
        ink(&before) == 60.0
            && before
                .pixels()
                .zip(after.pixels())
                .all(|(&was, &now)| now == if was == WHITE { RED } else { BLACK })
    );
    run(rig, 60);
    assert_eq!(counts(rig, id).alive, 5015);

    let good = effect.clone();
    type Change = fn(&mut Emitter);
    let changes: [(Change, &str); 6] = [
        (|emitter| emitter.drag = f32::NAN, "`drag` of emitter 1: NaN is not from 0 to 1000"),
        (|emitter| emitter.parent = "b".into(), "no emitter is named 'b'"),
        (|emitter| emitter.rate = 1.0, "a sub-emitter has a `count`"),
        (|emitter| emitter.on = Trigger::Hit, "the parent has no `collision`"),
        (|emitter| emitter.opacity = Curve(Vec::new()), "from 1 to 16 keys"),
        (|emitter| (emitter.name, emitter.parent) = ("c".into(), "c".into()), "not in a circle"),
    ];
    for (change, words) in changes {
        effect = good.clone();
        change(&mut effect.emitters[0]);
        assert_refused(rig.renderer.particles.set_effect(id, &effect), words);
        assert_refused(rig.renderer.particles.add_effect(&effect, Vec2::ZERO), words);
    }
    assert_refused(running(rig, id).move_to(Vec2::NAN), "position is NaN");
    assert!(*running(rig, id).effect() == good);
    rig.renderer.particles.remove_effect(id);
    assert_refused(rig.draw_bytes(|frame| frame.effect(id)), "this effect was removed");
}

fn change(rig: &mut Rig, id: EffectId, emitters: impl Into<Vec<Emitter>>) {
    let effect = Effect { emitters: emitters.into(), ..Effect::default() };
    rig.renderer.particles.set_effect(id, &effect).unwrap();
}

#[test]
fn a_prewarm_of_any_length_reaches_the_steady_state_in_few_steps() {
    let rig = &mut Rig::new(8, 8);
    let steady = Emitter { rate: 100.0, life: Between::exactly(1.0), capacity: 120, ..plain() };
    let id = start(rig, [Emitter { prewarm: 100.0, ..steady.clone() }], Vec2::ZERO);
    let Counts { alive, dropped, .. } = counts(rig, id);
    assert!(alive.abs_diff(100) <= 2 && dropped == 0, "{alive}, {dropped}");

    let id = start(rig, [Emitter { prewarm: 3600.0, ..steady.clone() }], Vec2::ZERO);
    change(rig, id, [steady]);
    assert_eq!(counts(rig, id).born, 0);
}

#[test]
fn changing_a_sub_emitter_again_and_again_takes_no_more_memory() {
    let rig = &mut Rig::new(8, 8);
    let parent = Emitter { name: "parent".into(), rate: 50.0, life: Between::exactly(1.0), ..plain() };
    let id = start(rig, [parent.clone()], Vec2::ZERO);
    let bytes = Vec::from_iter((0..20).map(|round| {
        let child = Emitter { name: format!("child {round}"), parent: "parent".into(), count: 4, ..plain() };
        change(rig, id, [parent.clone(), child]);
        run(rig, 2);
        show(rig, id);
        rig.stats.gpu_bytes
    }));
    assert!(bytes[19] < bytes[4] + 100_000, "{bytes:?}");
}

#[test]
fn a_pose_turns_the_short_way_between_steps() {
    let rig = &mut Rig::new(64, 64);
    let turned = |rotation| Pose { rotation, ..Pose::from(vec2(32.0, 32.0)) };
    let id =
        start(rig, [Emitter { burst: 1, local: true, offset: vec2(20.0, 0.0), ..plain() }], turned(3.13));
    run(rig, 2);
    running(rig, id).move_to(turned(-3.13)).unwrap();
    run(rig, 1);
    rig.progress = 0.5;
    assert_at(rig, id, vec2(12.0, 32.0));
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
