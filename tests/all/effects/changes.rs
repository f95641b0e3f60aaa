//! Changing an effect while it runs.

use super::*;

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
