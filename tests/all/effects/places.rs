//! The dead give up their places, and nothing about that shows in the picture.

use proptest::prelude::*;

use super::*;

/// Drops that fall from y = 0 and reach y = 50 in half a second.
fn rain(life: f32) -> Emitter {
    Emitter {
        shape: Shape::Line,
        extent: vec2(60.0, 0.0),
        burst: 0,
        rate: 600.0,
        life: Between::exactly(life),
        collision: Collision::Die,
        tints: vec![Color::hex(0xff0000), Color::hex(0x80ff00), Color::hex(0x4000ff)],
        ..aimed(100.0, 90.0)
    }
}

fn shower(rig: &mut Rig, emitters: impl Into<Vec<Emitter>>) -> EffectId {
    let id = start(rig, emitters, vec2(32.0, 0.0));
    running(rig, id).seed = 1;
    cover(rig, id, Rect::new(0.0, 50.0, 64.0, 4.0));
    id
}

/// Makes `steps`, with a frame after each `steps_a_frame` of them.
fn play(rig: &mut Rig, id: EffectId, steps: u32, steps_a_frame: u32) -> (RgbaImage, Counts) {
    for step in 1..=steps {
        run(rig, 1);
        if step % steps_a_frame == 0 {
            show(rig, id);
        }
    }
    (show(rig, id), counts(rig, id))
}

#[test]
fn rain_that_dies_on_the_ground_is_the_same_whatever_its_life() {
    let [short, long, drawn_often] = [(1.0, 1000), (60.0, 1000), (60.0, 3)].map(|(life, steps_a_frame)| {
        let rig = &mut Rig::new(64, 64);
        let id = shower(rig, [Emitter { capacity: 400, ..rain(life) }]);
        play(rig, id, 240, steps_a_frame)
    });
    let Counts { alive, born, dropped, .. } = long.1;
    assert!(alive.abs_diff(300) <= 2 && (born, dropped) == (2400, 0), "{:?}", long.1);
    assert!(long == short && long == drawn_often);
}

#[test]
fn a_long_prewarming_ends_in_the_steady_state_and_the_dead_soon_cost_nothing() {
    let rig = &mut Rig::new(64, 64);
    let drops = Emitter { name: "drop".into(), prewarm: 55.0, capacity: 20_000, ..rain(60.0) };
    let splashes = Emitter { parent: "drop".into(), count: 2, life: Between::exactly(0.25), ..plain() };
    let id = shower(rig, [drops, splashes]);
    let Counts { alive, dropped, .. } = counts(rig, id);
    assert!(alive.abs_diff(300 + 300) < 50 && dropped == 0, "{alive}, {dropped}");

    play(rig, id, 40, 1);
    show(rig, id);
    // Three slots a place, for a drop's and a splash's life and the time between compactions.
    assert!(rig.stats.effect_particles < 3 * 700, "{}", rig.stats.effect_particles);
}

#[test]
fn an_effect_is_finished_soon_after_its_last_particle_has_hit() {
    let rig = &mut Rig::new(64, 64);
    let id = shower(rig, [Emitter { rate: 0.0, burst: 100, ..rain(60.0) }]);
    play(rig, id, 25, 1);
    assert!(!running(rig, id).is_finished());
    play(rig, id, 25, 1);
    assert!(running(rig, id).is_finished());
}

#[test]
fn an_emitter_at_its_capacity_stays_full_though_most_lives_are_short() {
    let rig = &mut Rig::new(8, 8);
    let id = start(
        rig,
        [Emitter { rate: 30_000.0, capacity: 9000, life: Between(0.1, 2.0), ..plain() }],
        Vec2::ZERO,
    );
    run(rig, 30);
    for second in 1..4 {
        run(rig, 60);
        let Counts { alive, born, dropped, .. } = counts(rig, id);
        assert_eq!((alive, born + dropped), (9000, 15_000 + 30_000 * second));
    }
}

#[test]
fn a_lowered_capacity_cuts_no_life_short() {
    let rig = &mut Rig::new(8, 8);
    let emitter = Emitter { rate: 600.0, ..plain() };
    let id = start(rig, [emitter.clone()], Vec2::ZERO);
    run(rig, 60);
    rig.renderer.particles.set_effect(id, &Emitter { capacity: 50, ..emitter }.into()).unwrap();
    run(rig, 60);
    let Counts { alive, born, dropped, .. } = counts(rig, id);
    assert_eq!((alive, born, dropped), (600, 600, 600));
}

#[test]
fn rain_goes_on_when_the_device_has_no_more_room() {
    let rig = &mut Rig::with(64, 64, wgpu::TextureFormat::Rgba8Unorm.into(), true);
    // Each place is 10,001 slots, so the pool has some 400.
    let drops = Emitter { name: "drop".into(), rate: 200.0, speed: Between::exactly(400.0), ..rain(60.0) };
    let splashes = Emitter { parent: "drop".into(), count: 10_000, life: Between::exactly(0.01), ..plain() };
    let id = shower(rig, [drops, splashes]);
    (0..12).for_each(|_| rig.renderer.particles.step(0.1).unwrap());
    let before = counts(rig, id).dropped;
    (0..12).for_each(|_| rig.renderer.particles.step(0.1).unwrap());
    let Counts { alive, dropped, .. } = counts(rig, id);
    assert!(alive > 0 && dropped - before < 40, "{alive}, {before}, {dropped}");
}

#[test]
fn bursts_go_on_when_the_device_has_no_more_room() {
    // Room is kept for a timed burst. One that the game asks for cannot be foreseen.
    for (is_timed, most_dropped) in [(true, 200), (false, 300)] {
        let rig = &mut Rig::with(8, 8, wgpu::TextureFormat::Rgba8Unorm.into(), true);
        let (burst, burst_every) = if is_timed { (100, 0.25) } else { (0, 0.0) };
        let life = Between::exactly(0.3);
        let sparks =
            Emitter { name: "a".into(), burst, burst_every, life, collision: Collision::Bounce, ..plain() };
        // These are never born, but each place has 10,001 slots and could be held for 100 seconds.
        let children = Emitter { parent: "a".into(), on: Trigger::Hit, count: 10_000, ..plain() };
        let id = start(rig, [sparks, children], Vec2::ZERO);
        for _ in 0..8 {
            running(rig, id).burst(100 - burst);
            rig.renderer.particles.step(0.25).unwrap();
            rig.draw(|_| {});
        }
        let Counts { alive, dropped, .. } = counts(rig, id);
        assert!(alive >= 100 && dropped <= most_dropped, "{is_timed}: {alive}, {dropped}");
    }
}

#[test]
fn an_effect_inherits_no_counts_from_one_that_was_removed() {
    let rig = &mut Rig::new(8, 8);
    let id = start(rig, [Emitter { rate: 600.0, capacity: 20, ..plain() }], Vec2::ZERO);
    run(rig, 30);
    rig.renderer.particles.remove_effect(id);
    rig.draw(|_| {});
    let id = start(rig, [aimed(0.0, 0.0)], Vec2::ZERO);
    run(rig, 1);
    let Counts { alive, born, dropped, .. } = counts(rig, id);
    assert_eq!((alive, born, dropped), (1, 1, 0));
}

#[test]
fn children_count_as_born() {
    let rig = &mut Rig::new(8, 8);
    let rocket = Emitter { name: "a".into(), burst: 7, life: Between::exactly(0.1), ..plain() };
    let star = Emitter { name: "b".into(), parent: "a".into(), count: 5, ..rocket.clone() };
    let ember = Emitter { parent: "b".into(), count: 3, ..plain() };
    let id = start(rig, [rocket, Emitter { burst: 0, ..star }, ember], Vec2::ZERO);
    let (_, Counts { alive, born, .. }) = play(rig, id, 30, 4);
    assert_eq!((alive, born), (7 * 5 * 3, 7 + 7 * 5 + 7 * 5 * 3));
}

proptest! {
    #![proptest_config(crate::testing::seeded(6))]

    #[test]
    fn a_full_family_gives_the_same_picture_at_any_frame_rate(
        capacity in 1u32..300,
        rate in 100f32..3000.0,
        count in 1u32..5,
        steps_a_frame in 1u32..20,
    ) {
        let [often, once] = [steps_a_frame, 1000].map(|steps_a_frame| {
            let rig = &mut Rig::new(64, 64);
            let drops = Emitter { name: "drop".into(), capacity, rate, speed: Between(80.0, 400.0), ..rain(30.0) };
            let life = Between(0.05, 0.3);
            let splashes = Emitter { parent: "drop".into(), burst: 0, count, life, ..aimed(40.0, -70.0) };
            let id = shower(rig, [drops, splashes]);
            play(rig, id, 120, steps_a_frame)
        });
        prop_assert!(often == once, "{:?}, {:?}", often.1, once.1);
        prop_assert!((1..=capacity * count).contains(&once.1.alive));
    }
}
