//! Where and when particles are born, and how many.

use super::*;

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
